/* Two tests that sort rows along many lines, and count them in slices. Each allows for sampling, so
 * it errs by missing a small fault, and almost never by finding one that is not there. */
#ifndef NLDP_STUDY_ASSUMPTIONS_SLICES_H
#define NLDP_STUDY_ASSUMPTIONS_SLICES_H

#include "base/error.h"
#include "numeric/rows.h"

/* The tests read no more rows of a sample than this. */
enum { SLICES_MOST_ROWS = 20000 };

/* `count` borrowed directions, one after another. The tests sort by each of them, and by length. */
struct lines {
    const double *directions;
    size_t count;
};

/* Sets `*alike` to whether the samples `a` and `b` pass Kolmogorov and Smirnov's test of having one
 * law, along every line. Fails on a cancel, or for lack of memory. */
MUST_CHECK bool slices_compare(bool *alike, struct points a, struct points b, struct lines lines,
                               struct error *err);

/* Sets `*flips` to a floor under the chance that the halfspace `truth` errs, in the slice of `rows`
 * where that floor is highest. Fails on a cancel, or for lack of memory. */
MUST_CHECK bool slices_worst_flips(double *flips, struct rows rows, const double *truth,
                                   struct lines lines, struct error *err);

#endif
