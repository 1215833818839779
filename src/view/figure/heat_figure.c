/* Making the heat map of a table.
 *
 * Each value of x gets a column of cells, and each value of y a row, all of one size. So 1, 2, 4
 * and 1, 2, 3 both look as they were swept, and words can stand on an axis too. */
#include "view/figure/heat_figure.h"

#include "base/memory.h"
#include "results/grouping.h"
#include "results/results.h"
#include "view/figure/marching.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 200, MOST_PANELS = 12 };

/* The places of a heat map that a column other than z can take. */
enum place { ACROSS, UP, PANEL, PLACES };

static const char *const place_options[] = {"x", "y", "panel"};

/* The distinct values of the column in one place. */
struct side {
    const struct column *column; /* may be NULL for the panels */
    struct grouping groups;
    size_t count;                  /* of the values that are not missing */
    size_t rows[MOST_VALUES];      /* a row that has each of those, in the order of drawing */
    size_t order[MOST_VALUES + 1]; /* for each group, its index in `rows`; or SIZE_MAX */
};

/* One heat map, while it is being made. */
struct heat_plan {
    const struct table *table;
    const struct column *z;
    struct side sides[PLACES];
    struct column_set others; /* the keys that vary, and have no place */
};

static bool has_place(const struct heat_plan *plan, const struct column *column)
{
    return column == plan->z || column == plan->sides[ACROSS].column ||
           column == plan->sides[UP].column || column == plan->sides[PANEL].column;
}

/* The first key of this `type` that varies and has no place yet, or NULL. */
static const struct column *free_key(const struct heat_plan *plan, enum column_type type)
{
    const struct column_set keys = results_keys(plan->table, plan->z);
    for (size_t i = 0; i < keys.count; i++) {
        if (keys.at[i]->type == type && !has_place(plan, keys.at[i]) &&
            column_varies(plan->table, keys.at[i])) {
            return keys.at[i];
        }
    }
    return NULL;
}

/* Gives each place its column: the one that the user named, or else a key that varies. The axes
 * take keys of numbers first. */
static bool choose_columns(struct heat_plan *plan, const struct heat_choices *choices,
                           struct error *err)
{
    const char *const names[] = {choices->x, choices->y, choices->panel};
    plan->z = table_need(plan->table, choices->z, err);
    if (!plan->z) {
        return false;
    }
    if (plan->z->type != COLUMN_NUMBER) {
        return error_blame(err, "z", "the column '%.60s' holds words, not numbers", choices->z);
    }
    for (enum place place = ACROSS; place < PLACES; place++) {
        const struct column *column =
            names[place] ? table_need(plan->table, names[place], err) : NULL;
        if (names[place] && !column) {
            return false;
        }
        if (column && has_place(plan, column)) {
            return error_blame(err, place_options[place],
                               "'%.60s' has another place in this heat map", column->name);
        }
        plan->sides[place].column = column;
    }
    for (enum place place = ACROSS; place < PLACES; place++) {
        struct side *side = &plan->sides[place];
        const bool guessed = place != PANEL || results_column(plan->table, ROLE_RESULT);
        if (!side->column && guessed) {
            side->column = free_key(plan, COLUMN_NUMBER);
        }
        if (!side->column && guessed) {
            side->column = free_key(plan, COLUMN_TEXT);
        }
        if (!side->column && place != PANEL) {
            return error_blame(
                err, "z", "a heat map needs two more columns, as in x=n y=eps z=%.60s", choices->z);
        }
    }
    const struct column_set keys = results_keys(plan->table, plan->z);
    for (size_t i = 0; i < keys.count; i++) {
        if (!has_place(plan, keys.at[i]) && column_varies(plan->table, keys.at[i])) {
            column_set_include(&plan->others, keys.at[i]);
        }
    }
    return true;
}

/* Adds `row` to the side's rows. Numbers are kept in increasing order, and words as they come. */
static void insert_row(struct side *side, size_t row)
{
    const double *numbers =
        side->column && side->column->type == COLUMN_NUMBER ? side->column->numbers : NULL;
    size_t i = side->count++;
    for (; numbers && i > 0 && numbers[side->rows[i - 1]] > numbers[row]; i--) {
        side->rows[i] = side->rows[i - 1];
    }
    side->rows[i] = row;
}

static bool find_values(struct heat_plan *plan, enum place place, struct error *err)
{
    struct side *side = &plan->sides[place];
    struct column_set columns = {0};
    column_set_include(&columns, side->column);
    if (!grouping_make(&side->groups, plan->table, &columns, SAME_VALUES, err)) {
        return false;
    }
    const size_t most = place == PANEL ? MOST_PANELS : MOST_VALUES;
    if (side->column && side->groups.count > most) {
        return error_blame(err, place_options[place],
                           "'%.60s' has %s values, and a heat map takes at most %zu for %s=; "
                           "choose fewer with 'filter', or round them",
                           side->column->name, format_count(side->groups.count).text, most,
                           place_options[place]);
    }
    for (size_t row = 0, met = 0; row < plan->table->rows; row++) {
        if (side->groups.of_row[row] == met) {
            side->order[met++] = SIZE_MAX;
            if (!side->column || !column_is_missing(side->column, row)) {
                insert_row(side, row);
            }
        }
    }
    for (size_t i = 0; i < side->count; i++) {
        side->order[side->groups.of_row[side->rows[i]]] = i;
    }
    if (side->count == 0) {
        return error_set(
            err, "there is nothing to draw: no row has a value for %s=", place_options[place]);
    }
    return true;
}

