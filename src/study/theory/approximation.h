/* How well polynomials stand in for the derivative of a loss. */
#ifndef NLDP_STUDY_THEORY_APPROXIMATION_H
#define NLDP_STUDY_THEORY_APPROXIMATION_H

#include "learn/local/descent.h"

/* Returns a table of `u` at `points` evenly spaced places over [-1, 1], which must be two or more.
 * Beside it are the `derivative` of the surrogate's loss and, for each of `degrees`, the polynomial
 * that stands in for it, in a column such as `degree3`. The caller releases the table. Fails on a
 * cancel, or for lack of memory. */
MUST_CHECK struct table *approximation_table(const struct surrogate *surrogate,
                                             const double *degrees, size_t degree_count,
                                             size_t points, struct error *err);

#endif
