/* The operations of vector.h on many vectors at once. They give the same bits as a loop over the
 * vectors would, and are quicker, since four vectors share each turn of the inner loop. */
#ifndef NLDP_NUMERIC_BATCH_H
#define NLDP_NUMERIC_BATCH_H

#include <stddef.h>

/* Some of the vectors of `d` numbers that lie one after another in `x`. The batch owns nothing. */
struct batch {
    const double *x;
    size_t count, d;
    const size_t *chosen; /* the indices of the `count` vectors; NULL for the first `count` */
};

/* Writes ⟨w,x⟩ to `out` for each vector x of the batch. */
void batch_dots(const struct batch *batch, const double *w, double *out);

/* Writes ‖x‖² to `out` for each vector x of the batch. */
void batch_squares(const struct batch *batch, double *out);

/* Writes 1/max(radius, ‖x‖) to `out` for each vector x of the batch, as vector_clip_factor does. */
void batch_clip_factors(const struct batch *batch, double radius, double *out);

/* Adds Σ factors[i]·xᵢ over the batch to `sum`. If `factors` is NULL, every factor is 1. */
void batch_add(const struct batch *batch, const double *factors, double *sum);

#endif
