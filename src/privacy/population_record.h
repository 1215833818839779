/* The insides of a population and its releases, for population.c and shuffler.c alone. */
#ifndef NLDP_PRIVACY_POPULATION_RECORD_H
#define NLDP_PRIVACY_POPULATION_RECORD_H

#include "privacy/population.h"

/* The users of a run, and the releases that have been asked of them. */
struct population {
    struct rows rows;
    const size_t *row_numbers; /* see population_number_rows; or NULL */
    size_t first_number;       /* without those, the number of the first row */
    double *gathered;          /* the memory of `rows`, if they are a copy in a shuffled order */
    size_t crowd;              /* of a branch of shuffled users, as in a release; else 0 */
    struct ledger *ledger;
    struct message asked; /* what population_message returns; it has no parts if there is none */
    bool revealed;        /* population_reveal has been called */
    struct release **releases; /* borrowed, in the order of their opening */
    size_t release_count;
};

/* All that is needed to make any user's message on demand. */
struct release {
    struct rows rows;          /* of the whole population */
    const size_t *row_numbers; /* the population's */
    size_t first_number;       /* the population's */
    struct users users;
    struct message message;
    struct random_key key;
    size_t entry;             /* its charge, in the population's ledger */
    size_t rounds;            /* 1 unless it is interactive */
    size_t *senders;          /* the row behind each message; NULL for `users` in their order */
    struct population *asker; /* for a release in unplanned rounds, and each round; else NULL */
    size_t crowd;             /* the fewest users that a shuffler allows in such a round, or 0 */
    bool anonymous;           /* only the shuffler knows `senders` */
    bool revealed;            /* the population was revealed before this release was opened */
};

/* Gives `release` a list of `senders` that can be reordered, unless it has one. The list stays the
 * release's. Fails for lack of memory. */
MUST_CHECK bool release_list_senders(struct release *release, struct error *err);

#endif
