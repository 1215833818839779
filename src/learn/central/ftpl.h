/* The parts of the ftpl learner that live outside ftpl.c. */
#ifndef NLDP_LEARN_CENTRAL_FTPL_H
#define NLDP_LEARN_CENTRAL_FTPL_H

#include "learn/central/curator.h"

/* The strength of the perturbation (eta=), and how many perturbed minimisers are averaged (draws=).
 * ftpl reads them only in regression. */
extern const struct option_spec ftpl_option_eta, ftpl_option_draws;

/* Writes the listing of ftpl's algorithm for regression into `out`. */
void ftpl_regression_list(struct listing *out);

/* Returns the ftpl learner for real labels, which the caller frees with learner_destroy. Fails if
 * the options or the sizes do not suit it. */
MUST_CHECK struct learner *ftpl_regression_create(const struct learner_setup *setup,
                                                  struct error *err);

/* The `audit_options` of ftpl. In regression it gives eta= and draws=, where the user did not,
 * values under which an audit is sharp and quick. */
MUST_CHECK bool ftpl_audit_options(struct settings *settings, enum task task, struct error *err);

/* Returns a table of the objective of an oracle call along the class_curve of `class`, which must
 * have one. The columns are the position on the curve, the `plain` objective of the sample alone,
 * and the `perturbed` objective of the whole call. The call's `answer` has a row, unless it is
 * w = 0. The caller releases the table. Fails if memory runs out or the user interrupts. */
MUST_CHECK struct table *ftpl_objective(const struct hypothesis_class *class,
                                        const struct oracle_rows *rows,
                                        const struct oracle_query *query,
                                        const struct model *answer, struct error *err);

#endif
