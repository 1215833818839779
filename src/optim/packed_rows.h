/* A compact copy of wide rows, for multiplying by Σ weight·xxᵀ many times.
 *
 * Such a product takes as long as reading the rows from memory. So rows that mostly agree, as
 * scaled sparse or one-hot ones do, are kept as their differences from one usual row. Other rows
 * are kept in single precision, which moves the product by about 1e-7 of itself. */
#ifndef NLDP_OPTIM_PACKED_ROWS_H
#define NLDP_OPTIM_PACKED_ROWS_H

#include "base/error.h"
#include "numeric/rows.h"

struct packed_rows;

/* Returns a packed copy of `points`, which the caller frees with packed_rows_free. Returns NULL if
 * there is no memory, if the rows do not fit single precision, or if the user interrupts. That is
 * no error, since the caller can use the rows as they are. */
struct packed_rows *packed_rows_new(const struct points *points);

/* Frees `packed`, which may be NULL. */
void packed_rows_free(struct packed_rows *packed);

/* Puts Σ weight·⟨x,v⟩x into `product`, which must have room for d + 1 numbers. `weights` has one
 * for each row, and none is negative. A row whose weight is below 1e-4 of the mean may be left out.
 * Fails if memory runs out or the user interrupts. */
MUST_CHECK bool packed_rows_multiply(struct packed_rows *packed, const double *weights,
                                     const double *v, double *product, struct error *err);

#endif
