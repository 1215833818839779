/* The contours of a heat map. */
#ifndef NLDP_VIEW_FIGURE_HEAT_CONTOUR_H
#define NLDP_VIEW_FIGURE_HEAT_CONTOUR_H

#include "view/figure/figure.h"

enum { HEAT_MOST_CONTOURS = 4 };

/* Adds to the heat map `figure` the line along which its value is `level`. The value is
 * interpolated between the middles of cells, on the scale of the colours. Returns the series, which
 * stays the figure's and may be empty, or NULL for lack of memory. */
MUST_CHECK struct series *heat_add_contour(struct figure *figure, double level, struct error *err);

#endif
