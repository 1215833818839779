/* What the learners that work through an oracle share: ftpl, ftrl, cover and erm. */
#ifndef NLDP_LEARN_CENTRAL_CURATOR_H
#define NLDP_LEARN_CENTRAL_CURATOR_H

#include "learn/central/class.h"

#include <math.h>

/* The record of such a learner starts with this. */
struct curator {
    struct learner base;
    const char *name;
    struct hypothesis_class class;
    struct rows private;
    struct points public; /* those in use */
    struct random_key key;
    struct users users;
    struct ledger *ledger;
    bool forfeited;
    bool has_secret; /* it is complete */
    size_t calls;    /* to the oracle */

    struct oracle_answer secret; /* f̃ or f̄, which no noise protects */
    struct oracle_answer result;
};

/* m=, for a learner that does not use all the public rows by default. */
#define CURATOR_OPTION_M(usual)                                                                    \
    {                                                                                              \
        .name = "m", .type = OPTION_COUNT, .max = INFINITY, .computed = (usual),                   \
        .help = "use only the first so many public rows"                                           \
    }

/* A record with its class read from the options. It uses the public
 * rows that m= asks for, or by default the first `usual_m`. */
MUST_CHECK struct curator *curator_new(const char *name, const struct learner_plan *plan,
                                       const struct learner_setup *setup,
                                       const struct class_type *type, size_t usual_m,
                                       struct error *err);

/* Charges the users, unless reveal=yes or oracle=sgd forfeits the guarantee. */
void curator_charge(struct curator *curator, const char *what, struct guarantee guarantee);

/* Records that the run has no guarantee, unless it has said so already. Only `create` may. */
void curator_forfeit(struct curator *curator, const char *reason);

/* One counted call of the class's oracle. */
MUST_CHECK bool curator_call(struct curator *curator, const struct oracle_rows *rows,
                             const struct oracle_query *query, struct oracle_answer *answer,
                             struct error *err);

/* For step sentences: " Its answer stays secret.", or what it is; " That is the result (…)." */
void curator_describe_secret(const struct curator *curator, struct text *out);
void curator_describe_result(const struct curator *curator, struct text *out);

/* A plan's `publish` and `release` are these, or call them. */
void curator_publish(const struct learner *learner, struct named_values *out);
void curator_release(struct learner *learner);

#endif
