/* The steps of the privacy proofs of ftpl, cover and ftrl. */
#include "curator_trial.h"

#include "base/memory.h"
#include "learn/central/perturb.h"
#include "numeric/stats.h"
#include "numeric/stream.h"
#include "numeric/vector.h"
#include "privacy/accounting/gaussian.h"

#include <gsl/gsl_cdf.h>

enum { N = 60, M = 4, MOST_D = 3 };

static void check_only_labels_pass(const char *options, size_t d, uint64_t pairs)
{
    double x[N * MOST_D], y[N], z[M * MOST_D], truth[M];
    size_t telling_pairs = 0;
    for (uint64_t seed = 0; seed < pairs; seed++) {
        const struct rows public = draw_rows(3 * seed, M, d, z, truth);
        struct learner *runs[2];
        for (size_t k = 0; k < 2; k++) {
            const struct rows private = draw_rows(3 * seed + 1 + k, N / (1 + 9 * k), d, x, y);
            runs[k] = learn(&(struct trial){&learner_ftpl, options, private, rows_points(&public),
                                            .seed = seed});
            assert_int_equal(learner_value(runs[k], "calls").number, 2);
        }
        const struct learner *a = runs[0], *b = runs[1];
        bool alike = true;
        for (size_t j = 0; j < M; j++) {
            alike = alike &&
                    learner_value(a, "label").numbers[j] == learner_value(b, "label").numbers[j];
        }
        if (alike &&
            !same_model(learner_value(a, "first").model, learner_value(b, "first").model)) {
            telling_pairs++;
            assert_true(same_model(runs[0]->model, runs[1]->model));
        }
        finish(runs[0]);
        finish(runs[1]);
    }
    assert_true(telling_pairs > 0);
}

TEST(first_answers_that_label_the_public_rows_alike_give_the_same_model)
{
    check_only_labels_pass("reveal=yes m=4 eps=20", 1, 50);
    check_only_labels_pass("reveal=yes m=4 eps=20 class=interval", 1, 50);
    check_only_labels_pass("reveal=yes m=4 eps=20", 2, 50);
    check_only_labels_pass("reveal=yes m=4 eps=20", 3, 50);
    check_only_labels_pass("reveal=yes m=4 eps=20 class=halfspace", 3, 50);
    check_only_labels_pass("reveal=yes m=4 eps=20 oracle=sgd", 2, 8);
}

enum { TRIALS = 6000, MOST_OUTCOMES = 3 };

/* How often the threshold has 0, 1, … public rows below it. */
static void count_outcomes(struct trial trial, uint64_t first_seed, size_t *counts)
{
    for (trial.seed = first_seed; trial.seed < first_seed + TRIALS; trial.seed++) {
        struct learner *learner = learn(&trial);
        size_t below = 0;
        for (size_t j = 0; j < trial.public.count; j++) {
            below += trial.public.x[j] <= learner->model->low;
        }
        counts[below]++;
        finish(learner);
    }
}

/* A lower bound on ε at ε = 1, from neighbours that differ in the label of one of three private
 * rows, which lie on the first of m public ones. Each end of an interval is wrong with probability
 * 1e-5, so a private learner passes 1 with probability about 1e-4 at most. `first` is how often the
 * first data set gave a threshold below every row. */
static double measured_eps(const struct learner_type *type, const char *noise, size_t m,
                           bool halve_noise, double *first)
{
    const double x[] = {1, 1, 1}, z[] = {1, 2}, labels[2][3] = {{1, 1, 1}, {1, 1, -1}};
    size_t counts[2][MOST_OUTCOMES] = {{0}};
    char options[64];
    snprintf(options, sizeof options, "%s m=%zu eps=%d", noise, m, halve_noise ? 2 : 1);
    for (size_t k = 0; k < 2; k++) {
        count_outcomes((struct trial){type, options, {x, labels[k], 3, 1}, {z, m, 1}, .seed = 0},
                       k * TRIALS, counts[k]);
    }
    *first = (double)counts[0][0] / TRIALS;
    double eps = 0;
    for (size_t outcome = 0; outcome <= m; outcome++) {
        const struct interval a = stats_binomial_interval(counts[0][outcome], TRIALS, 1e-5);
        const struct interval b = stats_binomial_interval(counts[1][outcome], TRIALS, 1e-5);
        eps = fmax(eps, log(fmax(a.low / b.high, b.low / a.high)));
    }
    return eps;
}

/* A frequency's standard deviation is at most 0.5/√TRIALS, and this is four of them. */
#define FREQUENCY_TOLERANCE 0.026

/* At m = 1 the first data set goes wrong when Laplace(2) passes 3, and its neighbour when it passes
 * 1: a ratio of exactly e. The cube in one dimension is Laplace noise too. */
