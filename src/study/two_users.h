/* Two users who send many reports through one randomizer, and a server that guesses who sent each.
 *
 * User A holds the unit vector along the diagonal (1, …, 1), and user B holds its opposite. No two
 * points are easier to tell apart. They are made up, so their reports release nobody's data. */
#ifndef NLDP_STUDY_TWO_USERS_H
#define NLDP_STUDY_TWO_USERS_H

#include "data/table.h"
#include "numeric/random.h"
#include "privacy/randomizers/randomizer.h"

/* n= is the number of reports from each user, and d= the length of a report. */
extern const struct option_spec two_users_option_n, two_users_option_d;

/* Returns a table with a row for each report, first A's and then B's. Its columns are `user`,
 * `report` (from 1), `along` and `across` (the report's components along the diagonal and at right
 * angles to it), `mean` (of that user's `along` so far), `right` (1 if the guess was right) and
 * `limit` (the largest chance of that which the guarantee allows). The caller releases it. Fails if
 * the options do not suit the randomizer, if its script fails, on a cancel, or for lack of memory.
 */
MUST_CHECK struct table *two_users_reports(const struct randomizer_type *type,
                                           const struct settings *settings,
                                           const struct random_key *key, struct error *err);

/* The share of guesses that were right, and the largest chance that the guarantee allows. */
struct two_users_score {
    double right, limit;
};

/* Returns the score of `reports`, a table from two_users_reports. */
struct two_users_score two_users_score(const struct table *reports);

#endif
