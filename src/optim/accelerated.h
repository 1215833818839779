/* Accelerated projected gradient descent on a ball, for a smooth and strongly convex F. This is
 * slower than Newton's method, but the number of steps that it needs is known before it starts. */
#ifndef NLDP_OPTIM_ACCELERATED_H
#define NLDP_OPTIM_ACCELERATED_H

#include "base/error.h"

#include <stddef.h>

/* The problem of minimising F over a ball around the origin. The caller's record starts with
 * this. */
struct convex_problem {
    /* Returns ∇F at `w`, which may lie outside the ball, or NULL after a failure. The gradient
     * stays the problem's, and must last until the next call. */
    const double *(*gradient)(const struct convex_problem *self, const double *w,
                              struct error *err);
    size_t d;
    double bound;                 /* B, the radius of the ball */
    double convexity, smoothness; /* σ > 0 and L: F's curvature lies between them everywhere */
    double range;                 /* at least max F - min F on the ball */
    double tolerance;             /* how far above min F the answer may be */
};

/* Moves `w`, which starts in the ball, until F(w) is within the tolerance of the minimum. It takes
 * a number of steps that is enough from any start, or fewer if it can prove that it has arrived.
 * After a failure `w` is the last point reached. */
MUST_CHECK bool accelerated_descend(const struct convex_problem *problem, double *w,
                                    struct error *err);

#endif
