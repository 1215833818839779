/* Choosing the dialect of a delimited file. */
#ifndef NLDP_FORMATS_CSV_CHOOSE_H
#define NLDP_FORMATS_CSV_CHOOSE_H

#include "formats/csv/dialect.h"

/* Fills in `dialect`, which starts as {0}, with the dialect that makes the most consistent table of
 * the reader's window, and with its sample. `separator` is the one that was stated, or
 * SEPARATOR_NONE. The source does not move. The caller calls dialect_free afterwards, even after a
 * failure. */
MUST_CHECK bool dialect_choose(struct dialect *dialect, const struct reader *reader, char separator,
                               struct error *err);

#endif
