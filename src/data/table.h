/* Tables of named columns, each of numbers or of text.
 * A table is reference-counted, and must not be changed once it is shared: change a table_copy. */
#ifndef NLDP_DATA_TABLE_H
#define NLDP_DATA_TABLE_H

#include "data/words.h"

#include <math.h>
#include <stdatomic.h>

/* What the cells of a column hold. */
enum column_type { COLUMN_NUMBER, COLUMN_TEXT };

/* The part that a column plays in a table of results. results/roles.h gives and finds roles. */
enum column_role {
    ROLE_NONE,    /* plain data, or a remark */
    ROLE_KEY,     /* a setting of the experiment, such as `method` or `eps` */
    ROLE_TRIAL,   /* the number of a trial; it is missing in a row that is a mean of trials */
    ROLE_RESULT,  /* the table's chief measure, such as `error`; there is one at most */
    ROLE_MEASURE, /* any other number that was measured or computed */
    ROLE_SD,      /* a spread: the standard deviation of a measure over its trials */
    ROLE_LOW,     /* a spread: the lower end of an interval round a measure */
    ROLE_HIGH,    /* a spread: the upper end of that interval */
    ROLE_MEDIAN,  /* the median of a measure over its trials */
    ROLE_COUNT,   /* how many trials lie behind a row, or how many failed */
    ROLE_IGNORED, /* the names of the keys that had no effect on a row, with spaces between them */
};

/* Which of a spread and its measure a script changed last. results/assign.h keeps them in step. */
enum spread_pace {
    PACE_IN_STEP,
    PACE_LEADS,    /* the script changed the spread, and has not changed the measure since */
    PACE_FOLLOWED, /* the script changed the measure, and the spread was changed to suit it */
};

/* One column. It owns its strings and its cells. */
struct column {
    char *name;
    enum column_type type;
    double *numbers;    /* COLUMN_NUMBER; NaN is missing */
    uint32_t *codes;    /* COLUMN_TEXT: codes in `words`; WORD_MISSING is missing */
    struct words words; /* the column's distinct strings */
    enum column_role role;
    char *measure; /* of a spread or a median: the column that it describes, or NULL if unknown */
    bool assigned; /* a script wrote to it, so what its maker said of it may no longer hold */
    bool truths;   /* its numbers are a script's yes and no, as 1 and 0 */

    enum spread_pace pace; /* of a spread */
    double factor;         /* by which that last change multiplied it; 0 for any other change */
};

/* How the maker of a table would have it shown. Any member may be NULL; the table frees them.
 * Names of columns that are not there are ignored. */
struct table_hints {
    char *title;
    char *note; /* a caveat, printed under the table */
    char *x;    /* the column for a plot's horizontal axis */
    char *y;    /* the columns to draw, separated by commas */
    char *z;    /* in a `figure`: the column to draw as a heat map over x and y */
    char *by;   /* the columns whose values tell curves apart, separated by commas */
    char *xlabel, *ylabel;
    char *method; /* the learner whose colour the curve gets, where no column names it */
    char *style;  /* a choice of plot's style=, or "shade"; or a list, with one for each y */

    /* Only an audit without a planted flaw has this. It holds the definitions that were audited, as
     * a script, and is empty if the target was built in. */
    char *audited;

    struct table *figure; /* what to plot in this table's place, such as an audit's histograms */
};

/* `width` columns of `rows` cells each. Every column has room for `capacity` cells. */
struct table {
    atomic_size_t references;
    size_t rows, capacity;
    size_t width;
    struct column *columns;
    struct table_hints hints;

    /* These let a script add a column without a pass over all the others. */
    struct words names; /* the columns' names; of no use unless there are `width` of them */
    size_t with_roles;  /* the width when roles were last inferred (results/roles.h) */
    bool keys_end;      /* whether a trial's number or a result then ended the keys */

    /* What a sweep measured beyond its rows. Each is a table of results too, or is NULL. */
    struct table *trials;   /* a row for each trial behind the table's means */
    struct table *guessing; /* for each loaded data set, what guessing would score in a measure */
};

/* One value for table_append: text where `text` is not NULL, else the number. */
struct cell {
    const char *column;
    double number;
    const char *text;
};

