/* Making a ROC curve by lowering a threshold through the sorted scores. */
#include "numeric/roc.h"

#include "base/memory.h"
#include "numeric/sort.h"

#include <math.h>

/* Adds a point for each distinct score, from the highest down. `found` and `alarms` count the
 * positive and negative rows passed so far, and `pairs` the pairs in which the positive row scores
 * higher. */
static void trace_curve(struct roc *roc, const struct keyed *sorted, const double *y, size_t count,
                        size_t positives)
{
    const double negatives = (double)(count - positives);
    double found = 0, alarms = 0, pairs = 0; /* whole numbers and halves, so the sums are exact */
    roc->points[roc->count++] = (struct roc_point){INFINITY, 0, 0};
    for (size_t left = count; left > 0;) {
        const double threshold = sorted[left - 1].key;
        double tied[2] = {0, 0}; /* the negative and the positive rows with this score */
        for (; left > 0 && sorted[left - 1].key == threshold; left--) {
            tied[y[sorted[left - 1].index] > 0]++;
        }
        pairs += tied[0] * (found + tied[1] / 2);
        alarms += tied[0];
        found += tied[1];
        roc->points[roc->count++] =
            (struct roc_point){threshold, alarms / negatives, found / (double)positives};
    }
    roc->auc = pairs / negatives / (double)positives;
}

bool roc_make(struct roc *roc, const double *scores, const double *y, size_t count,
              struct error *err)
{
    *roc = (struct roc){.auc = NAN};
    size_t positives = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(scores[i])) {
            return true;
        }
        positives += y[i] > 0;
    }
    if (positives == 0 || positives == count) {
        return true;
    }
    struct keyed *sorted = memory_alloc(count, sizeof *sorted, "a ROC curve", err);
    if (!sorted) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (struct keyed){scores[i], i};
    }
    if (sort_keyed(sorted, count, err)) {
        roc->points = memory_alloc(count + 1, sizeof *roc->points, "a ROC curve", err);
    }
    if (roc->points) {
        trace_curve(roc, sorted, y, count, positives);
    }
    memory_free(sorted);
    return roc->points != NULL;
}

void roc_free(struct roc *roc)
{
    memory_free(roc->points);
    *roc = (struct roc){.auc = NAN};
}
