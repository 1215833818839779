/* The separator and the width of a delimited file, and the sample of its rows that shows them. */
#ifndef NLDP_FORMATS_CSV_DIALECT_H
#define NLDP_FORMATS_CSV_DIALECT_H

#include "formats/reader/reader.h"

enum cell_kind { CELL_MISSING, CELL_NUMBER, CELL_WORD };

struct sample_row {
    struct record record;
    struct field *fields;
    size_t count;
    size_t reach; /* the fields up to the last one that is not empty */
    bool marked;  /* it starts as comments do, though it may be a header or data */
    bool comment; /* it cannot be data. A leading "# " is not among its fields */
};

struct dialect {
    char separator;
    enum quoting quoting;
    bool keeps_codes; /* a cell like 007 was written as text on purpose */
    struct sample_row *rows;
    size_t count;
    struct field *fields;
    struct cursor after; /* the last row */
    size_t usual;        /* the commonest number of fields */
    size_t width;        /* the same without the empty columns at the right */
};

/* Samples the source with `separator`, or with the likeliest one for SEPARATOR_NONE. The source
 * does not move. `sample` starts as {0}; dialect_free follows, whether or not this succeeds. */
MUST_CHECK bool dialect_find(struct dialect *dialect, const struct decoder *source, char separator,
                             struct error *err);
void dialect_free(struct dialect *dialect);

/* The rows that settle the types of so many columns. */
size_t dialect_sample_size(size_t width);

/* Whether the row has the table's width, but for empty fields at the right. */
bool dialect_fits(const struct dialect *dialect, const struct sample_row *row);

/* A number under either decimal mark counts as one. */
enum cell_kind field_kind(const struct field *field);

/* Whether a record is a comment wherever it stands. */
bool record_is_comment(const struct record *record, char separator);

#endif