/* Makes a table with no rows and no columns. The caller releases it. */
struct table *table_new(void);

/* Takes another reference to `table`, which the caller must release, and returns the table. */
struct table *table_retain(struct table *table);

/* Gives up one reference, and frees the table if that was the last. `table` may be NULL. */
void table_release(struct table *table);

/* Makes a table of the `count` rows that `rows` lists, in that order. It has the roles, the kept
 * trials and the hints of `table`, but not the hints' figure, which shows all the rows. The caller
 * releases it. Returns NULL if memory runs out. */
MUST_CHECK struct table *table_select(const struct table *table, const size_t *rows, size_t count,
                                      struct error *err);

/* Makes a table as table_select does, of all the rows. */
MUST_CHECK struct table *table_copy(const struct table *table, struct error *err);

/* Adds a column `name` at the right, with every cell missing. If the table has such a column, that
 * is emptied and retyped instead, and keeps its role. The column is the table's, and the pointer is
 * valid until the next column is added. Returns NULL, changing nothing, if memory runs out. */
MUST_CHECK struct column *table_put_column(struct table *table, const char *name,
                                           enum column_type type, struct error *err);

/* Adds a column as table_put_column does, for a name that is known to be new. This skips the search
 * for the name, which is slow in a wide table. */
MUST_CHECK struct column *table_add_column(struct table *table, const char *name,
                                           enum column_type type, struct error *err);

/* Adds a column of zeros as table_add_column does. Its memory is not touched, so a sparse column
 * costs little. */
MUST_CHECK struct column *table_add_zeros(struct table *table, const char *name, struct error *err);

/* Moves the last column of `from` into `table`, in the place and with the role of any column of its
 * name. `from` must have as many rows as `table`, and at least its capacity. */
void table_take_column(struct table *table, struct table *from);

/* Makes room for `rows` rows, for a maker that fills their cells and then sets the table's `rows`
 * itself. Fails if memory runs out. */
MUST_CHECK bool table_reserve(struct table *table, size_t rows, struct error *err);

/* Sets the number of rows; added cells are missing. Growing a row at a time takes linear time.
 * Fails, leaving the rows as they were, if memory runs out. */
MUST_CHECK bool table_resize(struct table *table, size_t rows, struct error *err);

/* Adds a row of `count` cells, and any column that is new. Cells not given are missing. Fails,
 * leaving the rows and columns as they were, if a cell's type is not its column's. */
MUST_CHECK bool table_append(struct table *table, const struct cell *cells, size_t count,
                             struct error *err);

/* The column called exactly `name`, or NULL. It stays the table's. */
struct column *table_find(const struct table *table, const char *name);

/* Finds a column as table_find does. If there is none, the error suggests the nearest name. */
MUST_CHECK struct column *table_need(const struct table *table, const char *name,
                                     struct error *err);

/* The text in `row` of a column of text, or NULL where it is missing. The string stays the
 * column's, and is valid until new text is put in the column. */
const char *column_text(const struct column *column, size_t row);

/* Puts a copy of `text` in `row` of a column of text. NULL makes the cell missing. Fails if memory
 * runs out. */
MUST_CHECK bool column_set_text(struct column *column, size_t row, const char *text,
                                struct error *err);

/* Puts `number` in `row` of a column of numbers. A column of truths stays one if that is 0 or 1. */
void column_set_number(struct column *column, size_t row, double number);

/* Sets the column's role, and its `measure` to a copy of that name, which may be NULL. */
void column_set_role(struct column *column, enum column_role role, const char *measure);

/* Whether the cell in `row` is missing, in a column of either type. */
static inline bool column_is_missing(const struct column *column, size_t row)
{
    if (column->type == COLUMN_TEXT) {
        return column->codes[row] == WORD_MISSING;
    }
    return isnan(column->numbers[row]);
}

/* Whether a column of `table` has more than one value. A missing number equals no other. */
bool column_varies(const struct table *table, const struct column *column);

/* Replaces `*hint`, a string of a table's hints, by a copy of `text`, which may be NULL. */
void table_hint(char **hint, const char *text);

#endif
