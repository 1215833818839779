/* Cutting text into records, and records into fields, with the quoting of RFC 4180.
 * A record is the text of one row, and a field is the text of one cell. Both point into the
 * decoder's window. */
#ifndef NLDP_FORMATS_TEXT_RECORD_H
#define NLDP_FORMATS_TEXT_RECORD_H

#include "base/text.h"
#include "formats/text/decode.h"

#include <stdint.h>

/* As a separator, a space stands for any run of spaces and tabs. */
enum { SEPARATOR_NONE = '\0', SEPARATOR_SPACES = ' ' };

/* How the cells of delimited text are quoted. The first four are the choices of quote=. */
enum quoting {
    QUOTE_DOUBLE,    /* "a ""b""", as in RFC 4180 */
    QUOTE_SINGLE,    /* 'a ''b''' */
    QUOTE_BACKSLASH, /* "a \"b\"" */
    QUOTE_NONE,
    QUOTE_LOOSE, /* quotes count only round a whole field within one line */
};

/* A line without its end, or several lines where quotes span them. */
struct record {
    char *start, *end;
    size_t line, last_line;
    enum quoting quoting; /* that found its end, and by which its fields are to be cut */
    bool odd;             /* it has a quote that another quoting may read differently */
    bool split; /* its quote was taken as stray, though it could open a cell of several lines */
};

/* What record_scan found. */
enum scan_result {
    SCAN_FOUND,
    SCAN_END,      /* the window has no further whole record */
    SCAN_UNCLOSED, /* the window ends inside the quotes of the record at the cursor */
};

/* Finds the next record after `cursor` that has more than spaces and separators, and moves `cursor`
 * past it. The window does not slide. */
enum scan_result record_scan(const struct decoder *source, struct cursor *cursor, char separator,
                             enum quoting quoting, struct record *record);

/* The same for a line, in which quotes mean nothing. */
enum scan_result line_scan(const struct decoder *source, struct cursor *cursor,
                           struct record *line);

/* A way to find records, as record_scan does. It is the first member of its owner's struct. */
struct scanner {
    enum scan_result (*scan)(const struct scanner *scanner, const struct decoder *source,
                             struct cursor *cursor, struct record *record);
};

/* Takes up to `most` records that `scanner` finds in `source`, sliding its window if it must, and
 * sets `*count`, which is 0 at the end of the file. The records are valid until the next call.
 * Fails on a line that is too long, on a quote that is never closed, and where decoder_slide fails.
 */
MUST_CHECK bool records_take(struct decoder *source, const struct scanner *scanner,
                             struct record *records, size_t most, size_t *count, struct error *err);

/* The same for the lines that line_scan finds. */
MUST_CHECK bool lines_take(struct decoder *source, struct record *lines, size_t most, size_t *count,
                           struct error *err);

/* Returns constant words, such as ", or give quote=…", to end a message about the quotes in the
 * text from `at` up to `end`. */
const char *quote_advice(const char *at, const char *end);

/* A cell on its way into a column. It is text, or if `text` is NULL it is a number already. */
struct field {
    char *text; /* without its quotes or the spaces around it */
    union {
        double number;
        struct {
            uint32_t length;
            bool quoted;
            char escape; /* the quote or backslash that field_unescape must remove, or 0 */
            bool broken; /* something follows its closing quote */
        };
    };
};

/* Fills in `field` with the field that starts at `at`, in a record that ends at `end`. Returns
 * where the next field starts, or NULL after the last. */
char *field_cut(char *at, char *end, char separator, enum quoting quoting, struct field *field);

/* Removes the escapes from `field`, so that "" or \" becomes ". The text is rewritten in place. */
void field_unescape(struct field *field);

/* Whether a spreadsheet would take `text` for a formula, leaving aside any ' at its start. nldp
 * writes such text with one more ' before it, and in double quotes if it also ends with a '. */
bool looks_like_formula(const char *text, size_t length);

/* Drops the ' that protects a formula from the start of `field`. Unless `keep_spaces` is set, it
 * also drops the spaces just inside the quotes. */
void field_tidy(struct field *field, bool keep_spaces);

/* Whether `field` stands for a missing cell: it is empty, or a word such as `?` or `NA`. With
 * `among_numbers`, words such as `none` and `-` count too. */
bool field_is_missing(const struct field *field, bool among_numbers);

/* Whether `field` is `word`, in any letter case. */
bool field_is(const struct field *field, const char *word);

/* Both return the start of a text, cut short and without control characters, for a message. excerpt
 * takes `length` bytes, and excerpt_of a whole string. */
struct numeral excerpt(const char *text, size_t length);
struct numeral excerpt_of(const char *string);

/* Whether `byte` is a space or a tab. */
static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* Returns the first place from `at` on that is not a space or a tab, or `end`. */
static inline char *skip_blanks(char *at, const char *end)
{
    while (at < end && is_blank(*at)) {
        at++;
    }
    return at;
}

#endif
