/* Tracing a model's boundary by marching squares.
 *
 * A grid is laid over the picture, and each node gets a height: positive where the model says +1,
 * and negative where it says -1. The boundary is then joined up, square by square, from the places
 * where the height passes through 0. */
#include "view/figure/contour.h"

#include "base/memory.h"
#include "numeric/vector.h"
#include "view/figure/marching.h"

#include <stdlib.h>

enum { SIDE = 64, NODES = SIDE * SIDE };

/* The grid of SIDE by SIDE nodes. Node (i, j) has the index i + j·SIDE. */
struct grid {
    double left, bottom, across, up; /* the corner, and the steps between nodes */
    double heights[NODES];           /* NaN where no row is near */
    double weights[NODES];           /* how many rows are near each node */
    double spare[NODES];             /* working room for the blur */
};

/* The corners of a square in turn, from its lower left node and back to it. */
static const size_t di[] = {0, 1, 1, 0, 0}, dj[] = {0, 0, 1, 1, 0};

/* Sets `rest` to the part of the row `x` that is at right angles to the plane. */
static void off_plane(const struct plane *plane, const double *x, double *rest)
{
    vector_mix(rest, 1, x, -vector_dot(x, plane->across, plane->d), plane->across, plane->d);
    vector_add(rest, -vector_dot(x, plane->up, plane->d), plane->up, plane->d);
}

/* Whether all rows have the same part off the plane, as they do when that part is a constant
 * feature. Sets `offset` to the first row's part; `rest` is working room for d numbers. */
static bool rows_are_flat(const struct plane *plane, const struct rows *rows, double *offset,
                          double *rest)
{
    off_plane(plane, rows->x, offset);
    for (size_t i = 1; i < rows->count; i++) {
        off_plane(plane, rows_at(rows, i), rest);
        vector_add(rest, -1, offset, plane->d);
        if (!(vector_norm(rest, plane->d) <= 1e-6 * vector_norm(rows_at(rows, i), plane->d))) {
            return false;
        }
    }
    return true;
}

/* Sets each height to the model's score at that node, moved off the plane by `offset`. `line` is
 * working room for SIDE rows. */
static void score_nodes(struct grid *grid, const struct plane *plane, const struct model *model,
                        const double *offset, double *line)
{
    const size_t d = plane->d;
    for (size_t j = 0; j < SIDE; j++) {
        for (size_t i = 0; i < SIDE; i++) {
            vector_mix(line + i * d, grid->left + (double)i * grid->across, plane->across,
                       grid->bottom + (double)j * grid->up, plane->up, d);
            vector_add(line + i * d, 1, offset, d);
        }
        model_scores(model, &(struct points){line, SIDE, d}, grid->heights + j * SIDE);
    }
}

/* Blurs the grid of `values` with a Gaussian that is `width` nodes wide. Each of the two passes
 * blurs along one axis and then swaps the axes. */
static void blur(double *values, double *spare, double width)
{
    double bell[SIDE];
    for (size_t k = 0; k < SIDE; k++) {
        bell[k] = exp(-(double)(k * k) / (2 * width * width));
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t node = 0; node < NODES; node++) {
            const size_t i = node / SIDE;
            const double *line = values + node % SIDE * SIDE;
            spare[node] = 0;
            for (size_t k = 0; k < SIDE; k++) {
                spare[node] += bell[k > i ? k - i : i - k] * line[k];
            }
        }
        vector_copy(values, spare, NODES);
    }
}

/* Sets each height to the average of the labels, +1 or -1, that the model gives the rows near that
 * node. `scores` is working room for one number a row. */
