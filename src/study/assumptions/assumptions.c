/* Measuring the radius, the isotropy and the margin of some rows, and choosing the directions in
 * which density.c looks for U and K. */
#include "study/assumptions/assumptions.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/matrix.h"
#include "numeric/stream.h"
#include "numeric/vector.h"
#include "study/assumptions/density.h"
#include "study/assumptions/slices.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { MOST_DIRECTIONS = 12, MOST_AXES = 3 };

/* An eigenvalue below this share of the largest may be all rounding, and counts as 0. */
static const double SINGULAR = 1e-14;

/* A measurement in progress. It owns its arrays, but for those of `request` and `points`. */
struct survey {
    const struct assumptions_request *request;
    struct points points;   /* the rows, or their noise */
    double *noise;          /* x - yμ for each row, or NULL */
    double *along, *across; /* a number for each row */
    double *mu;
    struct eigen eigen; /* of the second moment of `points` */
};

/* Whether the `count` sizes, which get reordered, end sharply: the top hundredth of them spans
 * little beside the rest of the top half. Normal tails span over half as much. */
static bool ends_sharply(double *sizes, size_t count)
{
    const double top = gsl_stats_max(sizes, 1, count);
    const double high = gsl_stats_select(sizes, 1, count, count - 3 - count / 100);
    const double middle = gsl_stats_select(sizes, 1, count, count / 2);
    return top - high <= (high - middle) / 4 + top / 200;
}

/* Whether the rows end sharply once every feature has the same scale, as in a stretched ball. */
static bool ends_like_a_ball(const struct survey *survey)
{
    const struct points *points = &survey->points;
    double *squares = xcalloc(points->d, sizeof *squares);
    for (size_t i = 0; i < points->count; i++) {
        const double *x = points_at(points, i);
        for (size_t j = 0; j < points->d; j++) {
            squares[j] += x[j] * x[j];
        }
    }
    for (size_t i = 0; i < points->count; i++) {
        const double *x = points_at(points, i);
        double sum = 0;
        for (size_t j = 0; j < points->d; j++) {
            sum += squares[j] > 0 ? x[j] * x[j] / squares[j] : 0;
        }
        survey->along[i] = sqrt(sum);
    }
    free(squares);
    return ends_sharply(survey->along, points->count);
}

/* Whether each feature ends sharply by itself, as in a cube. */
static bool ends_like_a_cube(const struct survey *survey)
{
    const struct points *points = &survey->points;
    for (size_t j = 0; j < points->d; j++) {
        for (size_t i = 0; i < points->count; i++) {
            survey->along[i] = fabs(points_at(points, i)[j]);
        }
        if (!ends_sharply(survey->along, points->count)) {
            return false;
        }
    }
    return true;
}

static void measure_radius(struct assumptions *found, const struct survey *survey)
{
    const struct points *points = &survey->points;
    for (size_t i = 0; i < points->count; i++) {
        survey->along[i] = vector_norm(points_at(points, i), points->d);
    }
    found->R = gsl_stats_max(survey->along, 1, points->count);
    found->bounded = ends_sharply(survey->along, points->count) || ends_like_a_ball(survey) ||
                     ends_like_a_cube(survey);
}

static void measure_margin(struct assumptions *found, const struct survey *survey)
{
    const struct rows *rows = &survey->request->rows;
    const double *truth = survey->request->truth;
    const double length = vector_norm(truth, rows->d);
    for (size_t i = 0; i < rows->count; i++) {
        survey->along[i] = rows->y[i] * vector_dot(rows_at(rows, i), truth, rows->d) / length;
    }
    found->margin = gsl_stats_min(survey->along, 1, rows->count);
    found->separable = found->margin > 0;

    /* Where rows reach the boundary, the nearest is about k times as near as the k-th nearest. */
    const size_t k = size_min(rows->count - 1, 30);
    found->has_gap = found->margin > 0 &&
                     found->margin >= gsl_stats_select(survey->along, 1, rows->count, k) / 2;
}

/* Returns the direction that tells the classes apart best, which is μ over the second moment. The
 * caller frees it. */
static double *discriminant(const struct survey *survey)
{
    const size_t d = survey->eigen.d;
    double *direction = xcalloc(d, sizeof *direction);
    for (size_t j = 0; j < d; j++) {
        const double *axis = survey->eigen.vectors + j * d, value = survey->eigen.values[j];
        if (value > SINGULAR * survey->eigen.values[d - 1]) {
            vector_add(direction, vector_dot(axis, survey->mu, d) / value, axis, d);
        }
    }
    return direction;
}

/* Finds μ, and whether the rows are two clusters at ±μ. For that, the noise along the discriminant
 * must have mean 0, and its two classes must pass a test of Kolmogorov and Smirnov's kind. Both
 * tests allow 6 standard deviations. */
