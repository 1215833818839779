/* The ROC curve of scores against labels, and the area under it. The curve shows, for every
 * threshold on the score, how many positive rows are found and how many negative rows are taken for
 * positive. */
#ifndef NLDP_NUMERIC_ROC_H
#define NLDP_NUMERIC_ROC_H

#include "base/error.h"

#include <stddef.h>

/* The shares of the negative and of the positive rows whose score is `threshold` or more. */
struct roc_point {
    double threshold, false_rate, true_rate;
};

/* A ROC curve, which owns its points. */
struct roc {
    /* (0, 0) at an infinite threshold, and then one for each distinct score, down to (1, 1). */
    struct roc_point *points;
    size_t count;

    /* The chance that a positive row outscores a negative one, with a tie counted as a half. */
    double auc;
};

/* Fills `roc` with the curve of `count` rows with these `scores` and labels `y`, where a row is
 * positive if y > 0. The caller frees it with roc_free. Without both classes, or with a score that
 * is NaN, the call succeeds, but the curve has no points and its area is NaN. Fails on a cancel, or
 * for lack of memory. */
MUST_CHECK bool roc_make(struct roc *roc, const double *scores, const double *y, size_t count,
                         struct error *err);

/* Frees the points of `roc`, and leaves it an empty curve. */
void roc_free(struct roc *roc);

#endif
