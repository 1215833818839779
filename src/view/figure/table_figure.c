/* The figure of tables. */
#include "view/figure/table_figure.h"

#include "base/memory.h"
#include "base/work.h"
#include "view/figure/guessing.h"
#include "view/figure/table_looks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_IN_ROLE = 16,
    MOST_PANELS = 12,
    FEW_POINTS = 30, /* a curve of no more has its points marked */
};

/* One table on its way into a figure. */
struct drawing {
    struct figure *figure;
    const struct table *table;
    struct table_roles roles;
    const char *prefix; /* of the labels, or NULL */
    bool overlaid;      /* on an earlier table */

    struct words groups; /* the labels of the `by` columns' values */
    uint32_t *group_of;  /* for each row */
    uint32_t *panel_of;  /* the same; NULL where the table is drawn in every panel */
};

/* Numbers the rows by their labels in these columns. */
static uint32_t *number_rows(const struct table *table, const struct column_set *columns,
                             struct words *labels, struct error *err)
{
    uint32_t *codes = memory_alloc(table->rows, sizeof *codes, "the plot", err);
    struct text label = {0};
    for (size_t row = 0; codes && row < table->rows; row++) {
        text_clear(&label);
        results_label(table, row, columns, &label);
        if (!cancel_poll(err) ||
            !words_add(labels, text_string(&label), label.length, &codes[row], err)) {
            memory_free(codes);
            codes = NULL;
        }
    }
    text_free(&label);
    return codes;
}

/* The first table makes the panels. A later one joins those that have its values. */
static bool find_panels(struct drawing *drawing, struct words *panels, struct error *err)
{
    struct figure *figure = drawing->figure;
    if (!drawing->roles.panel || (drawing->overlaid && figure->part_count == 0)) {
        return true;
    }
    drawing->panel_of =
        number_rows(drawing->table, &(struct column_set){{drawing->roles.panel}, 1}, panels, err);
    if (drawing->panel_of && !drawing->overlaid && panels->count > MOST_PANELS) {
        return error_blame(err, "panel",
                           "that is %s panels, and the limit is %d; choose fewer with 'filter'",
                           format_count(panels->count).text, MOST_PANELS);
    }
    for (uint32_t i = 0; !drawing->overlaid && i < size_min(panels->count, MOST_PANELS); i++) {
        figure_add_part(figure, words_at(panels, i));
    }
    return drawing->panel_of != NULL;
}

static bool find_groups(struct drawing *drawing, struct error *err)
{
    drawing->group_of = number_rows(drawing->table, &drawing->roles.by, &drawing->groups, err);
    const bool ok = drawing->group_of != NULL;
    const size_t earlier = figure_part(drawing->figure, 0)->series_count;
    const size_t curves = drawing->groups.count * drawing->roles.y.count;
    if (ok && earlier + curves > MOST_CURVES) {
        return error_set(err,
                         "that is %s curves, and a plot can tell %d apart; choose fewer with "
                         "by=, y= or 'filter'",
                         format_count(earlier + curves).text, MOST_CURVES);
    }
    return ok;
}

static bool read_x(const struct drawing *drawing, size_t row, double *x, struct error *err)
{
    const struct column *column = drawing->roles.x;
    if (!column || column->type == COLUMN_NUMBER) {
        *x = column ? column->numbers[row] : (double)row + 1;
        return true;
    }
    const char *word = column_text(column, row);
    uint32_t code = 0;
    struct text label = {0};
    results_label(drawing->table, row, &(struct column_set){{column}, 1}, &label);
    const bool named = !word || words_add(&drawing->figure->x.names, text_string(&label),
                                          label.length, &code, err);
    text_free(&label);
    if (!named) {
        return false;
    }
    *x = word ? (double)code : NAN;
    return code < AXIS_MAX_TICKS ||
           error_blame(err, "x",
                       "the column '%s' has more than %d different words, too many for "
                       "an axis",
                       column->name, AXIS_MAX_TICKS);
}

static const double *numbers_of(const struct table *table, const char *name)
{
    const struct column *column = table_find(table, name);
    return column && column->type == COLUMN_NUMBER ? column->numbers : NULL;
}

static bool is_in_curve(const struct drawing *drawing, size_t row, uint32_t group, size_t panel)
{
    return drawing->group_of[row] == group &&
           (!drawing->panel_of || drawing->panel_of[row] == panel);
}

static bool fill(struct series *series, const struct drawing *drawing, uint32_t group, size_t panel,
                 const struct column *y, struct error *err)
{
    const double *low = numbers_of(drawing->table, "low"),
                 *high = numbers_of(drawing->table, "high");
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
        if (y == drawing->roles.banded && low && high && low[row] <= point->y &&
            point->y <= high[row]) {
            point->low = low[row];
            point->high = high[row];
        }
    }
    return true;
}