static void measure_clusters(struct assumptions *found, const struct survey *survey)
{
    enum { LEVELS = 64 };
    const struct rows *rows = &survey->request->rows;
    const double count = (double)rows->count;
    for (size_t i = 0; i < rows->count; i++) {
        vector_add(survey->mu, rows->y[i] / count, rows_at(rows, i), rows->d);
    }
    found->mu = vector_norm(survey->mu, rows->d);
    double *direction = discriminant(survey);
    const double centre = vector_dot(survey->mu, direction, rows->d);
    double mean = 0;
    for (size_t i = 0; i < rows->count; i++) {
        survey->along[i] = vector_dot(rows_at(rows, i), direction, rows->d) - rows->y[i] * centre;
        mean += survey->along[i] / count;
    }
    free(direction);
    const double spread = vector_norm(survey->along, rows->count) / sqrt(count);
    double sums[LEVELS + 1] = {0}; /* of the labels, at each level of the noise */
    for (size_t i = 0; i < rows->count; i++) {
        const double level = LEVELS * (0.5 + survey->along[i] / spread / 6);
        sums[(size_t)fmin(LEVELS, fmax(0, level))] += rows->y[i];
    }
    double sum = 0, widest = 0;
    for (size_t level = 0; level <= LEVELS; level++) {
        sum += sums[level];
        widest = fmax(widest, fabs(sum));
    }
    found->clusters = widest <= 6 * sqrt(count) && fabs(mean) <= 6 * spread / sqrt(count);
}

static bool measure_moments(struct assumptions *found, struct survey *survey, struct error *err)
{
    const struct points *points = &survey->points;
    const size_t d = points->d;
    const double count = (double)points->count;
    double *moment = xcalloc(d * d + d, sizeof *moment), *mean = moment + d * d;
    for (size_t i = 0; i < points->count; i++) {
        vector_add(mean, 1 / count, points_at(points, i), d);
    }
    const double off_centre = vector_norm(mean, d);
    const struct weighted_rows rows = {.x = points->x, .count = points->count, .d = d};
    bool ok = matrix_add_gram(moment, 1 / count, rows, err);
    if (ok && !vector_is_finite(moment, d * d)) {
        ok = error_set(err, "these rows are too large to measure, since their squares overflow");
    }
    ok = ok && eigen_decompose(&survey->eigen, moment, d, EIGEN_VECTORS_TOO, err);
    free(moment);
    if (!ok) {
        return false;
    }
    const double least = survey->eigen.values[0], most = survey->eigen.values[d - 1];
    found->isotropy = least > SINGULAR * most ? most / least : INFINITY;
    found->variance = gsl_stats_mean(survey->eigen.values, 1, d);

    /* Sampling alone spreads the eigenvalues of normal rows over (1 ± √(d/count))². */
    const double slack = 0.05 + 3 * sqrt((double)d / count);
    found->isotropic =
        isfinite(found->isotropy) && off_centre <= slack && least >= 1 - slack && most <= 1 + slack;
    return true;
}

/* Makes the survey's points the noise x - yμ. */
static bool take_noise(struct survey *survey, struct error *err)
{
    const struct rows *rows = &survey->request->rows;
    survey->noise = memory_alloc(rows->count * rows->d, sizeof(double), "the rows' noise", err);
    if (!survey->noise) {
        return false;
    }
    for (size_t i = 0; i < rows->count; i++) {
        vector_mix(survey->noise + i * rows->d, 1, rows_at(rows, i), -rows->y[i], survey->mu,
                   rows->d);
    }
    survey->points.x = survey->noise;
    return true;
}

/* Decides between the rows and their noise, and leaves the moments of the one that is chosen. A
 * cube or a sphere that is cut in half can pass for two clusters. So MIXTURE_AUTO takes the noise
 * only if the noise is round and the rows are not. */
static bool choose_points(struct assumptions *found, struct survey *survey, struct error *err)
{
    const struct assumptions_request *request = survey->request;
    const double sampling = sqrt((double)request->rows.d / (double)request->rows.count);
    const double roundish = 1.1 + 6 * sampling;
    const bool may_be =
        request->mixture == MIXTURE_AUTO && found->clusters && found->isotropy > roundish;
    if (request->mixture != MIXTURE_YES && !may_be) {
        return true;
    }
    if (!take_noise(survey, err) || !measure_moments(found, survey, err)) {
        return false;
    }
    found->of_noise = request->mixture == MIXTURE_YES || found->isotropy <= roundish;
    if (found->of_noise) {
        return true;
    }
    survey->points = rows_points(&request->rows);
    return measure_moments(found, survey, err);
}

/* Writes MOST_DIRECTIONS unit vectors to `out`, which starts as zeros. They are the true rule's,
 * those of the most and the least spread, some axes, and random ones for the rest. */
