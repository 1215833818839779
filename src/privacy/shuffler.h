/* The shuffle model: users randomize locally, and a trusted shuffler hides who sent which message.
 *
 * A crowd is the users who send the same kind of message at the same time. Each crowd is shuffled
 * by itself. A smaller crowd hides a user less well, so the smallest crowd decides the ε₀ that
 * every user may spend. */
#ifndef NLDP_PRIVACY_SHUFFLER_H
#define NLDP_PRIVACY_SHUFFLER_H

#include "privacy/population.h"

/* The plan of a shuffle: if each of `crowd` users sends an eps0-private message, the shuffled
 * messages are (eps, delta)-private. */
struct shuffler {
    size_t crowd;
    double eps, delta, eps0;
};

/* Returns the plan with the largest ε₀ at which a crowd of this size meets the eps= and delta= of
 * `settings`. */
struct shuffler shuffler_for(size_t crowd, const struct settings *settings);

/* Sets `crowd` to the size of the smallest crowd of `population`, whose releases must all be open
 * and unread. Fails if a message is not purely ε-private, or if some user sends two. */
MUST_CHECK bool shuffler_smallest_crowd(const struct population *population, size_t *crowd,
                                        struct error *err);

/* Permutes the messages of each crowd of `population`, by the key `secret`, which the server must
 * not have. Each release's entry in the ledger is then restated under TRUST_SHUFFLE, from the noise
 * and the crowd that it really has. The releases must all be open and unread. Fails as
 * shuffler_smallest_crowd does, or for lack of memory. */
MUST_CHECK bool shuffler_apply(const struct shuffler *shuffler, struct population *population,
                               const struct random_key *secret, struct error *err);

#endif
