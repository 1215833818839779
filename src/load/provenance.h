/* The fingerprints by which a budget recognises a file's people when the file is loaded again. */
#ifndef NLDP_LOAD_PROVENANCE_H
#define NLDP_LOAD_PROVENANCE_H

#include "data/dataset.h"

/* Completes the provenance of `data`, which has just been loaded with the options `settings`. The
 * caller has filled in its `files` and its `key`. */
void provenance_complete(struct dataset *data, const struct settings *settings);

/* Adds to `provenance` the fingerprint `order`, which tells in what order the file has its rows.
 * The same row numbers in a sorted copy of a file are other people, and so another split. */
void provenance_add_order(struct provenance *provenance, uint64_t order);

#endif
