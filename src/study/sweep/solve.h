/* Measuring sample complexity: for each cell of an experiment, the least value of an option, such
 * as n, m or ε, at which the error misses a target with a chance of β at most. For an option that
 * raises the error, it is the greatest such value. */
#ifndef NLDP_STUDY_SWEEP_SOLVE_H
#define NLDP_STUDY_SWEEP_SOLVE_H

#include "base/work.h"
#include "study/sweep/experiment.h"

/* What the user asked for. */
struct solve_request {
    const char *unknown;   /* the option to solve for, as a key of a sweep would name it */
    const double *ends;    /* the least and the largest value to try; or NULL */
    const double *targets; /* each has its own search in each cell */
    size_t target_count;
    double beta;   /* the chance with which a run may miss its target */
    bool weak;     /* the target is for the error before the public stage */
    double most;   /* the largest amount to try; 0 for the default */
    size_t trials; /* at each amount */
};

/* Sets the experiment's unknown, gives it an axis of targets if there are several, searches all its
 * cells side by side, and sets `*table` to the answers. The caller releases the table. After a
 * cancel it returns false, and `*table` is the partial table of the answers so far, or is left
 * alone if there are none. */
MUST_CHECK bool solve(struct experiment *experiment, const struct solve_request *request,
                      struct progress *progress, struct table **table, struct error *err);

#endif
