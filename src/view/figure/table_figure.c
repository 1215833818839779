/* The figure of tables.
 *
 * table_mapping.c chooses which columns go where. The rows are then grouped by the `by` columns and
 * by the panel column, and each group gives a curve in each panel for each `y` column. */
#include "view/figure/table_figure.h"

#include "base/memory.h"
#include "base/work.h"
#include "results/grouping.h"
#include "view/figure/guessing.h"
#include "view/figure/table_looks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMED_COLUMNS = 16,
    MOST_PANELS = 12,
    FEW_POINTS = 30, /* a curve of no more has its points marked */
};

/* One table on its way into a figure. */
struct drawing {
    struct figure *figure;
    const struct table *table;
    struct table_mapping mapping;
    const char *name; /* the table's name, for the curves' labels, or NULL */
    bool overlaid;    /* it is drawn over an earlier table */

    struct grouping groups; /* the rows by the `by` columns */
    uint32_t *panel_of;     /* the panel of each row; NULL if the table is drawn in every panel */
};

/* Finds the panel of each row. The first table makes the figure's panels and fills `panels`. A row
 * of a later table joins the panel that has its value, if there is one. */
static bool find_panels(struct drawing *drawing, struct grouping *panels, struct error *err)
{
    struct figure *figure = drawing->figure;
    const struct column *column = drawing->mapping.panel;
    if (!column || (drawing->overlaid && figure->part_count == 0)) {
        return true;
    }
    if (!drawing->overlaid) {
        if (!grouping_make(panels, drawing->table, &(struct column_set){{column}, 1}, SAME_LABEL,
                           err)) {
            return false;
        }
        if (panels->count > MOST_PANELS) {
            return error_blame(err, "panel",
                               "that is %s panels, and the limit is %d; choose fewer with 'filter'",
                               format_count(panels->count).text, MOST_PANELS);
        }
        for (uint32_t i = 0; i < panels->count; i++) {
            figure_add_part(figure, words_at(&panels->names, i));
        }
    }
    drawing->panel_of = grouping_match(panels, drawing->table, err);
    return drawing->panel_of != NULL;
}

/* Groups the rows into curves. Fails if the figure would have too many. */
static bool find_groups(struct drawing *drawing, struct error *err)
{
    if (!grouping_make(&drawing->groups, drawing->table, &drawing->mapping.by, SAME_LABEL, err)) {
        return false;
    }
    const size_t earlier = figure_part(drawing->figure, 0)->series_count;
    const size_t curves = drawing->groups.count * drawing->mapping.y.count;
    if (earlier + curves > MOST_CURVES) {
        return error_set(err,
                         "that is %s curves, and a plot can tell %d apart; choose fewer with "
                         "by=, y= or 'filter'",
                         format_count(earlier + curves).text, MOST_CURVES);
    }
    return true;
}

/* Sets `*x` to the row's place on the x axis, or to NaN if its cell is missing. A word's place is
 * its code among the names of the axis, to which a new word is added. */
static bool read_x(const struct drawing *drawing, size_t row, double *x, struct error *err)
{
    const struct column *column = drawing->mapping.x;
    if (!column || column->type == COLUMN_NUMBER) {
        *x = column ? column->numbers[row] : (double)row + 1;
        return true;
    }
    if (column_is_missing(column, row)) {
        *x = NAN;
        return true;
    }
    uint32_t code = 0;
    struct text label = {0};
    results_label(drawing->table, row, &(struct column_set){{column}, 1}, &label);
    const bool named =
        words_add(&drawing->figure->x.names, text_string(&label), label.length, &code, err);
    text_free(&label);
    if (!named) {
        return false;
    }
    if (code >= AXIS_MAX_TICKS) {
        return error_blame(err, "x",
                           "the column '%s' has more than %d different words, too many for an axis",
                           column->name, AXIS_MAX_TICKS);
    }
    *x = code;
    return true;
}

static bool is_in_curve(const struct drawing *drawing, size_t row, uint32_t group, size_t panel)
{
    return drawing->groups.of_row[row] == group &&
           (!drawing->panel_of || drawing->panel_of[row] == panel);
}

/* Puts in `series` a point of the column `y` for each row of `group` in `panel`. An interval that
 * does not hold its point is not drawn. */
