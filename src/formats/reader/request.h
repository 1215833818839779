/* What goes into reading a file and what comes out: the options, the request and the contents. */
#ifndef NLDP_FORMATS_READER_REQUEST_H
#define NLDP_FORMATS_READER_REQUEST_H

#include "base/settings.h"
#include "base/text.h"
#include "base/work.h"
#include "data/recipe.h"

/* The kinds of file, in the order of the choices of format=. */
enum file_format { FORMAT_CSV, FORMAT_TSV, FORMAT_LIBSVM, FORMAT_ARFF, FORMAT_JSON };

/* The options that say how to read a file. Most override something that is otherwise found from the
 * file's content. */
extern const struct option_spec read_option_format, read_option_sep, read_option_decimal,
    read_option_header, read_option_skip, read_option_footer, read_option_ragged,
    read_option_encoding, read_option_quote, read_option_missing, read_option_text,
    read_option_hash, read_option_sheet, read_option_numbers;

/* Lists of those options, for a command's table of options. A command that applies a model takes
 * the shorter list, because the model has settled the columns and their types. */
#define READ_DIALECT_OPTIONS                                                                       \
    &read_option_format, &read_option_sep, &read_option_decimal, &read_option_header,              \
        &read_option_skip, &read_option_footer, &read_option_ragged, &read_option_encoding,        \
        &read_option_quote, &read_option_missing, &read_option_sheet
#define READ_OPTIONS                                                                               \
    READ_DIALECT_OPTIONS, &read_option_text, &read_option_numbers, &read_option_hash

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

    /* The columns of an earlier file, whose types this file's columns should share, or NULL. */
    const struct recipe *like;

    /* The keep=, drop= and label= of a load, each NULL if it was not given. From a LIBSVM or ARFF
     * file that is too wide for a table, only the columns that these need are read. */
    const struct setting *keep, *drop, *label;
};

/* A column that was read as numbers although one cell has a leading zero, as a postal code may.
 * `line` and `cell` give the first such cell. */
struct coded_column {
    size_t column, line;
    struct numeral cell;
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
    struct coded_column *codes;
    size_t code_count;
    uint64_t fingerprint;    /* of the file's unpacked bytes */
    struct read_rules rules; /* what later files must be read by too */
    struct text form;        /* such as "separated by commas, with a header" */
    struct text left_out;    /* the part of `form` that names a footer, or empty */
    struct text warnings;    /* one to a line, each starting with its file and line */
};

#endif
