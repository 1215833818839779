/* The lines of a delimited file that are not plain rows: comments, repeated headers, short rows,
 * stray quotes and the footer. Each is accounted for in the summary, or refused. */
#ifndef NLDP_FORMATS_CSV_ODDITIES_H
#define NLDP_FORMATS_CSV_ODDITIES_H

#include "formats/csv/footer.h"

/* How many lines of some kind there were, and the first of them. */
struct tally {
    size_t count, line;
};

/* The account of one file. The caller sets the first five members, and frees `header`. */
struct oddities {
    struct reader *reader;
    const struct dialect *dialect;
    struct text header; /* its text, if a later line with that text cannot be data */
    size_t first_line;  /* of the first row of data */
    size_t last_line;   /* of the latest row or the header, or 0 */

    bool spaced; /* an empty line stood above the latest row */
    bool warned_of_quote, warned_of_comment;
    struct tally comments, headers, stray_quotes, backslashes, short_rows, footer;
    size_t shortest;          /* the fewest fields in a short row */
    struct error short_cause; /* the error for the first short row, should it prove to be damage */
    struct numeral footer_text; /* the start of the footer */
    enum footer_kind footer_kind;
};

/* Whether `record` repeats the header, as it does where several files were joined. */
bool oddities_is_header(const struct oddities *oddities, const struct record *record);

/* Removes the comments and the repeated headers from `count` records, and returns how many records
 * are left. It notes gaps between rows, and odd quotes. */
size_t oddities_sift(struct oddities *oddities, struct record *records, size_t count);

/* Whether a row of only `count` fields may have left off its last cells. Any thread may ask. */
bool oddities_allow_short(const struct oddities *oddities, size_t count);

/* Accounts for `record`, whose last cells were left off. Fails if the record is damaged instead. */
MUST_CHECK bool oddities_add_short(struct oddities *oddities, const struct record *record,
                                   struct error *err);

/* Sets the error for `record`, which has a misplaced quote or the wrong width. Returns false. */
bool oddities_refuse(const struct oddities *oddities, const struct record *record,
                     struct error *err);

/* Sets `*footer` to whether the `count` rows from `rows` on, which end the file, lie below the
 * table that has been read so far. If so, it accounts for them. Fails if the first row was cut off.
 */
MUST_CHECK bool oddities_judge_end(struct oddities *oddities, const struct sample_row *rows,
                                   size_t count, bool *footer, struct error *err);

/* Adds the account to the summary, once all rows are read. Fails if the short rows were too few to
 * be the habit of whatever wrote the file. */
MUST_CHECK bool oddities_finish(const struct oddities *oddities, struct error *err);

#endif