/* Names the side's values on `axis`. Numbers get as many digits as it takes to tell them apart. */
static bool name_values(struct axis *axis, const struct side *side, struct error *err)
{
    axis_set_label(axis, side->column->name);
    axis_fix(axis, -0.5, (double)side->count - 0.5);
    axis->scale = SCALE_LINEAR;
    axis->skips_names = side->column->type == COLUMN_NUMBER || side->count > AXIS_MAX_TICKS;
    for (int digits = 3; axis->names.count < side->count && digits <= 17; digits++) {
        words_free(&axis->names);
        for (size_t i = 0; i < side->count; i++) {
            struct numeral numeral = {0};
            const char *name = NULL;
            if (side->column->type == COLUMN_TEXT) {
                name = column_text(side->column, side->rows[i]);
            } else {
                const double number = side->column->numbers[side->rows[i]];
                numeral = format_number(number, number == floor(number) && digits < 7 ? 7 : digits);
                name = numeral.text;
            }
            if (!axis_add_name(axis, name, err)) {
                return false;
            }
        }
    }
    return true;
}

/* Adds the panels to `figure`, each with its axes and with cells that are all missing. */
static bool add_panels(struct figure *figure, const struct heat_plan *plan, struct error *err)
{
    const struct side *panels = &plan->sides[PANEL];
    for (size_t i = 0; panels->column && i < panels->count; i++) {
        struct text title = {0};
        results_label(plan->table, panels->rows[i], &(struct column_set){{panels->column}, 1},
                      &title);
        figure_add_part(figure, text_string(&title));
        text_free(&title);
    }
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        struct figure *part = figure_part(figure, i);
        struct heat *heat = &part->heat;
        heat->columns = plan->sides[ACROSS].count;
        heat->rows = plan->sides[UP].count;
        heat->cells = memory_alloc(heat->columns * heat->rows, sizeof(double), "the plot", err);
        if (!heat->cells || !name_values(&part->x, &plan->sides[ACROSS], err) ||
            !name_values(&part->y, &plan->sides[UP], err)) {
            return false;
        }
        for (size_t cell = 0; cell < heat->columns * heat->rows; cell++) {
            heat->cells[cell] = NAN;
        }
    }
    return true;
}

/* Fails unless the rows `first` and `second`, which fall in one cell, are trials of one setting. */
static bool check_shared(const struct heat_plan *plan, size_t first, size_t second,
                         struct error *err)
{
    for (size_t i = 0; i < plan->others.count; i++) {
        const char *key = plan->others.at[i]->name;
        if (!column_cells_agree(plan->others.at[i], first, second)) {
            return error_set(err,
                             "rows %zu and %zu would share a cell, but differ in '%.60s'; keep one "
                             "value of it with 'filter'%s",
                             first + 1, second + 1, key,
                             plan->sides[PANEL].column ? "" : ", or name it in panel=");
        }
    }
    const struct column *trial = results_column(plan->table, ROLE_TRIAL);
    if (!trial || column_is_missing(trial, first) || column_is_missing(trial, second)) {
        return error_set(err,
                         "rows %zu and %zu would share a cell, and only trials are averaged; tell "
                         "them apart with panel=, or keep one with 'filter'",
                         first + 1, second + 1);
    }
    return true;
}

/* The rows that have fallen in one cell. */
struct tenants {
    size_t first; /* the first of them, counted from 1; 0 while there is none */
    size_t known; /* how many of them have a value of z */
};

static bool fill_cells(struct figure *figure, const struct heat_plan *plan, struct error *err)
{
    const size_t columns = plan->sides[ACROSS].count, size = columns * plan->sides[UP].count;
    struct tenants *all =
        memory_alloc(figure_part_count(figure) * size, sizeof *all, "the plot", err);
    bool ok = all != NULL;
    for (size_t row = 0; ok && row < plan->table->rows; row++) {
        size_t at[PLACES];
        for (enum place place = ACROSS; place < PLACES; place++) {
            at[place] = plan->sides[place].order[plan->sides[place].groups.of_row[row]];
        }
        if (at[ACROSS] == SIZE_MAX || at[UP] == SIZE_MAX || at[PANEL] == SIZE_MAX) {
            continue;
        }
        const size_t index = at[UP] * columns + at[ACROSS];
        struct tenants *tenants = &all[at[PANEL] * size + index];
        if (tenants->first > 0) {
            ok = check_shared(plan, tenants->first - 1, row, err);
        } else {
            tenants->first = row + 1;
        }
        double *cell = &figure_part(figure, at[PANEL])->heat.cells[index];
        const double z = plan->z->numbers[row];
        if (!isnan(z)) {
            const double share = 1 / (double)++tenants->known;
            *cell = tenants->known == 1 ? z : (1 - share) * *cell + share * z;
        }
    }
    memory_free(all);
    return ok;
}

