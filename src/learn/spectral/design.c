/* Sharing a report among the principal directions of ψ, and the map that users then apply. */
#include "learn/spectral/design.h"

#include "base/memory.h"
#include "numeric/matrix.h"

static const double NEGLIGIBLE = 1e-9; /* of the largest eigenvalue */

/* Returns the prior variance p of E[y|x] = tanh⟨w,ψ⟩ along a direction with the eigenvalue `sigma`,
 * taking the slope of tanh to be about ½. */
static double prior_variance(double sigma)
{
    return sigma / 4;
}

/* Returns ẽ, the variance of the error in one coordinate of the mean, if the mean has `k` of
 * them. */
static double error_variance(const struct design_request *request, size_t k)
{
    return request->noise[k - 1] + request->sampling / (double)k;
}

/* Returns the share λ = ẽ(t - 1/p) of the direction with the eigenvalue `sigma`. `floor` is the
 * mean of 1/p over the `k` directions in use. This form of λ loses no digits where ẽ is huge. */
static double share(const struct design_request *request, size_t k, double floor, double sigma)
{
    return 1 / (double)k + error_variance(request, k) * (floor - 1 / prior_variance(sigma));
}

/* Tries each k, and keeps the one that removes the most variance while every share is positive. */
size_t design_fill_water(const double *sigma, size_t count, const struct design_request *request,
                         double *lambda)
{
    size_t best = 1;
    double best_gain = 0, best_floor = 0, variances = 0, precisions = 0;
    for (size_t k = 1; k <= count; k++) {
        variances += prior_variance(sigma[k - 1]);
        precisions += 1 / prior_variance(sigma[k - 1]);
        const double floor = precisions / (double)k;
        const double t = floor + 1 / error_variance(request, k) / (double)k;
        const double gain = variances - (double)k / t;
        if (k == 1 || (share(request, k, floor, sigma[k - 1]) > 0 && gain > best_gain)) {
            best = k;
            best_gain = gain;
            best_floor = floor;
        }
    }
    for (size_t j = 0; j < count; j++) {
        lambda[j] = j < best ? share(request, best, best_floor, sigma[j]) : 0;
    }
    return best;
}

/* For shares=plain: gives every direction a share in proportion to its eigenvalue. */
static size_t share_plainly(const double *sigma, size_t count, double *lambda)
{
    double sum = 0;
    for (size_t j = 0; j < count; j++) {
        sum += sigma[j];
    }
    vector_scale(lambda, 1 / sum, sigma, count);
    return count;
}

/* Writes y·φ(x) into `z` for each of `rows`. This is what a user reports. */
static void apply(const struct row_map *map, const struct rows *rows, double *z)
{
    const struct design *design = (const struct design *)map;
    const struct points points = rows_points(rows);
    const size_t k = map->d;
    basis_combine(design->basis, design->weights, k, &points, z);
    for (size_t i = 0; i < rows->count; i++, z += k) {
        vector_scale(z, rows->y[i] * vector_clip_factor(z, k, 0), z, k);
    }
}

/* Finds the eigenvalues and eigenvectors of the public mean of ψψᵀ. */
static bool find_spectrum(struct eigen *eigen, const struct features *features, struct error *err)
{
    const size_t size = features->size;
    const struct weighted_rows psi = {features->psi, features->m, .d = size};
    double *moments = memory_alloc(size, size * sizeof *moments, "the features' moments", err);
    if (!moments) {
        return false;
    }
    const bool ok = matrix_add_gram(moments, 1 / (double)features->m, psi, err) &&
                    eigen_decompose(eigen, moments, size, EIGEN_VECTORS_TOO, err);
    memory_free(moments);
    return ok;
}

/* Computes the weights of φ, and φ of each public row. LAPACK may return an eigenvector or its
 * negative, so the sign is fixed by making the first public row's coordinate positive. */
static bool make_map(struct design *design, const struct features *features,
                     const struct eigen *eigen, struct error *err)
{
    const size_t k = design->map.d, m = features->m, size = features->size;
    const size_t width = basis_size(features->basis);
    design->weights = memory_alloc(k, (width + m + size) * sizeof(double), "the map", err);
    if (!design->weights) {
        return false;
    }
    design->phi = design->weights + k * width;
    double *scaled = design->phi + m * k;
    for (size_t j = 0; j < k; j++) {
        const double *q = eigen->vectors + (size - 1 - j) * size;
        const double sign = vector_dot(q, features->psi, size) < 0 ? -1 : 1;
        vector_scale(scaled + j * size, sign * sqrt(design->lambda[j] / design->sigma[j]), q, size);
    }
    if (!matrix_multiply(design->weights, (struct matrix){scaled, k, size, false},
                         (struct matrix){features->T, size, width, false}, err) ||
        !matrix_multiply(design->phi, (struct matrix){features->psi, m, size, false},
                         (struct matrix){scaled, k, size, true}, err)) {
        return false;
    }
    for (size_t i = 0; i < m; i++) {
        vector_normalise(design->phi + i * k, k);
    }
    return true;
}

bool design_make(struct design *design, const struct features *features,
                 const struct design_request *request, struct error *err)
{
    const size_t size = features->size;
    struct eigen eigen = {0};
    design->sigma = memory_alloc(size, 2 * sizeof *design->sigma, "the spectrum", err);
    if (!design->sigma || !find_spectrum(&eigen, features, err)) {
        return false;
    }
    design->basis = features->basis;
    design->lambda = design->sigma + size;
    for (size_t j = size; j-- > 0 && eigen.values[j] > NEGLIGIBLE * eigen.values[size - 1];) {
        design->sigma[design->rank++] = eigen.values[j];
    }
    design->map.apply = apply;
    if (request->sharing == SHARING_WATER) {
        design->map.d = design_fill_water(design->sigma, design->rank, request, design->lambda);
    } else {
        design->map.d = share_plainly(design->sigma, design->rank, design->lambda);
    }
    const bool ok = make_map(design, features, &eigen, err);
    eigen_free(&eigen);
    return ok;
}

void design_free(struct design *design)
{
    memory_free(design->sigma);
    memory_free(design->weights);
    *design = (struct design){0};
}
