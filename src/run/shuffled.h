/* trust=shuffle, for any local learner. The learner knows nothing of the shuffler, and is simply
 * given the larger ε₀ as its ε. */
#ifndef NLDP_RUN_SHUFFLED_H
#define NLDP_RUN_SHUFFLED_H

#include "learn/learner.h"

/* Returns a learner of this `type` at the ε₀ that its crowds allow, and shuffles the messages of
 * setup.population by the key `secret`. `private` is that population's rows. The caller destroys
 * the learner. `local` starts as {0} and becomes the learner's settings; the caller frees it after
 * the learner, and after a failure too. Fails if the learner cannot be created or its messages
 * cannot be shuffled. */
MUST_CHECK struct learner *shuffled_create(const struct learner_type *type,
                                           struct learner_setup setup, const struct rows *private,
                                           const struct random_key *secret, struct settings *local,
                                           struct error *err);

#endif
