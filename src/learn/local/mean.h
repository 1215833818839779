/* The first stage of a learner that begins with a private mean: an estimate of M = E[y·clip(x)], or
 * of the mean of some other map of a row into the unit ball.
 *
 * This mean is the only thing that `margin`, `moment` and `spectral` learn from private rows. */
#ifndef NLDP_LEARN_LOCAL_MEAN_H
#define NLDP_LEARN_LOCAL_MEAN_H

#include "learn/learner.h"

/* The record of such a learner starts with this one. */
struct private_mean {
    struct learner base;
    struct model M;  /* the estimate so far, kept as the weights of a halfspace */
    double variance; /* of the noise in one coordinate of the finished M */
    size_t users;
    double radius;             /* of the clip; 0 makes every x a unit vector */
    const struct row_map *map; /* what is averaged, or NULL for y·clip(x) */
    struct random_key key;
    double *incoming; /* the sum of the reports or rows that the last step read */

    /* Users report through one release, or through one for each query. A curator has none. */
    struct release **releases;
    size_t release_count;

    /* A curator reads the rows, and adds noise b of density ∝ exp(-‖b‖/noise_scale). */
    struct rows rows;
    double noise_scale;
};

/* Which mean a learner wants, and how it is to be made private. */
struct mean_request {
    const char *owner;                        /* the learner's name, for the ledger */
    double radius;                            /* of the clip; 0 makes every x a unit vector */
    const struct randomizer_type *randomizer; /* of each user; NULL for a curator */
    bool by_queries;           /* ask a separate group of users about each coordinate */
    const struct row_map *map; /* what to average, or NULL for y·clip(x); not with queries */
};

/* The first stage of the plan, which mean_open fills in. */
#define MEAN_STAGE                                                                                 \
    {                                                                                              \
        .name = "mean"                                                                             \
    }

/* Sets `*variance` to the variance that the noise in one coordinate of M would have, if M had `d`
 * coordinates. It spends nothing, and is for a learner that has yet to choose its map. Fails if the
 * randomizer cannot report `d` numbers. */
MUST_CHECK bool mean_foresee_variance(const struct learner_setup *setup,
                                      const struct mean_request *request, size_t d,
                                      double *variance, struct error *err);

/* Sets `mean` up as `request` says, and fills in the learner's first stage. It opens the users'
 * releases or charges the curator's ledger, so this is where the privacy is spent. If it fails, the
 * caller still destroys the learner. */
MUST_CHECK bool mean_open(struct private_mean *mean, const struct learner_setup *setup,
                          const struct mean_request *request, struct error *err);

/* The three ways to a private mean. */
enum mean_way { MEAN_BY_REPORTS, MEAN_BY_QUERIES, MEAN_BY_CURATOR };

/* Adds lines 1 and 2 of the listing, which find the mean in the given `way`. */
void mean_list(struct listing *out, enum mean_way way);

/* Publishes the variables of those two lines. */
void mean_publish(const struct learner *learner, struct named_values *out);

/* Serves as a plan's `keep`. It returns false once the learner has gone past the mean's stage. */
bool mean_keep(struct learner *learner, struct kept_state *state);

/* Serves as a plan's `release`: it closes the releases. */
void mean_release(struct learner *learner);

#endif
