/* Scores that an error rate hides where one class is rare. All are of the test rows. */
#ifndef NLDP_RUN_SCORES_H
#define NLDP_RUN_SCORES_H

#include "data/dataset.h"

/* How guesses of ±1 fell. */
struct confusion {
    size_t tp, fp, fn, tn;
};

struct confusion confusion_of(const double *guesses, const double *y, size_t count);

/* The mean of the two classes' error rates, so that any constant guess has ½. NaN without both. */
double confusion_balanced_error(struct confusion counts);

/* The error of the best constant: the commoner class, or in regression the mean. Labels that are
 * NaN are left out, and with no others it is NaN. */
double guessing_error(const double *y, size_t count, enum task task);

/* The same on a data set's test rows; NaN if `data` is NULL. */
double scores_majority(const struct dataset *data);

/* The same for the fresh splits of loaded data: on all the rows that can be test rows. */
double scores_majority_of_splits(const struct dataset *data);

/* What is not known is NaN, or no rows: in regression, without a model, or after a cancel. Either
 * argument may be NULL. */
struct confusion scores_confusion(const struct dataset *data, const struct model *model);
double scores_auc(const struct dataset *data, const struct model *model);

/* A new table of `fpr`, `tpr` and `threshold`, with a row for each corner of the ROC curve. */
MUST_CHECK struct table *scores_roc(const struct dataset *data, const struct model *model,
                                    const char *method, struct error *err);

#endif
