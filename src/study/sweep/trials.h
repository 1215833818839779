/* The record of a batch of an experiment's trials. */
#ifndef NLDP_STUDY_SWEEP_TRIALS_H
#define NLDP_STUDY_SWEEP_TRIALS_H

#include "run/measure.h"
#include "study/sweep/experiment.h"

enum { MAX_RUNS = 1000000, MAX_MEASURES = 32 };

enum trial_state {
    TRIAL_UNWANTED,
    TRIAL_WAITING,
    TRIAL_DONE,
    TRIAL_FAILED,
    TRIAL_REFUSED, /* failed through the fault of an option, other than for want of rows */
};

struct trial {
    struct trial_address address;
    enum trial_state state;
    enum trust trust;
    uint32_t remark;  /* why it failed, a caveat on its privacy, or WORD_MISSING */
    uint64_t ignored; /* a bit for each axis that had no effect on it */
};

/* The first two measures of every trial. */
enum { MEASURE_ERROR, MEASURE_WEAK, MEASURE_EXTRA };

/* Starts as {0}, with `measures` added before trials_reserve. */
struct trials {
    const struct run_measure *extra[MAX_MEASURES];
    size_t extra_count;
    struct trial *items;
    size_t count;
    double *values; /* trial after trial */
    struct words remarks;
};

/* Fails with the nearest name. Naming a measure again does nothing. */
MUST_CHECK bool trials_add_measure(struct trials *trials, const char *name, struct error *err);

/* Makes room for `count` unwanted trials, in place of any that were there. */
MUST_CHECK bool trials_reserve(struct trials *trials, size_t count, struct error *err);
void trials_free(struct trials *trials);

double *trials_values(const struct trials *trials, size_t index);

/* A trial's remark, or NULL. */
const char *trials_remark(const struct trials *trials, size_t index);
MUST_CHECK bool trials_set_remark(struct trials *trials, size_t index, const char *remark,
                                  struct error *err);

bool trial_failed(const struct trial *trial);

/* How many have finished, well or badly. */
size_t trials_finished(const struct trials *trials);

/* What came of one run. */
struct outcome {
    enum trial_state state;
    enum trust trust;
    uint64_t ignored;
    struct error remark;
    double values[MEASURE_EXTRA + MAX_MEASURES];
};

/* Takes the batch's measures of a finished run. Any thread may. */
struct outcome trials_measure(const struct trials *trials, struct run *run);

/* False, with the trial still waiting, if there is no memory for its remark. */
bool trials_record(struct trials *trials, size_t index, const struct outcome *outcome);

/* Fails with the error of trial `index`, which failed, after the name of its cell. */
bool trials_blame(const struct trials *trials, size_t index, const struct grid *grid,
                  struct error *err);

#endif
