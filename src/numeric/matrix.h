/* Dense algebra, by BLAS and LAPACK.
 *
 * Matrices are stored by rows, and a symmetric or triangular one is its lower triangle: what lies
 * above the diagonal is never read. Large work is cut into pieces that do not depend on the number
 * of threads, and can be cancelled between them. Every function is safe on any thread. */
#ifndef NLDP_NUMERIC_MATRIX_H
#define NLDP_NUMERIC_MATRIX_H

#include "base/error.h"

#include <stddef.h>

/* A view of numbers that the caller owns as a matrix. `rows` and `columns` describe how it is
 * stored, even if it is `transposed`. */
struct matrix {
    const double *x;
    size_t rows, columns;
    bool transposed; /* the view stands for the transpose of what is stored */
};

/* Writes a·b to `product`, which must not overlap them. Like every function here that takes `err`,
 * it fails on a cancel, for lack of memory, or if OpenBLAS cannot be loaded. */
MUST_CHECK bool matrix_multiply(double *product, struct matrix a, struct matrix b,
                                struct error *err);

/* Writes a small product a·b to `product`, in one piece on this thread. It cannot fail, and so
 * needs OpenBLAS to be loaded already: call matrix_prepare first. */
void matrix_multiply_piece(double *product, struct matrix a, struct matrix b);

/* Loads OpenBLAS for matrix_multiply_piece, unless it is loaded already. */
MUST_CHECK bool matrix_prepare(struct error *err);

/* `count` rows of `d` numbers, which the caller owns. Row i stands for stretches[i]·xᵢ, and counts
 * weights[i] times. Either array may be NULL, which means all ones. */
struct weighted_rows {
    const double *x;
    size_t count, d;
    const double *weights, *stretches;
};

/* Adds scale·Σ weight·xxᵀ over `rows` to the symmetric d×d matrix `sum`. Weights may be negative.
 * On failure `sum` is unchanged. */
MUST_CHECK bool matrix_add_gram(double *sum, double scale, struct weighted_rows rows,
                                struct error *err);

/* Sets `definite` to whether the symmetric d×d `matrix` is positive definite. If so, the matrix is
 * replaced by its Cholesky factor, the lower triangular L with LLᵀ = matrix. If not, the matrix is
 * spoilt, but the call still succeeds. */
MUST_CHECK bool matrix_cholesky(double *matrix, size_t d, bool *definite, struct error *err);

/* Replaces each of the `count` vectors v that lie one after another in `vectors` by L⁻¹v, for a
 * lower triangular L. If `L` is marked as transposed, the result is L⁻ᵀv. */
MUST_CHECK bool matrix_solve(struct matrix L, double *vectors, size_t count, struct error *err);

/* Writes to `x` the solution of a·x = b. `a` is square, finite and read whole, and has as many rows
 * as `b`, which is not transposed. Fails if `a` is singular, or so nearly that no digit of `x`
 * could be trusted. */
MUST_CHECK bool matrix_solve_square(double *x, const double *a, struct matrix b, struct error *err);

/* The eigenvalues and eigenvectors of a symmetric d×d matrix. It starts as {0}. */
struct eigen {
    size_t d;
    double *values;  /* in increasing order */
    double *vectors; /* orthonormal, one after another */
};

/* What eigen_decompose computes. The values alone take less time and memory. */
enum eigen_parts { EIGEN_VALUES, EIGEN_VECTORS_TOO };

/* Replaces `eigen` by the decomposition of the finite, symmetric d×d `matrix`. The caller frees it
 * with eigen_free. On failure `eigen` is left empty. The work is one piece that cannot be
 * cancelled, and takes a third of a second at d = 1000. */
MUST_CHECK bool eigen_decompose(struct eigen *eigen, const double *matrix, size_t d,
                                enum eigen_parts parts, struct error *err);

/* Frees the arrays of `eigen`, and leaves it as {0}. */
void eigen_free(struct eigen *eigen);

#endif
