/* Tracing the line on which a height passes through 0, by marching squares. */
#ifndef NLDP_VIEW_FIGURE_MARCHING_H
#define NLDP_VIEW_FIGURE_MARCHING_H

#include "view/figure/figure.h"

/* Heights at evenly spaced nodes. Node (i, j) lies at (left + i·across, bottom + j·up). */
struct lattice {
    const double *heights; /* borrowed; row by row from the bottom */
    size_t columns, rows;
    double left, bottom, across, up;
};

/* Puts into `series` the pieces of the line that divides the negative heights from the others. A
 * square of four nodes is left out if one of its heights is not finite. */
void marching_put(struct series *series, const struct lattice *lattice);

#endif
