/* Fingerprints by which a file is recognised when it is loaded again. */
#ifndef NLDP_LOAD_IDENTITY_H
#define NLDP_LOAD_IDENTITY_H

#include "data/dataset.h"

/* The fingerprints of one file. No option changes `bytes`, and neither sorting the file nor saving
 * it in another dialect changes `rows`. */
struct file_identity {
    uint64_t bytes; /* of its unpacked bytes; 0 where there is no file */
    uint64_t rows;  /* of its rows in any order */
    uint64_t order; /* of its rows in their order */
};

/* Fills in the `identity` of a file whose bytes have the fingerprint `bytes`, and gave `table`.
 * Fails on a cancel, or if memory runs out. */
MUST_CHECK bool identity_take(const struct table *table, uint64_t bytes,
                              struct file_identity *identity, struct error *err);

#endif
