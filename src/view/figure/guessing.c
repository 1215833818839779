/* Finding where guessing lies in each part of a figure. */
#include "view/figure/guessing.h"

#include <math.h>
#include <string.h>

static bool is_named(const struct column *column, const char *name)
{
    return column && strcmp(column->name, name) == 0;
}

/* What guessing scores in the measure `y` on `dataset`, or NaN if the table does not know. Where
 * `dataset` is NULL, the table must know of just one data set. */
static double level_of(const struct table *table, const struct column *y, const char *dataset)
{
    const struct table *levels = table->guessing;
    const struct column *scores = table_find(levels, y->name);
    if (!dataset) {
        return levels->rows == 1 ? scores->numbers[0] : NAN;
    }
    for (size_t row = 0; row < levels->rows; row++) {
        if (strcmp(column_text(results_dataset(levels), row), dataset) == 0) {
            return scores->numbers[row];
        }
    }
    return NAN;
}

/* Adds a level stretch to `line`, and a break after it. */
static void put_segment(struct series *line, double left, double right, double level)
{
    if (isfinite(level) && left <= right) {
        series_put(line, left, level);
        series_put(line, right, level);
        series_put(line, NAN, NAN);
    }
}

/* Adds to `line`, the last series of `part`, a level that spans the curves before it. */
static void put_level(struct series *line, const struct figure *part, double level)
{
    double left = INFINITY, right = -INFINITY;
    for (const struct series *curve = part->series; curve < line; curve++) {
        for (size_t k = 0; k < curve->count; k++) {
            if (isfinite(curve->points[k].x)) {
                left = fmin(left, curve->points[k].x);
                right = fmax(right, curve->points[k].x);
            }
        }
    }
    double pad = 0;
    if (part->x.names.count > 0) {
        pad = 0.25;
    } else if (left == right) {
        pad = fabs(left) / 10;
    }
    put_segment(line, left - pad, right + pad, level);
}

/* The one data set of the table's rows; NULL if it names none, and "" if it mixes several. */
static const char *only_dataset(const struct table *table)
{
    const struct column *column = results_dataset(table);
    if (!column || column->type != COLUMN_TEXT) {
        return NULL;
    }
    return column_varies(table, column) ? "" : column_text(column, 0);
}

void guessing_add(struct figure *figure, const struct table *table,
                  const struct table_mapping *mapping)
{
    const struct column *y = mapping->y.at[0], *dataset = results_dataset(table);
    const bool roc = is_named(mapping->x, "fpr") && is_named(y, "tpr");
    const bool across = dataset && mapping->x == dataset;
    const bool panels = dataset && mapping->panel == dataset;
    if (!roc) {
        if (!table->guessing || !table_find(table->guessing, y->name) || y->assigned) {
            return;
        }
        if (!across && !panels && isnan(level_of(table, y, only_dataset(table)))) {
            return;
        }
    }
    const struct series_look look = {STYLE_LINES, HUE_GREY, .dash = 1, .thin = true};
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        struct figure *part = figure_part(figure, i);
        const struct words *names = &part->x.names;
        struct series *line = figure_add(part, "guessing", look);
        if (roc) {
            series_put(line, 0, 0);
            series_put(line, 1, 1);
        } else if (!across) {
            put_level(line, part, level_of(table, y, panels ? part->title : only_dataset(table)));
        }
        for (uint32_t k = 0; !roc && across && k < names->count; k++) {
            put_segment(line, k - 0.4, k + 0.4, level_of(table, y, words_at(names, k)));
        }
    }
}
