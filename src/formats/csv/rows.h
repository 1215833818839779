/* The rows of a delimited file, once its dialect and its columns are settled. */
#ifndef NLDP_FORMATS_CSV_ROWS_H
#define NLDP_FORMATS_CSV_ROWS_H

#include "formats/reader/reader.h"

struct row_format {
    char separator;
    size_t header_end;      /* the header's last line, or 0 */
    struct intake *intakes; /* one for each column of the reader's table */
};

/* Takes the rest of the reader's source into its table. */
MUST_CHECK bool rows_read(struct reader *reader, const struct row_format *format,
                          struct error *err);

#endif
