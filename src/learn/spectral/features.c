/* Fitting the features ψ to the public rows.
 *
 * Each feature is first replaced by its rank among the public rows. Some of the rows, the
 * "landmarks", then each carry a bump, which is 1 at the landmark and falls off with the distance
 * from it. Last, the matrix T scales the ranks and decorrelates the bumps. */
#include "learn/spectral/features.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/matrix.h"
#include "numeric/principal.h"
#include "numeric/vector.h"

enum {
    MOST_ROWS = 8192,       /* of the public rows, at most this many are used, */
    MOST_NUMBERS = 1 << 24, /* and they hold at most this many numbers */
    CHUNK_ROWS = 256,

    /* The cost is cubic in the size of ψ. So past this many features the ranks are cut down to
     * their widest directions, which are the ones that water-filling would choose. */
    MOST_DIRECTIONS = 200,
    WIDE_AXES = 32, /* the bumps then measure distance along this many of those directions */
};

static const double PRIOR = 0.6;     /* the variance that each part of ψ gives to ⟨w,ψ⟩ */
static const double SHARPNESS = 1.5; /* of a bump, in units of mean ‖z‖² */
static const double FLOOR = 0.01;    /* of the mean variance, added before whitening */
static const double JITTER = 1e-6;   /* lets two landmarks coincide */

const struct option_spec option_bumps = {
    "bumps",
    .type = OPTION_COUNT,
    .min = 0,
    .max = BASIS_MOST_BUMPS,
    .number = 64,
    .help = "how many public rows carry a bump; 0 leaves a rule that is linear in the ranks",
};

/* What is needed only while fitting. All of it lies in one block, from `a` on. */
struct fitting {
    struct points rows;
    double *a;               /* m × d: the ranks that ψ is linear in */
    double *g;               /* m × d: the ranks in which the bumps measure distance */
    size_t count;            /* of directions */
    double *directions;      /* count × d: the directions in which the ranks are kept */
    double *z;               /* m × axes: each row's g, along the bumps' axes */
    double *square, *whiten; /* room for a matrix of the axes, or of the bumps */
};

struct ranking {
    struct chunk_loop loop;
    const struct rank_table *tables;
    const struct fitting *fit;
};

static void rank_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct ranking *self = (const struct ranking *)loop;
    const struct fitting *fit = self->fit;
    const size_t d = fit->rows.d, first = chunk->first * d;
    ranks_apply(self->tables, &(struct points){fit->rows.x + first, chunk->count, d},
                fit->a + first, d, fit->g + first);
}

/* Fits each feature's table of ranks, ranks the rows, and chooses the directions to keep. */
static bool fit_ranks(struct basis *basis, struct fitting *fit, struct error *err)
{
    const size_t d = basis->d;
    for (size_t j = 0; j < d; j++) {
        if (!cancel_poll(err) || !rank_table_fit(&basis->ranks[j], &fit->rows, j, err)) {
            return false;
        }
    }
    const struct ranking ranking = {
        {.work = rank_rows, .count = fit->rows.count, .size = CHUNK_ROWS}, basis->ranks, fit};
    if (!chunks_run(&ranking.loop, NULL, err)) {
        return false;
    }
    if (fit->count < d) {
        return principal_directions((struct matrix){fit->a, fit->rows.count, d, false}, fit->count,
                                    fit->directions, err);
    }
    for (size_t j = 0; j < d; j++) {
        fit->directions[j * d + j] = 1;
    }
    return true;
}

static double mean_square(const double *rows, size_t count, size_t d)
{
    return vector_dot(rows, rows, count * d) / (double)count;
}

/* Chooses the bumps' measure of distance, and their landmarks. The distance is Mahalanobis's, so
 * that several features which say the same thing count once. */
static bool place_bumps(struct basis *basis, struct fitting *fit, struct error *err)
{
    const size_t m = fit->rows.count, d = basis->d, axes = basis->axes;
    const struct matrix g = {fit->g, m, d, false};
    if (!matrix_multiply(fit->z, g, (struct matrix){fit->directions, axes, d, true}, err)) {
        return false;
    }
    const double variance = mean_square(fit->z, m, axes) / (double)axes;
    if (!matrix_add_gram(fit->square, 1 / (double)m, (struct weighted_rows){fit->z, m, .d = axes},
                         err) ||
        !whitening_matrix(fit->square, axes, variance > 0 ? FLOOR * variance : 1, fit->whiten,
                          err) ||
        !matrix_multiply(basis->metric, (struct matrix){fit->whiten, axes, axes, false},
                         (struct matrix){fit->directions, axes, d, false}, err) ||
        !matrix_multiply(fit->z, g, (struct matrix){basis->metric, axes, d, true}, err)) {
        return false;
    }
    const double spread = mean_square(fit->z, m, axes);
    const double scale = spread > 0 ? sqrt(SHARPNESS / spread) : 0;
    vector_scale(basis->metric, scale, basis->metric, axes * d);
    for (size_t j = 0; j < basis->bumps; j++) {
        vector_scale(basis->landmarks + j * axes, scale, fit->z + j * m / basis->bumps * axes,
                     axes);
    }
    return true;
}

/* Leaves L⁻¹ in fit->whiten, where LLᵀ is the matrix of each bump's value at each landmark. */
static bool decorrelate_bumps(const struct basis *basis, struct fitting *fit, struct error *err)
{
    const size_t axes = basis->axes, bumps = basis->bumps;
    for (size_t i = 0; i < bumps; i++) {
        for (size_t j = 0; j <= i; j++) {
            vector_mix(fit->z, 1, basis->landmarks + i * axes, -1, basis->landmarks + j * axes,
                       axes);
            fit->square[i * bumps + j] = exp(-vector_dot(fit->z, fit->z, axes));
        }
    }
    return whitening_matrix(fit->square, bumps, JITTER, fit->whiten, err);
}

