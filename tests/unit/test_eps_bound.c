/* The bound that an audit draws from its outputs, on outputs whose ε is known. */
#include "check.h"

#include "numeric/stats.h"
#include "numeric/stream.h"
#include "study/audit/eps_bound.h"

enum { COUNT = 2000 };

static double first[COUNT], second[COUNT];
static const struct outputs outputs = {{first, second}, COUNT};

/* Laplace noise of scale 1 around two points ε apart. */
static void draw_laplace(double eps, uint64_t seed)
{
    const struct random_key key = random_key_from_seed(seed);
    struct stream stream;
    stream_open(&stream, &key, 0);
    for (size_t i = 0; i < COUNT; i++) {
        first[i] = eps + stream_laplace(&stream, 1);
        second[i] = stream_laplace(&stream, 1);
    }
}

/* Every tail event attains ε here, the hardest case. At a rate of 5%, more than 19 false alarms in
 * 200 have a chance of 0.3%. The best event has chances 1/2 and 1/(2e), so in 1000 tries the bound
 * falls short by about 2·(0.032 + 0.067). */
TEST(the_bound_is_rarely_above_the_truth_and_usually_near_it)
{
    size_t alarms = 0;
    double mean = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        draw_laplace(1, seed);
        const double lower = eps_bound_from(&outputs, 0).lower;
        alarms += lower > 1;
        mean += lower / 200;
    }
    assert_true(alarms <= 19);
    assert_near(mean, 0.8, 0.06);
}

/* In the half that chooses, an output above 0 comes 620 times against 310, and the output 2 comes
 * 52 times against 8. The latter is luck, which the other half does not repeat. The counts 620 and
 * 310 of "above 0" then give a bound of log(0.589 / 0.340) = 0.55. */
TEST(a_rare_event_does_not_win_by_luck)
{
    for (size_t i = 0; i < COUNT / 2; i++) {
        first[i] = (i < 620) + (i < 52);
        second[i] = (i < 310) + (i < 8);
        first[COUNT / 2 + i] = (i < 620) + (i < 36);
        second[COUNT / 2 + i] = (i < 310) + (i < 18);
    }
    assert_near(eps_bound_from(&outputs, 0).lower, 0.55, 0.01);
}

/* The output 2 is as rare as above, but the second neighbour never gives it. */
TEST(a_rare_but_total_leak_beats_a_common_event)
{
    for (size_t i = 0; i < COUNT; i++) {
        first[i] = (i % (COUNT / 2) < 620) + (i % (COUNT / 2) < 40);
        second[i] = i % (COUNT / 2) < 310;
    }
    assert_true(eps_bound_from(&outputs, 0).lower > 2);
}

/* With k = n and k = 0, Clopper-Pearson's ends are 0.025^(1/n) and 1 less that. */
TEST(outputs_that_never_overlap_give_the_closed_form)
{
    for (size_t i = 0; i < COUNT; i++) {
        first[i] = -3;
        second[i] = 4;
    }
    const double p = pow(0.025, 2.0 / COUNT);
    assert_near(eps_bound_from(&outputs, 0).lower, log(p / (1 - p)), 1e-9);
    assert_near(eps_bound_from(&outputs, 0.5).lower, log((p - 0.5) / (1 - p)), 1e-9);

    const double strict = pow(0.0125, 2.0 / COUNT);
    const struct eps_bound evidence = eps_bound_from(&outputs, 0);
    assert_near(eps_bound_strict(&evidence, 0), log(strict / (1 - strict)), 1e-9);
    assert_near(normal_cdf(mu_bound_from(&outputs, 0).lower / 2), strict, 1e-9);
}

TEST(a_leak_that_delta_allows_is_no_evidence)
{
    for (size_t i = 0; i < COUNT; i++) {
        first[i] = i % 10 == 0;
        second[i] = 0;
    }
    assert_true(eps_bound_from(&outputs, 0).lower > 2);
    assert_true(eps_bound_from(&outputs, 0.1).lower == 0);
}

TEST(the_half_that_chose_the_event_is_not_counted)
{
    for (size_t i = 0; i < COUNT; i++) {
        first[i] = i < COUNT / 2;
        second[i] = 0;
    }
    assert_true(eps_bound_from(&outputs, 0).lower == 0);
}

TEST(the_figure_holds_nearly_all_of_each_distribution)
{
    struct error err = {0};
    draw_laplace(2, 1);
    struct table *figure = outputs_figure(&outputs, &(struct eps_bound){3, .above = true}, &err);
    assert_ok(figure, err);
    assert_int_equal(figure->rows, OUTPUT_BARS);
    for (size_t side = 0; side < 2; side++) {
        const double *shares = figure->columns[1 + side].numbers;
        double centre = 0;
        for (size_t row = 0; row < figure->rows; row++) {
            centre += shares[row] * figure->columns[0].numbers[row];
        }
        assert_near(stats_mean(shares, figure->rows) * OUTPUT_BARS, 1, 0.002);
        assert_near(centre, stats_mean(outputs.of[side], COUNT), 0.03);
    }
    for (size_t row = 0; row < figure->rows; row++) {
        const double outline = figure->columns[3].numbers[row];
        assert_true(figure->columns[0].numbers[row] > 3 ? outline > figure->columns[1].numbers[row]
                                                        : outline == 0);
    }
    table_release(figure);
}

/* Every threshold attains μ here. At a rate of 2.5%, more than 12 false alarms in 200 have a chance
 * of 0.2%. In 1000 tries each quantile has a standard error of 0.042, so the bound falls short by
 * about 2·2.24·0.042. */
TEST(the_bound_on_mu_is_rarely_above_the_truth_and_usually_near_it)
{
    size_t alarms = 0;
    double mean = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        const struct random_key key = random_key_from_seed(seed);
        random_normals(&key, 0, 0, COUNT, first);
        random_normals(&key, 1, 0, COUNT, second);
        for (size_t i = 0; i < COUNT; i++) {
            second[i] += 1;
        }
        const double lower = mu_bound_from(&outputs, 0).lower;
        alarms += lower > 1;
        mean += lower / 200;
    }
    assert_true(alarms <= 12);
    assert_near(mean, 0.81, 0.04);
}

RUN_TESTS(CASE(the_bound_on_mu_is_rarely_above_the_truth_and_usually_near_it),
          CASE(the_bound_is_rarely_above_the_truth_and_usually_near_it),
          CASE(a_rare_event_does_not_win_by_luck), CASE(a_rare_but_total_leak_beats_a_common_event),
          CASE(outputs_that_never_overlap_give_the_closed_form),
          CASE(a_leak_that_delta_allows_is_no_evidence),
          CASE(the_half_that_chose_the_event_is_not_counted),
          CASE(the_figure_holds_nearly_all_of_each_distribution))
