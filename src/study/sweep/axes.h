/* A grid: every combination of some lists of values.
 *
 * Each list is an axis, such as eps=1,2,4. A combination of one value from each axis is a cell.
 * Cells are numbered from 0, with the last axis changing fastest. */
#ifndef NLDP_STUDY_SWEEP_AXES_H
#define NLDP_STUDY_SWEEP_AXES_H

#include "base/settings.h"
#include "results/results.h"

enum { GRID_MAX_CELLS = 1000000, GRID_MAX_AXES = 48 };

/* One list: `count` numbers, or `count` words where `words` is not NULL. */
struct grid_axis {
    char *name;
    size_t count;
    double *numbers;
    char **words;
    size_t stride; /* what a cell's number gains when this axis takes its next value */

    /* A matrix is one value, and its size is the axis's one word. This has the matrix itself. */
    struct settings matrix;
};

/* The axes, which the grid owns. It starts as {0}, which has no axis and one cell. */
struct grid {
    struct grid_axis axes[GRID_MAX_AXES];
    size_t count;
};

/* grid_add_numbers and grid_add_words copy `count` values into a new last axis called `name`. They
 * fail, leaving the grid as it was, on an empty list, a name that is taken, or too many cells. */
MUST_CHECK bool grid_add_numbers(struct grid *grid, const char *name, const double *numbers,
                                 size_t count, struct error *err);
MUST_CHECK bool grid_add_words(struct grid *grid, const char *name, const char *const *words,
                               size_t count, struct error *err);

/* Does the same for the one value that the setting of a `matrix` is. */
MUST_CHECK bool grid_add_matrix(struct grid *grid, const char *name, const struct setting *matrix,
                                struct error *err);

/* Frees the axes, and leaves the grid without any. */
void grid_free(struct grid *grid);

/* The number of cells, which is the product of the axes' lengths. */
size_t grid_cells(const struct grid *grid);

/* The axis called `name`, or NULL. It stays the grid's. */
const struct grid_axis *grid_find(const struct grid *grid, const char *name);

/* The position, among the values of `axis`, of the value that `cell` has. */
size_t axis_position(const struct grid_axis *axis, size_t cell);

/* Writes to `out` the value that `cell` has on each axis, for table_append, and returns how many
 * values that is. Their strings stay the grid's. */
size_t grid_fill(const struct grid *grid, size_t cell, struct cell *out);

/* Replaces `out` by the names of the axes whose bits are set in `axes`, with spaces between
 * them. */
void grid_name_axes(const struct grid *grid, uint64_t axes, struct text *out);

/* Adds to `out` a name for `cell`, such as "moment eps=2": its method, and its values on the axes
 * that have more than one. */
void grid_describe_cell(const struct grid *grid, size_t cell, struct text *out);

/* Adds " key=value" to `out` for each axis that has one value, except the method and the data
 * set. */
void grid_describe_constants(const struct grid *grid, struct text *out);

/* Gives the role of key to each column of `table` that is named after an axis of `grid`. */
void grid_mark_keys(const struct grid *grid, struct table *table);

/* Sets the hints x, by, xlabel and style for a table of the grid's cells. The longest list of
 * numbers runs along the horizontal axis, and the other lists tell curves apart. */
void grid_hint(const struct grid *grid, struct table_hints *hints);

/* The label of `key` on the axis of a plot: "private rows n" for "n". The label is static. For a
 * key without a label, the result is `key` itself. */
const char *key_label(const char *key);

#endif
