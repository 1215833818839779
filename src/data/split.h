/* Data sets cut from raw rows, and a fresh draw of any data set for each trial of an experiment. */
#ifndef NLDP_DATA_SPLIT_H
#define NLDP_DATA_SPLIT_H

#include "data/dataset.h"

/* Splits the rows of `origin` into parts, shuffling by `key`. It fits the features on the public
 * part, and makes them for every part. The caller releases the data set, which holds a reference to
 * `origin`. Returns NULL on failure. Several threads may call this at once. */
MUST_CHECK struct dataset *origin_split(struct origin *origin, const struct random_key *key,
                                        struct progress *progress, struct error *err);

/* public= is the number or the share of the rows that become public. It is the one option that an
 * experiment may change when it splits loaded data again. */
extern const struct option_spec split_option_public;

/* Fills in `counts` with the sizes of the parts if `origin` is split with `public` public rows,
 * which is a count or a fraction below 1. As in `load`, the private part gets the rows that the
 * public part leaves, unless the public rows have a file of their own. Fails if that is fewer than
 * two public rows, or more than there can be. */
MUST_CHECK bool origin_recount(const struct origin *origin, double public,
                               size_t counts[PART_COUNT], struct error *err);

/* Whether `spec` is a parameter of the script behind `data` that counts something. A script gives
 * its parameters no type, so it is tried half a unit above and below the value that drew `data`. */
bool dataset_option_counts(const struct dataset *data, const struct option_spec *spec);

/* Returns a fresh data set like `data`, drawn by `key`, which the caller releases. Generated data
 * is drawn again, with `changes` to its generator's options. Loaded data is split again, and its
 * features are refitted. Returns NULL on failure. Several threads may call this at once. */
MUST_CHECK struct dataset *dataset_redraw(const struct dataset *data,
                                          const struct settings *changes,
                                          const struct random_key *key, struct error *err);

#endif
