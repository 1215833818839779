/* The rows of a delimited file, once its dialect and its columns are settled. */
#ifndef NLDP_FORMATS_CSV_ROWS_H
#define NLDP_FORMATS_CSV_ROWS_H

#include "formats/csv/oddities.h"

/* Reads the rest of the reader's source into its table, which has its columns already, and one of
 * `intakes` for each. What is not a plain row goes to `oddities`. Fails on a malformed row, and
 * names its line. */
MUST_CHECK bool rows_read(struct oddities *oddities, struct intake *intakes, struct error *err);

#endif
