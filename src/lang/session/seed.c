/* The seed of a session, and the keys that its commands draw from. */
#include "lang/session/seed.h"

#include "base/text.h"

#include <math.h>

const struct option_spec option_seed = {
    .name = "seed",
    .type = OPTION_COUNT,
    .computed = "the session's",
    .help = "a random seed for this command, which then gives the same result on the same data "
            "whatever ran before",
};

bool seed_check(double number, uint64_t *seed, struct error *err)
{
    if (!(number >= 0 && number <= LARGEST_SEED && number == floor(number))) {
        return error_set(err, "a seed is a whole number that is at least 0 and below 2^53, not %s",
                         format_number(number, 10).text);
    }
    *seed = (uint64_t)number;
    return true;
}

void seed_choose(struct seed *seed, uint64_t number)
{
    *seed = (struct seed){.number = number, .chosen = true, .locked = seed->locked};
    const struct random_key root = random_key_from_seed(number);
    const struct random_key key = random_key_derive(&root, "expressions", 0);
    draws_open(&seed->expressions, &key, 0);
}

struct random_key seed_key(uint64_t number, uint64_t draws)
{
    const struct random_key root = random_key_from_seed(number);
    return random_key_derive(&root, "command", draws);
}

struct random_key seed_own_key(uint64_t number)
{
    const struct random_key root = random_key_from_seed(number);
    return random_key_derive(&root, "seeded command", 0);
}
