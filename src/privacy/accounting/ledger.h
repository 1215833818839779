/* The ledger: a record of what was released about which users, and of what it cost them.
 *
 * Each generated data set has a ledger, and so has each loaded file. A run first writes its charges
 * in a ledger of its own. Before the run's first step, those are checked against the data set's
 * limits and then posted, that is, copied to the data set's ledger.
 *
 * Composition holds only if every release has independent noise. Two releases with the same seed
 * can have the same noise, and subtracting one from the other would then remove it. The ledger
 * foresees that by comparing fingerprints, and gives the second release another key. */
#ifndef NLDP_PRIVACY_ACCOUNTING_LEDGER_H
#define NLDP_PRIVACY_ACCOUNTING_LEDGER_H

#include "data/dataset.h"
#include "numeric/random.h"
#include "privacy/accounting/tally.h"

/* One release. The ledger owns the strings. */
struct ledger_entry {
    char *what;   /* "hinge: 4 privunit reports" */
    char *reason; /* why there is no guarantee, or NULL */
    struct users users;
    struct guarantee guarantee;

    /* Fingerprints of the random numbers that the release draws, and of how it makes its output
     * from them; 0 where unknown. Entries with the same noise are safe only if they also have the
     * same content, since one is then a plain repeat of the other. */
    uint64_t noise, content;
    size_t next_alike; /* 1 + the index of the entry before it in its chain, or 0 */
};

/* The entries and the limits. A ledger is reference-counted, since all the names of a data set
 * share one, and is used on one thread only. */
struct ledger {
    size_t references;
    struct ledger_entry *entries;
    size_t count, capacity;
    double limit, delta_limit; /* on every user's ε and δ; infinite for none */
    bool delta_chosen;         /* the user gave `delta_limit`; otherwise it follows from `limit` */
    bool was_reset;            /* earlier entries may have been dropped */
    bool released;             /* some charges have been posted to it */
    size_t queried;            /* users before this one have answered a statistical query */
    size_t posted;             /* entries before this one have been posted to another ledger */

    /* The split of the file in which the entries' users are numbered, and its private rows. */
    struct provenance split;
    size_t users;

    /* The rest keeps a check against the limits as quick in a long ledger as in a short one.
     * `chains` is a hash table of the entries by noise, with `capacity` chains. Each slot holds
     * 1 + the index of the last entry in its chain, or 0. */
    size_t *chains;
    struct tally tally; /* what each user has spent in the first `tallied` entries */
    size_t tallied;
    struct spend peak; /* the most that any user has reached in those entries */
};

/* Returns an empty ledger without limits. The caller releases it. */
struct ledger *ledger_new(void);

/* Adds a reference to `ledger`, which the caller must release, and returns the ledger. */
struct ledger *ledger_retain(struct ledger *ledger);

/* Drops a reference to `ledger`, and frees it with the last one. Accepts NULL. */
void ledger_release(struct ledger *ledger);

/* Drops all the entries and the limits of `ledger`. */
void ledger_reset(struct ledger *ledger);

/* Whether `ledger` has a limit on ε or on δ. */
bool ledger_has_limit(const struct ledger *ledger);

/* Whether the users of `ledger` are the private rows of `split`, in the same order. */
bool ledger_follows(const struct ledger *ledger, const struct provenance *split);

/* Makes `ledger` number its users as the `users` private rows of `split`. If that is another split,
 * each earlier entry from then on counts against all the users. If the public rows differ too, an
 * entry records that the earlier releases have no guarantee, and the result is false. */
bool ledger_follow(struct ledger *ledger, const struct provenance *split, size_t users);

/* Records a release about `users` with this `guarantee`. The description `what` is copied. The
 * limits are not checked here, but by ledger_admits. */
void ledger_charge(struct ledger *ledger, const char *what, struct users users,
                   struct guarantee guarantee);

/* Records that the rows of `users` were used without any guarantee, and the `reason`. Both strings
 * are copied. */
void ledger_forfeit(struct ledger *ledger, const char *what, struct users users,
                    const char *reason);

/* Sets the content fingerprint of the last entry of `charges`. `key`, `definition` and a user's row
 * must together decide that user's part of the release completely. */
void ledger_name_content(struct ledger *charges, const struct random_key *key,
                         const char *definition);

/* What a command's charges were made from. */
struct charge_source {
    const struct dataset *data;
    struct random_key key;
    const char *owner;      /* who draws noise from the key, such as a learner */
    const char *definition; /* the content of each entry that has no content fingerprint yet */
    const char *question;   /* part of the content of every entry; may be NULL */
};

/* Gives the entries of `charges` their fingerprints, and sets `*key` to the key that their noise
 * must come from. That is the source's own key, unless it gave the same noise to a different
 * release in `ledger`. Then it is the first of a sequence of derived keys that did not, and the
 * result is true. So an exact repeat finds the same key again. Call this before ledger_admits. */
bool ledger_choose_key(const struct ledger *ledger, struct ledger *charges,
                       const struct charge_source *source, struct random_key *key);

/* Gives `charges`, which were made again under the chosen key, the fingerprints of `first`. */
void ledger_copy_fingerprints(struct ledger *charges, const struct ledger *first);

/* Returns the total of the worst-off user, over the entries that ask for no more trust than
 * `up_to`. Entries about different users do not add up. With TRUST_LOCAL, a shuffled entry counts
 * too, at the ε₀ that holds without the shuffler. */
struct spend ledger_total(const struct ledger *ledger, enum trust up_to);

/* Checks that posting `charges` would keep every user of `ledger` within its limits. If not, it
 * fails with a message that gives the cause. Nothing is posted in either case. */
MUST_CHECK bool ledger_admits(struct ledger *ledger, const struct ledger *charges,
                              struct error *err);

/* Checks that `spend`, taken alone, is within the limits of `ledger`. The message of a refusal
 * starts with `subject`, such as "from=b spent". */
MUST_CHECK bool ledger_admits_spend(const struct ledger *ledger, struct spend spend,
                                    const char *subject, struct error *err);

/* Copies to `ledger` the entries of `charges` that have not been posted yet, as one plan, and makes
 * it follow their split. */
void ledger_post(struct ledger *ledger, struct ledger *charges);

#endif
