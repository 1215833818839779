/* Borrowed views of rows of features. */
#ifndef NLDP_DATA_ROWS_H
#define NLDP_DATA_ROWS_H

#include <stddef.h>

enum { MAX_FEATURES = 10000 };

enum task {
    TASK_CLASSIFY, /* labels are -1 and +1 */
    TASK_REGRESS,  /* labels lie in [-1, 1] */
};

/* Rows without labels, one after another. */
struct points {
    const double *x;
    size_t count, d;
};

/* Rows with labels. */
struct rows {
    const double *x;
    const double *y;
    size_t count, d;
};

static inline const double *points_at(const struct points *points, size_t i)
{
    return points->x + i * points->d;
}

static inline const double *rows_at(const struct rows *rows, size_t i)
{
    return rows->x + i * rows->d;
}

static inline struct rows rows_slice(const struct rows *rows, size_t first, size_t count)
{
    return (struct rows){rows_at(rows, first), rows->y + first, count, rows->d};
}

static inline struct points rows_points(const struct rows *rows)
{
    return (struct points){rows->x, rows->count, rows->d};
}

#endif
