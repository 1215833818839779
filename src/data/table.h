/* Tables of named columns, each of numbers or of text.
 * A table is reference-counted, and must not be changed once it is shared: change a table_copy. */
#ifndef NLDP_DATA_TABLE_H
#define NLDP_DATA_TABLE_H

#include "data/words.h"

#include <stdatomic.h>

enum column_type { COLUMN_NUMBER, COLUMN_TEXT };

struct column {
    char *name;
    enum column_type type;
    double *numbers; /* COLUMN_NUMBER; NaN is missing */
    uint32_t *codes; /* COLUMN_TEXT; WORD_MISSING is missing */
    struct words words;
    bool assigned; /* a script wrote to it, so what its maker said of it may no longer hold */
};

/* What the maker of a table knows about showing it. Any string may be NULL; the table frees them.
 * Names of columns that are not there are ignored. */
struct table_hints {
    char *title;
    char *note; /* a caveat, printed under the table */
    char *x;    /* the column for a plot's horizontal axis */
    char *y;    /* the columns to draw, separated by commas; `low` and `high` band the first */
    char *by;   /* the columns whose values tell curves apart, separated by commas */
    char *xlabel, *ylabel;
    char *method;           /* whose curve it is, where no column says so */
    char *style;            /* a choice of plot's style=: lines, points, both or steps */
    struct table *figure;   /* what to plot in this table's place, such as an audit's histograms */
    struct table *trials;   /* of a sweep's means: a row for each trial behind them */
    struct table *guessing; /* of a sweep on loaded data: `dataset`, and the `error` of guessing */
};

struct table {
    atomic_size_t references;
    size_t rows, capacity;
    size_t width;
    struct column *columns;
    struct table_hints hints;
};

/* One value for table_append: text where `text` is not NULL, else the number. */
struct cell {
    const char *column;
    double number;
    const char *text;
};

struct table *table_new(void);
struct table *table_retain(struct table *table);
void table_release(struct table *table); /* accepts NULL */

/* A new table of the listed rows, in that order, with the same hints but no figure. */
MUST_CHECK struct table *table_select(const struct table *table, const size_t *rows, size_t count,
                                      struct error *err);
MUST_CHECK struct table *table_copy(const struct table *table, struct error *err);

/* Adds a column at the right with every cell missing, or empties and retypes the one of that name.
 * The pointer is valid until the next column is added. */
MUST_CHECK struct column *table_put_column(struct table *table, const char *name,
                                           enum column_type type, struct error *err);

/* The same for a name that is known to be new, without the search that is slow in a wide table. */
MUST_CHECK struct column *table_add_column(struct table *table, const char *name,
                                           enum column_type type, struct error *err);

/* The same for a column of zeros, whose memory is not touched. */
MUST_CHECK struct column *table_add_zeros(struct table *table, const char *name, struct error *err);

/* Makes room for so many rows, for a maker that fills their cells and then counts them in. */
MUST_CHECK bool table_reserve(struct table *table, size_t rows, struct error *err);

/* Sets the number of rows; added cells are missing. Growing a row at a time takes linear time. */
MUST_CHECK bool table_resize(struct table *table, size_t rows, struct error *err);

/* Adds a row, and any column that is new. Cells not given are missing. Fails, leaving the rows as
 * they were, if a cell's type is not its column's. */
MUST_CHECK bool table_append(struct table *table, const struct cell *cells, size_t count,
                             struct error *err);

/* The column of exactly that name, or NULL. */
struct column *table_find(const struct table *table, const char *name);

/* The same, with an error that suggests the nearest name. */
MUST_CHECK struct column *table_need(const struct table *table, const char *name,
                                     struct error *err);

/* A text cell, or NULL where it is missing. Setting NULL makes it missing. */
const char *column_text(const struct column *column, size_t row);
MUST_CHECK bool column_set_text(struct column *column, size_t row, const char *text,
                                struct error *err);

/* Replaces one of the strings of `hints` by a copy of `text`, which may be NULL. */
void table_hint(char **hint, const char *text);

#endif
