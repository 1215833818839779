/* The oracle for linear functions on a ball, and the sorting and eigenvalues under the oracles. */
#include "check.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/matrix.h"
#include "numeric/sort.h"
#include "numeric/stream.h"
#include "numeric/vector.h"
#include "optim/accelerated.h"
#include "optim/oracles/oracle.h"

enum { MOST_ROWS = 5 };

struct instance {
    double x[2 * MOST_ROWS], y[MOST_ROWS];
    double z[2 * MOST_ROWS], labels[MOST_ROWS], weights[MOST_ROWS], slopes[MOST_ROWS];
    struct hypothesis_class class;
    struct oracle_rows rows;
    struct oracle_query query;
};

static double small(struct stream *stream)
{
    return ((double)stream_below(stream, 5) - 2) / 2;
}

/* In the plane, on a coarse grid, so that Hessians are often singular or have equal eigenvalues. */
static void make_instance(struct instance *it, struct loss loss, uint64_t number)
{
    const struct random_key key = random_key_from_seed(3);
    struct stream stream;
    stream_open(&stream, &key, number);
    const bool homogeneous = number % 4 == 0; /* no linear term: the hard case, if indefinite */
    for (size_t i = 0; i < COUNT_OF(it->x); i++) {
        it->x[i] = 2 * small(&stream);
        it->z[i] = 2 * small(&stream);
    }
    for (size_t i = 0; i < MOST_ROWS; i++) {
        it->y[i] =
            loss.kind == LOSS_LOGISTIC ? stream_sign(&stream) : small(&stream) * !homogeneous;
        it->labels[i] = small(&stream) * !homogeneous;
        it->slopes[i] = small(&stream) * !homogeneous;
        it->weights[i] = loss.kind == LOSS_SQUARED ? 2 * small(&stream) : fabs(small(&stream));
    }
    it->class = (struct hypothesis_class){&class_linear, 2, .radius = 1.5,
                                          .bound = ldexp(1, (int)stream_below(&stream, 5) - 1)};
    it->rows.sample = (struct rows){it->x, it->y, stream_below(&stream, MOST_ROWS + 1), 2};
    it->rows.extra = (struct points){it->z, stream_below(&stream, MOST_ROWS + 1), 2};
    it->rows.loss = loss;
    it->query = (struct oracle_query){it->labels, it->weights, .slopes = it->slopes};
}

static double objective(const struct instance *it, double w0, double w1)
{
    double sum = 0;
    for (size_t i = 0; i < it->rows.sample.count; i++) {
        const double *x = &it->x[2 * i], norm = sqrt(x[0] * x[0] + x[1] * x[1]);
        sum += loss_value(&it->rows.loss, (w0 * x[0] + w1 * x[1]) / fmax(1.5, norm), it->y[i]);
    }
    for (size_t j = 0; j < it->rows.extra.count; j++) {
        const double f = w0 * it->z[2 * j] + w1 * it->z[2 * j + 1], miss = f - it->labels[j];
        sum += it->weights[j] * miss * miss / 2 + it->slopes[j] * f;
    }
    return sum;
}

/* No point may beat the answer: neither on a polar grid over the ball, nor close by. */
static void check_against_search(struct loss loss, uint64_t instances)
{
    enum { ANGLES = 48, RINGS = 4 };
    for (uint64_t number = 0; number < instances; number++) {
        struct instance it;
        make_instance(&it, loss, number);
        struct error err = {0};
        struct oracle_answer answer = {0};
        assert_ok(oracle_call(&it.class, &it.rows, &it.query, &answer, &err), err);
        const double *w = answer.model.w, bound = it.class.bound;
        require(answer.exact && hypot(w[0], w[1]) <= bound * (1 + 1e-15), "instance %d",
                (int)number);

        const double found = objective(&it, w[0], w[1]);
        for (int angle = 0; angle < ANGLES; angle++) {
            const double c = cos(2 * M_PI * angle / ANGLES), s = sin(2 * M_PI * angle / ANGLES);
            const double u = w[0] + 0.01 * c, v = w[1] + 0.01 * s;
            const double inward = bound / fmax(bound, hypot(u, v));
            double rival = objective(&it, inward * u, inward * v);
            for (int ring = 1; ring <= RINGS; ring++) {
                const double r = bound * ring / RINGS;
                rival = fmin(rival, objective(&it, r * c, r * s));
            }
            require(found <= rival + 1e-6, "instance %d: %g, not %g", (int)number, found, rival);
        }
        model_free(&answer.model);
    }
}

TEST(least_squares_with_weights_of_any_sign_beats_a_search)
{
    check_against_search((struct loss){.kind = LOSS_SQUARED}, 3000);
}

TEST(convex_losses_beat_a_search)
{
    check_against_search((struct loss){.kind = LOSS_HUBER, .scale = 0.25}, 2000);
    check_against_search((struct loss){.kind = LOSS_LOGISTIC, .scale = 1}, 2000);
}

