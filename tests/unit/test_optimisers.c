#include "samples.h"

#include "base/memory.h"
#include "numeric/stream.h"
#include "numeric/vector.h"
#include "optim/newton.h"
#include "optim/sigm.h"

/* Minimises ‖w - target‖²/2 over the unit ball, whose answer is the target's projection. */
static double sigm_miss(double order, double noise, const double target[3])
{
    struct error err = {0};
    struct sigm sigm;
    assert_ok(sigm_init(&sigm, 3, &err), err);
    sigm.order = order;
    sigm.smoothness = 1;
    sigm.noise = noise * sqrt(3);
    const struct random_key key = random_key_from_seed(1);
    struct stream stream;
    stream_open(&stream, &key, 0);
    for (size_t k = 0; k < 100000; k++) {
        double gradient[3];
        for (size_t j = 0; j < 3; j++) {
            gradient[j] = sigm.x[j] - target[j] + noise * stream_normal(&stream);
        }
        sigm_update(&sigm, gradient);
    }
    double miss[3];
    vector_clip(miss, target, 3, 1);
    vector_add(miss, -1, sigm.y, 3);
    sigm_free(&sigm);
    return vector_norm(miss, 3);
}

/* The method's bound on the gap is about 6σ/√k, and the miss is at most the root of twice that. */
TEST(sigm_finds_a_known_minimum)
{
    static const double targets[][3] = {{0.3, -0.4, 0.1}, {3, 0, -4}};
    for (int halves = 2; halves <= 4; halves++) {
        for (size_t i = 0; i < COUNT_OF(targets); i++) {
            assert_near(sigm_miss(halves / 2.0, 0, targets[i]), 0, 1e-3);
            assert_near(sigm_miss(halves / 2.0, 0.1, targets[i]), 0, sqrt(12 * 0.173 / sqrt(1e5)));
        }
    }
}

static double project(double x)
{
    return fmax(-1, fmin(1, x));
}

/* Algorithm 7 as it is written, in one dimension, with gradient x - 2 + sin k. */
TEST(sigm_takes_the_printed_steps)
{
    const double q = 1.5;
    const double a = pow(2, (2 * q - 1) / 2);
    const double b = pow(2, (5 - 2 * q) / 4) * pow(q, (1 - 2 * q) / 2);
    struct error err = {0};
    struct sigm sigm;
    assert_ok(sigm_init(&sigm, 1, &err), err);
    sigm.order = q;
    sigm.smoothness = 1;
    sigm.noise = 0.7;
    sigm_update(&sigm, (double[]){-2});

    double total = 1 / a;
    double sum = -2 / a;
    double y = project(-sum / (1 + b * 0.7 * pow(q + 1, q - 0.5)));
    for (int k = 0; k < 50; k++) {
        const double beta = 1 + b * 0.7 * pow(k + q + 1, q - 0.5);
        const double alpha = pow((k + 1 + q) / q, q - 1) / a;
        const double big_b = a * alpha * alpha;
        const double tau = alpha / big_b;
        const double z = project(-sum / beta);
        const double x = tau * z + (1 - tau) * y;
        const double gradient = x - 2 + sin(k);
        const double w = tau * project(z - alpha * gradient / beta) + (1 - tau) * y;
        sum += alpha * gradient;
        total += alpha;
        y = (total - big_b) / total * y + big_b / total * w;

        assert_near(sigm.x[0], x, 1e-12);
        sigm_update(&sigm, &gradient);
        assert_near(sigm.y[0], y, 1e-12);
    }
    sigm_free(&sigm);
}

static double slope(enum newton_loss loss, double u, double y)
{
    if (loss == NEWTON_SQUARED) {
        return u - y;
    }
    return loss == NEWTON_LOGISTIC ? -y / (1 + exp(y * u)) : tanh(u / 2) / 2;
}

/* The objective is strictly convex, so a gradient of 0 proves the minimum. */
static void assert_newton_is_stationary(const struct newton_problem *problem)
{
    struct error err = {0};
    const size_t d = problem->rows.d;
    double *w = xcalloc(2 * d, sizeof *w);
    double *gradient = w + d;
    struct newton_outcome outcome = {0};
    for (size_t step = 0; !outcome.converged; step++) {
        assert_true(step < 25);
        assert_ok(newton_step(problem, w, &outcome, &err), err);
    }
    vector_mix(gradient, problem->ridge, w, 1, problem->linear, d);
    for (size_t i = 0; i < problem->rows.count; i++) {
        const double *x = rows_at(&problem->rows, i);
        const double scale = problem->unit_rows ? 1 / vector_norm(x, d) : 1;
        const double u = scale * vector_dot(w, x, d);
        vector_add(gradient, problem->weight * scale * slope(problem->loss, u, problem->rows.y[i]),
                   x, d);
    }
    assert_near(vector_norm(gradient, d), 0, 1e-5);
    free(w);
}

TEST(newton_reaches_the_minimum_by_both_solvers)
{
    static const char *const sizes[] = {"d=7 n=400 public=1 test=1 mu=1 stretch=5",
                                        "d=120 n=400 public=1 test=1 mu=1 stretch=5"};
    static const double linear[120] = {0.1, -0.05};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct dataset *data = sample_data("mixture", sizes[i]);
        for (enum newton_loss loss = NEWTON_LOGISTIC; loss <= NEWTON_SQUARED; loss++) {
            assert_newton_is_stationary(&(struct newton_problem){
                loss, dataset_private(data), loss == NEWTON_LOG_COSH, 1.0 / 400, linear, 0.01});
        }
        dataset_release(data);
    }
}

RUN_TESTS(CASE(sigm_finds_a_known_minimum), CASE(sigm_takes_the_printed_steps),
          CASE(newton_reaches_the_minimum_by_both_solvers))
