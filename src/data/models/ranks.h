/* Tables that turn each feature into its rank among the public rows.
 *
 * A value seen c times takes up h(c) of the scale, and sits in the middle of that. There are two
 * scales, which differ only where values are tied. With m public rows, they are:
 *
 *     a:  h(c) = min(c, 0.05m), so that one very common value does not squeeze the rest together;
 *     g:  h(c) = √c, which stays nearer to the feature's own distances.
 *
 * Both have mean 0 and variance 1, except that a feature of two values is 0 or 1, less its mean. */
#ifndef NLDP_DATA_MODELS_RANKS_H
#define NLDP_DATA_MODELS_RANKS_H

#include "base/error.h"
#include "numeric/rows.h"

/* A value x of a feature, with its rank on each of the two scales. */
struct knot {
    double x, a, g;
};

/* The ranks of one feature. A table has at least one knot, and the knots are in rising order of x.
 * Ranks are linear between two knots, and constant beyond the first and the last. */
struct rank_table {
    struct knot *knots; /* from memory_alloc */
    size_t count;
};

/* Fits `table` to one `feature` of the `public` rows, of which there must be at least one. The
 * caller frees `table->knots` with memory_free; after a failure it is NULL. Knots that lie close
 * together are thinned to a few hundred at most, which moves no rank by more than 1/128 of its
 * scale. */
MUST_CHECK bool rank_table_fit(struct rank_table *table, const struct points *public,
                               size_t feature, struct error *err);

/* Writes both ranks of every feature of `points`, using one of `tables` for each feature. The ranks
 * of row i start at a[i * a_step] and at g[i * d]. */
void ranks_apply(const struct rank_table *tables, const struct points *points, double *a,
                 size_t a_step, double *g);

#endif
