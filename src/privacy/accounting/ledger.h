/* The record of what was released about which users. A run keeps a ledger of its own, which is
 * posted to the ledger of its data set before its first step. */
#ifndef NLDP_PRIVACY_ACCOUNTING_LEDGER_H
#define NLDP_PRIVACY_ACCOUNTING_LEDGER_H

#include "numeric/random.h"
#include "privacy/accounting/tally.h"

struct ledger_entry {
    char *what;   /* "hinge: 4 privunit reports" */
    char *reason; /* why there is no guarantee, or NULL */
    struct users users;
    struct guarantee guarantee;

    /* Fingerprints, or 0, of the random numbers that it draws and of what it makes from them.
     * Composition needs independent noise, so the same noise may only repeat the same content. */
    uint64_t noise, content;
    bool shares_noise; /* it broke that rule, and so has no guarantee */
    size_t next_alike; /* 1 + the index of the entry before it in its chain, or 0 */
};

/* Reference-counted, on one thread: every name of a data set shares one. */
struct ledger {
    size_t references;
    struct ledger_entry *entries;
    size_t count, capacity;
    double limit, delta_limit; /* on every user's ε and δ; infinite for none */
    size_t queried;            /* users before this one have answered a statistical query */
    size_t posted;             /* entries before this one have been posted to another ledger */

    /* So that a check costs no more as the ledger grows. */
    size_t *chains; /* `capacity` of them, by noise: 1 + the index of the last entry, or 0 */
    struct tally tally;
    size_t tallied;    /* the entries in the tally */
    struct spend peak; /* the most that any user in it has reached */
};

struct ledger *ledger_new(void);
struct ledger *ledger_retain(struct ledger *ledger);
void ledger_release(struct ledger *ledger); /* accepts NULL */

void ledger_charge(struct ledger *ledger, const char *what, struct users users,
                   struct guarantee guarantee);

/* Records that the users' rows were used without a guarantee, and why. */
void ledger_forfeit(struct ledger *ledger, const char *what, struct users users,
                    const char *reason);

/* Says what the last entry releases: with each user's row, `key` and `recipe` fix it wholly. */
void ledger_name_content(struct ledger *charges, const struct random_key *key, const char *recipe);

/* Says, before they are posted, that all the entries draw on the noise of `owner` under `key`.
 * `recipe` is the content of those that have named none. */
void ledger_name_noise(struct ledger *charges, const struct random_key *key, const char *owner,
                       const char *recipe);

/* The total for the worst-off user, over the entries that ask for no more trust than `up_to`.
 * Entries on disjoint users do not add up. Among local ones, a shuffled one counts at its ε₀. */
struct spend ledger_total(const struct ledger *ledger, enum trust up_to);

/* Whether posting `charges` would keep the ledger within its limits. */
MUST_CHECK bool ledger_admits(struct ledger *ledger, const struct ledger *charges,
                              struct error *err);

/* Whether `spend` alone is within them. A refusal starts with `subject`: "from=b spent". */
MUST_CHECK bool ledger_admits_spend(const struct ledger *ledger, struct spend spend,
                                    const char *subject, struct error *err);

/* Copies the entries of `charges` that have not been posted yet. One that shares its noise with a
 * different release about the same users goes in without a guarantee. */
void ledger_post(struct ledger *ledger, struct ledger *charges);

#endif
