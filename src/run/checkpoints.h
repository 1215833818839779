/* What a run keeps as it goes: the model, the watched values, and the learner's state. */
#ifndef NLDP_RUN_CHECKPOINTS_H
#define NLDP_RUN_CHECKPOINTS_H

#include "run/run.h"

/* Copies the present model of `run` into `checkpoint`, which then owns the copy, and records the
 * step and this `stage`. Returns false if there is no model, or no memory for it. */
bool checkpoint_take_model(struct checkpoint *checkpoint, const struct run *run, size_t stage);

/* Adds a checkpoint of `run` as it stands, after a step of this `stage`. An unwatched run gets
 * none. If memory is short the checkpoint is left out, and the run goes on. */
void checkpoints_add(struct run *run, size_t stage);

/* Frees all the checkpoints of `run` but the first `count`. */
void checkpoints_keep_first(struct run *run, size_t count);

/* Puts `learner`, which must be new, in the latest state that `run` has kept from its first `steps`
 * steps. Returns the step of that state, or 0 if there is none. */
size_t checkpoints_resume(const struct run *run, struct learner *learner, size_t steps);

#endif
