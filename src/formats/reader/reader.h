/* What the readers of all formats share: the state of a read, and the way to put a field into a
 * column. */
#ifndef NLDP_FORMATS_READER_READER_H
#define NLDP_FORMATS_READER_READER_H

#include "formats/reader/request.h"
#include "formats/text/record.h"
#include "numeric/rows.h"

/* A file may have a column for each feature, one for the label and one for the names of the
 * rows. */
enum { READER_MAX_COLUMNS = MAX_FEATURES + 2 };

/* The state of reading one file: what was asked, the text, and the result so far. */
struct reader {
    const struct read_request *request;
    struct decoder source;
    struct contents *contents; /* its table starts without rows or columns */
    struct words names;        /* of the columns so far */
    size_t warning_count;
    size_t unit_count; /* the columns so far that have a unit */

    /* A file of Stata or SPSS states what must be guessed of text. Its first line names the
     * columns, every other line is a row, and the columns that are marked here hold categories.
     * This is NULL for other files, and file_read frees it. */
    bool *categories;

    bool converted; /* the text was made from the cells of a workbook, or of Stata or SPSS */
};

/* Whether the `length` bytes of `text` are a number such as 1.1250. In converted text, that stands
 * for a stored 1.125, which would otherwise pass for a thousand and more. Text of that form has
 * quotes. */
bool is_padded_decimal(const char *text, size_t length);

/* arff_looks_like, libsvm_looks_like and json_rows_look_like say whether the text in the window of
 * `source` looks like their format. They do not move the source. */
bool arff_looks_like(const struct decoder *source);
bool libsvm_looks_like(const struct decoder *source);
bool json_rows_look_like(const struct decoder *source);

/* arff_read, libsvm_read and json_rows_read read the rest of the reader's source into its contents.
 * After a failure the table is unfinished, and only fit to be freed. */
MUST_CHECK bool arff_read(struct reader *reader, struct error *err);
MUST_CHECK bool libsvm_read(struct reader *reader, struct error *err);
MUST_CHECK bool json_rows_read(struct reader *reader, struct error *err);

/* Reads the rest of the reader's source as delimited text, such as CSV, into its contents.
 * `separator` is the one that format= implies, or SEPARATOR_NONE to have it found. */
MUST_CHECK bool delimited_read(struct reader *reader, char separator, struct error *err);

/* Adds a warning about `line` to the contents, or about the whole file if `line` is 0. Only the
 * first few warnings are kept. */
void reader_warn(struct reader *reader, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds a column at the right of the table. The column's number completes a `name` that is empty or
 * taken: the third column becomes column3, or age_3. Fails past READER_MAX_COLUMNS. */
MUST_CHECK bool reader_add_column(struct reader *reader, const char *name, size_t length,
                                  enum column_type type, struct error *err);

/* Turns the columns that text= names into text, unless an earlier file has settled the types. Fails
 * if the table has no such column. The reader's `categories` become text too. */
MUST_CHECK bool reader_obey_text_option(const struct reader *reader, struct error *err);

/* Whether `field` is empty or one of the words of missing=. Without that option, field_is_missing
 * decides, and is passed `among_numbers`. */
bool reader_is_missing(const struct reader *reader, const struct field *field, bool among_numbers);

/* Whether `field` is a mark such as `..` or `#NULL!`, which is a missing cell among numbers. With
 * missing= or tidy=no, no cell is one. */
bool reader_is_mark(const struct reader *reader, const struct field *field);

/* Takes off the ="…" in which a program wraps a cell so that Excel leaves it alone. */
void field_unwrap(struct field *field);

/* The different words in a column of numbers, while they are few. It starts as {0}. */
struct stray_kinds {
    uint64_t hashes[4];
    size_t count;
    bool many; /* there are more, or one has a digit and so is no mere stand-in for a number */
};

/* Counts the word in `field` among `kinds`. */
void stray_kinds_add(struct stray_kinds *kinds, const struct field *field);

/* Whether the words are a few that stand in for numbers, such as `refused` and `unknown`. */
static inline bool stray_kinds_are_few(const struct stray_kinds *kinds)
{
    return !kinds->many;
}

/* Sets `*point` to the decimal mark that decimal= gives, or else to '.'. Fails if the option names
 * neither a point nor a comma. */
MUST_CHECK bool reader_given_point(const struct reader *reader, char *point, struct error *err);

/* An intake puts the fields of one column into the table, and counts what it meets. A word in a
 * column of numbers is called a stray. An intake starts with `column` and `point` set, and the
 * counts at 0. */
struct intake {
    size_t column;
    char point;     /* the decimal mark */
    bool undecided; /* the sample had no number, so a first word makes the column text */
    const struct recipe_column *earlier; /* this column in an earlier file, or NULL */
    bool varied; /* the numbers are measurements, so a few kinds of stray may fill any share */
    struct column_note *note; /* the contents' note on the column, or NULL if none is kept */

    size_t numbers;
    size_t with_unit; /* the cells that are a number with a unit */
    size_t strays;
    size_t stray_line;    /* of the first stray */
    struct numeral stray; /* the first stray */
    struct stray_kinds kinds;
};

/* Stores `field`, which is from `line`, in `row` of the intake's column. The table must have that
 * row already, with its cell missing. Several threads may call this at once for different columns.
 * Fails only for lack of memory or on an interrupt. */
MUST_CHECK bool intake_put(struct intake *intake, const struct reader *reader, size_t row,
                           struct field *field, size_t line, struct error *err);

/* Notes that `field`, in `row` of the intake's column, was taken for missing. intake_put does so
 * itself. */
void intake_note_missing(struct intake *intake, size_t row, const struct field *field);

/* Reports what the intake met, once all rows are read. It warns of strays, and fails if there were
 * too many to be typing slips. */
MUST_CHECK bool intake_finish(const struct intake *intake, struct reader *reader,
                              struct error *err);

/* Whether `strays` words among `numbers` numbers are few enough to be typing slips. More would mean
 * that the column is text. */
bool strays_are_few(size_t strays, size_t numbers);

#endif
