/* Counting, for each of many points, the halfspaces that have it on their +1 side.
 *
 * Only the sign of ⟨w,x⟩ matters, so every vector is brought to length 1 and kept in single
 * precision. The sign can then be wrong only if x is within an angle of the boundary that is about
 * 1e-7, and at worst d times that. Whether a halfspace counts for a point depends on those two
 * alone, so replacing one halfspace moves each count by 1 at most, however the sums round. */
#ifndef NLDP_NUMERIC_SIDES_H
#define NLDP_NUMERIC_SIDES_H

#include "base/error.h"
#include "numeric/rows.h"

/* Returns `points` in the form that sides_count reads, which the caller frees with memory_free.
 * Returns NULL if there is no memory. */
MUST_CHECK float *sides_pack(const struct points *points, struct error *err);

/* Sets counts[i] to the number of rows w of `halfspaces` with ⟨w,x⟩ ≥ 0, where x is point i of the
 * `count` points in `packed`. Fails on a cancel or for lack of memory. */
MUST_CHECK bool sides_count(const float *packed, size_t count, const struct points *halfspaces,
                            double *counts, struct error *err);

#endif
