/* The seed of a session, and the keys that its commands draw from. */
#ifndef NLDP_LANG_SESSION_SEED_H
#define NLDP_LANG_SESSION_SEED_H

#include "base/options.h"
#include "lang/value/draws.h"

/* The language holds every whole number up to this exactly. */
#define LARGEST_SEED (0x1p53 - 1)

/* The seed of a session, and how far the commands and the expressions have drawn from it. */
struct seed {
    uint64_t number;
    uint64_t draws;           /* how many commands have used up a key since the seed was set */
    struct draws expressions; /* what normal() and the like draw from, apart from the commands */
    bool chosen;              /* the user chose the number, and not the system */
    bool locked;              /* --seed chose it, so `seed N` in a script is ignored */
};

/* seed=, which every command that draws randomness takes. */
extern const struct option_spec option_seed;

/* Converts `number` into `*seed`. Fails unless it is a whole number from 0 to LARGEST_SEED. */
MUST_CHECK bool seed_check(double number, uint64_t *seed, struct error *err);

/* Restarts `seed` from `number`, with nothing drawn yet. A locked seed stays locked. */
void seed_choose(struct seed *seed, uint64_t number);

/* The key for the command that draws after `draws` other commands, under the seed `number`. */
struct random_key seed_key(uint64_t number, uint64_t draws);

/* The key for a command that was given seed=`number`. It differs from every key that seed_key
 * gives, even for the same number. */
struct random_key seed_own_key(uint64_t number);

#endif