/* Fills in T, with a row for each direction of the ranks, one for each bump, and one for the
 * constant. */
static void fill_transform(struct features *features, const struct fitting *fit)
{
    const struct basis *basis = features->basis;
    const size_t d = basis->d, bumps = basis->bumps, width = basis_size(basis);
    const double spread = mean_square(fit->a, features->m, d);
    double *row = features->T;
    for (size_t i = 0; i < fit->count; i++, row += width) {
        vector_scale(row, spread > 0 ? sqrt(PRIOR / spread) : 0, fit->directions + i * d, d);
    }
    for (size_t i = 0; i < bumps; i++, row += width) {
        vector_scale(row + d, sqrt(PRIOR), fit->whiten + i * bumps, bumps);
    }
    row[width - 1] = sqrt(PRIOR);
}

struct mapping {
    struct chunk_loop loop;
    const struct features *features;
    const struct points *rows;
    double *psi;
};

static void map_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct mapping *self = (const struct mapping *)loop;
    const struct features *features = self->features;
    const struct points some = {points_at(self->rows, chunk->first), chunk->count, self->rows->d};
    basis_combine(features->basis, features->T, features->size, &some,
                  self->psi + chunk->first * features->size);
}

bool features_map(const struct features *features, const struct points *rows, double *psi,
                  struct error *err)
{
    struct mapping mapping = {
        {.work = map_rows, .count = rows->count, .size = CHUNK_ROWS}, features, rows, NULL};
    mapping.psi = psi;
    return chunks_run(&mapping.loop, NULL, err);
}

void features_weigh(const struct features *features, const double *w, double *terms)
{
    matrix_multiply_piece(
        terms, (struct matrix){w, 1, features->size, false},
        (struct matrix){features->T, features->size, basis_size(features->basis), false});
}

/* Computes ψ of the public rows, and centres the bumps on their means there. T subtracts those
 * means through its last column, which multiplies the constant 1. */
static bool map_public_rows(struct features *features, const struct fitting *fit, struct error *err)
{
    const size_t m = features->m, size = features->size, width = basis_size(features->basis);
    if (!features_map(features, &fit->rows, features->psi, err)) {
        return false;
    }
    const size_t bumps = features->basis->bumps;
    double *mean = fit->square, *psi = features->psi + fit->count;
    vector_zero(mean, bumps);
    for (size_t i = 0; i < m; i++) {
        vector_add(mean, 1 / (double)m, psi + i * size, bumps);
    }
    for (size_t i = 0; i < m; i++) {
        vector_add(psi + i * size, -1, mean, bumps);
    }
    for (size_t j = 0; j < bumps; j++) {
        features->T[(fit->count + j) * width + width - 1] = -mean[j];
    }
    return true;
}

/* Does the work of features_fit, on the `rows` that it has chosen. */
static bool fit_rows(struct features *features, const struct points *rows, size_t bumps,
                     struct error *err)
{
    const size_t m = rows->count, d = rows->d, count = size_min(d, MOST_DIRECTIONS);
    size_t axes = 0;
    if (bumps > 0) {
        axes = count < d ? WIDE_AXES : d;
    }
    const size_t side = size_max(axes, bumps);
    features->m = m;
    features->size = count + bumps + 1;
    features->basis = basis_new(d, axes, bumps, err);
    features->T = memory_alloc(features->size, (d + bumps + 1 + m) * sizeof *features->T,
                               "the public rows' features", err);
    struct fitting fit = {*rows, .count = count};
    fit.a = memory_alloc((2 * m + count) * d + m * axes + 2 * side * side, sizeof *fit.a,
                         "the public rows' ranks", err);
    bool ok = features->basis && features->T && fit.a;
    if (ok) {
        features->psi = features->T + features->size * basis_size(features->basis);
        fit.g = fit.a + m * d;
        fit.directions = fit.g + m * d;
        fit.z = fit.directions + count * d;
        fit.square = fit.z + m * axes;
        fit.whiten = fit.square + side * side;
        ok = fit_ranks(features->basis, &fit, err);
    }
    if (ok && bumps > 0) {
        ok = place_bumps(features->basis, &fit, err) &&
             decorrelate_bumps(features->basis, &fit, err);
    }
    if (ok) {
        fill_transform(features, &fit);
        ok = map_public_rows(features, &fit, err);
    }
    memory_free(fit.a);
    return ok;
}

/* A sample takes evenly spaced rows, and not the first ones, in case the rows are sorted. The
 * landmarks are evenly spaced for the same reason. */
bool features_fit(struct features *features, const struct points *public, size_t bumps,
                  struct error *err)
{
    const size_t d = public->d;
    const size_t m = size_min(public->count, size_min(MOST_ROWS, MOST_NUMBERS / d));
    if (m == public->count) {
        return fit_rows(features, public, size_min(bumps, m), err);
    }
    double *sample = memory_alloc(m, d * sizeof *sample, "a sample of the public rows", err);
    if (!sample) {
        return false;
    }
    for (size_t i = 0; i < m; i++) {
        vector_copy(sample + i * d, points_at(public, i * public->count / m), d);
    }
    const bool ok = fit_rows(features, &(struct points){sample, m, d}, size_min(bumps, m), err);
    memory_free(sample);
    return ok;
}

void features_free(struct features *features)
{
    basis_release(features->basis);
    memory_free(features->T);
    *features = (struct features){0};
}
