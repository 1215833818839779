/* Minimising a convex quadratic on a ball, given only products with its Hessian.
 *
 * The search is within a subspace that gains one direction for each product. With many features and
 * a well-conditioned Hessian, a few products do the work of forming and decomposing the Hessian. */
#ifndef NLDP_OPTIM_SUBSPACE_H
#define NLDP_OPTIM_SUBSPACE_H

#include "base/error.h"

#include <stddef.h>

/* A convex quadratic in `d` variables. The caller makes this the first member of a record that
 * holds what `multiply` needs. The arrays are borrowed. */
struct subspace_problem {
    /* Writes the Hessian times `v`, which has length 1, to `product`. */
    bool (*multiply)(const struct subspace_problem *self, const double *v, double *product,
                     struct error *err);
    size_t d;
    const double *from, *gradient; /* a point of the ball, and the gradient there */
    double bound;                  /* the ball's radius */
    double accuracy; /* the share of the gradient's part across `from` that may be left unused */
};

/* Puts into `step` the move from `from` to the minimiser over the ball. `solved` becomes false if
 * the accuracy is not reached within a fixed number of products, and `step` is then of no use.
 * Fails if `multiply` does, on a cancel, or for lack of memory. */
MUST_CHECK bool subspace_step_on_ball(const struct subspace_problem *problem, double *step,
                                      bool *solved, struct error *err);

#endif
