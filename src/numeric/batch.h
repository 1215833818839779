/* The operations of vector.h on many vectors at once. They give the same bits as a loop over the
 * vectors would, and are quicker, since four vectors share each turn of the inner loop. */
#ifndef NLDP_NUMERIC_BATCH_H
#define NLDP_NUMERIC_BATCH_H

#include <stddef.h>

/* Vectors of `d` numbers, which lie one after another in `x`. */
struct batch {
    const double *x;
    size_t count, d;
    const size_t *chosen; /* which `count` of them are meant; NULL for the first */
};

/* Each of these writes one number for each vector x: ⟨w,x⟩, ‖x‖², and vector_clip_factor. */
void batch_dots(const struct batch *batch, const double *w, double *out);
void batch_squares(const struct batch *batch, double *out);
void batch_clip_factors(const struct batch *batch, double radius, double *out);

/* sum += Σ factor·x. `factors` may be NULL, for all 1. */
void batch_add(const struct batch *batch, const double *factors, double *sum);

#endif
