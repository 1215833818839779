/* The options and rules of `moment`, which `sgd` and the learners that take base=moment share. */
#ifndef NLDP_LEARN_LOCAL_MOMENT_H
#define NLDP_LEARN_LOCAL_MOMENT_H

#include "learn/trust.h"

/* Each user's randomizer (mechanism=), and the penalty on the weights' squared norm (ridge=). */
extern const struct option_spec moment_option_mechanism, moment_option_ridge;

/* mechanism= applies only where the users add the noise, and not a curator. */
extern const struct option_rule moment_rule_mechanism;

/* Returns whether the users' randomizer has a δ, under `settings` that let them choose one with
 * mechanism=. It is false with trust=central, under which the users have no randomizer. */
bool moment_mechanism_has_delta(const struct settings *settings);

#define MOMENT_OPTIONS &option_trust, &moment_option_mechanism, &moment_option_ridge

#endif
