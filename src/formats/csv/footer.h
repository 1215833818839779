/* Where a table ends: telling notes and totals from its last rows of data. */
#ifndef NLDP_FORMATS_CSV_FOOTER_H
#define NLDP_FORMATS_CSV_FOOTER_H

#include "formats/csv/dialect.h"

/* The most rows that may stand below a table. */
enum { MOST_FOOTERS = 50 };

/* What a row near the end of a file is. */
enum footer_kind {
    FOOTER_DATA,
    FOOTER_NOTE,
    FOOTER_TOTAL,
    FOOTER_DOUBTFUL_NOTE,  /* it looks a little like a note, but could be data */
    FOOTER_DOUBTFUL_TOTAL, /* it is called a total, but could be data, and does not add up */
};

/* Of the last `count` rows of a file, returns the first that could be a note or a total, given all
 * that follow it. The rows above that one are data. Each row has a field for every column. */
size_t footer_earliest(const struct dialect *dialect, const struct sample_row *rows, size_t count);

/* Judges the first of the file's last `count` rows, which is no earlier than footer_earliest gave.
 * `above` has the data so far, and `apart` says that an empty line sets the row off from that data.
 * The first note or total ends the table. */
enum footer_kind footer_judge(const struct dialect *dialect, const struct sample_row *rows,
                              size_t count, bool apart, const struct table *above);

/* Returns the first row of the sample, from `body` on, that seems to lie below the table, or else
 * the number of rows. Such rows say nothing of the dialect or of the columns' types. */
size_t footer_in_sample(const struct dialect *dialect, size_t body);

/* Whether row `body` of the sample, the first row of data, is called a total and has the largest
 * numbers of the sample. */
bool footer_is_misplaced(const struct dialect *dialect, size_t body);

/* Returns the first row of the sample that is called a total, if it adds up the rows from `body` on
 * and more data follows it. Otherwise returns NULL. The row stays the dialect's. */
const struct sample_row *footer_find_subtotal(const struct dialect *dialect, size_t body);

#endif
