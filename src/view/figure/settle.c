/* Settling a figure: choosing the scales and ranges that suit its values.
 *
 * For each axis, the values are gathered and sorted, their spacing decides between a linear and a
 * log scale, and the range is fitted around them. The x axis goes first, since the choice for y
 * depends on it. */
#include "base/memory.h"
#include "view/figure/figure.h"
#include "view/print/tree_outline.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

static const double MARGIN = 0.05; /* the share of a range that is left empty at each end */

/* The values that an axis has to hold, sorted. */
struct values {
    double *at;
    size_t count;
    size_t negatives, zeros; /* how many of the values are below 0, and are 0 */
};

/* Which numbers of a point to gather. */
enum coordinate { COORDINATE_X, COORDINATE_Y, COORDINATE_Y_AND_BAND };

static void gather_point(struct values *values, const struct figure *figure,
                         const struct figure_point *point, enum coordinate which)
{
    const struct axis *x = &figure->x;
    if (!axis_can_draw(point->x) || !axis_can_draw(point->y) ||
        (x->fixed && (point->x < x->min || point->x > x->max))) {
        return;
    }
    values->at[values->count++] = which == COORDINATE_X ? point->x : point->y;
    if (which == COORDINATE_Y_AND_BAND) {
        /* A band that reaches toward 0 must not stretch a log axis over empty decades. */
        const double least = figure->y.scale == SCALE_LOG ? point->y / 4 : point->low;
        if (axis_can_draw(point->low)) {
            values->at[values->count++] = fmax(point->low, least);
        }
        if (axis_can_draw(point->high)) {
            values->at[values->count++] = point->high;
        }
    }
}

/* Refills `values` from the points that can be drawn, ignoring unbounded series. */
static void gather(struct values *values, const struct figure *figure, enum coordinate which)
{
    *values = (struct values){.at = values->at};
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *series = &figure->series[i];
        for (size_t k = 0; k < series->count && !series->look.unbounded; k++) {
            gather_point(values, figure, &series->points[k], which);
        }
    }
    gsl_sort(values->at, 1, values->count);
    for (size_t i = 0; i < values->count; i++) {
        values->negatives += values->at[i] < 0;
        values->zeros += values->at[i] == 0;
    }
}

static void keep_distinct(struct values *values)
{
    size_t kept = 0;
    values->negatives = values->zeros = 0;
    for (size_t i = 0; i < values->count; i++) {
        if (kept == 0 || values->at[i] != values->at[kept - 1]) {
            values->negatives += values->at[i] < 0;
            values->zeros += values->at[i] == 0;
            values->at[kept++] = values->at[i];
        }
    }
    values->count = kept;
}

/* Whether distinct values are spaced more like 1, 2, 4 than like 1, 2, 3. */
static bool looks_geometric(const struct values *values)
{
    if (values->count < 3 || values->at[0] <= 0) {
        return false;
    }
    const double min = values->at[0], max = values->at[values->count - 1];
    const double median = (values->at[(values->count - 1) / 2] + values->at[values->count / 2]) / 2;
    return max >= 4 * min && median < (sqrt(min) * sqrt(max) + (min + max) / 2) / 2;
}

/* Whether a linear y axis would press many of the values flat against its foot. `across` is the
 * scale of the x axis: beside a log x axis, a smaller spread is enough. */
static bool looks_crowded(const struct values *values, enum scale across)
{
    const size_t positives = values->count - values->zeros;
    if (values->negatives > 0 || positives < 2 || positives < values->zeros) {
        return false;
    }
    const double *at = values->at + values->zeros;
    const double max = at[positives - 1];
    return across == SCALE_LOG ? max >= 6 * at[0] : max >= 25 * at[positives / 4];
}

static bool has_style(const struct figure *figure, enum style style)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        if (figure->series[i].look.style == style) {
            return true;
        }
    }
    return false;
}

/* Chooses the scale of `axis` if that is still open, and otherwise checks that a log scale is
 * possible. `name` is "x" or "y", for the message. */
static bool settle_scale(struct axis *axis, const char *name, bool suits_log,
                         const struct values *values, struct error *err)
{
    const bool can_be_log = axis->names.count == 0 && !(axis->fixed && axis->min <= 0);
    if (axis->scale == SCALE_AUTO) {
        axis->scale = suits_log && can_be_log ? SCALE_LOG : SCALE_LINEAR;
    } else if (axis->scale == SCALE_LOG && axis->names.count > 0) {
        return error_blame(err, "log", "the %s axis holds words, so it cannot be a log axis", name);
    } else if (axis->scale == SCALE_LOG && !can_be_log) {
        return error_blame(err, "log", "the range of a log %s axis must lie above 0", name);
    } else if (axis->scale == SCALE_LOG && values->count > 0 &&
               values->negatives + values->zeros == values->count) {
        return error_blame(err, "log", "a log %s axis needs a value above 0; try log=none", name);
    }
    return true;
}

static void fit(struct axis *axis, const struct values *values, double margin)
{
    const size_t skipped = axis->scale == SCALE_LOG ? values->negatives : 0;
    axis_fit(axis, values->at + skipped, values->count - skipped, margin);
}

