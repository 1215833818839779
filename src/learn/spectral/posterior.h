/* The server of `spectral`: the most probable w, given the private mean M of y·φ(x).
 *
 * If E[y|x] = tanh⟨w,ψ(x)⟩, then M is near μ(w), the public mean of tanh⟨w,ψ⟩·φ. The covariance of
 * their difference is about V = e·I + s·mean φφᵀ. With the prior N(0, I), minimise
 *
 *     F(w) = (M - μ(w))ᵀV⁻¹(M - μ(w)) + ‖w‖²,
 *
 * by Gauss-Newton from w = 0. F is not convex. */
#ifndef NLDP_LEARN_SPECTRAL_POSTERIOR_H
#define NLDP_LEARN_SPECTRAL_POSTERIOR_H

#include "numeric/matrix.h"

enum { POSTERIOR_MOST_STEPS = 10 };

/* What F is made from. All its numbers are borrowed. */
struct posterior_problem {
    struct matrix psi, phi; /* ψ and φ of each public row */
    const double *M;        /* the private mean, of k numbers */
    double noise, sampling; /* e, and s, which is about 1/n + 1/m */
};

/* A value of w, with μ(w) and F(w). */
struct guess {
    double *w, *mu;
    double *labels; /* tanh⟨w,ψ⟩ of each public row */
    double F;
};

/* The state of the search. It starts as {0}. */
struct posterior {
    struct posterior_problem problem;
    struct guess now; /* the best w so far */
    double *V;        /* k × k */

    /* What the last step did. */
    double *J;      /* k × size of ψ: the derivative of μ where the step began */
    double *target; /* the least point of F, if μ were linear */
    double eta;     /* the share of the way there that was taken */
    double fall;    /* by how much F fell */
    bool converged;

    /* Scratch space for the step in progress, so that a step that fails changes none of the
     * above. */
    struct guess trial;
    double *V_factor, *next_J, *next_target, *weighted, *system, *residual;
};

/* Starts the search for `problem` at w = 0. The numbers of M need not be known until the first
 * step. Fails if V is singular, or for lack of memory. The caller calls posterior_free either
 * way. */
MUST_CHECK bool posterior_init(struct posterior *self, const struct posterior_problem *problem,
                               struct error *err);

/* Takes one Gauss-Newton step, and sets `converged` if F hardly fell. A step that fails leaves the
 * search where it was. */
MUST_CHECK bool posterior_step(struct posterior *self, struct error *err);

/* Frees what `self` holds, and leaves it as {0}. */
void posterior_free(struct posterior *self);

#endif
