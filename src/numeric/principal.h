/* The directions in which some rows spread most, and the matrix that evens their spread out. */
#ifndef NLDP_NUMERIC_PRINCIPAL_H
#define NLDP_NUMERIC_PRINCIPAL_H

#include "numeric/matrix.h"

/* Writes to `directions` `count` orthonormal vectors that nearly span the leading eigenvectors of
 * Σ xxᵀ over `rows`. The direction of widest spread comes first, and those beyond the rank of the
 * rows are 0. The time is linear in the size of `rows`. Fails as matrix_multiply does. */
MUST_CHECK bool principal_directions(struct matrix rows, size_t count, double *directions,
                                     struct error *err);

/* Writes to `inverse` the d×d matrix C⁻¹, where S + floor·I = CCᵀ. Rows with the covariance `S`
 * have about the identity as their covariance once they are multiplied by C⁻¹. `S` is overwritten.
 * Fails if S + floor·I is singular. */
MUST_CHECK bool whitening_matrix(double *S, size_t d, double floor, double *inverse,
                                 struct error *err);

#endif
