/* What can be measured about a run from outside its learner, such as the error on the test rows.
 *
 * A number that is not known, or not yet, is NaN. After a cancel has been requested, so is a number
 * that would take long to measure. */
#ifndef NLDP_RUN_MEASURE_H
#define NLDP_RUN_MEASURE_H

#include "run/run.h"

/* Returns the committee of voting halfspaces that the private stage has trained so far, or NULL if
 * the learner has none. It stays the learner's. */
const struct model *run_committee(const struct run *run);

/* Returns the error of the run's present model on the test rows: the share of wrong labels, or in
 * regression the mean squared error. The run remembers the result until its next step. */
double run_error(struct run *run);

/* Returns the test error of the model with which the run entered its public stage. For a finished
 * run without such a stage, that is the final error. */
double run_weak_error(struct run *run);

/* Returns the test error of one `member`, from 0, of the run's committee. */
double run_member_error(const struct run *run, size_t member);

/* Returns the test error of the model at this `checkpoint`, from 0. The run remembers the
 * result. */
double run_checkpoint_error(struct run *run, size_t checkpoint);

/* Returns the angle, in radians, between the run's weights and the data's true direction. */
double run_angle(const struct run *run);

/* A field of a run that is one number, such as r.error. The language and `sweep measure=` read
 * these. */
struct run_measure {
    const char *name;
    const char *help;
    double (*read)(struct run *run);
    bool secret; /* it reads private rows, so watch= and until= need reveal=yes for it */
};

/* All the measures, followed by an entry without a name. */
extern const struct run_measure run_measures[];

/* Returns the entry of run_measures that is called `name`, or NULL. */
const struct run_measure *run_measure_find(const char *name);

/* Sets `value` to the number `name` at this `checkpoint`, where the index just past the last
 * checkpoint means the present. The name is one that the run watches, or else error, majority,
 * balanced, auc or angle, which need only the model. Returns false for any other name. */
bool run_checkpoint_value(struct run *run, size_t checkpoint, const char *name, double *value);

/* Returns a table of `step`, `stage`, `error` and the watched values, with a row for each
 * checkpoint and one for the present step. The caller releases it. Fails on a cancel, or for lack
 * of memory. */
MUST_CHECK struct table *run_history(struct run *run, struct error *err);

/* Returns a table of the public rows that `run` has used: x1…xd, the learner's own columns, and
 * `truth` where it is known. The caller releases it. Fails for a restored run, on a cancel, or for
 * lack of memory. */
MUST_CHECK struct table *run_public(const struct run *run, struct error *err);

#endif
