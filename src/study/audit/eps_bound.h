/* What the outputs of a distinguishing game prove about ε, and about μ.
 *
 * An event is a set of outputs, here those above or below a threshold. (ε, δ)-privacy means that
 * every event has chances p and q under the two neighbours with p ≤ e^ε q + δ. A Gaussian release
 * promises more, namely Φ⁻¹(p) - Φ⁻¹(q) ≤ μ, which can be refuted without waiting for rare events.
 *
 * The first half of the trials chooses the event. The second half, which had no part in that
 * choice, bounds p from below and q from above. */
#ifndef NLDP_STUDY_AUDIT_EPS_BOUND_H
#define NLDP_STUDY_AUDIT_EPS_BOUND_H

#include "data/table.h"

/* The adversary's number in each trial, under each neighbour. The caller owns the arrays. */
struct outputs {
    const double *of[2];
    size_t count; /* of each: 2 or more */
};

/* The chosen event, how often it happened, and the lower bound that follows. */
struct eps_bound {
    double threshold;
    bool above;      /* the event is an output above the threshold, or else below it */
    size_t likelier; /* the neighbour under which the first half found it likelier */
    size_t hits[2];  /* in the second half, under each neighbour */
    size_t tries;    /* the trials in the second half */
    double lower;    /* on ε or μ; never negative */
};

/* Returns a lower bound on ε at this `delta` from `outputs`, which holds with 95% confidence. */
struct eps_bound eps_bound_from(const struct outputs *outputs, double delta);

/* Two cautious estimates of the ε that the best event shows. `bold` ranks close rivals better, and
 * `safe` allows more for the luck of a rare event. */
struct promise {
    double bold, safe;
};

/* Returns the promise of all of `outputs`. The same trials choose the event and count it, so the
 * estimates are no bounds, and are only for ranking statistics. */
struct promise eps_promise(const struct outputs *outputs, double delta);

/* Returns the lower bound on ε at this `delta` that `evidence`, from eps_bound_from, gives with
 * 97.5% confidence. An audit of a Gaussian claim tests both ε and μ, so each test gets half of the
 * 5% chance of error. */
double eps_bound_strict(const struct eps_bound *evidence, double delta);

/* Returns a lower bound on μ from `outputs`, which holds with 97.5% confidence. `slack` is the
 * chance with which the claim of μ is allowed to fail. */
struct eps_bound mu_bound_from(const struct outputs *outputs, double slack);

/* The bars in a figure of outputs that take many values. */
enum { OUTPUT_BARS = 48 };

/* Returns the two distributions of `outputs` as a table to plot, which the caller releases. Its
 * columns are `output` and each neighbour's share of the trials. It has a row for each value if
 * there are few, and else for each of OUTPUT_BARS equal ranges. A last column outlines `event`: it
 * is above both shares where the output is in the event, and 0 elsewhere. */
MUST_CHECK struct table *outputs_figure(const struct outputs *outputs,
                                        const struct eps_bound *event, struct error *err);

#endif
