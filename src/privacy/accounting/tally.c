/* Splitting stretches of users, and composing releases into them. */
#include "privacy/accounting/tally.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* How many stretches begin at or before this user. */
static size_t begun_by(const struct tally *tally, size_t user)
{
    size_t low = 0, high = tally->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (tally->stretches[middle].first <= user) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Makes a stretch begin at `user`, by splitting the stretch that holds the user if need be, and
 * returns its index. */
static size_t split_at(struct tally *tally, size_t user)
{
    const size_t at = begun_by(tally, user);
    assert(at == 0 || tally->stretches);
    if (at > 0 && tally->stretches[at - 1].first == user) {
        return at - 1;
    }
    tally->stretches = xgrow(tally->stretches, tally->count, sizeof *tally->stretches);
    struct stretch *place = tally->stretches + at;
    memmove(place + 1, place, (tally->count - at) * sizeof *place);
    tally->count++;
    *place = (struct stretch){user, at > 0 ? place[-1].spent : (struct guarantee){0}};
    return at;
}

void tally_add(struct tally *tally, struct users users, struct guarantee guarantee)
{
    const size_t first = split_at(tally, users.first);
    const size_t end = split_at(tally, users_end(users));
    for (size_t i = first; i < end; i++) {
        tally->stretches[i].spent = guarantee_compose(tally->stretches[i].spent, guarantee);
    }
}

struct tally tally_copy(const struct tally *tally, struct users users)
{
    struct tally copy = {0};
    for (size_t i = size_max(begun_by(tally, users.first), 1) - 1;
         i + 1 < tally->count && tally->stretches[i].first < users_end(users); i++) {
        const size_t first = size_max(tally->stretches[i].first, users.first);
        const size_t end = size_min(tally->stretches[i + 1].first, users_end(users));
        tally_add(&copy, (struct users){first, end - first}, tally->stretches[i].spent);
    }
    return copy;
}

struct spend tally_worst(const struct tally *tally)
{
    struct spend worst = {0};
    for (size_t i = 0; i < tally->count; i++) {
        worst = spend_worse(worst, guarantee_spend(tally->stretches[i].spent));
    }
    return worst;
}

void tally_free(struct tally *tally)
{
    free(tally->stretches);
    *tally = (struct tally){0};
}
