/* The record of what was released about which users. A run keeps a ledger of its own, which is
 * posted to the ledger of its data set once the command that made it has succeeded. */
#ifndef NLDP_PRIVACY_LEDGER_H
#define NLDP_PRIVACY_LEDGER_H

#include "privacy/guarantee.h"

#include <stdint.h>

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

struct ledger_entry {
    char *what;   /* "hinge: 4 privunit reports" */
    char *reason; /* why there is no guarantee, or NULL */
    struct users users;
    struct guarantee guarantee;
    uint64_t source; /* the ledger that it was first charged to */
};

/* Reference-counted, on one thread: every name of a data set shares one. */
struct ledger {
    size_t references;
    uint64_t id;
    struct ledger_entry *entries;
    size_t count;
    double limit;   /* on the worst-off user's ε; infinite for none */
    size_t queried; /* users before this one have answered a statistical query */
};

struct ledger *ledger_new(void);
struct ledger *ledger_retain(struct ledger *ledger);
void ledger_release(struct ledger *ledger); /* accepts NULL */

void ledger_charge(struct ledger *ledger, const char *what, struct users users,
                   struct guarantee guarantee);

/* Records that the users' rows were used without a guarantee, and why. */
void ledger_forfeit(struct ledger *ledger, const char *what, struct users users,
                    const char *reason);

/* The total for the worst-off user, over the entries that ask for no more trust than `up_to`.
 * Entries on disjoint users do not add up. */
struct spend ledger_total(const struct ledger *ledger, enum trust up_to);

/* Whether posting `charges` would keep the ledger within its limit. */
MUST_CHECK bool ledger_admits(const struct ledger *ledger, const struct ledger *charges,
                              struct error *err);

/* Copies the entries of `charges` that the ledger does not have yet, so posting twice is free. */
void ledger_post(struct ledger *ledger, const struct ledger *charges);

#endif