static int compare_points(const void *first, const void *second)
{
    const struct figure_point *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* Rows that differ only in a key that their method ignored are one point. */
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

/* Sorts the points, and joins them only where they read as a function of x. */
static enum style sort_and_style(struct series *series, const struct drawing *drawing)
{
    bool in_order = true, repeats = false;
    for (size_t i = 1; i < series->count; i++) {
        in_order = in_order && series->points[i - 1].x <= series->points[i].x;
    }
    const char *hint = drawing->roles.x_hinted ? drawing->table->hints.style : NULL;
    if (!in_order) {
        qsort(series->points, series->count, sizeof *series->points, compare_points);
    }
    if (table_find(drawing->table, "ignored")) {
        drop_twins(series);
    }
    for (size_t i = 1; i < series->count; i++) {
        repeats = repeats || series->points[i - 1].x == series->points[i].x;
    }
    for (size_t i = 0; hint && style_names[i] && series->count > 1; i++) {
        if (strcmp(hint, style_names[i]) == 0) {
            return (enum style)i;
        }
    }
    if (repeats || drawing->figure->x.names.count > 0) {
        return STYLE_POINTS;
    }
    if (drawing->overlaid && series->count > 2 && !series_has_stroke(series, STROKE_BAND)) {
        return STYLE_LINES; /* it has no error bars, so it is taken for a formula */
    }
    return series->count <= FEW_POINTS ? STYLE_BOTH : in_order ? STYLE_LINES : STYLE_POINTS;
}

static void add_curve_label(struct text *out, const struct drawing *drawing, uint32_t group,
                            const struct column *y)
{
    const char *values = words_at(&drawing->groups, group);
    text_add(out, column_set_holds(&drawing->roles.by, drawing->roles.x) ? "" : values);
    if (drawing->roles.y.count > 1) {
        text_printf(out, "%s%s", *values ? ": " : "", y->name);
    }
    if (drawing->prefix && out->length > 0) {
        text_printf(out, " (%s)", drawing->prefix);
    } else if (drawing->prefix) {
        text_add(out, drawing->prefix);
    }
}

/* To every panel, even one where it has no point, so that one key serves them all. */
static bool add_curve(const struct drawing *drawing, uint32_t group, const struct column *y,
                      struct series_look look, struct error *err)
{
    struct text label = {0};
    add_curve_label(&label, drawing, group, y);
    bool ok = true;
    for (size_t panel = 0; ok && panel < figure_part_count(drawing->figure); panel++) {
        size_t rows = 0;
        for (size_t row = 0; row < drawing->table->rows; row++) {
            rows += is_in_curve(drawing, row, group, panel);
        }
        struct series *series = figure_add(figure_part(drawing->figure, panel),
                                           label.length ? label.bytes : NULL, look, rows, err);
        ok = series && cancel_poll(err) && fill(series, drawing, group, panel, y, err);
        if (ok) {
            series->look.style = sort_and_style(series, drawing);
        }
    }
    text_free(&label);
    return ok;
}

/* A row with a result but no place for it, as after stacking sweeps over other keys. */
static void remark_on_unplaced(const struct drawing *drawing)
{
    const struct column *x = drawing->roles.x;
    size_t count = 0;
    for (size_t row = 0; x && row < drawing->table->rows; row++) {
        count += !isnan(drawing->roles.y.at[0]->numbers[row]) &&
                 (x->type == COLUMN_TEXT ? !column_text(x, row) : isnan(x->numbers[row]));
    }
    if (count > 0) {
        text_printf(&drawing->figure->remarks, "left out %s row%s with no %.*s\n",
                    format_count(count).text, plural(count), (int)strcspn(x->name, "\n"), x->name);
    }
}

static bool add_table(struct drawing *drawing, struct words *panels, struct error *err)
{
    const struct column_set *ys = &drawing->roles.y;
    struct series_look looks[MOST_CURVES] = {0};
    bool ok = find_panels(drawing, panels, err) && find_groups(drawing, err);
    if (ok) {
        const struct table_curves curves = {drawing->table, &drawing->roles, drawing->group_of,
                                            drawing->groups.count, drawing->overlaid};
        table_looks_choose(looks, &curves, figure_part(drawing->figure, 0));
    }
    for (size_t i = 0; ok && i < drawing->groups.count * ys->count; i++) {
        ok = add_curve(drawing, (uint32_t)(i / ys->count), ys->at[i % ys->count], looks[i], err);
    }
    remark_on_unplaced(drawing);
    memory_free(drawing->group_of);
    memory_free(drawing->panel_of);
    words_free(&drawing->groups);
    return ok;
}

static void name_axes(struct figure *figure, const struct table *table,
                      const struct table_roles *roles)
{
    const struct table_hints *hints = &table->hints;
    figure_set_title(figure, hints->title);
    char *promise = figure->title ? strstr(figure->title, RESULTS_WITH_INTERVALS) : NULL;
    if (promise && !column_set_holds(&roles->y, roles->banded)) {
        *promise = '\0';
    }
    const char *x_name = roles->x ? roles->x->name : "row";
    axis_set_label(&figure->x, roles->x_hinted && hints->xlabel ? hints->xlabel : x_name);
    struct text y_names = {0};
    for (size_t i = 0; i < roles->y.count; i++) {
        text_printf(&y_names, "%s%s", i > 0 ? ", " : "", roles->y.at[i]->name);
    }
    axis_set_label(&figure->y,
                   roles->y_hinted && hints->ylabel ? hints->ylabel : text_string(&y_names));
    text_free(&y_names);
    figure->y.marks_zero = roles->y_hinted && strcmp(roles->y.at[0]->name, "difference") == 0;
}

/* Points over one word stand side by side, so that they and their bars can be told apart. */
static void spread_over_words(struct figure *figure)
{
    const double count = (double)figure->series_count;
    for (size_t i = 0; i < figure->series_count && figure->series[i].label; i++) {
        for (size_t k = 0; k < figure->series[i].count; k++) {
            figure->series[i].points[k].x += ((double)i - (count - 1) / 2) * 0.4 / (count + 1);
        }
    }
}

static bool finish_parts(struct figure *whole, struct error *err)
{
    bool ok = true;
    for (struct figure *part = whole->parts; part && part < whole->parts + whole->part_count;
         part++) {
        axis_set_label(&part->x, whole->x.label);
        axis_set_label(&part->y, whole->y.label);
        part->y.marks_zero = whole->y.marks_zero;
        for (uint32_t i = 0, code = 0; ok && i < whole->x.names.count; i++) {
            const char *name = words_at(&whole->x.names, i);
            ok = words_add(&part->x.names, name, strlen(name), &code, err);
        }
    }
    for (size_t i = 0; whole->x.names.count > 0 && i < figure_part_count(whole); i++) {
        spread_over_words(figure_part(whole, i));
    }
    return ok;
}

/* Unless the user names columns, a table that has a figure is drawn as that. */
static const struct table *drawn_table(const struct table *table,
                                       const struct table_choices *choices)
{
    const struct table *figure = table->hints.figure;
    const char *named = choices->x ? choices->x : choices->y.count ? choices->y.names[0] : NULL;
    return figure && (!named || table_find(figure, named)) ? figure : table;
}

static bool check_names(const struct named_table *tables, size_t count,
                        const struct table_choices *choices, struct column_names names,
                        struct error *err)
{
    if (names.count > MOST_IN_ROLE) {
        return error_set(err, "y= and by= take at most %d columns", MOST_IN_ROLE);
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

static bool has_words_across(const struct table_roles *roles)
{
    return roles->x && roles->x->type == COLUMN_TEXT;
}

static bool add_tables(struct figure *figure, const struct named_table *tables, size_t count,
                       const struct table_choices *choices, struct words *panels, struct error *err)
{
    struct table_roles first = {0};
    for (size_t i = 0; i < count; i++) {
        struct drawing drawing = {figure, drawn_table(tables[i].table, choices),
                                  .prefix = count > 1 ? tables[i].name : NULL, .overlaid = i > 0};
        if (drawing.table->rows == 0) {
            return error_set(err, "'%s' has no rows to plot", tables[i].name);
        }
        if (!table_roles_choose(&drawing.roles, drawing.table, choices, i > 0 ? &first : NULL,
                                err)) {
            return count > 1 ? error_prefix(err, "in '%s', ", tables[i].name) : false;
        }
        if (i == 0) {
            first = drawing.roles;
            name_axes(figure, drawing.table, &first);
        } else if (has_words_across(&drawing.roles) != has_words_across(&first)) {
            return error_set(err,
                             "'%s' and '%s' cannot share an x axis, as one has words there "
                             "and the other numbers; choose a column with x=",
                             tables[0].name, tables[i].name);
        }
        if (!add_table(&drawing, panels, err)) {
            return false;
        }
    }
    return finish_parts(figure, err) &&
           guessing_add(figure, drawn_table(tables[0].table, choices), &first, err);
}

bool table_figure(struct figure *figure, const struct named_table *tables, size_t count,
                  const struct table_choices *choices, struct error *err)
{
    struct words panels = {0};
    const bool ok = check_names(tables, count, choices, choices->y, err) &&
                    check_names(tables, count, choices, choices->by, err) &&
                    (!choices->panel ||
                     table_need(drawn_table(tables[0].table, choices), choices->panel, err)) &&
                    add_tables(figure, tables, count, choices, &panels, err);
    words_free(&panels);
    return ok;
}
