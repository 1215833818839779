/* Nesterov's method with constant momentum. With r = √(σ/L), a step is
 *
 *     w⁺ = the point of the ball nearest to y - ∇F(y)/L,    y⁺ = w⁺ + (w⁺ - w)(1 - r)/(1 + r).
 *
 * After k steps F(w) - min F is at most (1 - r)ᵏ·(F(w₀) - min F + σ‖w₀ - w*‖²/2), and the second
 * factor is at most twice the range. F(w⁺) - min F is also at most L²‖w⁺ - y‖²/2σ, which is the
 * proof that lets the descent stop early. */
#include "optim/accelerated.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/vector.h"

/* Returns the number of steps that is enough from any start in the ball. */
static double accelerated_steps(const struct convex_problem *problem)
{
    const double shrinkage = log(2 * problem->range) - log(problem->tolerance);
    return ceil(sqrt(problem->smoothness / problem->convexity) * fmax(shrinkage, 0));
}

bool accelerated_descend(const struct convex_problem *problem, double *w, struct error *err)
{
    const size_t d = problem->d;
    double *y = memory_alloc(2 * d, sizeof *y, "the descent", err);
    if (!y) {
        return false;
    }
    double *next = y + d;
    const double L = problem->smoothness, r = sqrt(problem->convexity / L);
    const double momentum = (1 - r) / (1 + r), steps = accelerated_steps(problem);
    bool ok = true, proved = false;
    vector_copy(y, w, d);
    for (size_t step = 0; ok && !proved && (double)step < steps; step++) {
        const double *gradient = NULL;
        if (cancel_poll(err)) {
            gradient = problem->gradient(problem, y, err);
        }
        ok = gradient != NULL;
        if (ok) {
            vector_mix(next, 1, y, -1 / L, gradient, d);
            vector_scale(next, problem->bound / fmax(problem->bound, vector_norm(next, d)), next,
                         d);
            vector_add(y, -1, next, d);
            proved = L * L * vector_dot(y, y, d) <= 2 * problem->convexity * problem->tolerance;
            vector_mix(y, 1 + momentum, next, -momentum, w, d);
            vector_copy(w, next, d);
        }
    }
    memory_free(y);
    return ok;
}
