/* The record of a batch of an experiment's trials. A trial is one run of one cell, on one draw of
 * the data. */
#ifndef NLDP_STUDY_SWEEP_TRIALS_H
#define NLDP_STUDY_SWEEP_TRIALS_H

#include "run/measure.h"
#include "study/sweep/experiment.h"

enum { MAX_RUNS = 1000000, MAX_MEASURES = 32 };

/* How far a trial has come. */
enum trial_state {
    TRIAL_UNWANTED, /* not to be run, as when it belongs to another shard */
    TRIAL_WAITING,
    TRIAL_DONE,
    TRIAL_FAILED,
    TRIAL_REFUSED, /* failed because of an option, other than an n or m that is too small */
};

/* One trial. Its measures are in trials_values. */
struct trial {
    struct trial_address address;
    enum trial_state state;
    enum trust trust;
    uint32_t remark;  /* a code in `remarks`, or WORD_MISSING */
    uint64_t ignored; /* a bit for each axis that had no effect on it */
};

/* The places of a trial's measures: the two that every trial has, and then the first extra one. */
enum { MEASURE_ERROR, MEASURE_WEAK, MEASURE_EXTRA };

/* A batch of trials. Starts as {0}. Add its measures before calling trials_reserve. */
struct trials {
    const struct run_measure *extra[MAX_MEASURES]; /* those that measure= named */
    size_t extra_count;
    struct trial *items;
    size_t count;
    double *values;       /* the measures, trial after trial */
    struct words remarks; /* why trials failed, and caveats on their privacy */
};

/* Has every trial take the measure `name` too. Naming a measure again does nothing. Fails,
 * suggesting the nearest name, if a run has no such measure. */
MUST_CHECK bool trials_add_measure(struct trials *trials, const char *name, struct error *err);

/* Makes room for `count` unwanted trials, in place of any that were there. Fails, leaving none, if
 * memory runs out. */
MUST_CHECK bool trials_reserve(struct trials *trials, size_t count, struct error *err);

/* Frees what `trials` holds, and leaves it as {0}. */
void trials_free(struct trials *trials);

/* The measures of trial `index`, which are NaN until it is done. They stay the batch's. */
double *trials_values(const struct trials *trials, size_t index);

/* Why trial `index` failed, or a caveat on its privacy, or NULL. The string stays the batch's, and
 * is valid until the next remark is set. */
const char *trials_remark(const struct trials *trials, size_t index);

/* Gives trial `index` a copy of `remark`, which may be NULL. Fails if memory runs out. */
MUST_CHECK bool trials_set_remark(struct trials *trials, size_t index, const char *remark,
                                  struct error *err);

/* Whether the trial failed or was refused. */
bool trial_failed(const struct trial *trial);

/* How many trials have finished, counting those that failed. */
size_t trials_finished(const struct trials *trials);

/* What came of one run. */
struct outcome {
    enum trial_state state;
    enum trust trust;
    uint64_t ignored;
    struct error remark;
    double values[MEASURE_EXTRA + MAX_MEASURES];
};

/* Takes the batch's measures of `run`, which has finished. It only reads `trials`, so any thread
 * may call it. */
struct outcome trials_measure(const struct trials *trials, struct run *run);

/* Stores `outcome` as that of trial `index`. Returns false, with the trial still waiting, if there
 * is no memory for its remark. */
bool trials_record(struct trials *trials, size_t index, const struct outcome *outcome);

/* Sets `err` to the name of the cell of trial `index` and the reason why that trial failed. Always
 * returns false. */
bool trials_blame(const struct trials *trials, size_t index, const struct grid *grid,
                  struct error *err);

#endif
