/* A finished run saved as a JSON model, and such a file restored as a run. The file holds the
 * method, its options, the privacy spent, the recipe and the weights: no private row, and no seed,
 * from which the noise could be drawn again and taken off. */
#ifndef NLDP_RUN_MODEL_FILE_H
#define NLDP_RUN_MODEL_FILE_H

#include "run/run.h"

/* Writes the model of a finished `run` to the file `path`, in the newest format. Fails if the run
 * is not finished, if its weights are not finite, or if the file cannot be written. */
MUST_CHECK bool run_save(const struct run *run, const char *path, struct error *err);

/* Reads the saved model at `path`, in any format that a release has written. The result is a run
 * that has a model and knows the privacy spent, but has no data and no learner. The caller frees it
 * with run_free. Fails if the file is damaged or comes from a newer nldp. */
MUST_CHECK struct run *run_restore(const char *path, struct error *err);

/* Returns the recipe that makes the features of the run's model, or NULL for a model of generated
 * data. The recipe stays the run's. */
struct recipe *run_recipe(const struct run *run);

/* Returns the name of each feature, for model_describe, or NULL where they are x1, x2, … The names
 * stay the run's. */
const char *const *run_feature_names(const struct run *run);

#endif
