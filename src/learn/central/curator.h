/* What the learners that work through an oracle share: ftpl, ftrl, cover and erm. Each acts as a
 * "curator", who is trusted to see the private rows, and must protect only what it gives out. */
#ifndef NLDP_LEARN_CENTRAL_CURATOR_H
#define NLDP_LEARN_CENTRAL_CURATOR_H

#include "learn/central/class.h"

#include <math.h>

/* The record of such a learner starts with this. */
struct curator {
    struct learner base;
    const char *name; /* the learner's, for the ledger */
    struct hypothesis_class class;
    struct rows private;
    struct points public; /* the public rows in use */
    struct random_key key;
    struct users users;
    struct ledger *ledger;
    bool forfeited;  /* the run has no guarantee, and the ledger knows */
    bool has_secret; /* whether `secret` is complete */
    size_t calls;    /* to the oracle */

    struct oracle_answer secret; /* the first answer, f̃ or f̄, which is not private */
    struct oracle_answer result; /* the model that is given out */
};

/* The option m=, for a learner that does not use all the public rows by default. `usual` is that
 * default in words. */
#define CURATOR_OPTION_M(usual)                                                                    \
    {                                                                                              \
        .name = "m", .type = OPTION_COUNT, .max = INFINITY, .computed = (usual),                   \
        .help = "use only the first so many public rows"                                           \
    }

/* Returns a new learner of this `plan`, with a class of this `type` read from the options. It uses
 * the public rows that m= asks for, or by default the first `usual_m`. The caller ends its `create`
 * with learner_finish. Fails as class_read does. */
MUST_CHECK struct curator *curator_new(const char *name, const struct learner_plan *plan,
                                       const struct learner_setup *setup,
                                       const struct class_type *type, size_t usual_m,
                                       struct error *err);

/* Charges the users `guarantee` for the release `what`. Under reveal=yes, or with a heuristic
 * oracle, the run has no guarantee, and the ledger records that instead. With an outside
 * solver the guarantee is marked as claimed. */
void curator_charge(struct curator *curator, const char *what, struct guarantee guarantee);

/* Records in the ledger that the run has no guarantee, and the `reason`, unless the ledger knows
 * already. Only the learner's `create` may call this. */
void curator_forfeit(struct curator *curator, const char *reason);

/* Makes one call of the class's oracle, as oracle_call does, and counts it. If `answer` is the
 * curator's `result`, its model becomes the learner's model. */
MUST_CHECK bool curator_call(struct curator *curator, const struct oracle_rows *rows,
                             const struct oracle_query *query, struct oracle_answer *answer,
                             struct error *err);

/* Adds to `out` a sentence which says that the first answer stays secret or, under reveal=yes, what
 * that answer is. */
void curator_describe_secret(const struct curator *curator, struct text *out);

/* Adds to `out` the sentence " That is the result (…).", with the model in words. */
void curator_describe_result(const struct curator *curator, struct text *out);

/* Adds the variables that all these learners have to `out`: vc, m, calls, first and h. A plan's
 * `publish` is this function, or calls it. */
void curator_publish(const struct learner *learner, struct named_values *out);

/* Frees the curator's two answers. A plan's `release` is this function, or calls it. */
void curator_release(struct learner *learner);

#endif
