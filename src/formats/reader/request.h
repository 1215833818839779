/* What goes into reading a file and what comes out: the options, the request and the contents. */
#ifndef NLDP_FORMATS_READER_REQUEST_H
#define NLDP_FORMATS_READER_REQUEST_H

#include "base/settings.h"
#include "base/text.h"
#include "base/work.h"
#include "data/recipe.h"

/* The kinds of file, in the order of the choices of format=. */
enum file_format { FORMAT_CSV, FORMAT_TSV, FORMAT_LIBSVM, FORMAT_ARFF, FORMAT_JSON };

/* Each overrides one thing that is otherwise found from the content. */
extern const struct option_spec read_option_format, read_option_sep, read_option_decimal,
    read_option_header, read_option_skip, read_option_encoding, read_option_quote,
    read_option_missing, read_option_text, read_option_hash;

/* Where a model has settled the columns and their types, text= and hash= have nothing to say. */
#define READ_DIALECT_OPTIONS                                                                       \
    &read_option_format, &read_option_sep, &read_option_decimal, &read_option_header,              \
        &read_option_skip, &read_option_encoding, &read_option_quote, &read_option_missing
#define READ_OPTIONS READ_DIALECT_OPTIONS, &read_option_text, &read_option_hash

struct read_request {
    const char *path;                /* "-" is standard input */
    const struct settings *settings; /* any of READ_OPTIONS; others are ignored */
    struct progress *progress;       /* or NULL */

    /* Lose nothing: `inf` is a number, and a column with a word or a 007 in it is text. Otherwise a
     * stray word among numbers is missing, with a warning. */
    bool verbatim;

    /* The columns of an earlier file, whose types this one should share, or NULL. */
    const struct recipe *like;

    /* The columns that a load names, or NULL. A LIBSVM file too wide for a table may need no more.
     */
    const struct setting *keep, *drop, *label;
};

/* A column that was read as numbers, though one of them has a leading zero. */
struct coded_column {
    size_t column, line;
    struct numeral cell;
};

struct contents {
    struct table *table;
    bool named;        /* otherwise the columns are called column1, column2, … */
    bool row_names;    /* the first column only names the rows */
    bool sparse;       /* a column that is not there is all zeros */
    bool complete;     /* it is known that no column of numbers has a missing cell */
    size_t gap_line;   /* the first empty or comment line that has rows below it, or 0 */
    size_t unnamed;    /* the columns at the right that the header does not name */
    size_t after_last; /* the columns after the one that ends most JSON rows */
    struct coded_column *codes;
    size_t code_count;
    struct read_rules rules;
    struct text form;     /* "separated by commas, with a header" */
    struct text warnings; /* lines, each with its file:line */
};

#endif
