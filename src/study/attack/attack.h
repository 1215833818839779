/* Attacks on the model of a finished run, played on the run's own data. They use the true private
 * rows to set up the attacker and to mark the answers, so they are simulations, and are not charged
 * to the ledger. */
#ifndef NLDP_STUDY_ATTACK_ATTACK_H
#define NLDP_STUDY_ATTACK_ATTACK_H

#include "run/run.h"

/* Tries to recover each of up to `trials` private rows, chosen at random by `key`, from the model
 * of `run` and all the other rows. Returns a table of `targets`, `cosine`, `label` and `exact`, and
 * sets `example` to a table of the first target's guess beside its truth. The caller releases both.
 * Fails as attack_check does, or if the model is of a kind that cannot be attacked. */
MUST_CHECK struct table *attack_reconstruct(const struct run *run, size_t trials,
                                            const struct random_key *key, struct table **example,
                                            struct error *err);

/* Tries to tell the private rows of `run` from its test rows by how well the model fits them.
 * Returns a table of `auc`, `bound`, `members` and `others`, whose figure is the ROC curve. The
 * caller releases it. Fails as attack_check does, or if there are no test rows. */
MUST_CHECK struct table *attack_member(const struct run *run, struct error *err);

/* Fails unless the run is finished, has its data, and read private rows. */
MUST_CHECK bool attack_check(const struct run *run, struct error *err);

/* Gives `table` a title that starts with `what` and names `run`, such as "membership in baseline on
 * adult (no guarantee)". */
void attack_title(struct table *table, const char *what, const struct run *run);

#endif
