/* Marching squares: the line crosses each edge of a square whose two ends differ in sign. */
#include "view/figure/marching.h"

#include <math.h>

enum { CORNERS = 4 };

/* The corners of a square, anticlockwise from its bottom left. */
static const size_t di[CORNERS] = {0, 1, 1, 0}, dj[CORNERS] = {0, 0, 1, 1};

/* Puts the pieces in the square whose bottom left is node (i, j). Each two crossings are joined. */
static void cross_square(struct series *series, const struct lattice *lattice, size_t i, size_t j)
{
    double heights[CORNERS], middle = 0;
    for (size_t k = 0; k < CORNERS; k++) {
        heights[k] = lattice->heights[(j + dj[k]) * lattice->columns + i + di[k]];
        if (!isfinite(heights[k])) {
            return;
        }
        middle += heights[k];
    }
    /* At a saddle all four edges are crossed. The pieces then cut off the two corners whose sign is
     * not that of the square's middle. */
    const size_t start = (heights[0] >= 0) == (middle >= 0) ? 0 : 1;
    for (size_t edge = 0, crossings = 0; edge < CORNERS; edge++) {
        const size_t from = (start + edge) % CORNERS, to = (from + 1) % CORNERS;
        if ((heights[from] >= 0) != (heights[to] >= 0)) {
            const double t = heights[from] / (heights[from] - heights[to]);
            const double u = (double)i + (1 - t) * (double)di[from] + t * (double)di[to];
            const double v = (double)j + (1 - t) * (double)dj[from] + t * (double)dj[to];
            series_put(series, lattice->left + u * lattice->across,
                       lattice->bottom + v * lattice->up);
            if (++crossings % 2 == 0) {
                series_put(series, NAN, NAN);
            }
        }
    }
}

void marching_put(struct series *series, const struct lattice *lattice)
{
    for (size_t j = 0; j + 1 < lattice->rows; j++) {
        for (size_t i = 0; i + 1 < lattice->columns; i++) {
            cross_square(series, lattice, i, j);
        }
    }
}
