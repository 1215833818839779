/* The subspace starts with the point `from`, so it meets the ball in a smaller ball that holds that
 * point. The quadratic is minimised there exactly. If the gradient at that minimiser lies in the
 * subspace, the minimiser is that of the whole ball. If not, the gradient's part outside the
 * subspace is the next direction. From the origin, these are the directions of Lanczos's method. */
#include "optim/subspace.h"

#include "base/memory.h"
#include "numeric/vector.h"
#include "optim/quadratic.h"

#include <stdlib.h>

enum { MOST = 50 }; /* directions */

/* A part of a gradient that is below this share of it may be rounding error. */
#define ROUNDING 1e-13

/* An orthonormal basis, and the quadratic in its coordinates. */
struct subspace {
    size_t size;
    double *basis, *products;    /* a row for each direction v, and for the Hessian times v */
    double hessian[MOST * MOST]; /* `size` rows, MOST numbers apart */
    double from[MOST], gradient[MOST], step[MOST];
    double compact[MOST * MOST], spare[3 * MOST];
    struct eigen axes;
};

/* Takes from `v` its part in the subspace, and returns the length of the rest. The second pass
 * removes what rounding left in the first. */
static double keep_outside(const struct subspace *space, double *v, size_t d)
{
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < space->size; i++) {
            vector_add(v, -vector_dot(v, space->basis + i * d, d), space->basis + i * d, d);
        }
    }
    return vector_norm(v, d);
}

/* Adds the direction of `v`, which is not 0 and is orthogonal to the subspace. */
static bool extend(struct subspace *space, const struct subspace_problem *problem, const double *v,
                   struct error *err)
{
    const size_t d = problem->d, k = space->size++;
    double *direction = space->basis + k * d, *product = space->products + k * d;
    vector_clip(direction, v, d, 0);
    if (!problem->multiply(problem, direction, product, err)) {
        return false;
    }
    space->from[k] = vector_dot(direction, problem->from, d);
    space->gradient[k] = vector_dot(direction, problem->gradient, d);
    for (size_t i = 0; i <= k; i++) {
        space->hessian[k * MOST + i] = vector_dot(product, space->basis + i * d, d);
    }
    return true;
}

/* Puts into `step` the move to the minimiser within the subspace, and into `gradient` the gradient
 * there. */
static bool minimise_within(struct subspace *space, const struct subspace_problem *problem,
                            double *step, double *gradient, struct error *err)
{
    const size_t d = problem->d, size = space->size;
    vector_zero(step, d);
    vector_copy(gradient, problem->gradient, d);
    if (size == 0) {
        return true;
    }
    for (size_t i = 0; i < size; i++) {
        vector_copy(space->compact + i * size, space->hessian + i * MOST, size);
    }
    if (!eigen_decompose(&space->axes, space->compact, size, EIGEN_VECTORS_TOO, err)) {
        return false;
    }
    quadratic_step_on_ball(&space->axes, space->gradient, space->from, problem->bound, space->step,
                           space->spare);
    for (size_t i = 0; i < size; i++) {
        vector_add(step, space->step[i], space->basis + i * d, d);
        vector_add(gradient, space->step[i], space->products + i * d, d);
    }
    return true;
}

/* Does the work of subspace_step_on_ball. `rest` is room for d numbers. */
static bool search(struct subspace *space, const struct subspace_problem *problem, double *step,
                   double *rest, bool *solved, struct error *err)
{
    const size_t d = problem->d;
    if (vector_norm(problem->from, d) > 0 && !extend(space, problem, problem->from, err)) {
        return false;
    }
    vector_copy(rest, problem->gradient, d);
    const double goal = fmax(problem->accuracy * keep_outside(space, rest, d),
                             ROUNDING * vector_norm(problem->gradient, d));
    for (;;) {
        if (!minimise_within(space, problem, step, rest, err)) {
            return false;
        }
        *solved = keep_outside(space, rest, d) <= goal;
        if (*solved || space->size == size_min(MOST, d)) {
            return true;
        }
        if (!extend(space, problem, rest, err)) {
            return false;
        }
    }
}

bool subspace_step_on_ball(const struct subspace_problem *problem, double *step, bool *solved,
                           struct error *err)
{
    const size_t d = problem->d;
    double *block = memory_alloc(2 * MOST + 1, d * sizeof *block, "a Newton step", err);
    if (!block) {
        return false;
    }
    struct subspace *space = xcalloc(1, sizeof *space);
    space->basis = block + d;
    space->products = space->basis + MOST * d;
    const bool ok = search(space, problem, step, block, solved, err);
    eigen_free(&space->axes);
    free(space);
    memory_free(block);
    return ok;
}
