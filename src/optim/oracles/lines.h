/* Rows of the plane, grouped by the line through the origin on which they lie, in order of angle.
 * Every comparison is exact, so nearly collinear rows are never confused. */
#ifndef NLDP_OPTIM_ORACLES_LINES_H
#define NLDP_OPTIM_ORACLES_LINES_H

#include "optim/oracles/oracle_type.h"

/* A line's direction, at an angle in [0, π). */
struct direction {
    double x, y;
};

/* A line through the origin that has at least one row on it. */
struct row_line {
    struct direction direction;
    bool forward, backward; /* whether it has rows along its direction, and against it */
};

/* The lines of an oracle's rows, in order of angle. It starts as {0}. */
struct lines {
    size_t count;
    struct row_line *items;
    uint32_t *of_row;    /* the line of each row */
    int8_t *side_of_row; /* +1 forward, -1 backward, 0 for a zero row, which has no line */
};

/* What lines_sort needs for a row at its peak: the three arrays above, a ray, and two sort keys. */
enum { LINES_ROW_BYTES = sizeof(struct row_line) + 4 + 1 + 24 + 16 + 16 };

/* Fills `lines` from the rows of `oracle`, which have two features. Fails if memory runs out or the
 * user interrupts. The caller frees `lines`, after a failure too. */
MUST_CHECK bool lines_sort(struct lines *lines, const struct oracle *oracle, struct error *err);

/* Frees what `lines` holds, and leaves it {0}. */
void lines_free(struct lines *lines);

/* Puts into `direction` the direction of the line through the origin and (x, y). Returns +1 if the
 * point lies along that direction, -1 if it lies against it, and 0 for the origin. */
int direction_of(double x, double y, struct direction *direction);

/* Returns a negative number, 0 or a positive number as the angle of `a` is less than, equal to or
 * more than that of `b`. */
int direction_compare(struct direction a, struct direction b);

#endif
