/* Thinning the curves of a settled figure to what a picture can show, with no extreme lost. */
#include "base/memory.h"
#include "view/figure/figure.h"

#include <math.h>

enum {
    MOST_JOINED = 2000,    /* a line of more points than this is thinned */
    STRIPS = 400,          /* into which the x axis is cut, to thin a line */
    MOST_SCATTERED = 4000, /* a cloud of more points than this is thinned */
    MOST_SCATTERED_IN_ALL = 12000,
    SQUARES = 30, /* along each axis, to thin a cloud */
};

/* Cuts the axis into `parts` equal parts, numbered from 1, and returns the one that holds `value`.
 * Returns 0 for a value before the start or not drawn, and parts + 1 for a value past the end. */
static size_t part_of(const struct axis *axis, double value, size_t parts)
{
    const double along = axis_fraction(axis, value);
    if (along > 1) {
        return parts + 1;
    }
    if (along >= 0) {
        return 1 + size_min((size_t)(along * (double)parts), parts - 1);
    }
    return 0;
}

/* Keeps the first, last, lowest and highest point in each strip, which preserves the line's
 * outline. Moves those points to the front, and returns how many they are. */
static size_t thin_line(const struct figure *figure, struct figure_point *points, size_t count)
{
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const size_t strip = part_of(&figure->x, points[first].x, STRIPS);
        size_t lowest = first, highest = first;
        for (; end < count && part_of(&figure->x, points[end].x, STRIPS) == strip; end++) {
            lowest = points[end].y < points[lowest].y ? end : lowest;
            highest = points[end].y > points[highest].y ? end : highest;
        }
        for (size_t i = first; i < end; i++) {
            if (i == first || i == lowest || i == highest || i + 1 == end) {
                points[kept++] = points[i];
            }
        }
    }
    return kept;
}

/* Returns the lottery number of point `index`. The fractional parts of the golden ratio's multiples
 * spread evenly from 0 to 1, and have no period. Keeping every kth point instead could lose a whole
 * group, if the rows of the groups take turns. */
static double lot_of(size_t index)
{
    return fmod((double)index * 0.6180339887498949, 1);
}

static size_t square_of(const struct figure *figure, const struct figure_point *point)
{
    return part_of(&figure->x, point->x, SQUARES) * (SQUARES + 2) +
           part_of(&figure->y, point->y, SQUARES);
}

/* Keeps the `share` of the points that have the highest lottery numbers, and at least one point in
 * each square that has any. Moves those points to the front, and returns how many they are. */
static size_t thin_cloud(const struct figure *figure, struct figure_point *points, size_t count,
                         double share)
{
    double best[(SQUARES + 2) * (SQUARES + 2)] = {0};
    for (size_t i = 0; i < count; i++) {
        double *square = &best[square_of(figure, &points[i])];
        *square = fmax(*square, lot_of(i));
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (lot_of(i) >= fmin(1 - share, best[square_of(figure, &points[i])])) {
            points[kept++] = points[i];
        }
    }
    return kept;
}

static size_t count_in_range(const struct figure *figure, const struct series *series)
{
    size_t count = 0;
    for (size_t i = 0; i < series->count; i++) {
        count += part_of(&figure->x, series->points[i].x, 1) == 1 &&
                 part_of(&figure->y, series->points[i].y, 1) == 1;
    }
    return count;
}

void figure_thin(struct figure *whole)
{
    size_t before = 0, after = 0;
    for (size_t i = 0; i < figure_part_count(whole); i++) {
        const struct figure *figure = figure_part(whole, i);
        for (size_t k = 0; k < figure->series_count; k++) {
            struct series *series = &figure->series[k];
            const size_t most =
                size_min(MOST_SCATTERED, MOST_SCATTERED_IN_ALL / figure->series_count);
            before += series->count;
            if (series_has_stroke(series, STROKE_LINE) && series->count > MOST_JOINED) {
                series->count = thin_line(figure, series->points, series->count);
            } else if (!series_has_stroke(series, STROKE_LINE) &&
                       series_has_stroke(series, STROKE_POINT) && series->count > most) {
                const size_t visible = size_max(count_in_range(figure, series), most);
                series->count = thin_cloud(figure, series->points, series->count,
                                           (double)most / (double)visible);
            }
            after += series->count;
        }
    }
    if (after < before) {
        text_printf(&whole->remarks, "drew %s of the %s points, keeping each curve's outline\n",
                    format_count(after).text, format_count(before).text);
    }
}
