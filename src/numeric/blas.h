/* The routines of OpenBLAS, which are lent out for one call at a time. Only numeric/ calls
 * them. */
#ifndef NLDP_NUMERIC_BLAS_H
#define NLDP_NUMERIC_BLAS_H

#include "base/error.h"

#include <stddef.h>

/* The routines that nldp uses: a matrix product, the product of a matrix with its transpose, a
 * triangular solve, Cholesky's factorisation, a general solve, and the eigenvalues of a symmetric
 * matrix. They follow Fortran's conventions: matrices are stored by columns, and each character
 * argument has its length as an extra argument at the end. */
struct blas {
    void (*dgemm)(const char *transpose_a, const char *transpose_b, const int *m, const int *n,
                  const int *k, const double *alpha, const double *a, const int *lda,
                  const double *b, const int *ldb, const double *beta, double *c, const int *ldc,
                  size_t, size_t);
    void (*dsyrk)(const char *half, const char *transpose, const int *n, const int *k,
                  const double *alpha, const double *a, const int *lda, const double *beta,
                  double *c, const int *ldc, size_t, size_t);
    void (*dtrsm)(const char *side, const char *half, const char *transpose, const char *diagonal,
                  const int *m, const int *n, const double *alpha, const double *a, const int *lda,
                  double *b, const int *ldb, size_t, size_t, size_t, size_t);
    void (*dpotrf)(const char *half, const int *n, double *a, const int *lda, int *info, size_t);
    void (*dgesvx)(const char *job, const char *transpose, const int *n, const int *sides,
                   double *a, const int *lda, double *factors, const int *ldf, int *pivots,
                   char *scaled, double *row_scales, double *column_scales, double *b,
                   const int *ldb, double *x, const int *ldx, double *condition,
                   double *forward_errors, double *backward_errors, double *work, int *indices,
                   int *info, size_t, size_t, size_t);
    void (*dsyevd)(const char *job, const char *half, const int *n, double *a, const int *lda,
                   double *values, double *work, const int *work_size, int *indices,
                   const int *indices_size, int *info, size_t, size_t);
};

/* Sets the environment variables that keep OpenBLAS from starting threads. `main` calls this before
 * any other thread exists, since no thread may read the environment while it changes. */
void blas_prepare(void);

/* Loads OpenBLAS, unless it is loaded already. Fails if the library is missing or there is too
 * little address space for it. Safe on any thread. */
MUST_CHECK bool blas_load(struct error *err);

/* Waits until there is room for one more call, and returns the routines, which stay the library's.
 * blas_load must have succeeded. Make one call, and then call blas_leave. */
const struct blas *blas_enter(void);

/* Ends the call that blas_enter admitted, and lets a waiting thread in. */
void blas_leave(void);

#endif
