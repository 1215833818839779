/* The search behind `solve`, on made-up errors whose crossing is known. */
#include "check.h"

#include "numeric/stats.h"
#include "numeric/stream.h"
#include "results/roles.h"
#include "study/sweep/exponent.h"
#include "study/sweep/search.h"

enum { TRIALS = 25, MOST_TRIALS = 36 };

static const struct search_goal goal = {0.1, 1, 1024, 2e6, true, TRIALS, .beta = 0.5};

/* The median error is floor + √(scale/amount), and a trial's is that times e^(spread·N(0,1)). */
struct curve {
    double scale, floor, spread;
    double usable_from; /* trials fail below this amount */
    bool shared_noise;  /* a trial has the same noise at every amount */
    double beta;        /* 0 stands for the median's 0.5 */
};

static struct search run_search(const struct curve *curve, uint64_t seed)
{
    const struct random_key key = random_key_from_seed(seed);
    struct search search;
    struct search_goal own = goal;
    own.beta = curve->beta > 0 ? curve->beta : goal.beta;
    own.trials = search_usual_trials(own.beta);
    search_start(&search, &own);
    for (uint64_t round = 0; search.trials > 0; round++) {
        struct stream stream;
        double errors[MOST_TRIALS];
        stream_open(&stream, &key, curve->shared_noise ? 0 : round);
        for (size_t i = 0; i < search.trials; i++) {
            const double median = curve->floor + sqrt(curve->scale / search.amount);
            errors[i] = median * exp(curve->spread * stream_normal(&stream));
            errors[i] = search.amount < curve->usable_from ? INFINITY : errors[i];
        }
        search_record(&search, errors);
        require(round < 40, "the search does not end");
    }
    return search;
}

static struct search_answer answer_for(struct curve curve, uint64_t seed)
{
    const struct search search = run_search(&curve, seed);
    return search_answer(&search);
}

TEST(a_power_law_without_noise_is_solved_exactly)
{
    for (int power = 0; power < 9; power++) {
        const double scale = 0.03 * pow(3, power);
        const struct search_answer answer = answer_for((struct curve){.scale = scale}, 1);
        assert_near(answer.amount, 100 * scale, 1.001);
        assert_true(answer.low <= answer.amount && answer.amount <= answer.high);
    }
}

/* At a true coverage of 95%, fewer than 365 hits in 400 have a chance below 0.1%. */
TEST(the_interval_holds_the_truth_95_times_in_100)
{
    for (int shared = 0; shared < 2; shared++) {
        size_t hits = 0;
        double bias = 0;
        for (uint64_t seed = 0; seed < 400; seed++) {
            const struct curve curve = {.scale = 50, .spread = 0.4, .shared_noise = shared};
            const struct search_answer answer = answer_for(curve, seed);
            hits += answer.low <= 5000 && 5000 <= answer.high;
            bias += log(answer.amount / 5000) / 400;
            assert_true(answer.low <= answer.amount && answer.amount <= answer.high);
            assert_true(answer.high < 16 * answer.low);
        }
        assert_true(hits >= 365);
        /* One estimate's log has a standard deviation of 2·1.25·0.4/√25 = 0.2, the mean's 0.01. */
        assert_near(bias, 0, 0.04);
    }
}

TEST(a_target_below_the_floor_is_not_reached_and_costs_no_full_probe)
{
    const struct search search = run_search(&(struct curve){1, 0.3, 0.1, 0, true, 0.5}, 1);
    const struct search_answer answer = search_answer(&search);
    assert_true(isinf(answer.amount) && isinf(answer.high) && answer.low == goal.most);
    assert_int_equal(search.count, 1);
}

TEST(a_target_that_is_always_met_gives_the_least_amount)
{
    const struct search_answer answer = answer_for((struct curve){.scale = 1e-6}, 1);
    assert_true(answer.amount == 1 && answer.low == 1 && answer.high == 1);
}

TEST(failed_trials_miss_the_target)
{
    const struct search_answer answer =
        answer_for((struct curve){.scale = 1e-6, .usable_from = 300}, 1);
    assert_true(answer.low < 300 && answer.high >= 300 && answer.high <= 1.12 * answer.low);
    assert_true(answer.amount >= 300);
}

/* Twice the binomial tails: 1/64 for six trials, and 0.021643 for 7 or fewer of 25. */
TEST(the_confidence_is_that_of_the_sign_test)
{
    assert_near(search_confidence(0.5, 3), 0.75, 1e-12);
    assert_near(search_confidence(0.5, 6), 1 - 2.0 / 64, 1e-12);
    assert_near(search_confidence(0.5, 25), 1 - 2 * 0.021643, 1e-5);
    assert_true(search_confidence(0.5, 100000) >= 0.95 && search_confidence(0.5, 100000) < 0.951);
}

/* A trial misses the target with chance 0.1 where its median is e^(1.28155·0.4) times below the
 * target. That takes the square of this factor times the 5,000 that the median needs. */
