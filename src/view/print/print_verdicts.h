/* The rows of a table of verdicts, printed one by one in columns that fit 80 characters. */
#ifndef NLDP_VIEW_PRINT_PRINT_VERDICTS_H
#define NLDP_VIEW_PRINT_PRINT_VERDICTS_H

#include "data/table.h"
#include "view/print/print.h"

/* Prints the line of column names that goes above the rows. */
void print_verdicts_heading(struct printer *out);

/* Prints row number `row` of `verdicts`, which must have every cell that verdicts_add gives a row.
 * If `reason` is true, the reason for the verdict goes on the lines beneath. */
void print_verdict(struct printer *out, const struct table *verdicts, size_t row, bool reason);

/* Prints the verdicts of several set-ups, part by part. `names` has the set-up of each row. A part
 * that no list changes gets one line. */
void print_verdicts_by_part(struct printer *out, const struct table *all, char *const *names);

#endif
