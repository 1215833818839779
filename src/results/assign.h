/* A script's changes to the columns of a table, which keep each mean and its spread in step.
 *
 * After `t.error = 100 * t.error`, the columns sd, low, high and median and the kept trials are 100
 * times as large too. After any other change, such as `t.error = log(t.error)`, the spread of the
 * new numbers is not known, so it is missing in the rows that changed. A script may also rescale a
 * spread itself, just before or just after its mean. The spread is then rescaled once in all. */
#ifndef NLDP_RESULTS_ASSIGN_H
#define NLDP_RESULTS_ASSIGN_H

#include "data/table.h"

/* Moves the only column of `from` into `table`, which must not be shared and has as many rows. The
 * column takes the place of any that has its name. If memory runs out, neither table changes. */
MUST_CHECK bool results_assign_column(struct table *table, struct table *from, struct error *err);

/* Sets one cell of `column`, a column of numbers in `table`, which must not be shared. */
void results_assign_number(struct table *table, struct column *column, size_t row, double number);

#endif
