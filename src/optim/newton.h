/* Ridge-penalised fits of a linear function to rows, by Newton's method with a line search:
 *
 *     minimise  weight·Σᵢ ℓ(⟨w,xᵢ⟩, yᵢ) + ⟨linear, w⟩ + ridge·‖w‖²/2.
 *
 * Each step solves a linear system in the Hessian. With up to 100 features the Hessian is
 * factorised, and with more the system is solved by conjugate gradients. */
#ifndef NLDP_OPTIM_NEWTON_H
#define NLDP_OPTIM_NEWTON_H

#include "base/text.h"
#include "numeric/rows.h"

/* The loss ℓ(u, y) of a row whose score is u and whose label is y. */
enum newton_loss {
    NEWTON_LOGISTIC, /* log(1 + e^(-yu)) */
    NEWTON_LOG_COSH, /* log(2 cosh(u/2)), which needs no labels */
    NEWTON_SQUARED,  /* (u - y)²/2 */
};

/* The terms of the objective above. The rows and `linear` are borrowed. */
struct newton_problem {
    enum newton_loss loss;
    struct rows rows; /* `y` is not read under NEWTON_LOG_COSH */
    bool unit_rows;   /* whether each x is first divided by its norm */
    double weight;
    const double *linear; /* may be NULL */
    double ridge;         /* above 0 */
};

/* What the last step did. It starts as {0}, and the same outcome is given to every step of a
 * fit. */
struct newton_outcome {
    double before, after; /* the objective before the step, and after it */
    bool converged;
    struct newton_workspace *workspace; /* kept between steps, until the fit converges */
};

enum { NEWTON_MOST_STEPS = 50 };

/* Moves `w` by one Newton step, and says in `outcome` what the step gained. The caller must not
 * change `w` or `problem` between steps. If a step fails or is cancelled, `w` has not changed. */
MUST_CHECK bool newton_step(const struct newton_problem *problem, double *w,
                            struct newton_outcome *outcome, struct error *err);

/* Frees the workspace in `outcome`, if there is one. A fit that converges frees its own, so this is
 * for a fit that is abandoned. */
void newton_release(struct newton_outcome *outcome);

/* Adds the last step in words to `out`, such as "a Newton step lowered the objective by 3, to
 * 12". */
void newton_describe(const struct newton_outcome *outcome, struct text *out);

#endif
