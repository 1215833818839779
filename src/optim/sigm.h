/* Algorithm 7: the stochastic intermediate gradient method (Dvurechensky and Gasnikov 2016), over
 * the unit ball. The caller asks for a noisy gradient at `x`, and hands it to sigm_update. */
#ifndef NLDP_OPTIM_SIGM_H
#define NLDP_OPTIM_SIGM_H

#include "base/error.h"

#include <stddef.h>

/* The values that the last update used, kept so that the debugger can show them. An update is one
 * turn of the paper's loop, except that the first update is the paper's line 3. */
struct sigm_turn {
    double *z, *x;      /* zₖ, and xₖ₊₁, where the gradient was taken */
    double *x_hat;      /* x̂, before it is projected on the ball */
    double alpha, beta; /* αₖ₊₁ and βₖ */
};

/* The state of the method, in the paper's symbols. */
struct sigm {
    size_t d;
    double *x; /* where the next gradient is wanted */
    double *y; /* the answer so far */

    /* Set these before the first update. */
    double order;      /* q in [1, 2]: from plain to accelerated */
    double smoothness; /* L, the Lipschitz constant of the gradient */
    double noise;      /* σ, the root mean square of a gradient */

    size_t updates;             /* made so far */
    double a, b;                /* the constants of the sequences */
    double alpha, beta, weight; /* αₖ₊₁, βₖ and Aₖ */
    double *z, *sum;            /* zₖ, and the sum of the gradients so far, each times its α */
    struct sigm_turn last;
    double *room; /* the one block that holds all the vectors */
};

/* Starts the method at 0 in `d` dimensions, with order 1. Fails if there is no memory. The caller
 * frees it with sigm_free. */
MUST_CHECK bool sigm_init(struct sigm *sigm, size_t d, struct error *err);

/* Frees the vectors of `sigm`, and leaves it {0}. */
void sigm_free(struct sigm *sigm);

/* Takes one step, given a noisy `gradient` at sigm->x. It moves the answer `y`, and sets `x` to the
 * point where the next gradient is wanted. */
void sigm_update(struct sigm *sigm, const double *gradient);

#endif
