/* The functions that a spectral model weighs: b(x) = (a(x), κ(x), 1).
 *
 * a(x) and g(x) are the ranks of data/models/ranks.h, z(x) = metric·g(x), and bump j is
 * κⱼ(x) = exp(-‖z(x) - landmark j‖²). A basis comes from public rows alone. It is
 * reference-counted, and does not change once it is shared. */
#ifndef NLDP_DATA_MODELS_BASIS_H
#define NLDP_DATA_MODELS_BASIS_H

#include "data/models/model.h"
#include "data/models/ranks.h"

enum { BASIS_MOST_BUMPS = 512 };

/* The tables and the matrices that define b(x). */
struct basis {
    struct model_shared shared;
    size_t d;                 /* the number of features in x */
    size_t axes;              /* the number of coordinates in z(x) */
    size_t bumps;             /* the number of bumps, and so of landmarks */
    struct rank_table *ranks; /* d of them */
    double *metric;           /* axes × d */
    double *landmarks;        /* bumps × axes */
};

/* Returns a basis of these sizes, with zero matrices and empty rank tables for the caller to fill
 * in. The caller holds the one reference. Fails if there is no memory. */
MUST_CHECK struct basis *basis_new(size_t d, size_t axes, size_t bumps, struct error *err);

/* Gives up a reference to `basis`, which may be NULL, and frees the basis with the last one. */
void basis_release(struct basis *basis);

/* Returns how many numbers b(x) has. */
static inline size_t basis_size(const struct basis *basis)
{
    return basis->d + basis->bumps + 1;
}

/* For each row x of `points`, puts into `out` the inner products of b(x) with each of the `count`
 * vectors in `weights`. It is safe on any thread. */
void basis_combine(const struct basis *basis, const double *weights, size_t count,
                   const struct points *points, double *out);

#endif
