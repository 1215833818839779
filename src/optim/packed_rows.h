/* A compact copy of wide rows, for multiplying by Σ weight·xxᵀ many times.
 *
 * Such a product takes as long as reading the rows from memory. So rows that mostly agree, as
 * scaled sparse or one-hot ones do, are kept as their differences from one usual row. Others are
 * multiplied in single precision, which moves the product by about 1e-7 of itself. */
#ifndef NLDP_OPTIM_PACKED_ROWS_H
#define NLDP_OPTIM_PACKED_ROWS_H

#include "base/error.h"
#include "data/rows.h"

struct packed_rows;

/* NULL if there is no room, if the rows do not fit single precision, or after a cancel. */
struct packed_rows *packed_rows_new(const struct points *points);
void packed_rows_free(struct packed_rows *packed); /* accepts NULL */

/* product = Σ weight·⟨x,v⟩x, but that rows below 1e-7 of the mean weight may be left out. No weight
 * is negative, and `product` has room for d + 1 numbers. */
MUST_CHECK bool packed_rows_multiply(struct packed_rows *packed, const double *weights,
                                     const double *v, double *product, struct error *err);

#endif