static bool fill(struct series *series, const struct drawing *drawing, uint32_t group, size_t panel,
                 const struct column *y, struct error *err)
{
    const struct column *low = results_spread(drawing->table, y, ROLE_LOW);
    const struct column *high = results_spread(drawing->table, y, ROLE_HIGH);
    for (size_t row = 0; row < drawing->table->rows; row++) {
        double x = NAN;
        if (!is_in_curve(drawing, row, group, panel)) {
            continue;
        }
        if (!read_x(drawing, row, &x, err)) {
            return false;
        }
        if (isnan(x) || isnan(y->numbers[row])) {
            continue;
        }
        struct figure_point *point = series_put(series, x, y->numbers[row]);
        if (y == drawing->mapping.banded && low && high && low->numbers[row] <= point->y &&
            point->y <= high->numbers[row]) {
            point->low = low->numbers[row];
            point->high = high->numbers[row];
        }
    }
    return true;
}

static int compare_points(const void *first, const void *second)
{
    const struct figure_point *a = first, *b = second;
    if (a->x != b->x) {
        return (a->x > b->x) - (a->x < b->x);
    }
    return (a->y > b->y) - (a->y < b->y);
}

/* Drops the repeats among sorted points. Rows that differ only in a key that their method ignored
 * give the same point. */
static void drop_twins(struct series *series)
{
    size_t kept = 0;
    for (size_t i = 0; i < series->count; i++) {
        if (kept == 0 || compare_points(&series->points[kept - 1], &series->points[i]) != 0) {
            series->points[kept++] = series->points[i];
        }
    }
    series->count = kept;
}

/* Whether the table's hints give the column `y` the style called `name`. The hint is one style for
 * all the columns, or a list with one for each hinted column. Other columns take its first. */
static bool is_hinted_as(const struct drawing *drawing, const struct column *y, const char *name)
{
    const struct table_mapping *mapping = &drawing->mapping;
    const char *hint = mapping->x_hinted ? drawing->table->hints.style : NULL;
    if (!hint) {
        return false;
    }
    for (size_t i = 0; mapping->y_hinted && mapping->y.at[i] != y && strchr(hint, ','); i++) {
        hint = strchr(hint, ',') + 1;
    }
    return strcspn(hint, ",") == strlen(name) && strncmp(hint, name, strlen(name)) == 0;
}

/* Replaces the sorted points of `series` by the shading
 * under each stretch of them that is level and above 0. A point reaches half-way to its neighbours,
 * as a step does. */
static void shade_under(struct series *series)
{
    const size_t count = series->count;
    struct figure_point *steps = series->points;
    series->points = NULL;
    series->count = series->capacity = 0;
    series->look.style = STYLE_SHADE;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && steps[end].y == steps[first].y) {
            end++;
        }
        const double left = (steps[first > 0 ? first - 1 : 0].x + steps[first].x) / 2;
        const double right = (steps[end - 1].x + steps[size_min(end, count - 1)].x) / 2;
        if (steps[first].y > 0) {
            series_put(series, left, 0);
            series_put(series, left, steps[first].y);
            series_put(series, right, steps[first].y);
            series_put(series, right, 0);
            series_put(series, NAN, NAN);
        }
    }
    free(steps);
}

/* Sorts the points by x, and returns a style that joins them only where they read as a function of
 * x. */
static enum style sort_and_style(struct series *series, const struct drawing *drawing,
                                 const struct column *y)
{
    bool in_order = true, repeats = false;
    for (size_t i = 1; i < series->count; i++) {
        in_order = in_order && series->points[i - 1].x <= series->points[i].x;
    }
    if (!in_order) {
        qsort(series->points, series->count, sizeof *series->points, compare_points);
    }
    if (results_column(drawing->table, ROLE_IGNORED)) {
        drop_twins(series);
    }
    for (size_t i = 1; i < series->count; i++) {
        repeats = repeats || series->points[i - 1].x == series->points[i].x;
    }
    for (size_t i = 0; style_names[i] && series->count > 1; i++) {
        if (is_hinted_as(drawing, y, style_names[i])) {
            return (enum style)i;
        }
    }
    if (repeats || drawing->figure->x.names.count > 0) {
        return STYLE_POINTS;
    }
    if (drawing->overlaid && series->count > 2 && !series_has_stroke(series, STROKE_BAND)) {
        return STYLE_LINES; /* it has no error bars, so it is taken for a formula */
    }
    if (series->count <= FEW_POINTS) {
        return STYLE_BOTH;
    }
    return in_order ? STYLE_LINES : STYLE_POINTS;
}

static void add_curve_label(struct text *out, const struct drawing *drawing, uint32_t group,
                            const struct column *y)
{
    const char *values = words_at(&drawing->groups.names, group);
    text_add(out, column_set_holds(&drawing->mapping.by, drawing->mapping.x) ? "" : values);
    if (drawing->mapping.y.count > 1) {
        text_printf(out, "%s%s", *values ? ": " : "", y->name);
    }
    if (drawing->name && out->length > 0) {
        text_printf(out, " (%s)", drawing->name);
    } else if (drawing->name) {
        text_add(out, drawing->name);
    }
}

