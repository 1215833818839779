/* The seed of a session, and the keys that its commands draw from. */
#ifndef NLDP_LANG_SESSION_SEED_H
#define NLDP_LANG_SESSION_SEED_H

#include "base/options.h"
#include "lang/value/draws.h"

/* The language holds every whole number up to this exactly. */
#define LARGEST_SEED (0x1p53 - 1)

struct seed {
    uint64_t number;
    uint64_t draws;           /* by commands that have succeeded since it was set */
    struct draws expressions; /* what normal() and the like draw from, apart from the commands */
    bool chosen;              /* by the user, and not by the system */
    bool locked;              /* by --seed, against `seed N` in scripts */
};

/* seed=, which every command that draws randomness takes. */
extern const struct option_spec option_seed;

/* Fails unless the number is whole, and one that the language holds exactly. */
MUST_CHECK bool seed_check(double number, uint64_t *seed, struct error *err);

void seed_choose(struct seed *seed, uint64_t number);

/* The key of the command that draws after `draws` others. */
struct random_key seed_key(uint64_t number, uint64_t draws);

/* The key of a command with seed=. It is none of the session's, whatever the session's seed. */
struct random_key seed_own_key(uint64_t number);

#endif
