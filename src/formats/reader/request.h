/* What goes into reading a file and what comes out: the options, the request and the contents. */
#ifndef NLDP_FORMATS_READER_REQUEST_H
#define NLDP_FORMATS_READER_REQUEST_H

#include "base/settings.h"
#include "base/text.h"
#include "base/work.h"
#include "data/recipe.h"
#include "formats/text/amount.h"

/* The kinds of file, in the order of the choices of format=. */
enum file_format { FORMAT_CSV, FORMAT_TSV, FORMAT_LIBSVM, FORMAT_ARFF, FORMAT_JSON };

/* The options that say how to read a file. Most override something that is otherwise found from the
 * file's content. */
extern const struct option_spec read_option_format, read_option_sep, read_option_decimal,
    read_option_header, read_option_skip, read_option_footer, read_option_ragged,
    read_option_encoding, read_option_quote, read_option_missing, read_option_text,
    read_option_hash, read_option_sheet, read_option_numbers, read_option_tidy;

/* Lists of those options, for a command's table of options. A command that applies a model takes
 * the shorter list, because the model has settled the columns and their types. */
#define READ_DIALECT_OPTIONS                                                                       \
    &read_option_format, &read_option_sep, &read_option_decimal, &read_option_header,              \
        &read_option_skip, &read_option_footer, &read_option_ragged, &read_option_encoding,        \
        &read_option_quote, &read_option_missing, &read_option_sheet
#define READ_OPTIONS                                                                               \
    READ_DIALECT_OPTIONS, &read_option_text, &read_option_numbers, &read_option_hash,              \
        &read_option_tidy

/* Which file to read, and how. The request borrows everything that it points to. */
struct read_request {
    const char *path;                /* "-" is standard input */
    const struct settings *settings; /* any of READ_OPTIONS; others are ignored */
    struct progress *progress;       /* or NULL */

    /* Keep every cell as it is: `inf` is a number, and a column with a word or a 007 in it is text.
     * Otherwise a stray word among numbers counts as missing, with a warning. */
    bool verbatim;

    /* The command takes none of READ_OPTIONS, so an error must not suggest encoding=. */
    bool without_options;

    /* Read as releases 1.0.0 and 1.1.0 did, for a session that they saved. That is as tidy=no does,
     * with no search for a footer and no mending of quotes. If the command takes encoding= and
     * none is given, a file that is not UTF-8 is taken for Windows-1252 or UTF-16. */
    bool literal;

    /* The columns of an earlier file, whose types this file's columns should share, or NULL. */
    const struct recipe *like;

    /* The keep=, drop= and label= of a load, each NULL if it was not given. From a LIBSVM or ARFF
     * file that is too wide for a table, only the columns that these need are read. */
    const struct setting *keep, *drop, *label;
};

/* What a reader noticed in a column, beyond its cells. */
struct column_note {
    struct unit unit; /* the one that its numbers share, or empty */
    bool vouched; /* numbers= names it, so its numbers are measurements, whatever they look like */

    /* The first number with a leading zero, as a postal code may have. The line is 0 if none has.
     */
    size_t coded_line;
    struct numeral coded;

    /* A bit for each row, which is set if the cell is missing because it says NA. Rows past the
     * `na_size` bytes have no such cell. */
    unsigned char *na_rows;
    size_t na_size;
};

/* The table that was read from a file, and what the reader learned about the file. The struct owns
 * all that it points to, and contents_free frees it. */
struct contents {
    struct table *table;
    bool named;        /* the file names its columns; if not, they are column1, column2, … */
    bool row_names;    /* the first column only names the rows */
    bool sparse;       /* a column that is not there is all zeros */
    bool complete;     /* it is known that no column of numbers has a missing cell */
    size_t gap_line;   /* the first empty or comment line that has rows below it, or 0 */
    size_t unnamed;    /* how many columns at the right the header does not name */
    size_t after_last; /* how many columns follow the one that ends most JSON rows */
    struct column_note *notes; /* for the first `note_count` columns */
    size_t note_count;
    uint64_t fingerprint;    /* of the file's unpacked bytes */
    struct read_rules rules; /* what later files must be read by too */
    struct text form;        /* such as "separated by commas, with a header" */
    struct text left_out;    /* the part of `form` that names a footer, or empty */
    struct text warnings;    /* one to a line, each starting with its file and line */
};

/* Gives `contents` an empty note for each column of its table, in place of any that it had. */
void contents_start_notes(struct contents *contents);

/* Frees the notes of `contents`. */
void contents_free_notes(struct contents *contents);

/* Returns the note on `column`, which is empty if the reader made none. */
const struct column_note *contents_note(const struct contents *contents, size_t column);

/* Takes NA for a value in `column`: the column becomes text, and the cells that said NA say so
 * again. Does nothing if no cell did. Fails only for lack of memory. */
MUST_CHECK bool contents_restore_na(struct contents *contents, size_t column, struct error *err);

#endif
