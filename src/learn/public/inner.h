/* The option base=, which names the private learner that runs inside `selftrain` or `massart`. */
#ifndef NLDP_LEARN_PUBLIC_INNER_H
#define NLDP_LEARN_PUBLIC_INNER_H

#include "learn/local/descent.h"
#include "learn/local/moment.h"

/* The choices of base=. */
enum base_choice { BASE_HINGE, BASE_LOGISTIC };
#define BASE_CHOICES OPTION_CHOICES("hinge", "logistic", "moment")

/* Every option that some base takes, except for eps=, n=, m= and reveal=. */
#define BASE_OPTIONS_WITH(degree) DESCENT_OPTIONS_WITH(degree), &logistic_option_rho, MOMENT_OPTIONS
#define BASE_OPTIONS BASE_OPTIONS_WITH(&descent_option_degree)

/* The rules for those options. Each applies only with a base that takes it, and as it does there.
 */
extern const struct option_rule base_rule_options, base_rule_central, base_rule_delta;
#define BASE_RULES &base_rule_options, &base_rule_central, &base_rule_delta, &moment_rule_mechanism

/* Returns the learner that `settings` choose with `option`, which is the outer learner's base=. */
const struct learner_type *base_type(const struct settings *settings,
                                     const struct option_spec *option);

/* Writes to `M` the private estimate of the mean of y·x, with x clipped, from `base`, a finished
 * learner of this `type`. It uses only what the base has already released. Fails on a cancel, or
 * for lack of memory. */
MUST_CHECK bool base_mean(const struct learner_type *type, const struct learner *base, double *M,
                          struct error *err);

#endif
