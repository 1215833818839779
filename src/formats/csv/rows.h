/* The rows of a delimited file, once its dialect and its columns are settled. */
#ifndef NLDP_FORMATS_CSV_ROWS_H
#define NLDP_FORMATS_CSV_ROWS_H

#include "formats/reader/reader.h"

/* What the sample has settled about the rows. */
struct row_format {
    char separator;
    size_t header_end;      /* the header's last line, or 0 */
    struct intake *intakes; /* one for each column of the reader's table */
};

/* Reads the rest of the reader's source into its table, which has its columns already. Fails at the
 * first malformed row, and names its line. */
MUST_CHECK bool rows_read(struct reader *reader, const struct row_format *format,
                          struct error *err);

#endif
