/* Measures of a model that show what an error rate hides where one class is rare: the confusion
 * counts, the balanced error and the ROC curve. The functions that take a data set use its test
 * rows. */
#ifndef NLDP_RUN_SCORES_H
#define NLDP_RUN_SCORES_H

#include "data/dataset.h"

/* The numbers of true positives, false positives, false negatives and true negatives. */
struct confusion {
    size_t tp, fp, fn, tn;
};

/* Counts how `count` guesses of ±1 compare with the labels `y`. */
struct confusion confusion_of(const double *guesses, const double *y, size_t count);

/* Returns the mean of the two classes' error rates, which is ½ for any constant guess. It is NaN
 * unless both classes occur. */
double confusion_balanced_error(struct confusion counts);

/* Returns the error of the best constant guess at `count` labels `y`: the commoner class, or in
 * regression the mean. Labels that are NaN are left out, and the result is NaN if no others are
 * left. */
double guessing_error(const double *y, size_t count, enum task task);

/* Returns guessing_error on the test rows of `data`, or NaN if `data` is NULL. */
double scores_majority(const struct dataset *data);

/* Returns guessing_error on all the rows of loaded `data` that can become test rows when it is
 * split afresh, as a sweep does for each trial. */
double scores_majority_of_splits(const struct dataset *data);

/* Returns the confusion counts of `model` on the test rows of `data`. All are 0 if either argument
 * is NULL, in regression, after a cancel, or for lack of memory. */
struct confusion scores_confusion(const struct dataset *data, const struct model *model);

/* Returns the area under the ROC curve of `model` on the test rows of `data`. It is NaN in the
 * cases where scores_confusion counts nothing, and if a class is missing. */
double scores_auc(const struct dataset *data, const struct model *model);

/* Returns a table of `fpr`, `tpr` and `threshold`, with a row for each corner of the ROC curve of
 * `model` on the test rows of `data`. `method` names the learner, for plots. The caller releases
 * the table. Fails if there is no curve. */
MUST_CHECK struct table *scores_roc(const struct dataset *data, const struct model *model,
                                    const char *method, struct error *err);

#endif
