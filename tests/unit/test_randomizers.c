#include "samples.h"

#include "base/memory.h"
#include "numeric/stats.h"
#include "privacy/accounting/gaussian.h"
#include "privacy/message.h"

enum { D = 3, REPORTS = 100000 };

/* PrivUnit's c, which is its first parameter. */
static double cap_edge(const struct randomizer *privunit)
{
    return privunit->parameters[0];
}

TEST(privunit_matches_the_reference)
{
    FILE *file = open_reference("privunit.csv");
    size_t rows = 0;
    for (double eps, c, p, v; fscanf(file, "%lf,%lf,%lf,%lf", &eps, &c, &p, &v) == 4; rows++) {
        const struct randomizer randomizer = randomizer_at(&randomizer_privunit, D, eps, 0);
        const double edge = cap_edge(&randomizer), cap = exp(eps) * normal_cdf(-edge);
        assert_near(edge, c, 1e-8 * c);
        assert_near(cap / (cap + normal_cdf(edge)), p, 1e-8 * p);
        assert_near(randomizer.variance, v, 1e-8 * v);
    }
    fclose(file);
    assert_int_equal(rows, 11);
}

TEST(gaussian_calibration_matches_the_reference)
{
    FILE *file = open_reference("gauss.csv");
    size_t rows = 0;
    for (double eps, delta, sigma; fscanf(file, "%lf,%lf,%lf", &eps, &delta, &sigma) == 3; rows++) {
        assert_near(1 / gaussian_mu(eps, delta), sigma, 1e-8 * sigma);
        assert_near(gaussian_eps(1 / sigma, delta), eps, 1e-8 * eps);
        assert_true(gaussian_delta(eps, gaussian_mu(eps, delta)) <= delta * (1 + 1e-12));
    }
    fclose(file);
    assert_int_equal(rows, 28);
}

static struct randomizer calibrated(const struct randomizer_type *type, double eps)
{
    struct error err = {0};
    struct settings settings = {0};
    struct randomizer randomizer;
    assert_ok(settings_put_number(&settings, &option_eps, eps, &err) &&
                  randomizer_init(&randomizer, type, type->one_number ? 1 : D, &settings, &err),
              err);
    settings_free(&settings);
    return randomizer;
}

TEST(the_guarantee_follows_the_noise)
{
    static const double epsilons[] = {0.001, 0.1, 1, 7, 100};
    for (const struct randomizer_type *const *type = randomizers; *type; type++) {
        for (size_t i = 0; i < COUNT_OF(epsilons); i++) {
            struct randomizer randomizer = calibrated(*type, epsilons[i]);
            const struct spend spend = guarantee_spend(randomizer_guarantee(&randomizer));
            assert_near(spend.eps, epsilons[i], 0);
            assert_near(spend.delta, (*type)->gaussian ? 1e-6 : 0, 0);
            (*type)->calibrate(&randomizer, 2 * (*type)->loss(&randomizer));
            assert_true(guarantee_spend(randomizer_guarantee(&randomizer)).eps > 1.99 * spend.eps);
        }
    }
}

/* REPORTS reports of `input`, which the caller frees. */
static double *draw_reports(const struct randomizer *randomizer, const double *input)
{
    const struct random_key key = random_key_from_seed(1);
    const struct noise_size size = randomizer->noise;
    double *normals = xcalloc(REPORTS * size.normals, sizeof *normals);
    double *uniforms = xcalloc(REPORTS * size.uniforms, sizeof *uniforms);
    double *reports = xcalloc(REPORTS * randomizer->d, sizeof *reports);
    random_normals(&key, 0, 0, REPORTS * size.normals, normals);
    random_uniforms(&key, 1, 0, REPORTS * size.uniforms, uniforms);
    double z[D];
    vector_copy(z, input, randomizer->d);
    randomizer->type->report(
        randomizer, &(struct report_batch){z, 1, REPORTS, normals, uniforms, .reports = reports});
    free(normals);
    free(uniforms);
    return reports;
}

static void assert_moments(const struct randomizer *randomizer, const double *input,
                           const double *z)
{
    const size_t d = randomizer->d;
    double *reports = draw_reports(randomizer, input);
    for (size_t j = 0; j < d; j++) {
        for (size_t k = 0; k <= j; k++) {
            struct moments mean = {0};
            struct moments covariance = {0};
            for (size_t i = 0; i < REPORTS; i++) {
                moments_add(&mean, reports[i * d + j]);
                moments_add(&covariance, (reports[i * d + j] - z[j]) * (reports[i * d + k] - z[k]));
            }
            const double lost = randomizer->type == &randomizer_rr ? z[0] * z[0] : 0;
            assert_mean(mean, z[j]);
            assert_mean(covariance, j == k ? randomizer->variance - lost : 0);
        }
    }
    free(reports);
}

TEST(reports_are_unbiased_with_the_stated_covariance)
{
    static const double inputs[][D] = {{0, 0, 0}, {0.3, -0.2, 0.5}, {-0.6, 0, 0.8}};
    static const double epsilons[] = {1, 6, 100};
    for (const struct randomizer_type *const *type = randomizers; *type; type++) {
        for (size_t i = 0; i < COUNT_OF(inputs) * COUNT_OF(epsilons); i++) {
            const struct randomizer randomizer = calibrated(*type, epsilons[i / 3]);
            assert_moments(&randomizer, inputs[i % 3], inputs[i % 3]);
        }
    }
}

TEST(a_randomizer_clips_its_own_input)
{
    for (const struct randomizer_type *const *type = randomizers; *type; type++) {
        const struct randomizer randomizer = calibrated(*type, 2);
        assert_moments(&randomizer, (double[]){-1e300, 0, 0}, (double[]){-1, 0, 0});
        assert_moments(&randomizer, (double[]){NAN, 1, 0}, (double[]){0, 0, 0});
    }
}

/* At a unit z the report's coordinate along z is t/g, so t's two-level density can be seen. */
TEST(privunit_favours_its_cap_by_exactly_e_to_the_eps)
{
    const struct randomizer randomizer = calibrated(&randomizer_privunit, 2);
    const double c = cap_edge(&randomizer), g = 1 / sqrt(randomizer.variance);
    const double level = 1 / (exp(2) * normal_cdf(-c) + normal_cdf(c));
    double *reports = draw_reports(&randomizer, (double[]){1, 0, 0});
    for (int bin = -4; bin < 4; bin++) {
        const double low = c + bin / 2.0;
        struct moments inside = {0};
        for (size_t i = 0; i < REPORTS; i++) {
            const double t = reports[i * D] * g;
            moments_add(&inside, t >= low && t < low + 0.5);
        }
        const double mass = normal_cdf(low + 0.5) - normal_cdf(low);
        assert_mean(inside, mass * level * (bin >= 0 ? exp(2) : 1));
    }
    free(reports);
}

TEST(rr_takes_one_number_only)
{
    struct error err = {0};
    struct randomizer randomizer;
    assert_refused(randomizer_init(&randomizer, &randomizer_rr, 2, &(struct settings){0}, &err),
                   err, "single number");
}

RUN_TESTS(CASE(privunit_matches_the_reference), CASE(gaussian_calibration_matches_the_reference),
          CASE(the_guarantee_follows_the_noise),
          CASE(reports_are_unbiased_with_the_stated_covariance),
          CASE(a_randomizer_clips_its_own_input),
          CASE(privunit_favours_its_cap_by_exactly_e_to_the_eps), CASE(rr_takes_one_number_only))
