/* Running a batch of trials on all threads. */
#ifndef NLDP_STUDY_SWEEP_SCHEDULER_H
#define NLDP_STUDY_SWEEP_SCHEDULER_H

#include "base/work.h"
#include "study/sweep/trials.h"

/* Runs every waiting trial of `trials`, and counts each in `state`. `progress`, which may be NULL,
 * is shown the state from time to time, and no trial changes meanwhile. A trial that fails is
 * recorded, and the batch goes on. The batch fails if the user cancels or memory runs out; trials
 * that did not finish are then still waiting. */
MUST_CHECK bool scheduler_run(struct trials *trials, const struct experiment *experiment,
                              struct progress *progress, struct progress_state *state,
                              struct error *err);

/* Checks the experiment's options before any long work, by creating a run for each cell without
 * stepping it. `amount` stands for the experiment's unknown, if it has one. Fails if an option is
 * refused, or if some method can start in no cell. */
MUST_CHECK bool scheduler_rehearse(const struct experiment *experiment, double amount,
                                   struct progress *progress, struct error *err);

#endif