TEST(ftpl_stays_within_its_eps_unless_the_noise_is_cut)
{
    double first;
    const char *const noises[] = {"noise=cube", "noise=laplace"};
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        assert_true(measured_eps(&learner_ftpl, noises[i], 1, false, &first) <= 1);
        assert_near(first, 1 - exp(-1.5) / 2, FREQUENCY_TOLERANCE);
        assert_true(measured_eps(&learner_ftpl, noises[i], 2, false, &first) <= 1);
        assert_true(measured_eps(&learner_ftpl, noises[i], 1, true, &first) > 1);
    }
}

TEST(cover_stays_within_its_eps_unless_the_noise_is_cut)
{
    double first;
    assert_true(measured_eps(&learner_cover, "", 2, false, &first) <= 1);
    assert_near(first, 1 / (1 + 2 * exp(-1.5)), FREQUENCY_TOLERANCE);
    assert_true(measured_eps(&learner_cover, "", 1, true, &first) > 1);
}

enum { MANY = 2000 };

/* |Laplace(b)| has mean b and deviation b, so the tolerance is four standard errors. */
TEST(ftpl_weights_have_scale_2m_over_eps)
{
    static double z[MANY], y[MANY];
    const struct rows rows = draw_rows(1, MANY, 1, z, y);
    struct learner *learner =
        learn(&(struct trial){&learner_ftpl, "noise=laplace m=2000 eps=4 reveal=yes", rows,
                              rows_points(&rows), .seed = 1});
    double mean = 0;
    for (size_t j = 0; j < MANY; j++) {
        mean += fabs(learner_value(learner, "weight").numbers[j]) / MANY;
    }
    assert_near(mean, 1000, 4 * 1000 / sqrt(MANY));
    finish(learner);
}

/* r is Gamma(2001, 1/2), of deviation √2001/2. |w|/r is uniform, of deviation 1/√12. Each tolerance
 * is four standard errors. */
TEST(ftpl_weights_fill_a_cube_of_about_2m_over_eps)
{
    static double z[MANY], y[MANY];
    const struct rows rows = draw_rows(1, MANY, 1, z, y);
    struct learner *learner = learn(&(struct trial){&learner_ftpl, "m=2000 eps=4 reveal=yes", rows,
                                                    rows_points(&rows), .seed = 1});
    const double r = learner_value(learner, "r").number;
    assert_near(r, 1000.5, 2 * sqrt(2001));
    double mean = 0;
    for (size_t j = 0; j < MANY; j++) {
        mean += fabs(learner_value(learner, "weight").numbers[j]) / r / MANY;
    }
    assert_near(mean, 0.5, 4 / sqrt(12 * MANY));
    finish(learner);
}

/* Under the density exp(-max|wⱼ|/b), the largest |wⱼ| is Gamma(d, b). In two dimensions,
 * integrating out w₂ leaves (|w₁| + b)·exp(-|w₁|/b), so w₁ passes t·b with probability (2 +
 * t)·exp(-t)/4. */
TEST(the_cube_has_the_density_that_the_proof_needs)
{
    const double b = 3;
    const size_t dimensions[] = {1, 2, 8};
    const struct random_key key = random_key_from_seed(1);
    struct stream stream;
    stream_open(&stream, &key, 0);
    for (size_t k = 0; k < COUNT_OF(dimensions); k++) {
        const size_t d = dimensions[k];
        double within[3] = {0}, beyond[3] = {0}, w[8];
        for (size_t trial = 0; trial < TRIALS; trial++) {
            const double r = stream_cube(&stream, b, d, w);
            double largest = 0;
            for (size_t j = 0; j < d; j++) {
                largest = fmax(largest, fabs(w[j]));
            }
            assert_true(largest <= r);
            const double level = gsl_cdf_gamma_P(largest, (double)d, b);
            for (int t = 0; t < 3; t++) {
                within[t] += level < (t + 1) / 4.0;
                beyond[t] += w[0] > t * b;
            }
        }
        for (int t = 0; t < 3; t++) {
            assert_near(within[t] / TRIALS, (t + 1) / 4.0, FREQUENCY_TOLERANCE);
            if (d == 2) {
                assert_near(beyond[t] / TRIALS, (2 + t) * exp(-t) / 4, FREQUENCY_TOLERANCE);
            }
        }
    }
}

/* ‖f̄ - f̄′‖ₘ/ρ, where the last private row is replaced by its opposite. */
static double share_of_rho(struct trial trial, double *last_row)
{
    struct learner *a = learn(&trial);
    vector_scale(last_row, -1, last_row, 2);
    struct learner *b = learn(&trial);
    const struct perturb *perturb = (const struct perturb *)a;
    double moved[2], square = 0;
    vector_mix(moved, 1, learner_value(a, "first").model->w, -1, learner_value(b, "first").model->w,
               2);
    for (size_t j = 0; j < perturb->z.count; j++) {
        square += pow(vector_dot(moved, points_at(&perturb->z, j), 2), 2);
    }
    const double share = sqrt(square / (double)perturb->z.count) / perturb->rho;
    finish(a);
    finish(b);
    return share;
}

