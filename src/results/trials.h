/* The trials that the rows of a table of results stand for.
 *
 * A row with a number in the column of ROLE_TRIAL is itself a trial. Any other row is a mean, whose
 * trials the table may have kept in its member `trials`. A table that was edited or stacked can
 * have rows of every kind. */
#ifndef NLDP_RESULTS_TRIALS_H
#define NLDP_RESULTS_TRIALS_H

#include "results/results.h"

/* What lies behind one row. */
enum row_basis {
    ROW_IS_TRIAL,
    ROW_HAS_TRIALS,   /* it is the mean of trials that the table has kept */
    ROW_LACKS_TRIALS, /* it came from a file or from `append`, or its keys were changed */
    ROW_WAS_CHANGED,  /* its value is not the mean of its trials */
    ROW_HAS_TWIN,     /* another mean has the same keys, so their trials cannot be told apart */
};

/* What one trial measured. */
struct result_trial {
    size_t row;    /* the row of the table that is this trial, or is its mean */
    double number; /* as in the column `trial` */
    double value;  /* NaN if the trial failed */
};

/* All the trials of a table, for one measure. Starts as {0}. */
struct result_trials {
    enum row_basis *basis;      /* of each row */
    struct result_trial *items; /* of the rows with ROW_IS_TRIAL or ROW_HAS_TRIALS */
    size_t count;
};

/* Fills `trials` with the trials behind `value`, a column of numbers in `table`. The caller calls
 * result_trials_free, also after a failure. */
MUST_CHECK bool result_trials_find(struct result_trials *trials, const struct table *table,
                                   const struct column *value, struct error *err);

/* Frees what `trials` holds. */
void result_trials_free(struct result_trials *trials);

/* Makes a table of the trials that `table` has kept, less those whose means a filter has removed.
 * `table` must have kept some. The caller releases the result, which is NULL on failure. */
MUST_CHECK struct table *result_trials_kept(const struct table *table, struct error *err);

#endif