static bool settle_x(struct figure *figure, struct values *values, struct error *err)
{
    struct axis *x = &figure->x;
    gather(values, figure, COORDINATE_X);
    keep_distinct(values);
    if (!settle_scale(x, "x", looks_geometric(values), values, err)) {
        return false;
    }
    const bool marked = has_style(figure, STYLE_POINTS) || has_style(figure, STYLE_BOTH) ||
                        has_style(figure, STYLE_STEPS) || has_style(figure, STYLE_CLOUD);
    fit(x, values, marked ? MARGIN : 0);
    if (!x->fixed && values->count <= AXIS_MAX_STOPS) {
        for (x->stop_count = 0; x->stop_count < values->count; x->stop_count++) {
            x->stops[x->stop_count] = values->at[x->stop_count];
        }
    }
    return true;
}

static bool settle_y(struct figure *figure, struct values *values, struct error *err)
{
    struct axis *y = &figure->y;
    gather(values, figure, COORDINATE_Y);
    const bool suits_log =
        !y->marks_zero && !has_style(figure, STYLE_STEPS) && looks_crowded(values, figure->x.scale);
    if (!settle_scale(y, "y", suits_log, values, err)) {
        return false;
    }
    const bool never_negative = values->count > 0 && values->negatives == 0;
    gather(values, figure, COORDINATE_Y_AND_BAND);
    fit(y, values, MARGIN);
    if (y->marks_zero && y->scale == SCALE_LINEAR && !y->fixed) {
        const double margin = MARGIN * (y->max - y->min);
        y->min = fmin(y->min, -margin);
        y->max = fmax(y->max, margin);
        return true;
    }
    if (y->scale == SCALE_LINEAR && !y->fixed && y->names.count == 0 && never_negative &&
        y->min < y->max / 4) {
        y->min = 0;
    }
    return true;
}

/* Adds to `remarks` how many points cannot be drawn, and why. Missing values get no remark. */
static void remark_on_omissions(const struct figure *figure, struct text *remarks)
{
    size_t infinite = 0, negative = 0;
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *series = &figure->series[i];
        for (size_t k = 0; k < series->count; k++) {
            const double x = series->points[k].x, y = series->points[k].y;
            if (isnan(x) || isnan(y)) {
                continue;
            }
            if (!axis_can_draw(x) || !axis_can_draw(y)) {
                infinite++;
            } else if (isnan(axis_place(&figure->x, x)) || isnan(axis_place(&figure->y, y))) {
                negative++;
            }
        }
    }
    if (infinite > 0) {
        text_printf(remarks, "left out %s point%s that %s infinite, or too large to draw\n",
                    format_count(infinite).text, plural(infinite), infinite == 1 ? "is" : "are");
    }
    if (negative > 0) {
        text_printf(remarks, "left out %s point%s below 0 on a log axis\n",
                    format_count(negative).text, plural(negative));
    }
}

static bool settle_part(struct figure *figure, struct error *err)
{
    size_t points = 0;
    for (size_t i = 0; i < figure->series_count; i++) {
        points += figure->series[i].count;
    }
    struct values values = {.at = memory_alloc(3 * points, sizeof *values.at, "the plot", err)};
    if (!values.at) {
        return false;
    }
    const bool ok = settle_x(figure, &values, err) && settle_y(figure, &values, err);
    memory_free(values.at);
    return ok;
}

/* All the parts get the same scales, and an axis gets a log scale only if that suits every part.
 * Each part keeps its own ranges. */
bool figure_choose_scales(struct figure *figure, struct error *err)
{
    enum scale across = SCALE_LOG, up = SCALE_LOG;
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        struct figure trial = *figure_part(figure, i);
        if (!settle_part(&trial, err)) {
            return false;
        }
        across = trial.x.scale == SCALE_LINEAR ? SCALE_LINEAR : across;
        up = trial.y.scale == SCALE_LINEAR ? SCALE_LINEAR : up;
    }
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        struct figure *part = figure_part(figure, i);
        part->x.scale = part->x.scale == SCALE_AUTO ? across : part->x.scale;
        part->y.scale = part->y.scale == SCALE_AUTO ? up : part->y.scale;
    }
    return true;
}

bool figure_settle(struct figure *figure, struct error *err)
{
    if (figure->part_count > 0 && !figure_choose_scales(figure, err)) {
        return false;
    }
    for (size_t i = 0; i < figure_part_count(figure); i++) {
        if (!settle_part(figure_part(figure, i), err)) {
            return false;
        }
        if (!figure->film) {
            remark_on_omissions(figure_part(figure, i), &figure->remarks);
        }
    }
    if (figure->width == 0) {
        const size_t across = figure->film ? 1 : figure_panels_across(figure);
        const size_t down = figure->film ? 1 : size_groups(figure_part_count(figure), across);
        const bool bushy = figure->tree && figure->tree->count > TREE_MOST_NODES / 2;
        figure->width = across > 3 || bushy ? 8.4 : 6.4;
        figure->height = across > 1 ? 1 + 2 * (double)down : 4;
    }
    return true;
}