/* The public rows lie on one axis, so the penalty is weakest along the other. The replaced row is
 * long and is tried in every direction, with few other rows to hold w in place. */
static double worst_share_of_rho(const char *options, enum task task)
{
    const double z[] = {1, 0, -1, 0, 3, 0, 1, 0};
    double x[8], y[4], worst = 0;
    for (uint64_t seed = 0; seed < 48; seed++) {
        const size_t count = 1 + seed % 4;
        const struct rows private = draw_rows(seed, count, 2, x, y);
        const uint64_t twelfths = seed / 4;
        double *last = x + 2 * (count - 1);
        last[0] = 100 * cos(M_PI * (double)twelfths / 12);
        last[1] = 100 * sin(M_PI * (double)twelfths / 12);
        const struct trial trial = {&learner_ftrl, options, private, {z, 4, 2}, task, .seed = seed};
        worst = fmax(worst, share_of_rho(trial, last));
    }
    return worst;
}

TEST(ftrl_never_moves_further_than_rho)
{
    const char *const losses[] = {"squared", "squared bound=1", "huber", "logistic"};
    const double slopes[] = {1 / 2.5, 0.5, 0.5, 0.5}; /* near f = 0, at least these shares of λ */
    for (size_t i = 0; i < COUNT_OF(losses); i++) {
        double worst = 0;
        for (int power = -2; power <= 3; power++) {
            char *options = text_format("reveal=yes loss=%s eta=1e%d", losses[i], power);
            worst = fmax(worst, worst_share_of_rho(options, TASK_CLASSIFY));
            free(options);
        }
        /* The adversary comes as close to ρ as the slope allows. */
        require(worst <= 1 && worst > 0.96 * slopes[i], "%s moved %g of ρ", losses[i], worst);
    }
}

TEST(regression_ftpl_moves_less_than_rho)
{
    const double z[] = {1, 0, 0.6, 0.8, -1, 0}, y[] = {1};
    double x[] = {0, 1};
    const char *const options[] = {"reveal=yes draws=500 eta=1", "reveal=yes draws=500 eta=100"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const struct trial trial = {&learner_ftpl, options[i],   {x, y, 1, 2},
                                    {z, 3, 2},     TASK_REGRESS, .seed = 1};
        const double share = share_of_rho(trial, x);
        assert_true(share > 0 && share <= 1);
    }
}

/* The μ of the noise that was really added. Its estimate has a relative error of 1/√(2m). */
static double measured_mu(const struct learner *learner)
{
    const struct perturb *perturb = (const struct perturb *)learner;
    double square = 0;
    for (size_t j = 0; j < perturb->z.count; j++) {
        const double f = vector_dot(perturb->base.secret.model.w, points_at(&perturb->z, j), 2);
        square += pow(learner_value(learner, "label").numbers[j] - f, 2);
    }
    return (double)perturb->z.count * perturb->rho / sqrt(square);
}

TEST(perturb_adds_the_noise_that_it_charges_for)
{
    static double x[2 * MANY], y[MANY];
    const struct rows rows = draw_rows(1, MANY, 2, x, y);
    struct trial trial = {&learner_ftrl,      "eps=2",      rows,
                          rows_points(&rows), TASK_REGRESS, .seed = 1};
    struct learner *learner = learn(&trial);
    assert_near(measured_mu(learner) / gaussian_mu(2, 1e-6), 1, 4 / sqrt(2 * MANY));
    finish(learner);

    trial.type = &learner_ftpl;
    trial.options = "eps=2 delta=0.5 draws=10 eta=800 radius=1e-9";
    learner = learn(&trial);
    assert_near(measured_mu(learner) / gaussian_mu(2, 0.25), 1, 4 / sqrt(2 * MANY));
    /* Every clipped row has norm 1, so V = 8/800; and Λ = ln 4. */
    assert_near(((const struct perturb *)learner)->rho,
                0.1 + sqrt(2 * 0.01 * log(4) / 10) + 4 * log(4) / 30, 1e-12);
    finish(learner);
}

RUN_TESTS(CASE(first_answers_that_label_the_public_rows_alike_give_the_same_model),
          CASE(ftpl_stays_within_its_eps_unless_the_noise_is_cut),
          CASE(cover_stays_within_its_eps_unless_the_noise_is_cut),
          CASE(ftpl_weights_have_scale_2m_over_eps),
          CASE(ftpl_weights_fill_a_cube_of_about_2m_over_eps),
          CASE(the_cube_has_the_density_that_the_proof_needs),
          CASE(ftrl_never_moves_further_than_rho), CASE(regression_ftpl_moves_less_than_rho),
          CASE(perturb_adds_the_noise_that_it_charges_for))
