/* Estimating Definition 10's U and Definition 17's K from rows that are projected on a plane.
 *
 * Each constant is the worst value over many places, and the worst of many noisy counts is too bad.
 * So the first half of the rows chooses the place, and the second half measures the value there. */
#ifndef NLDP_STUDY_ASSUMPTIONS_DENSITY_H
#define NLDP_STUDY_ASSUMPTIONS_DENSITY_H

#include "data/table.h"

/* `count` rows in the coordinates of a plane. The arrays are borrowed. */
struct projection {
    const double *along, *across;
    size_t count;
};

/* A constant, as it was found in one plane. Planes are compared by `evidence`. */
struct estimate {
    double evidence; /* a value that the first half of the rows shows the constant to exceed */
    double value;    /* what the second half measures in the same place */
};

/* Returns an end of Wilson's interval, 6 deviations wide to each side, for a chance that was seen
 * `hits` times in `trials`. `side` is -1 for the lower end, and 1 for the upper. */
double chance_limit(double hits, double trials, double side);

/* Returns the one of `a` and `b` that has the higher evidence, or `a` if they are equal. */
struct estimate estimate_worse(struct estimate a, struct estimate b);

/* Estimates the least U for which the density is at most U everywhere, and at least 1/U within `r`
 * of the origin. The value is infinite if there is a place within `r` that has no row. */
struct estimate density_constant(struct projection rows, double r);

/* Estimates the least K for which P(|along| ≥ t) ≤ e^(-t/K) for every t. */
struct estimate tail_constant(struct projection rows);

/* Returns the density on a grid that reaches past `r`, as a table that `plot` draws as a heat map.
 * The caller releases it. Fails for lack of memory. */
MUST_CHECK struct table *density_table(struct projection rows, double r, struct error *err);

#endif
