/* The dialect of a delimited file, which is its separator, its quoting and its width, with a sample
 * of the first rows as that dialect cuts them. The sample shows which dialect is right (choose.h),
 * where the header is, and what the columns hold. */
#ifndef NLDP_FORMATS_CSV_DIALECT_H
#define NLDP_FORMATS_CSV_DIALECT_H

#include "formats/reader/reader.h"

/* What a cell looks like, before the type of its column is known. */
enum cell_kind { CELL_MISSING, CELL_NUMBER, CELL_WORD };

/* The most rows that may stand above a table, and the most that a sample has. */
enum { MOST_TITLES = 50, SAMPLE_ROWS = 1000 };

/* One row of the sample, cut into `count` fields. */
struct sample_row {
    struct record record;
    struct field *fields;
    size_t count;
    size_t reach;  /* the number of fields up to the last one that is not empty */
    bool marked;   /* it starts as comments do, though it may be a header or data */
    bool comment;  /* it cannot be data. A leading "# " is not among its fields */
    bool is_short; /* it lacks its last cells, and empty fields follow its `count` in their place */
};

/* What the first rows of data hold in one column. */
struct column_profile {
    size_t numbers, words;
    size_t most_spaces; /* in one cell */
    bool colons;        /* a cell has one */
};

/* The characters of a line, from `first` up to `end`, that an aligned column takes. */
struct extent {
    size_t first, end;
};

/* A dialect, with the `count` sample rows that it was found from. dialect_free frees them. */
struct dialect {
    char separator;
    enum quoting quoting;
    bool mends_quotes; /* another quoting may read a row that `quoting` makes no sense of */
    bool quotes_cells; /* the sample has a cell in quotes, within one line */
    bool ragged;       /* the sample has short rows */
    bool keeps_codes;  /* a cell like 007 was written as text on purpose */
    bool aligned;      /* `extents` cut every row, and not only those that spaces cut wrongly */
    struct extent *extents; /* or NULL */
    size_t extent_count;
    size_t width; /* without the empty columns at the right */
    struct column_profile *profiles;
    size_t profile_count; /* `width`, except while a new sample is taken at a greater width */
    size_t numeric_count; /* of the columns that mostly hold numbers */

    struct sample_row *rows;
    size_t count;
    struct field *fields; /* of all the rows, one row after another */
    struct cursor after;  /* the place that follows the last row */
};

/* Replaces the sample of `dialect` by up to `most` rows from the window of `source`, which does not
 * move. A width of 0 becomes that of most rows. The caller calls dialect_free afterwards, even
 * after a failure. */
MUST_CHECK bool dialect_sample(struct dialect *dialect, const struct decoder *source, size_t most,
                               struct error *err);

/* Returns the commonest number of fields in the sample, less the empty columns at the right. */
size_t dialect_usual_width(const struct dialect *dialect);

/* Frees all that `dialect` points to. */
void dialect_free(struct dialect *dialect);

/* Returns how many rows to sample in a table of `width` columns. */
size_t dialect_sample_size(size_t width);

/* Whether `row` has a field for each column, and none beyond them but empty ones. */
bool dialect_fits(const struct dialect *dialect, const struct sample_row *row);

/* Returns the first of the `count` `rows` that seems to start a table of its own, or NULL. Such a
 * row is followed by one with as many cells, and two of three things agree: a third row has as
 * many, the rows end with numbers, and they are more than pairs like `Author,Lee`. The row stays
 * the caller's. */
const struct sample_row *rows_find_table(const struct sample_row *rows, size_t count);

/* Whether the table has `column`, and that column mostly holds numbers. */
bool dialect_is_numeric(const struct dialect *dialect, size_t column);

/* Whether `field` is a number with either decimal mark. If so, `*number` is its value. An amount of
 * money counts, unless it could be a column's name. */
bool field_number(const struct field *field, double *number);

/* Counts the spaces in `field`. */
size_t field_spaces(const struct field *field);

/* Says whether `field` is missing, a number or a word. A number may have either decimal mark. */
enum cell_kind field_kind(const struct field *field);

/* The slow part of record_is_comment. */
bool record_is_remark(const struct record *record, char separator);

/* Whether `record` is a comment or a ruled line, wherever in the file it stands. A row whose first
 * cell merely starts with #, as in `#1,red`, is not one. */
static inline bool record_is_comment(const struct record *record, char separator)
{
    const char first = *record->start;
    const bool may_be_rule =
        (separator == '|' || separator == SEPARATOR_SPACES) && (first < '0' || first > '9');
    return (first == '#' || first == '`' || may_be_rule) && record_is_remark(record, separator);
}

#endif
