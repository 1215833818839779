/* What each user has spent so far, kept by stretches of users who have all spent the same. */
#ifndef NLDP_PRIVACY_ACCOUNTING_TALLY_H
#define NLDP_PRIVACY_ACCOUNTING_TALLY_H

#include "privacy/accounting/guarantee.h"

/* Private rows first, first + 1, … */
struct users {
    size_t first, count;
};

/* Group `index` of `groups` disjoint ones, of nearly equal size, among users 0 to count - 1. */
static inline struct users users_share(size_t count, size_t groups, size_t index)
{
    const size_t first = index * count / groups;
    return (struct users){first, (index + 1) * count / groups - first};
}

static inline size_t users_end(struct users users)
{
    return users.first + users.count;
}

/* It lasts until the next one begins. */
struct stretch {
    size_t first;
    struct guarantee spent;
};

/* Starts as {0}. Users before the first stretch, and those of the last, have spent nothing. */
struct tally {
    struct stretch *stretches;
    size_t count, capacity;
};

/* These take time for the stretches that `users` touches, and hardly any for the others. */
void tally_add(struct tally *tally, struct users users, struct guarantee guarantee);
struct tally tally_copy(const struct tally *tally, struct users users);

/* The weakest trust, the largest ε and the largest δ of any user. */
struct spend tally_worst(const struct tally *tally);

void tally_free(struct tally *tally);

#endif
