/* A fresh draw of a data set, for each trial of an experiment. */
#ifndef NLDP_DATA_REDRAW_H
#define NLDP_DATA_REDRAW_H

#include "data/dataset.h"

/* Generated data is drawn again, with `changes` to its generator's options. Loaded data is split
 * again and its features are refitted; `changes` is ignored. Safe on any thread. */
MUST_CHECK struct dataset *dataset_redraw(const struct dataset *data,
                                          const struct settings *changes,
                                          const struct random_key *key, struct error *err);

#endif
