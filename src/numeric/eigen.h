/* Eigenvalues and eigenvectors of a symmetric matrix. GSL's routine takes seconds at d = 1000 and
 * cannot be interrupted; this one polls the cancel flag. */
#ifndef NLDP_NUMERIC_EIGEN_H
#define NLDP_NUMERIC_EIGEN_H

#include "base/error.h"

#include <stddef.h>

/* Starts as {0}. */
struct eigen {
    size_t d;
    double *values;  /* in no particular order */
    double *vectors; /* orthonormal, one after another */
};

/* Of a finite d×d matrix, given by its lower triangle and stored by rows. Replaces `eigen`, which
 * is left empty on failure. */
MUST_CHECK bool eigen_decompose(struct eigen *eigen, const double *matrix, size_t d,
                                struct error *err);
void eigen_free(struct eigen *eigen);

/* The position of the least eigenvalue. */
size_t eigen_least(const struct eigen *eigen);

#endif
