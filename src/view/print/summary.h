/* Summaries: the few lines that are printed about a data set or a run.
 *
 * `name` is always the variable that holds the object, or NULL. A function whose run is not const
 * may measure the run's test error, which the run then remembers. */
#ifndef NLDP_VIEW_PRINT_SUMMARY_H
#define NLDP_VIEW_PRINT_SUMMARY_H

#include "run/run.h"
#include "view/print/print.h"

/* Prints the size of `data`, its labels and its best possible error. */
void summary_print_dataset(struct printer *out, const char *name, const struct dataset *data);

/* Prints where `run` stands, its errors, and the privacy that it has spent. */
void summary_print_run(struct printer *out, const char *name, struct run *run);

/* Prints one line on how far `run` has come. */
void summary_print_standing(struct printer *out, const char *name, const struct run *run);

/* Prints the sentence on what the last step of `run` computed. */
void summary_print_step(struct printer *out, const char *name, const struct run *run);

/* Prints the test error of `run` and the step that comes next, unless the run is done. */
void summary_print_next(struct printer *out, struct run *run);

/* Returns the words for when the run's early, weak model was kept: "after the private stage" or "at
 * the start". The string is a constant. */
const char *summary_weak_name(const struct run *run);

/* Prints the summary of `data`, and then how the data was made. */
void summary_print_dataset_fully(struct printer *out, const char *name, const struct dataset *data);

/* Prints the summary of `run`, and then its options, stages and model. */
void summary_print_run_fully(struct printer *out, const char *name, struct run *run);

/* Adds one line on `data` to `out`, for a list: "mixture d=50, with 2,000 private, …". */
void summary_describe_dataset(const struct dataset *data, struct text *out);

/* Adds one line on `run` to `out`, for a list: "selftrain on mixture d=50, …". */
void summary_describe_run(struct run *run, struct text *out);

/* Writes a model's `error` as every screen shows it: three significant digits, or "-" for NaN. */
struct numeral format_error(double error);

#endif