static void poll_rows(struct grid *grid, const struct plane *plane, const struct model *model,
                      const struct rows *rows, double *scores)
{
    const struct points points = rows_points(rows);
    model_scores(model, &points, scores);
    for (size_t row = 0; row < rows->count; row++) {
        const double *x = rows_at(rows, row);
        const double i = round((vector_dot(x, plane->across, rows->d) - grid->left) / grid->across);
        const double j = round((vector_dot(x, plane->up, rows->d) - grid->bottom) / grid->up);
        if (i >= 0 && i < SIDE && j >= 0 && j < SIDE) {
            const size_t node = (size_t)i + (size_t)j * SIDE;
            grid->heights[node] += scores[row] >= 0 ? 1 : -1;
            grid->weights[node]++;
        }
    }
    const double width = SIDE / 12.0 * pow((double)rows->count, -1.0 / 6); /* Scott's rate */
    blur(grid->heights, grid->spare, width);
    blur(grid->weights, grid->spare, width);
    for (size_t node = 0; node < NODES; node++) {
        const bool near_rows = grid->weights[node] >= 0.5;
        grid->heights[node] = near_rows ? grid->heights[node] / grid->weights[node] : NAN;
    }
}

static void put_node(struct series *series, const struct grid *grid, double i, double j)
{
    series_put(series, grid->left + i * grid->across, grid->bottom + j * grid->up);
}

/* Returns how many corners of the square at (i, j) are positive, or 0 if a corner has no height. */
static size_t positive_corners(const struct grid *grid, size_t i, size_t j)
{
    size_t count = 0;
    for (size_t k = 0; k < 4; k++) {
        const double height = grid->heights[i + di[k] + (j + dj[k]) * SIDE];
        if (!isfinite(height)) {
            return 0;
        }
        count += height >= 0;
    }
    return count;
}

/* Adds the positive part of the squares from (i, j) up to column `end`, as one polygon. They are a
 * single square, or else a row of squares that are positive all over. */
static void shade_squares(struct series *series, const struct grid *grid, size_t i, size_t end,
                          size_t j)
{
    for (size_t k = 0; k < 4; k++) {
        const size_t u = di[k] ? end : i, next_u = di[k + 1] ? end : i;
        const double here = grid->heights[u + (j + dj[k]) * SIDE];
        const double next = grid->heights[next_u + (j + dj[k + 1]) * SIDE];
        if (here >= 0) {
            put_node(series, grid, (double)u, (double)(j + dj[k]));
        }
        if ((here >= 0) != (next >= 0)) {
            const double t = here / (here - next);
            put_node(series, grid, (1 - t) * (double)u + t * (double)next_u,
                     (double)j + (1 - t) * (double)dj[k] + t * (double)dj[k + 1]);
        }
    }
    series_put(series, NAN, NAN);
}

/* Puts the polygons that shade the grid's positive part. */
static void put_side(struct series *series, const struct grid *grid)
{
    for (size_t j = 0; j + 1 < SIDE; j++) {
        for (size_t i = 0, end = 1; end < SIDE; i = end++) {
            const size_t corners = positive_corners(grid, i, j);
            while (corners == 4 && end + 1 < SIDE && positive_corners(grid, end, j) == 4) {
                end++;
            }
            if (corners > 0) {
                shade_squares(series, grid, i, end, j);
            }
        }
    }
}

bool contour_put(struct series *line, struct series *side, const struct figure *figure,
                 const struct plane *plane, const struct rows *rows, const struct model *model,
                 struct error *err)
{
    const size_t d = plane->d;
    double *room = memory_alloc((SIDE + 1) * d + rows->count, sizeof *room, "the plot", err);
    if (!room) {
        return false;
    }
    struct grid *grid = xcalloc(1, sizeof *grid);
    grid->left = figure->x.min;
    grid->bottom = figure->y.min;
    grid->across = (figure->x.max - figure->x.min) / (SIDE - 1);
    grid->up = (figure->y.max - figure->y.min) / (SIDE - 1);
    if (rows_are_flat(plane, rows, room, room + d)) {
        score_nodes(grid, plane, model, room, room + d);
    } else {
        poll_rows(grid, plane, model, rows, room);
    }
    marching_put(line, &(struct lattice){grid->heights, SIDE, SIDE, grid->left, grid->bottom,
                                         grid->across, grid->up});
    if (side) {
        put_side(side, grid);
    }
    free(grid);
    memory_free(room);
    return true;
}
