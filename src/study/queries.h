/* Releases that are no learner's: the raw reports of users, and statistical queries (Lemma 26).
 * Users answer through a population, as they do to learners. Each respects the ledger's limit, and
 * charges the ledger only if it succeeds. */
#ifndef NLDP_STUDY_QUERIES_H
#define NLDP_STUDY_QUERIES_H

#include "data/dataset.h"
#include "data/table.h"
#include "privacy/accounting/ledger.h"
#include "privacy/randomizers/randomizer.h"

struct survey {
    const struct dataset *data;
    struct ledger *ledger;
    const struct settings *settings;
    struct random_key key;
    struct progress *progress;
};

/* A table of each user's report r1…rd of y·clip(x), beside the true z1…zd. It reads eps=, delta=,
 * n= and radius=. */
MUST_CHECK struct table *survey_reports(const struct survey *survey,
                                        const struct randomizer_type *type, struct error *err);

/* tau= and beta=, which a query reads besides eps=. */
extern const struct option_spec option_tau, option_beta;

/* How many users make an answer good to within τ with probability 1 - β. */
double query_users(double eps, double tau, double beta);

/* What each user works out from their own row. Its provider embeds it in a record of its own. */
struct question {
    const char *text;
    bool (*evaluate)(const struct question *self, const struct rows *rows, double *values,
                     struct error *err);
};

/* Asks users who have not answered a query yet, or all of them under another trust=, and gives a
 * table of `answer`, `truth` and `users`. If too few are left, or the ledger's limit forbids it, it
 * fails before any row is read. Values are clipped to [-1, 1], and a NaN counts as 0, since an
 * error would tell on the row. */
MUST_CHECK struct table *survey_query(const struct survey *survey, const struct question *question,
                                      struct error *err);

#endif
