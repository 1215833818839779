/* What `listing`, `trace` and `inspect` print. A listing is a learner's pseudocode, line by
 * line. */
#ifndef NLDP_VIEW_PRINT_WORKINGS_H
#define NLDP_VIEW_PRINT_WORKINGS_H

#include "run/run.h"
#include "view/print/print.h"

/* Prints every line of `listing` with its note, and marks the lines that the next step will run. */
void workings_print_listing(struct printer *out, const struct listing *listing);

/* Prints the lines that the last step of `run` ran, each with the values that it shows. Unless
 * `part` is 0, only the lines under that heading, counted from 1, are printed. */
void workings_print_step(struct printer *out, const struct run *run, size_t part);

/* Prints a line for each of `values`, which belong to `run`, grouped by who knows them. */
void workings_print_variables(struct printer *out, const struct run *run,
                              const struct named_values *values);

/* Prints one `value` of `run` in detail: its meaning, who knows it, and up to 200 of its
 * numbers. */
void workings_print_variable(struct printer *out, const struct run *run,
                             const struct named_value *value);

#endif
