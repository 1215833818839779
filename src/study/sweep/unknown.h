/* The option that `solve` looks for, and the range of values in which it looks. */
#ifndef NLDP_STUDY_SWEEP_UNKNOWN_H
#define NLDP_STUDY_SWEEP_UNKNOWN_H

#include "study/sweep/solve.h"

/* Where to search. All the values are above 0. */
struct unknown_range {
    double least, first, most; /* the ends, and where to begin */
    double limit;              /* the largest value that a rehearsal may use, whatever max= says */
    bool whole;                /* the values are counts */
    bool counts_rows;          /* the unknown is n or m */
    bool helps;                /* it is n, m or eps, of which more is taken to lower the error */
};

/* Sets the unknown of `experiment` to the request's, which it borrows, and fills in `range`. Fails
 * unless the unknown is one numeric option of the data or of every method, if the user has also
 * given it values, or if there is no value to try. */
MUST_CHECK bool unknown_set(struct experiment *experiment, const struct solve_request *request,
                            struct unknown_range *range, struct error *err);

#endif
