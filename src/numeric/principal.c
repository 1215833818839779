/* Principal directions by subspace iteration, and whitening by an inverse Cholesky factor.
 *
 * The iteration starts from random mixtures of the rows, which a fixed key makes the same every
 * time. Each further pass multiplies the directions by Σ xxᵀ, which stretches them towards the
 * leading eigenvectors, and makes them orthonormal again. */
#include "numeric/principal.h"

#include "base/memory.h"
#include "numeric/random.h"
#include "numeric/vector.h"

enum { PASSES = 3 };

/* An eigenvalue of a Gram matrix below this share of the largest is lost in rounding. */
static const double NEGLIGIBLE = 1e-13;

/* Writes to `directions` orthonormal rows that span the rows of Y. They are uᵀY/√s, for the
 * eigenvalues s and eigenvectors u of YYᵀ. `square` is scratch space of the size of YYᵀ. */
static bool orthonormalise(struct matrix Y, double *square, double *directions, struct error *err)
{
    const size_t count = Y.rows;
    struct eigen eigen = {0};
    if (!matrix_multiply(square, Y, (struct matrix){Y.x, count, Y.columns, true}, err) ||
        !eigen_decompose(&eigen, square, count, EIGEN_VECTORS_TOO, err)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const double value = eigen.values[count - 1 - i];
        const double scale = value > NEGLIGIBLE * eigen.values[count - 1] ? 1 / sqrt(value) : 0;
        vector_scale(square + i * count, scale, eigen.vectors + (count - 1 - i) * count, count);
    }
    eigen_free(&eigen);
    return matrix_multiply(directions, (struct matrix){square, count, count, false}, Y, err);
}

bool principal_directions(struct matrix rows, size_t count, double *directions, struct error *err)
{
    const size_t m = rows.rows, d = rows.columns;
    double *along = memory_alloc(count, (m + d + count) * sizeof *along, "the directions", err);
    if (!along) {
        return false;
    }
    double *Y = along + count * m, *square = Y + count * d;
    const struct random_key fixed = {0};
    random_normals(&fixed, 0, 0, count * m, along);
    bool ok = true;
    for (int pass = 0; ok && pass < PASSES; pass++) {
        if (pass > 0) {
            ok = matrix_multiply(along, (struct matrix){directions, count, d, false},
                                 (struct matrix){rows.x, m, d, true}, err);
        }
        if (ok) {
            ok = matrix_multiply(Y, (struct matrix){along, count, m, false}, rows, err);
        }
        if (ok) {
            ok = orthonormalise((struct matrix){Y, count, d, false}, square, directions, err);
        }
    }
    memory_free(along);
    return ok;
}

bool whitening_matrix(double *S, size_t d, double floor, double *inverse, struct error *err)
{
    vector_zero(inverse, d * d);
    for (size_t i = 0; i < d; i++) {
        S[i * d + i] += floor;
        inverse[i * d + i] = 1;
    }
    bool definite = false;
    if (!matrix_cholesky(S, d, &definite, err)) {
        return false;
    }
    if (!definite) {
        return error_set(err, "a covariance matrix is singular, to rounding");
    }
    /* Row i of C⁻¹ is C⁻ᵀeᵢ. */
    return matrix_solve((struct matrix){S, d, d, true}, inverse, d, err);
}
