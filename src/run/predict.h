/* A run's model applied to rows, usually ones that it has not seen. The rows of a file always
 * become features by the model's own recipe.
 *
 * Each function returns a new table, which the caller releases, and may append lines to `warnings`.
 * Each fails if the run has no model yet, or if the rows cannot be read or do not fit the model. */
#ifndef NLDP_RUN_PREDICT_H
#define NLDP_RUN_PREDICT_H

#include "formats/read.h"
#include "run/run.h"

/* The names of a data set's parts, in the order of enum part, and then NULL. */
extern const char *const part_names[];

/* Returns a table of `prediction` and `score`, with a row for each row of `file`. Only the
 * request's path, settings and progress are used. */
MUST_CHECK struct table *run_predict(const struct run *run, const struct read_request *file,
                                     struct text *warnings, struct error *err);

/* Returns a table of `prediction`, `score` and `truth` for the test rows of `data`. If the data was
 * loaded, the column `row` says where each of them is in its file. */
MUST_CHECK struct table *run_predict_data(const struct run *run, const struct dataset *data,
                                          struct text *warnings, struct error *err);

/* Grades the model on the labelled rows of `file`. The table has one row: `error`, its 95% interval
 * from `low` to `high`, and `majority`. In classification it also has the counts `tp`, `fp`, `fn`
 * and `tn`, and `balanced` and `auc`. */
MUST_CHECK struct table *run_evaluate_file(const struct run *run, const struct read_request *file,
                                           struct text *warnings, struct error *err);

/* Grades the model on one `part` of `data`, and returns the table that run_evaluate_file does. For
 * loaded data that the run did not learn from, the part must be the test part. */
MUST_CHECK struct table *run_evaluate_data(const struct run *run, const struct dataset *data,
                                           enum part part, struct text *warnings,
                                           struct error *err);

#endif
