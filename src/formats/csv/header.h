/* Where the table starts in a delimited file, and whether it has a header. */
#ifndef NLDP_FORMATS_CSV_HEADER_H
#define NLDP_FORMATS_CSV_HEADER_H

#include "formats/csv/dialect.h"

/* Which row near the top could also be read in another way. */
enum header_doubt {
    DOUBT_NONE,
    DOUBT_FIRST_ROW, /* the first row of data could be a header */
    DOUBT_NAMES,     /* the header could be data */
    DOUBT_SUBHEADER, /* the line under the header could be data */
};

/* Which rows of a sample are titles, the header and data. The pointers are into the sample. */
struct header {
    const struct sample_row *names; /* the row that names the columns, or NULL */
    bool one_short;                 /* `names` has no name for the first column, as R writes it */
    bool plain;                     /* `names` stands over columns of numbers */
    size_t subheaders;              /* rows between `names` and the data, such as units */
    enum header_doubt doubt;
    size_t titles; /* how many rows of the sample are above the table */
    size_t body;   /* the row of the sample at which the data starts */
};

/* Finds the header in the sample of `dialect`, which has at least one row. It obeys the request's
 * header=, and recognises the names of an earlier file's columns. */
struct header header_find(const struct dialect *dialect, const struct read_request *request);

#endif
