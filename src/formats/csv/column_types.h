/* Which columns of a delimited file hold numbers, and with which decimal mark. */
#ifndef NLDP_FORMATS_CSV_COLUMN_TYPES_H
#define NLDP_FORMATS_CSV_COLUMN_TYPES_H

#include "formats/csv/dialect.h"

/* Decides which columns of the reader's table are text, judging by the sample's rows from `body`
 * on. The table must have its columns, all of numbers, and no rows. Fills in one of `intakes` for
 * each column. Fails if a decimal mark cannot be told, or if text= or decimal= is wrong. */
MUST_CHECK bool column_types_decide(struct reader *reader, const struct dialect *dialect,
                                    size_t body, struct intake *intakes, struct error *err);

#endif
