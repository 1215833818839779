/* Finding where guessing lies in each part of a figure. */
#include "view/figure/guessing.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

static bool is_named(const struct column *column, const char *name)
{
    return column && strcmp(column->name, name) == 0;
}

/* NaN if the hint has no such data set. Without a name it must have just one. */
static double level_of(const struct table *levels, const char *dataset)
{
    for (size_t row = 0; row < levels->rows; row++) {
        if (dataset ? strcmp(column_text(&levels->columns[0], row), dataset) == 0
                    : levels->rows == 1) {
            return levels->columns[1].numbers[row];
        }
    }
    return NAN;
}

static void put_segment(struct series *line, double left, double right, double level)
{
    if (isfinite(level) && left <= right) {
        series_put(line, left, level);
        series_put(line, right, level);
        series_put(line, NAN, NAN);
    }
}

static void put_level(struct series *line, const struct figure *part, double level)
{
    double left = INFINITY, right = -INFINITY;
    for (const struct series *curve = part->series; curve < line; curve++) {
        for (size_t k = 0; k < curve->count; k++) {
            left = isfinite(curve->points[k].x) ? fmin(left, curve->points[k].x) : left;
            right = isfinite(curve->points[k].x) ? fmax(right, curve->points[k].x) : right;
        }
    }
    const bool words = part->x.names.count > 0;
    const double pad = words ? 0.25 : left == right ? fabs(left) / 10 : 0;
    put_segment(line, left - pad, right + pad, level);
}

/* The one data set of the table's rows; NULL if it names none, and "" if it mixes several. */
static const char *only_dataset(const struct table *table)
{
    const struct column *column = table_find(table, "dataset");
    if (!column || column->type != COLUMN_TEXT) {
        return NULL;
    }
    return column_varies(table, column) ? "" : column_text(column, 0);
}

bool guessing_add(struct figure *figure, const struct table *table, const struct table_roles *roles,
                  struct error *err)
{
    const struct table *levels = table->hints.guessing;
    const struct column *y = roles->y.at[0];
    const bool roc = is_named(roles->x, "fpr") && is_named(y, "tpr");
    const bool errors =
        (is_named(y, "error") || is_named(y, "median") || is_named(y, "weak")) && !y->assigned;
    const bool across = is_named(roles->x, "dataset"), panels = is_named(roles->panel, "dataset");
    if (!roc && !(levels && errors &&
                  (across || panels || !isnan(level_of(levels, only_dataset(table)))))) {
        return true;
    }
    const struct series_look look = {STYLE_LINES, HUE_GREY, .dash = 1, .thin = true};
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        struct figure *part = figure_part(figure, i);
        const struct words *names = &part->x.names;
        struct series *line = figure_add(part, "guessing", look, 3 * (names->count + 1), err);
        if (!line) {
            return false;
        }
        if (roc) {
            series_put(line, 0, 0);
            series_put(line, 1, 1);
        } else if (!across) {
            put_level(line, part, level_of(levels, panels ? part->title : only_dataset(table)));
        }
        for (uint32_t k = 0; across && k < names->count; k++) {
            put_segment(line, k - 0.4, k + 0.4, level_of(levels, words_at(names, k)));
        }
    }
    return true;
}