static void choose_directions(const struct survey *survey, double *out)
{
    const size_t d = survey->points.d;
    size_t count = 0;
    if (survey->request->truth) {
        vector_clip(out + d * count++, survey->request->truth, d, 0);
    }
    vector_copy(out + d * count++, survey->eigen.vectors + d * (d - 1), d);
    vector_copy(out + d * count++, survey->eigen.vectors, d);
    vector_copy(out + d * count++, survey->eigen.vectors + d * size_min(1, d - 1), d);
    for (size_t axis = 0; axis < MOST_AXES; axis++) {
        out[d * count++ + axis * (d - 1) / (MOST_AXES - 1)] = 1;
    }
    struct stream stream;
    stream_open(&stream, &survey->request->key, 0);
    while (count < MOST_DIRECTIONS) {
        stream_direction(&stream, d, out + d * count++);
    }
}

/* Projects the points on the plane of direction number `index` and the next that is not parallel to
 * it. The result lasts until the survey's arrays are next used. */
static struct projection project(const struct survey *survey, const double *directions,
                                 size_t index)
{
    const struct points *points = &survey->points;
    const size_t d = points->d;
    const double *first = directions + index * d;
    double *second = xcalloc(d, sizeof *second);
    for (size_t step = 1; step < MOST_DIRECTIONS && vector_norm(second, d) < 1e-3; step++) {
        const double *other = directions + (index + step) % MOST_DIRECTIONS * d;
        vector_mix(second, 1, other, -vector_dot(other, first, d), first, d);
    }
    vector_normalise(second, d);
    for (size_t i = 0; i < points->count; i++) {
        survey->along[i] = vector_dot(points_at(points, i), first, d);
        survey->across[i] = vector_dot(points_at(points, i), second, d);
    }
    free(second);
    return (struct projection){survey->along, survey->across, points->count};
}

static bool measure_planes(struct assumptions *found, const struct survey *survey,
                           struct error *err)
{
    const size_t d = survey->points.d;
    const double r = survey->request->r;
    double *directions = xcalloc(MOST_DIRECTIONS * d, sizeof *directions);
    choose_directions(survey, directions);
    found->directions = d > 1 ? MOST_DIRECTIONS : 1;
    struct estimate U = {.value = NAN}, K = {.value = NAN};
    size_t worst = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < found->directions; i++) {
        const struct projection rows = project(survey, directions, i);
        K = estimate_worse(K, tail_constant(rows));
        if (d > 1) {
            const struct estimate here = density_constant(rows, r);
            worst = here.evidence > U.evidence ? i : worst;
            U = estimate_worse(U, here);
        }
        ok = cancel_poll(err);
    }
    found->U = U.value;
    found->K = K.value;
    if (d > 1 && found->has_gap && !found->of_noise) {
        /* A margin is a hole through the origin, in every plane that has the true weights. */
        found->U = INFINITY;
        worst = 0;
    }
    if (ok && d > 1) {
        found->plane = density_table(project(survey, directions, worst), r, err);
        ok = found->plane != NULL;
    }
    free(directions);
    return ok;
}

/* Looks for a place where labels are often flipped, and for a difference in the public rows. */
static bool measure_slices(struct assumptions *found, const struct survey *survey,
                           struct error *err)
{
    const struct assumptions_request *request = survey->request;
    double *directions = xcalloc(MOST_DIRECTIONS * request->rows.d, sizeof *directions);
    choose_directions(survey, directions);
    const struct lines lines = {directions, MOST_DIRECTIONS};
    bool ok = true;
    if (found->margin >= 0) {
        found->flips = 0;
    } else if (found->margin < 0) {
        ok = slices_worst_flips(&found->flips, request->rows, request->truth, lines, err);
    }
    if (ok && request->public.count > 0) {
        bool alike = false;
        ok = slices_compare(&alike, rows_points(&request->rows), request->public, lines, err);
        found->alike = alike;
    }
    free(directions);
    return ok;
}

static bool measure(struct assumptions *found, struct survey *survey, struct error *err)
{
    const struct assumptions_request *request = survey->request;
    if (!measure_moments(found, survey, err)) {
        return false;
    }
    if (request->rows.y) {
        measure_clusters(found, survey);
        if (request->truth) {
            measure_margin(found, survey);
        }
        if (!choose_points(found, survey, err)) {
            return false;
        }
    }
    measure_radius(found, survey);
    return measure_planes(found, survey, err) && measure_slices(found, survey, err);
}

bool assumptions_measure(struct assumptions *found, const struct assumptions_request *request,
                         struct error *err)
{
    *found = (struct assumptions){
        .margin = NAN, .mu = NAN, .flips = NAN, .separable = NAN, .alike = NAN};
    const size_t count = request->rows.count;
    double *room = memory_alloc(2 * count, sizeof *room, "the projected rows", err);
    if (!room) {
        return false;
    }
    struct survey survey = {request, rows_points(&request->rows), .along = room,
                            .across = room + count, .mu = xcalloc(request->rows.d, sizeof(double))};
    const bool ok = measure(found, &survey, err);
    eigen_free(&survey.eigen);
    free(survey.mu);
    memory_free(survey.noise);
    memory_free(room);
    return ok;
}
