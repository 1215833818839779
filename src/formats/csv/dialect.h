/* The dialect of a delimited file, which is its separator, its quoting and its width.
 * The dialect is found from a sample of the first rows, and the sample is kept for finding the
 * header and the types of the columns. */
#ifndef NLDP_FORMATS_CSV_DIALECT_H
#define NLDP_FORMATS_CSV_DIALECT_H

#include "formats/reader/reader.h"

/* What a cell looks like, before the type of its column is known. */
enum cell_kind { CELL_MISSING, CELL_NUMBER, CELL_WORD };

/* One row of the sample, cut into `count` fields. */
struct sample_row {
    struct record record;
    struct field *fields;
    size_t count;
    size_t reach; /* the number of fields up to the last one that is not empty */
    bool marked;  /* it starts as comments do, though it may be a header or data */
    bool comment; /* it cannot be data. A leading "# " is not among its fields */
};

/* A dialect, with the `count` sample rows that it was found from. dialect_free frees them. */
struct dialect {
    char separator;
    enum quoting quoting;
    bool keeps_codes; /* a cell like 007 was written as text on purpose */
    struct sample_row *rows;
    size_t count;
    struct field *fields; /* of all the rows, one row after another */
    struct cursor after;  /* the place that follows the last row */
    size_t usual;         /* the commonest number of fields */
    size_t width;         /* `usual`, less the empty columns at the right */
};

/* Fills in `dialect`, which starts as {0}, from the window of `source`. It uses `separator`, or
 * finds the likeliest one if that is SEPARATOR_NONE. The source does not move. The caller calls
 * dialect_free afterwards, even after a failure. */
MUST_CHECK bool dialect_find(struct dialect *dialect, const struct decoder *source, char separator,
                             struct error *err);

/* Frees the sample of `dialect`. */
void dialect_free(struct dialect *dialect);

/* Returns how many rows to sample in a table of `width` columns. */
size_t dialect_sample_size(size_t width);

/* Whether `row` has the table's width, leaving aside empty fields at the right. */
bool dialect_fits(const struct dialect *dialect, const struct sample_row *row);

/* Says whether `field` is missing, a number or a word. A number may have either decimal mark. */
enum cell_kind field_kind(const struct field *field);

/* Whether `record` is a comment, wherever in the file it stands. A row whose first cell merely
 * starts with #, as in `#1,red`, is not one. */
bool record_is_comment(const struct record *record, char separator);

#endif
