/* The plan of a sweep as JSON, which every shard carries.
 *
 * The plan has everything that the sweep's table needs besides the trials' numbers, and
 * fingerprints of everything that those numbers depend on. docs/experiments.md gives the layout. */
#ifndef NLDP_STUDY_SWEEP_MANIFEST_H
#define NLDP_STUDY_SWEEP_MANIFEST_H

#include "study/sweep/sweep.h"

/* Writes the plan of `sweep`, after sweep_prepare. The caller frees the string. Returns NULL if
 * loaded data cannot be split, or if the sweep's title is not UTF-8. */
MUST_CHECK char *manifest_write(const struct sweep *sweep, struct error *err);

/* Fills in `sweep`, which starts as {0}, from `plan`, and lays out its trials. Fails if the plan is
 * damaged. The caller calls sweep_free, also after a failure. */
MUST_CHECK bool manifest_read(const char *plan, struct sweep *sweep, struct error *err);

/* Returns NULL if `plan` and `other` are of the same sweep, made by the same release. Otherwise it
 * returns a static phrase for the first difference, such as "other data". */
const char *manifest_difference(const char *plan, const char *other);

/* Whether the first data set of `plan` came from a scripted generator. */
bool manifest_has_scripted_data(const char *plan);

/* A short hash of `length` bytes. It starts with a letter, so that no reader of tables takes it for
 * a number. */
struct numeral manifest_fingerprint(const void *bytes, size_t length);

#endif