/* The extent of the cells of all panels. */
struct extent {
    double min, max;
    size_t infinite;
};

static struct extent extent_of(struct figure *figure)
{
    struct extent extent = {INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        const struct heat *heat = &figure_part(figure, i)->heat;
        for (size_t cell = 0; cell < heat->columns * heat->rows; cell++) {
            if (axis_can_draw(heat->cells[cell])) {
                extent.min = fmin(extent.min, heat->cells[cell]);
                extent.max = fmax(extent.max, heat->cells[cell]);
            } else {
                extent.infinite += isnan(heat->cells[cell]) ? 0 : 1;
            }
        }
    }
    return extent;
}

/* Gives every panel the same colour bar. It is logarithmic if the values span a factor of 30. */
static bool choose_colours(struct figure *figure, const struct heat_plan *plan,
                           const struct heat_choices *choices, struct error *err)
{
    struct extent extent = extent_of(figure);
    if (extent.min > extent.max) {
        return error_set(err, "there is nothing to draw: every value is missing or infinite");
    }
    if (extent.infinite > 0) {
        text_printf(&figure->remarks, "left %s cell%s blank, where the value is infinite\n",
                    format_count(extent.infinite).text, plural(extent.infinite));
    }
    if (choices->range) {
        extent = (struct extent){choices->range[0], choices->range[1], 0};
    } else if (extent.max - extent.min <= 1e-9 * fabs(extent.max) + 1e-250) {
        const double margin = fabs(extent.max) > 1e-200 ? fabs(extent.max) / 2 : 1;
        extent = (struct extent){extent.min - margin, extent.max + margin, 0};
    }
    enum scale scale = choices->scale;
    if (scale == SCALE_LOG && extent.min <= 0) {
        return error_blame(err, "log", "log=z needs values above 0, or a zrange= that is");
    }
    if (scale == SCALE_AUTO) {
        scale = extent.min > 0 && extent.max >= 30 * extent.min ? SCALE_LOG : SCALE_LINEAR;
    }
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        struct axis *z = &figure_part(figure, i)->heat.z;
        z->scale = scale;
        axis_fix(z, extent.min, extent.max);
        axis_set_label(z, choices->label ? choices->label : plan->z->name);
    }
    return true;
}

/* Adds the line along which the value is `level`, and returns whether there is such a line. The
 * value is interpolated between the middles of cells, on the scale of the colours. */
static bool add_contour(struct figure *panel, double level)
{
    static const enum hue hues[HEAT_MOST_CONTOURS] = {HUE_VERMILION, HUE_WINE, HUE_ORANGE,
                                                      HUE_PURPLE};
    const struct heat *heat = &panel->heat;
    double *below = xcalloc(heat->columns * heat->rows, sizeof *below);
    for (size_t i = 0; i < heat->columns * heat->rows; i++) {
        const double z = heat->cells[i];
        const double gap =
            heat->z.scale == SCALE_LOG ? log(level) - log(fmax(z, 1e-300)) : level - z;
        below[i] = axis_can_draw(z) ? gap : NAN;
    }
    const size_t earlier = panel->series_count;
    const struct series_look look = {STYLE_LINES, hues[earlier % HEAT_MOST_CONTOURS],
                                     .shape = earlier, .unbounded = true};
    char *label = text_format("%s = %s", heat->z.label, format_number(level, 6).text);
    struct series *series = figure_add(panel, label, look);
    marching_put(series, &(struct lattice){below, heat->columns, heat->rows, .across = 1, .up = 1});
    free(label);
    free(below);
    return series->count > 0;
}

static void add_contours(struct figure *figure, const struct heat_choices *choices)
{
    for (size_t level = 0; level < choices->level_count; level++) {
        bool crossed = false;
        for (size_t i = 0; i < figure_part_count(figure); i++) {
            crossed |= add_contour(figure_part(figure, i), choices->levels[level]);
        }
        if (!crossed) {
            text_printf(&figure->remarks,
                        "there is no contour at %s: no four neighbouring cells have values on "
                        "both sides of it\n",
                        format_number(choices->levels[level], 6).text);
        }
    }
}

bool heat_figure(struct figure *figure, const struct table *table,
                 const struct heat_choices *choices, struct error *err)
{
    struct heat_plan plan = {.table = table};
    bool ok = choose_columns(&plan, choices, err);
    for (enum place place = ACROSS; ok && place < PLACES; place++) {
        ok = find_values(&plan, place, err);
    }
    ok = ok && add_panels(figure, &plan, err) && fill_cells(figure, &plan, err) &&
         choose_colours(figure, &plan, choices, err);
    if (ok) {
        add_contours(figure, choices);
    }
    for (enum place place = ACROSS; place < PLACES; place++) {
        grouping_free(&plan.sides[place].groups);
    }
    figure_set_title(figure, table->hints.title);
    char *mention = figure->title ? strstr(figure->title, RESULTS_WITH_INTERVALS) : NULL;
    if (mention) {
        *mention = '\0'; /* a heat map shows no intervals */
    }
    return ok;
}
