/* An `ask` under trust=central: a curator clips each user's value, averages, and adds noise once.
 */
#ifndef NLDP_PRIVACY_CURATED_H
#define NLDP_PRIVACY_CURATED_H

#include "privacy/message.h"

/* One question to a curator. */
struct curated_mean {
    const struct row_map *map;
    struct rows rows;  /* of the users who are asked */
    size_t first_user; /* the number of the first of them */
    double eps;
    struct random_key key; /* of the noise, which no other question may share */
    bool reveal;           /* a failure on a row may be shown */
};

/* The scale of the noise for the mean of `users` values in the unit ball. Replacing one row moves
 * that mean by at most 2/users, so noise of density ∝ exp(-‖b‖/scale) gives `eps`. */
double curated_scale(size_t users, double eps);

/* Writes the mean of the clipped values to `exact`, and that mean with its noise to `noisy`. Each
 * has room for map->d numbers. A row on which the map fails counts as 0. */
MUST_CHECK bool curated_mean_release(const struct curated_mean *mean, double *exact, double *noisy,
                                     struct error *err);

#endif
