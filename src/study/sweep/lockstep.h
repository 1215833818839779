/* Running side by side the runs that draw the same noise for the same rows, as the runs of one
 * trial do at different ε.
 *
 * The runs take short turns. The first goes ahead and records its random variates on a tape. The
 * others then play the tape, while the variates and the rows are still in the processor's cache.
 * This only saves time: no result depends on it. */
#ifndef NLDP_STUDY_SWEEP_LOCKSTEP_H
#define NLDP_STUDY_SWEEP_LOCKSTEP_H

#include "numeric/tape.h"
#include "run/run.h"

enum { LOCKSTEP_MOST_RUNS = 8 };

/* One of the runs. `failure` says why it failed, if it did. */
struct lockstep_run {
    struct run *run;
    bool failed;
    struct error failure;
};

/* The runs that take turns. Whoever fills this in also frees the runs. */
struct lockstep {
    struct lockstep_run runs[LOCKSTEP_MOST_RUNS];
    size_t count;
};

/* Gives a turn to each run that has neither ended nor failed, sharing variates through `tape`.
 * Returns false if there was no such run. */
bool lockstep_turn(struct lockstep *lockstep, struct tape *tape);

#endif
