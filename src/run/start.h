/* The starting weights of a learner that needs a first guess.
 *
 * The run works them out, and not the learner, since two of the three ways to give them use what no
 * learner may see: another run, and the true direction. */
#ifndef NLDP_RUN_START_H
#define NLDP_RUN_START_H

#include "data/dataset.h"

/* Sets `*start` to the weights that were asked for: those of `from`, which is the model of the run
 * in from= or NULL, or else those of w= or angle= in `settings`. If none was given, `*start` is
 * left alone. The caller frees the weights with memory_free, even after a failure. Fails if more
 * than one was given, or if it does not suit `data`. */
MUST_CHECK bool start_resolve(const struct settings *settings, const struct model *from,
                              const struct dataset *data, const struct random_key *run_key,
                              double **start, struct error *err);

#endif
