/* Statistical queries (Lemma 26 of Su, Xu and Wang): the private mean of a number that each user
 * works out from their own row. */
#ifndef NLDP_STUDY_QUERIES_H
#define NLDP_STUDY_QUERIES_H

#include "data/table.h"
#include "study/survey.h"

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
