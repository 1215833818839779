/* Perturb, the last two stages of ftrl and of ftpl's regression. Both learners find a linear
 * function f̄ that is stable on the public rows Z: ‖f̄ - f̄′‖ₘ ≤ ρ between neighbouring data sets,
 * where ‖f‖ₘ² is the mean of f² over Z. Perturb adds Gaussian noise to f̄'s m predictions, which
 * move by at most √m·ρ, and has the oracle fit what comes out. */
#ifndef NLDP_LEARN_CENTRAL_PERTURB_H
#define NLDP_LEARN_CENTRAL_PERTURB_H

#include "learn/central/curator.h"

/* More public rows cost time, and no longer help. */
enum { PERTURB_USUAL_M = 2000 };

/* The record of a learner that ends with Perturb starts with this. f̄ is `base.secret`. */
struct perturb {
    struct curator base;
    struct points z;     /* Z: the clipped public rows, then any made-up ones */
    double *z_rows;      /* the memory of Z, into which the learner writes the made-up rows */
    double mu;           /* the sensitivity over the noise's standard deviation */
    double rho;          /* set by the learner before the noise is added */
    double *predictions; /* f̄ on each row of Z, with noise */
};

/* Makes room for Z, with `made_up_rows` rows after the public ones, and charges the users (ε, δ).
 * The share `slack` of δ is set aside for the chance that the learner's bound ρ fails. Fails if the
 * oracle cannot take so many rows, or there is no memory. */
MUST_CHECK bool perturb_set_up(struct perturb *perturb, const struct learner_setup *setup,
                               size_t made_up_rows, double slack, struct error *err);

/* Writes the listing's lines for the two stages, numbered 5 to 7. `stage` is the first stage's
 * place in the plan. */
void perturb_list(struct listing *out, size_t stage);

/* Adds the variables of the two stages, and those of curator_publish, to `out`. */
void perturb_publish(const struct learner *learner, struct named_values *out);

/* Copies the public rows into Z, clipped at the class's radius. Fails only if the user
 * interrupts. */
MUST_CHECK bool perturb_clip_rows(struct perturb *perturb, struct error *err);

/* The step of the first stage. It adds Gaussian noise to f̄'s prediction on each row of Z. */
MUST_CHECK bool perturb_add_noise(struct learner *learner, struct error *err);

/* The step of the second stage. One oracle call fits the noisy predictions by least squares. */
MUST_CHECK bool perturb_fit(struct learner *learner, struct error *err);

/* perturb_describe_noise and perturb_describe_fit add to `out` the sentences about those two
 * steps. */
void perturb_describe_noise(const struct learner *learner, struct text *out);
void perturb_describe_fit(const struct learner *learner, struct text *out);

#endif
