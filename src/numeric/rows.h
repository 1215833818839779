/* Views of rows of features. A view borrows its numbers, and so is never freed. */
#ifndef NLDP_NUMERIC_ROWS_H
#define NLDP_NUMERIC_ROWS_H

#include <stddef.h>

enum { MAX_FEATURES = 10000 };

/* What the labels are, and so what a learner is to predict. */
enum task {
    TASK_CLASSIFY, /* labels are -1 and +1 */
    TASK_REGRESS,  /* labels lie in [-1, 1] */
};

/* `count` rows without labels. Each has `d` features, and they lie one after another in `x`. */
struct points {
    const double *x;
    size_t count, d;
};

/* `count` rows that lie in `x` as points do, with a label for each in `y`. */
struct rows {
    const double *x;
    const double *y;
    size_t count, d;
};

/* Returns the features of row `i` of `points`, counted from 0. */
static inline const double *points_at(const struct points *points, size_t i)
{
    return points->x + i * points->d;
}

/* Returns the features of row `i` of `rows`, counted from 0. */
static inline const double *rows_at(const struct rows *rows, size_t i)
{
    return rows->x + i * rows->d;
}

/* Returns a view of `count` rows of `rows`, starting at row `first`. */
static inline struct rows rows_slice(const struct rows *rows, size_t first, size_t count)
{
    return (struct rows){rows_at(rows, first), rows->y + first, count, rows->d};
}

/* Returns a view of `rows` without their labels. */
static inline struct points rows_points(const struct rows *rows)
{
    return (struct points){rows->x, rows->count, rows->d};
}

#endif
