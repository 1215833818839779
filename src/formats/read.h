/* Reading a file into a table: delimited text, LIBSVM, ARFF or JSON rows, told apart by content. */
#ifndef NLDP_FORMATS_READ_H
#define NLDP_FORMATS_READ_H

#include "base/settings.h"
#include "base/text.h"
#include "base/work.h"
#include "data/table.h"

/* Each overrides one thing that is otherwise found from the content. */
extern const struct option_spec read_option_format, read_option_sep, read_option_decimal,
    read_option_header, read_option_skip, read_option_encoding, read_option_text;

/* Where a model has settled the types of the columns, text= has nothing to say. */
#define READ_DIALECT_OPTIONS                                                                       \
    &read_option_format, &read_option_sep, &read_option_decimal, &read_option_header,              \
        &read_option_skip, &read_option_encoding
#define READ_OPTIONS READ_DIALECT_OPTIONS, &read_option_text

struct recipe;

struct read_request {
    const char *path;                /* "-" is standard input */
    const struct settings *settings; /* any of READ_OPTIONS; others are ignored */
    struct progress *progress;       /* or NULL */

    /* Lose nothing: `inf` is a number, and a column with a word or a 007 in it is text. Otherwise a
     * stray word among numbers is missing, with a warning. */
    bool verbatim;

    /* The columns of an earlier file, whose types this one should share, or NULL. */
    const struct recipe *like;
};

struct contents {
    struct table *table;
    bool named;           /* otherwise the columns are called column1, column2, … */
    bool row_names;       /* the first column only names the rows */
    bool sparse;          /* a column that is not there is all zeros */
    size_t gap_line;      /* the first empty or comment line that has rows below it, or 0 */
    struct text form;     /* "separated by commas, with a header" */
    struct text warnings; /* lines, each with its file:line */
};

/* Fills in `contents`, which is freed by contents_free whether or not this succeeds. */
MUST_CHECK bool file_read(const struct read_request *request, struct contents *contents,
                          struct error *err);
void contents_free(struct contents *contents);

/* A file verbatim, with no options and its warnings dropped. What table_write wrote as .csv, .tsv
 * or .json comes back with the same numbers, infinities included. */
MUST_CHECK struct table *table_read(const char *path, struct progress *progress, struct error *err);

#endif
