/* What each user has spent so far. A release covers a range of users, so the tally keeps one total
 * for each stretch of neighbouring users who have all spent the same, and not one for each user. */
#ifndef NLDP_PRIVACY_ACCOUNTING_TALLY_H
#define NLDP_PRIVACY_ACCOUNTING_TALLY_H

#include "privacy/accounting/guarantee.h"

/* The owners of the private rows `first` to `first + count - 1`. */
struct users {
    size_t first, count;
};

/* Cuts users 0 to `count` - 1 into `groups` groups of nearly equal size, and returns group
 * `index`. */
static inline struct users users_share(size_t count, size_t groups, size_t index)
{
    const size_t first = index * count / groups;
    return (struct users){first, (index + 1) * count / groups - first};
}

/* Returns the number just past the last of `users`. */
static inline size_t users_end(struct users users)
{
    return users.first + users.count;
}

/* The users from `first` up to the start of the next stretch, and what each of them has spent. */
struct stretch {
    size_t first;
    struct guarantee spent;
};

/* Stretches in the order of their users. It starts as {0}. Users before the first stretch, and
 * those of the last, have spent nothing. */
struct tally {
    struct stretch *stretches;
    size_t count;
};

/* Composes `guarantee` into what each of `users` has spent. The time grows with the number of
 * stretches that those users touch, and hardly with the others. */
void tally_add(struct tally *tally, struct users users, struct guarantee guarantee);

/* Returns a new tally in which `users` have spent what they have in `tally`, and all others
 * nothing. The caller frees it with tally_free. */
struct tally tally_copy(const struct tally *tally, struct users users);

/* Returns the weakest trust, the largest ε and the largest δ of any user. */
struct spend tally_worst(const struct tally *tally);

/* Frees the stretches of `tally`, and leaves it as {0}. */
void tally_free(struct tally *tally);

#endif
