/* Every combination of some lists of values.
 * A combination is a cell, and cells are numbered with
 * the last axis changing fastest. */
#ifndef NLDP_STUDY_SWEEP_AXES_H
#define NLDP_STUDY_SWEEP_AXES_H

#include "results/results.h"

enum { GRID_MAX_CELLS = 1000000, GRID_MAX_AXES = 48 };

/* `count` numbers, or `count` words where `words` is not NULL. */
struct grid_axis {
    char *name;
    size_t count;
    double *numbers;
    char **words;
    size_t stride; /* cells from one value to the next */
};

/* Starts as {0}, which has one cell. */
struct grid {
    struct grid_axis axes[GRID_MAX_AXES];
    size_t count;
};

/* Each copies its values into a new last axis. They fail on an empty list, a name that is taken, or
 * too many cells. */
MUST_CHECK bool grid_add_numbers(struct grid *grid, const char *name, const double *numbers,
                                 size_t count, struct error *err);
MUST_CHECK bool grid_add_words(struct grid *grid, const char *name, const char *const *words,
                               size_t count, struct error *err);
void grid_free(struct grid *grid);

size_t grid_cells(const struct grid *grid);
const struct grid_axis *grid_find(const struct grid *grid, const char *name);

/* Which of the axis's values a cell has. */
size_t axis_position(const struct grid_axis *axis, size_t cell);

/* Writes a cell's value on each axis, for table_append, and returns how many there are. */
size_t grid_fill(const struct grid *grid, size_t cell, struct cell *out);

/* Replaces `out` by the names of the axes whose bits are set, with spaces between them. */
void grid_name_axes(const struct grid *grid, uint64_t axes, struct text *out);

/* "moment eps=2": a cell's values on the axes that have several, and on one named `method`. */
void grid_describe_cell(const struct grid *grid, size_t cell, struct text *out);

/* Adds " key=value" for each axis of one value but `method`. */
void grid_describe_constants(const struct grid *grid, struct text *out);

/* Makes the columns of `table` that grid_fill wrote its keys. */
void grid_mark_keys(const struct grid *grid, struct table *table);

/* Sets x, by, xlabel and style: the longest list of numbers runs along the horizontal axis, and the
 * other lists tell curves apart. */
void grid_hint(const struct grid *grid, struct table_hints *hints);

/* A key as an axis label: "private rows n" for "n". Other keys stand for themselves. */
const char *key_label(const char *key);

#endif
