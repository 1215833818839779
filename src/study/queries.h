/* Releases that are made without a learner: the raw reports of users, and statistical queries
 * (Lemma 26 of Su, Xu and Wang). Users answer through a population, as they do for learners. Each
 * release respects the ledger's limit, and is charged to the ledger before any user reports. */
#ifndef NLDP_STUDY_QUERIES_H
#define NLDP_STUDY_QUERIES_H

#include "data/dataset.h"
#include "data/table.h"
#include "privacy/accounting/ledger.h"
#include "privacy/randomizers/randomizer.h"

/* Whom to ask, with which options and noise, and where to charge it. The caller owns all of it. */
struct survey {
    const struct dataset *data;
    struct ledger *ledger;
    const struct settings *settings;
    struct random_key key;
    struct progress *progress;

    /* Whether a release that the ledger's limit refuses is to be made, and charged, all the same.
     * Whoever sets this embeds the survey in a record of its own. */
    bool (*limit_is_waived)(const struct survey *self);
};

/* Has each user report y·clip(x) by a randomizer of this `type`. Returns a table of the reports
 * r1…rd, which the caller releases. The true values z1…zd follow if the data is generated, or under
 * reveal=yes. It also reads the options eps=, delta=, n= and radius=. Fails if they do not suit the
 * data, or if the ledger's limit forbids the release. */
MUST_CHECK struct table *survey_reports(const struct survey *survey,
                                        const struct randomizer_type *type, struct error *err);

/* How far a query's answer may be from the truth (tau=), and the chance allowed that it is further
 * (beta=). */
extern const struct option_spec option_tau, option_beta;

/* Returns how many users, each answering at `eps`, bring a query's answer within `tau` of the truth
 * with probability 1 - `beta`. */
double query_users(double eps, double tau, double beta);

/* What each user works out from their own row. The caller makes this the first member of a record
 * that holds what `evaluate` needs. */
struct question {
    const char *text;
    /* Writes to `values` one number for each of `rows`. */
    bool (*evaluate)(const struct question *self, const struct rows *rows, double *values,
                     struct error *err);
    const char *definition; /* questions with the same definition have the same values; or NULL */
};

/* Estimates the mean of `question` over the users. Returns a table of `answer`, `truth` and
 * `users`, which the caller releases. Under trust=local it asks users who have not answered a query
 * yet, and otherwise all the users. If too few are left, or the ledger's limit forbids it, it fails
 * before any row is read. A value is clipped to [-1, 1], and a NaN counts as 0, since an error
 * message would give away something about the row. */
MUST_CHECK struct table *survey_query(const struct survey *survey, const struct question *question,
                                      struct error *err);

#endif
