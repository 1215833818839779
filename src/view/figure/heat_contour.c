/* Tracing a contour of a heat map by marching squares. The corners of a square are the middles of
 * four cells, and the contour crosses each edge whose ends lie on different sides of the level. */
#include "view/figure/heat_contour.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { CORNERS = 4, POINTS_IN_PIECE = 3 };

/* The corners of a square, anticlockwise from its bottom left. */
static const size_t corner_x[CORNERS] = {0, 1, 1, 0}, corner_y[CORNERS] = {0, 0, 1, 1};

/* Writes to `ends` the places where the contour crosses the edges of the square whose bottom left
 * is cell (`column`, `row`), and returns their number. Each two of them are joined by a piece. */
static size_t cross_square(const struct heat *heat, double level, size_t column, size_t row,
                           struct figure_point ends[CORNERS])
{
    double above[CORNERS], middle = 0; /* how far above the level */
    for (size_t i = 0; i < CORNERS; i++) {
        const double z = heat->cells[(row + corner_y[i]) * heat->columns + column + corner_x[i]];
        above[i] = heat->z.scale == SCALE_LOG ? log(fmax(z, 1e-300)) - log(level) : z - level;
        if (!axis_can_draw(z) || !isfinite(above[i])) {
            return 0;
        }
        middle += above[i];
    }
    /* At a saddle all four edges are crossed. The pieces then cut off the two corners that are on
     * the other side of the level from the square's middle. */
    const size_t start = (above[0] > 0) == (middle > 0) ? 0 : 1;
    size_t count = 0;
    for (size_t edge = 0; edge < CORNERS; edge++) {
        const size_t from = (start + edge) % CORNERS, to = (from + 1) % CORNERS;
        if ((above[from] > 0) != (above[to] > 0)) {
            const double along = above[from] / (above[from] - above[to]);
            ends[count++] =
                (struct figure_point){.x = (double)column + (1 - along) * (double)corner_x[from] +
                                           along * (double)corner_x[to],
                                      .y = (double)row + (1 - along) * (double)corner_y[from] +
                                           along * (double)corner_y[to]};
        }
    }
    return count;
}

/* Returns how many pieces the contour has, and adds them to `series` unless that is NULL. */
static size_t trace(const struct heat *heat, double level, struct series *series)
{
    size_t pieces = 0;
    for (size_t row = 0; row + 1 < heat->rows; row++) {
        for (size_t column = 0; column + 1 < heat->columns; column++) {
            struct figure_point ends[CORNERS];
            const size_t count = cross_square(heat, level, column, row, ends);
            pieces += count / 2;
            for (size_t i = 0; series && i + 1 < count; i += 2) {
                series_put(series, ends[i].x, ends[i].y);
                series_put(series, ends[i + 1].x, ends[i + 1].y);
                series_put(series, NAN, NAN);
            }
        }
    }
    return pieces;
}

struct series *heat_add_contour(struct figure *figure, double level, struct error *err)
{
    static const enum hue hues[HEAT_MOST_CONTOURS] = {HUE_VERMILION, HUE_WINE, HUE_ORANGE,
                                                      HUE_PURPLE};
    const struct heat *heat = &figure->heat;
    const size_t earlier = figure->series_count;
    const struct series_look look = {STYLE_LINES, hues[earlier % HEAT_MOST_CONTOURS],
                                     .shape = earlier, .unbounded = true};
    char *label = text_format("%s = %s", heat->z.label, format_number(level, 6).text);
    struct series *series =
        figure_add(figure, label, look, POINTS_IN_PIECE * trace(heat, level, NULL), err);
    free(label);
    if (series) {
        trace(heat, level, series);
    }
    return series;
}