TEST(at_a_beta_of_a_tenth_one_trial_in_ten_misses_at_the_answer)
{
    const double truth = 5000 * exp(2 * 1.28155 * 0.4);
    assert_int_equal(search_usual_trials(0.1), MOST_TRIALS);
    size_t hits = 0;
    double missing = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        const struct curve curve = {.scale = 50, .spread = 0.4, .shared_noise = true, .beta = 0.1};
        const struct search_answer answer = answer_for(curve, seed);
        hits += answer.low <= truth && truth <= answer.high;
        missing += normal_cdf(-log(answer.amount / 5000) / (2 * 0.4)) / 400;
    }
    assert_true(hits >= 365);
    /* One answer's chance of a miss has a standard deviation of √(0.1·0.9/38), the mean's 0.0025.
     */
    assert_near(missing, 0.1, 0.01);
}

TEST(the_usual_trials_are_the_fewest_that_give_95_percent)
{
    const double betas[] = {0.001, 0.05, 0.1, 0.9};
    for (size_t i = 0; i < sizeof betas / sizeof *betas; i++) {
        const size_t trials = search_usual_trials(betas[i]);
        const double commoner = fmax(betas[i], 1 - betas[i]);
        assert_true(search_confidence(betas[i], trials) >= 0.95);
        assert_true(pow(commoner, (double)trials - 1) > 0.025);
    }
    assert_int_equal(search_usual_trials(0.5), TRIALS);
}

/* Fits the exponent of three searches, whose true answers grow as the square of the key. Each
 * search has noise of its own, which is the worst case for the interval. */
static struct search_answer fitted_exponent(struct curve curve, uint64_t seed)
{
    struct error err = {0};
    struct table *table = table_new();
    struct search_answer answers[3];
    for (size_t i = 0; i < 3; i++) {
        const double key = pow(2.3, (double)i);
        const struct cell cells[] = {{"d", .number = key}, {"n", .number = 0}};
        curve.scale = 37 * key * key;
        const struct search search = run_search(&curve, 3 * seed + i);
        answers[i] = search_answer_interpolated(&search);
        assert_true(table_append(table, cells, 2, &err));
    }
    column_set_role(&table->columns[0], ROLE_KEY, NULL);
    column_set_role(&table->columns[1], ROLE_RESULT, NULL);
    table_hint(&table->hints.x, "d");
    struct text note = {0};
    assert_true(exponent_add(table, answers, &note, &err));
    const struct search_answer fit = {table_find(table, "exponent")->numbers[0],
                                      table_find(table, "exponent_low")->numbers[0],
                                      table_find(table, "exponent_high")->numbers[0]};
    text_free(&note);
    table_release(table);
    return fit;
}

/* A 95% interval needs a width of 3.92 standard deviations of the estimate. The order statistics of
 * so few trials are cautious, so half as much again is allowed. */
TEST(the_exponents_interval_holds_the_truth_and_is_not_much_wider_than_that_needs)
{
    const struct curve curves[] = {{.spread = 0.4, .shared_noise = true, .beta = 0.1},
                                   {.spread = 0.1, .shared_noise = true}};
    for (size_t i = 0; i < sizeof curves / sizeof *curves; i++) {
        size_t hits = 0;
        double width = 0, variance = 0;
        for (uint64_t seed = 0; seed < 400; seed++) {
            const struct search_answer fit = fitted_exponent(curves[i], seed);
            hits += fit.low <= 2 && 2 <= fit.high;
            width += (fit.high - fit.low) / 400;
            variance += pow(fit.amount - 2, 2) / 400;
        }
        assert_true(hits >= 365);
        assert_true(width < 1.5 * 3.92 * sqrt(variance));
    }
}

TEST(an_interval_is_not_interpolated_across_a_cliff)
{
    const struct search search = run_search(&(struct curve){.scale = 1e-6, .usable_from = 300}, 1);
    const struct search_answer answer = search_answer_interpolated(&search);
    assert_true(answer.low < 300 && answer.high >= 300);
}

/* Without noise the error meets its target at 4.5, so the least count is 5, and the greatest is 4.
 */
TEST(an_interpolated_interval_of_counts_holds_the_crossing)
{
    for (int greatest = 0; greatest < 2; greatest++) {
        struct search_goal own = goal;
        own.greatest = greatest;
        struct search search;
        search_start(&search, &own);
        while (search.trials > 0) {
            double errors[TRIALS];
            const double ratio = search_value(&search, search.amount) / 4.5;
            for (size_t i = 0; i < search.trials; i++) {
                errors[i] = 0.1 * pow(ratio, greatest ? 0.5 : -0.5);
            }
            search_record(&search, errors);
        }
        const struct search_answer answer = search_answer_interpolated(&search);
        assert_near(search_value(&search, answer.low), greatest ? 5 : 4, 1e-9);
        assert_near(search_value(&search, answer.high), greatest ? 4 : 5, 1e-9);
    }
}

RUN_TESTS(CASE(an_interpolated_interval_of_counts_holds_the_crossing),
          CASE(the_exponents_interval_holds_the_truth_and_is_not_much_wider_than_that_needs),
          CASE(an_interval_is_not_interpolated_across_a_cliff),
          CASE(at_a_beta_of_a_tenth_one_trial_in_ten_misses_at_the_answer),
          CASE(the_usual_trials_are_the_fewest_that_give_95_percent),
          CASE(a_power_law_without_noise_is_solved_exactly),
          CASE(the_interval_holds_the_truth_95_times_in_100),
          CASE(a_target_below_the_floor_is_not_reached_and_costs_no_full_probe),
          CASE(a_target_that_is_always_met_gives_the_least_amount),
          CASE(failed_trials_miss_the_target), CASE(the_confidence_is_that_of_the_sign_test))
