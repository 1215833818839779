/* The messages of users who are drawn at random with replacement, as stochastic gradient descent
 * wants them. No message is stored for long. If a user is drawn again, the same message is made
 * again from the same noise, so it costs no more privacy. */
#ifndef NLDP_PRIVACY_SAMPLER_H
#define NLDP_PRIVACY_SAMPLER_H

#include "privacy/population.h"

/* Set `release` and `key`, and leave the rest 0. The sampler holds the messages of a window of
 * consecutive draws, whose size is bounded. */
struct sampler {
    const struct release *release;
    struct random_key key;
    size_t first, count; /* the draws in the window */
    size_t length;       /* of a message */
    double *uniforms;    /* one for each draw in the window, which picks its user */
    double *messages;
};

/* Returns the message of draw number `draw`, and sets `user` to its index in the release. The
 * message stays the sampler's, and is valid until the next call. Fails on a cancel, or for lack of
 * memory. */
MUST_CHECK const double *sampler_message(struct sampler *sampler, size_t draw, size_t *user,
                                         struct error *err);

/* Returns the index in the release of the user of draw number `draw`, without making the
 * message. */
size_t sampler_user(const struct sampler *sampler, size_t draw);

/* Frees the sampler's window. The release stays the caller's. */
void sampler_free(struct sampler *sampler);

#endif
