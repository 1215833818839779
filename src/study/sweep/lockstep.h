/* Runs that draw the same noise for the same rows, as those of one trial do at each ε.
 *
 * They take short turns. One goes ahead and records its variates, and the rest follow it
 * while those and the rows are still in the cache. No result depends on this. */
#ifndef NLDP_STUDY_SWEEP_LOCKSTEP_H
#define NLDP_STUDY_SWEEP_LOCKSTEP_H

#include "numeric/tape.h"
#include "run/run.h"

enum { LOCKSTEP_MOST_RUNS = 8 };

struct lockstep_run {
    struct run *run;
    bool failed;
    struct error failure;
};

struct lockstep {
    struct lockstep_run runs[LOCKSTEP_MOST_RUNS];
    size_t count;
};

/* Gives a turn to each run that has neither ended nor failed. False if there was none. */
bool lockstep_turn(struct lockstep *lockstep, struct tape *tape);

#endif