/* Adds the curve of `group` and the column `y` to every panel. A panel where it has no point gets
 * it too, so that one key serves all panels. */
static bool add_curve(const struct drawing *drawing, uint32_t group, const struct column *y,
                      struct series_look look, struct error *err)
{
    struct text label = {0};
    add_curve_label(&label, drawing, group, y);

    bool ok = true;
    for (size_t panel = 0; ok && panel < figure_part_count(drawing->figure); panel++) {
        struct series *series = figure_add(figure_part(drawing->figure, panel),
                                           label.length ? label.bytes : NULL, look);
        ok = cancel_poll(err) && fill(series, drawing, group, panel, y, err);
        if (ok) {
            series->look.style = sort_and_style(series, drawing, y);
        }
        if (ok && is_hinted_as(drawing, y, "shade")) {
            shade_under(series);
        }
    }
    text_free(&label);
    return ok;
}

/* Remarks on the rows that have a y but no x, as after stacking sweeps over different keys. */
static void remark_on_unplaced(const struct drawing *drawing)
{
    const struct column *x = drawing->mapping.x;
    size_t count = 0;
    for (size_t row = 0; x && row < drawing->table->rows; row++) {
        if (!column_is_missing(drawing->mapping.y.at[0], row) && column_is_missing(x, row)) {
            count++;
        }
    }
    if (count > 0) {
        text_printf(&drawing->figure->remarks, "left out %s row%s with no %.*s\n",
                    format_count(count).text, plural(count), (int)strcspn(x->name, "\n"), x->name);
    }
}

/* Fails unless memory can hold the points of the table's curves, beside those of earlier tables. A
 * series that grows may take twice the room of its points. */
static bool check_room(const struct drawing *drawing, struct error *err)
{
    double points = 0;
    for (size_t i = 0; i < figure_part_count(drawing->figure); i++) {
        const struct figure *part = figure_part(drawing->figure, i);
        for (size_t k = 0; k < part->series_count; k++) {
            points += (double)part->series[k].count;
        }
        if (i == 0 || !drawing->panel_of) {
            points += (double)drawing->table->rows * (double)drawing->mapping.y.count;
        }
    }
    return memory_admits(2 * points * sizeof(struct figure_point), "the plot", err);
}

static bool add_table(struct drawing *drawing, struct grouping *panels, struct error *err)
{
    const struct column_set *ys = &drawing->mapping.y;
    struct series_look looks[MOST_CURVES] = {0};
    bool ok =
        find_panels(drawing, panels, err) && find_groups(drawing, err) && check_room(drawing, err);
    if (ok) {
        const struct table_curves curves = {drawing->table, &drawing->mapping,
                                            drawing->groups.of_row, drawing->groups.count,
                                            drawing->overlaid};
        table_looks_choose(looks, &curves, figure_part(drawing->figure, 0));
    }
    for (size_t i = 0; ok && i < drawing->groups.count * ys->count; i++) {
        ok = add_curve(drawing, (uint32_t)(i / ys->count), ys->at[i % ys->count], looks[i], err);
    }
    remark_on_unplaced(drawing);
    memory_free(drawing->panel_of);
    grouping_free(&drawing->groups);
    return ok;
}

/* Sets the title and the axes' labels from the first table. The title loses its mention of
 * intervals if the column that has them is not drawn. */
static void name_axes(struct figure *figure, const struct table *table,
                      const struct table_mapping *mapping)
{
    const struct table_hints *hints = &table->hints;
    figure_set_title(figure, hints->title);
    char *mention = figure->title ? strstr(figure->title, RESULTS_WITH_INTERVALS) : NULL;
    if (mention && !column_set_holds(&mapping->y, mapping->banded)) {
        *mention = '\0';
    }
    const char *x_name = mapping->x ? mapping->x->name : "row";
    axis_set_label(&figure->x, mapping->x_hinted && hints->xlabel ? hints->xlabel : x_name);
    struct text y_names = {0};
    for (size_t i = 0; i < mapping->y.count; i++) {
        text_printf(&y_names, "%s%s", i > 0 ? ", " : "", mapping->y.at[i]->name);
    }
    axis_set_label(&figure->y,
                   mapping->y_hinted && hints->ylabel ? hints->ylabel : text_string(&y_names));
    text_free(&y_names);
    figure->y.marks_zero = mapping->y_hinted && strcmp(mapping->y.at[0]->name, "difference") == 0;
}

