/* Releases that are no learner's: the raw reports of users, and statistical queries (Lemma 26).
 * Both go through a population, as the learners do. Each respects the ledger's limit, and charges
 * the ledger only if it succeeds. */
#ifndef NLDP_STUDY_SURVEY_H
#define NLDP_STUDY_SURVEY_H

#include "data/dataset.h"
#include "data/table.h"
#include "privacy/ledger.h"
#include "privacy/randomizer.h"

struct survey {
    const struct dataset *data;
    struct ledger *ledger;
    const struct settings *settings;
    struct random_key key;
    struct progress *progress;
};

/* A table of each user's report r1…rd of y·clip(x), beside the true z1…zd. It reads eps=, delta=,
 * n= and radius=. */
MUST_CHECK struct table *survey_reports(const struct survey *survey, enum mechanism mechanism,
                                        struct error *err);

/* tau= and beta=, which a query reads besides eps=. */
extern const struct option_spec option_tau, option_beta;

/* How many users make an answer good to within τ with probability 1 - β. */
double query_users(double eps, double tau, double beta);

/* Asks users who have not answered a query yet, and fails if too few are left.
 * Gives a table of `answer`, `truth` and `users`. `values` holds the query's value at every private
 * row, and is clipped to [-1, 1] in place; a NaN counts as 0, since an error would tell on the row.
 */
MUST_CHECK struct table *survey_query(const struct survey *survey, const char *question,
                                      double *values, struct error *err);

#endif