/* F's curvature is at least 2, so a gap of g leaves w within √g of the minimiser. */
TEST(an_answer_is_exact_only_within_its_tolerance)
{
    struct instance it;
    make_instance(&it, (struct loss){.kind = LOSS_LOGISTIC, .scale = 1}, 1);
    it.class.bound = 100;
    it.rows.sample.count = MOST_ROWS;
    it.rows.extra = (struct points){(double[]){1, 0, 0, 1}, 2, 2};
    const double labels[] = {M_PI, M_E};
    struct error err = {0};
    struct oracle_answer tight = {0}, loose = {0};
    struct oracle_query query = {labels, .weight = 2, .tolerance = 1e-300};
    assert_ok(oracle_call(&it.class, &it.rows, &query, &tight, &err), err);
    assert_false(tight.exact);

    query.convexity = 2;
    for (int digits = 0; digits <= 20; digits++) {
        query.tolerance = pow(10, -digits);
        assert_ok(oracle_call(&it.class, &it.rows, &query, &loose, &err), err);
        const double *a = loose.model.w, *b = tight.model.w;
        assert_true(loose.exact && hypot(a[0] - b[0], a[1] - b[1]) <= sqrt(query.tolerance));
    }

    /* No certificate in doubles reaches this, so the fallback takes its steps. */
    query.tolerance = 1e-300;
    assert_ok(oracle_call(&it.class, &it.rows, &query, &loose, &err), err);
    assert_true(loose.exact);
    assert_near(loose.model.w[0], tight.model.w[0], 1e-12);
    assert_near(loose.model.w[1], tight.model.w[1], 1e-12);
    model_free(&tight.model);
    model_free(&loose.model);
}

/* A weight for each row makes the oracle decompose the Hessian, and a common weight lets it use
 * products. The answers must agree inside the ball and on its sphere, and also where features of
 * very different sizes make products too slow. F's curvature is at least 1, so an answer within
 * 1e-10 of the minimum lies within 1.5e-5 of the minimiser. */
TEST(products_and_eigenvectors_give_the_same_answer)
{
    enum { D = 201, ROWS = 80 };
    static double x[ROWS * D], y[ROWS], z[D * D], labels[D], ones[D];
    const struct random_key key = random_key_from_seed(7);
    random_normals(&key, 0, 0, COUNT_OF(x), x);
    random_normals(&key, 1, 0, D, labels);
    for (size_t i = 0; i < ROWS; i++) {
        y[i] = copysign(1, x[i * D]);
    }
    for (size_t turn = 0; turn < 6; turn++) {
        for (size_t j = 0; j < D; j++) {
            z[j * D + j] = turn < 4 ? 1 + (double)j / D : pow(100, (double)j / D);
            ones[j] = 1;
        }
        const struct hypothesis_class class = {&class_linear, D, .bound = turn / 2 == 1 ? 2 : 100,
                                               .radius = 5};
        const struct loss loss = {turn % 2 ? LOSS_SQUARED : LOSS_LOGISTIC, .scale = 1};
        const struct oracle_rows rows = {{x, y, ROWS, D}, loss, {z, D, D}};
        struct oracle_query query = {
            .labels = labels, .weight = 1, .tolerance = 1e-10, .convexity = 1};
        struct error err = {0};
        struct oracle_answer quick = {0}, slow = {0};
        assert_ok(oracle_call(&class, &rows, &query, &quick, &err), err);
        query.weights = ones;
        assert_ok(oracle_call(&class, &rows, &query, &slow, &err), err);
        vector_add(quick.model.w, -1, slow.model.w, D);
        assert_near(vector_norm(quick.model.w, D), 0, 3e-5);
        model_free(&quick.model);
        model_free(&slow.model);
    }
}

TEST(collinear_rows_give_the_least_norm)
{
    const struct hypothesis_class class = {&class_linear, 3, .bound = 5, .radius = 1};
    const struct oracle_rows rows = {.extra = {(double[]){1, 2, 2, -2, -4, -4}, 2, 3}};
    const struct oracle_query query = {.labels = (double[]){9, -18}, .weight = 1};
    struct error err = {0};
    struct oracle_answer answer = {0};
    assert_ok(oracle_call(&class, &rows, &query, &answer, &err), err);
    for (size_t j = 0; j < 3; j++) {
        assert_near(answer.model.w[j], rows.extra.x[j], 1e-12);
    }
    model_free(&answer.model);
}

TEST(a_prepared_oracle_forgets_its_earlier_calls)
{
    struct instance it;
    make_instance(&it, (struct loss){.kind = LOSS_SQUARED}, 1);
    it.rows.sample.count = it.rows.extra.count = MOST_ROWS;
    const struct oracle_query queries[] = {
        {.slopes = it.slopes}, {.slopes = it.labels}, it.query, {.weight = 3}, {.weight = -3}, {0},
    };
    struct error err = {0};
    struct oracle_answer reused = {0}, fresh = {0};
    struct oracle *oracle = oracle_prepare(&it.class, &it.rows, &err);
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        assert_ok(oracle_solve(oracle, &queries[i], &reused, &err), err);
        assert_ok(oracle_call(&it.class, &it.rows, &queries[i], &fresh, &err), err);
        assert_memory_equal(reused.model.w, fresh.model.w, 2 * sizeof(double));
    }
    oracle_destroy(oracle);
    model_free(&reused.model);
    model_free(&fresh.model);
}

