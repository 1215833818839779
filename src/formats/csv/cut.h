/* Finding the rows of a delimited file by its dialect, and cutting them into fields. */
#ifndef NLDP_FORMATS_CSV_CUT_H
#define NLDP_FORMATS_CSV_CUT_H

#include "formats/csv/dialect.h"

/* What cutting a record showed. */
struct row_shape {
    size_t count; /* of its fields */
    size_t reach; /* the number of fields up to the last one that is not empty */
    bool broken;  /* something follows a closing quote */
};

/* Cuts `record`, and stores its first `room` fields in `fields`, which may be NULL if `room` is 0.
 * Empty fields fill the rest of the room. */
struct row_shape row_cut(const struct dialect *dialect, const struct record *record,
                         struct field *fields, size_t room);

/* Whether a row of `count` fields could be one whose empty last cells were left off. */
bool row_may_be_short(const struct dialect *dialect, size_t count);

/* The slow part of row_scan, for a `record` that is odd, or whose `result` is SCAN_UNCLOSED. */
enum scan_result row_scan_again(const struct dialect *dialect, const struct decoder *source,
                                struct cursor *cursor, struct record *record,
                                enum scan_result result);

/* Finds the next record, as record_scan does. If the dialect mends quotes, and its own
 * quoting gives no row of the table, then the record has the first quoting that does. */
static inline enum scan_result row_scan(const struct dialect *dialect, const struct decoder *source,
                                        struct cursor *cursor, struct record *record)
{
    const enum scan_result result =
        record_scan(source, cursor, dialect->separator, dialect->quoting, record);
    if (result == SCAN_END || (result == SCAN_FOUND && !record->odd) || !dialect->mends_quotes) {
        return result;
    }
    return row_scan_again(dialect, source, cursor, record, result);
}

/* Whether each line of `record` would be a row of the table, if no quote ran past a line's end. A
 * few lines of prose do not count, in a table without numbers that quotes other cells too. */
bool lines_are_rows(const struct dialect *dialect, const struct record *record);

#endif