/* Shifts the points over each word of the x axis to stand side by side, so that they and their bars
 * can be told apart. */
static void spread_over_words(struct figure *figure)
{
    const double count = (double)figure->series_count;
    for (size_t i = 0; i < figure->series_count && figure->series[i].label; i++) {
        for (size_t k = 0; k < figure->series[i].count; k++) {
            figure->series[i].points[k].x += ((double)i - (count - 1) / 2) * 0.4 / (count + 1);
        }
    }
}

/* Gives each panel the labels and the words of the whole figure's axes. */
static bool finish_parts(struct figure *whole, struct error *err)
{
    bool ok = true;
    for (struct figure *part = whole->parts; part && part < whole->parts + whole->part_count;
         part++) {
        axis_set_label(&part->x, whole->x.label);
        axis_set_label(&part->y, whole->y.label);
        part->y.marks_zero = whole->y.marks_zero;
        for (uint32_t i = 0; ok && i < whole->x.names.count; i++) {
            ok = axis_add_name(&part->x, words_at(&whole->x.names, i), err);
        }
    }
    for (size_t i = 0; whole->x.names.count > 0 && i < figure_part_count(whole); i++) {
        spread_over_words(figure_part(whole, i));
    }
    return ok;
}

/* The table whose columns are drawn for `table`: the figure among its hints, unless it has none or
 * the user chose a column that the figure lacks. */
static const struct table *drawn_table(const struct table *table,
                                       const struct table_choices *choices)
{
    const struct table *figure = table->hints.figure;
    const char *named = choices->x;
    if (!named && choices->y.count > 0) {
        named = choices->y.names[0];
    }
    if (!figure || (named && !table_find(figure, named))) {
        return table;
    }
    return figure;
}

/* Fails unless each of `names` is a column of at least one of the tables. */
static bool check_names(const struct named_table *tables, size_t count,
                        const struct table_choices *choices, struct column_names names,
                        struct error *err)
{
    if (names.count > MOST_NAMED_COLUMNS) {
        return error_set(err, "y= and by= take at most %d columns", MOST_NAMED_COLUMNS);
    }
    for (size_t i = 0; i < names.count; i++) {
        size_t at = count - 1;
        while (at > 0 && !table_find(drawn_table(tables[at].table, choices), names.names[i])) {
            at--;
        }
        if (!table_need(drawn_table(tables[at].table, choices), names.names[i], err)) {
            return false;
        }
    }
    return true;
}

static bool has_words_across(const struct table_mapping *mapping)
{
    return mapping->x && mapping->x->type == COLUMN_TEXT;
}

static bool add_tables(struct figure *figure, const struct named_table *tables, size_t count,
                       const struct table_choices *choices, struct grouping *panels,
                       struct error *err)
{
    struct table_mapping first = {0};
    for (size_t i = 0; i < count; i++) {
        struct drawing drawing = {figure, drawn_table(tables[i].table, choices),
                                  .name = count > 1 ? tables[i].name : NULL, .overlaid = i > 0};
        if (drawing.table->rows == 0) {
            return error_set(err, "'%s' has no rows to plot", tables[i].name);
        }
        if (!table_mapping_choose(&drawing.mapping, drawing.table, choices, i > 0 ? &first : NULL,
                                  err)) {
            if (count > 1) {
                error_prefix(err, "in '%s', ", tables[i].name);
            }
            return false;
        }
        if (i == 0) {
            first = drawing.mapping;
            name_axes(figure, drawing.table, &first);
        } else if (has_words_across(&drawing.mapping) != has_words_across(&first)) {
            return error_set(err,
                             "'%s' and '%s' cannot share an x axis, as one has words there "
                             "and the other numbers; choose a column with x=",
                             tables[0].name, tables[i].name);
        }
        if (!add_table(&drawing, panels, err)) {
            return false;
        }
    }
    if (!finish_parts(figure, err)) {
        return false;
    }
    guessing_add(figure, drawn_table(tables[0].table, choices), &first);
    return true;
}

bool table_figure(struct figure *figure, const struct named_table *tables, size_t count,
                  const struct table_choices *choices, struct error *err)
{
    if (!check_names(tables, count, choices, choices->y, err) ||
        !check_names(tables, count, choices, choices->by, err)) {
        return false;
    }
    if (choices->panel && !table_need(drawn_table(tables[0].table, choices), choices->panel, err)) {
        return false;
    }
    struct grouping panels = {0};
    const bool ok = add_tables(figure, tables, count, choices, &panels, err);
    grouping_free(&panels);
    return ok;
}
