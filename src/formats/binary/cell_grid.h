/* The cells of a workbook or of a Stata or SPSS file, written out as CSV text in memory.
 * The reader of delimited text then finds the table in that text, so titles, footers and marks mean
 * the same as they do in a CSV file. Row k is always line k of the text. */
#ifndef NLDP_FORMATS_BINARY_CELL_GRID_H
#define NLDP_FORMATS_BINARY_CELL_GRID_H

#include "base/text.h"

#include <stdint.h>

/* A cell's row and column, both from 0. */
struct spot {
    size_t row, column;
};

/* The text so far. A grid starts with `name` and `point` set and the rest 0, and ends with
 * cell_grid_free. */
struct cell_grid {
    const char *name; /* of the file, for messages */
    char point;       /* the decimal mark that numbers are written with */
    size_t cells;     /* how many have been put */

    char *bytes; /* the finished lines, each of which stops at its last cell */
    size_t length, capacity;
    uint16_t *widths; /* the fields in each of those lines */
    size_t lines, line_capacity;
    size_t filled;      /* the lines that have a cell */
    size_t left, right; /* the first column that has a cell, and the one after the last */
    struct text line;   /* the line that is being written */
    size_t line_width;
};

/* Each of these three puts a cell at `spot`, which must come after that of the last cell. They fail
 * past the limits on columns, on the length of a line and on memory, or on an interrupt.
 *   - cell_grid_put_text turns line breaks and other control characters into spaces.
 *   - cell_grid_put_number writes all the digits that it takes to read the same double back.
 *   - cell_grid_put_date writes the time `seconds` after the start of 1970 as 2024-03-01, or as
 *     2024-03-01 09:30:00 if `with_time` is set. Outside the years 1 to 9999 it writes nothing. */
MUST_CHECK bool cell_grid_put_text(struct cell_grid *grid, struct spot spot, const char *text,
                                   struct error *err);
MUST_CHECK bool cell_grid_put_number(struct cell_grid *grid, struct spot spot, double number,
                                     struct error *err);
MUST_CHECK bool cell_grid_put_date(struct cell_grid *grid, struct spot spot, double seconds,
                                   bool with_time, struct error *err);

/* Puts a time of day or a duration, such as 09:30:00, as cell_grid_put_date puts a date. */
MUST_CHECK bool cell_grid_put_time(struct cell_grid *grid, struct spot spot, double seconds,
                                   struct error *err);

/* Returns the text and sets `*length`. Its lines all have one width, and the empty columns at the
 * left are gone. The caller frees it with memory_free. Returns NULL if memory runs out. */
MUST_CHECK char *cell_grid_finish(struct cell_grid *grid, size_t *length, struct error *err);

/* Frees what `grid` holds. */
void cell_grid_free(struct cell_grid *grid);

#endif