TEST(negative_weights_are_refused_where_they_would_hide_the_minimum)
{
    struct instance it;
    make_instance(&it, (struct loss){.kind = LOSS_LOGISTIC, .scale = 1}, 1);
    it.rows.sample.count = it.rows.extra.count = MOST_ROWS;
    struct error err = {0};
    struct oracle_answer answer = {0};
    assert_refused(
        oracle_call(&it.class, &it.rows, &(struct oracle_query){.weight = -1}, &answer, &err), err,
        "negative weights");
}

static void check_eigen(const double *matrix, size_t d)
{
    struct error err = {0};
    struct eigen eigen = {0};
    assert_ok(eigen_decompose(&eigen, matrix, d, EIGEN_VECTORS_TOO, &err), err);
    for (size_t i = 0; i < d; i++) {
        for (size_t j = 0; j <= i; j++) {
            double entry = 0;
            for (size_t k = 0; k < d; k++) {
                entry += eigen.values[k] * eigen.vectors[k * d + i] * eigen.vectors[k * d + j];
            }
            assert_near(entry, matrix[i * d + j], 1e-12);
            assert_near(vector_dot(eigen.vectors + i * d, eigen.vectors + j * d, d), i == j, 1e-13);
        }
    }
    eigen_free(&eigen);
}

TEST(eigenvectors_are_orthonormal_and_rebuild_the_matrix)
{
    enum { MOST_D = 30 };
    static double matrix[MOST_D * MOST_D];
    const struct random_key key = random_key_from_seed(4);
    for (size_t d = 1; d <= MOST_D; d++) {
        random_normals(&key, d, 0, d * d, matrix);
        check_eigen(matrix, d);
        for (size_t i = 0; i < d * d; i++) {
            matrix[i] = trunc(matrix[i] / 2); /* sparse, with repeated eigenvalues */
        }
        check_eigen(matrix, d);
        for (size_t i = 0; i < d * d; i++) {
            matrix[i] = 1;
        }
        check_eigen(matrix, d);
    }
    struct error err = {0};
    cancel_request();
    assert_false(eigen_decompose(&(struct eigen){0}, matrix, MOST_D, EIGEN_VECTORS_TOO, &err));
    cancel_clear();
    assert_int_equal(err.kind, ERROR_INTERRUPTED);
}

TEST(the_sort_is_ordered_and_stable)
{
    enum { MOST = 300 };
    double keys[MOST];
    struct keyed items[MOST];
    const struct random_key key = random_key_from_seed(5);
    struct error err = {0};
    for (size_t count = 0; count <= MOST; count++) {
        random_normals(&key, count, 0, count, keys);
        for (size_t i = 0; i < count; i++) {
            items[i] = (struct keyed){round(10 * keys[i]), i};
        }
        assert_ok(sort_keyed(items, count, &err), err);
        for (size_t i = 0; i < count; i++) {
            assert_true(items[i].key == round(10 * keys[items[i].index]));
            assert_true(i == 0 || items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].index < items[i].index));
        }
    }
}

/* F = (w₁ - 3)²/2 + 1000·w₂²/2, whose minimiser on a ball is (min(3, B), 0). */
static const double *valley_gradient(const struct convex_problem *problem, const double *w,
                                     struct error *err)
{
    (void)problem;
    (void)err;
    static double gradient[2];
    gradient[0] = w[0] - 3;
    gradient[1] = 1000 * w[1];
    return gradient;
}

TEST(the_fallback_reaches_its_tolerance_from_afar)
{
    for (int bound = 1; bound <= 5; bound += 4) {
        for (int digits = 0; digits <= 12; digits++) {
            const double tolerance = pow(10, -digits), least = pow(fmax(3 - bound, 0), 2) / 2;
            const struct convex_problem problem = {valley_gradient, 2,        bound, 1, 1000,
                                                   13000,           tolerance};
            double w[] = {-0.8 * bound, 0.6 * bound};
            struct error err = {0};
            assert_ok(accelerated_descend(&problem, w, &err), err);
            assert_true(hypot(w[0], w[1]) <= bound + 1e-14);
            assert_true(pow(w[0] - 3, 2) / 2 + 500 * w[1] * w[1] <= least + tolerance);
        }
    }
}

RUN_TESTS(CASE(the_fallback_reaches_its_tolerance_from_afar),
          CASE(least_squares_with_weights_of_any_sign_beats_a_search),
          CASE(convex_losses_beat_a_search), CASE(an_answer_is_exact_only_within_its_tolerance),
          CASE(products_and_eigenvectors_give_the_same_answer),
          CASE(collinear_rows_give_the_least_norm),
          CASE(a_prepared_oracle_forgets_its_earlier_calls),
          CASE(negative_weights_are_refused_where_they_would_hide_the_minimum),
          CASE(eigenvectors_are_orthonormal_and_rebuild_the_matrix),
          CASE(the_sort_is_ordered_and_stable))
