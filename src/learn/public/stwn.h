/* What `selftrain` needs of `stwn`, beyond the learner interface. */
#ifndef NLDP_LEARN_PUBLIC_STWN_H
#define NLDP_LEARN_PUBLIC_STWN_H

#include "learn/learner.h"

/* The temperature (temp=), the number of steps (steps=) and the step size (rate=) of self-training.
 * `selftrain` takes these options too. */
extern const struct option_spec stwn_option_temp, stwn_option_steps, stwn_option_rate;

/* Returns a self-training learner that has no first guess yet. The caller gives it one with
 * stwn_start_at before its first step, and destroys it with learner_destroy. Fails if the public
 * rows are too few, or for lack of memory; `name` is the method that the message names. */
MUST_CHECK struct learner *stwn_create_waiting(const struct learner_setup *setup, const char *name,
                                               struct error *err);

/* Starts `learner` at the direction of `w`. If `w` is all zeros, the start stays at e₁. */
void stwn_start_at(struct learner *learner, const double *w);

#endif
