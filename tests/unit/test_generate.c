#include "base/threads.h"
#include "samples.h"

#include "base/memory.h"
#include "numeric/vector.h"

#include <gsl/gsl_cdf.h>

TEST(the_true_rule_has_the_stated_error)
{
    static const char *const cases[][2] = {
        {"mixture", "mu=1"},
        {"mixture", "mu=1 flip=0.4 where=boundary"},
        {"mixture", "mu=0.2 tails=laplace flip=0.4 where=boundary"},
        {"mixture", "mu=1 tails=laplace flip=0.2 where=boundary"},
        {"sphere", "d=1 flip=0.4 where=boundary"},
        {"margin", "d=3 gamma=0.1 flip=0.4 where=boundary"},
        {"margin", "gamma=0.5 flip=0.4 where=boundary"},
        {"interval", "flip=0.4 where=boundary"},
        {"interval", "from=0.05 to=0.2 flip=0.4 where=boundary"},
        {"union", "pieces=1 flip=0.4 where=boundary"},
        {"union", "pieces=2 flip=0.4 where=boundary"},
        {"mixture", "mu=1 tails=laplace stretch=10"},
        {"mixture", "mu=1 flip=0.3 where=sector"},
        {"sphere", "d=3 flip=0.4 where=boundary"},
        {"sphere", "d=1 flip=0.1"},
        {"gaussian", "flip=0.4 where=boundary stretch=0.1"},
        {"gaussian", "d=2 flip=0.3 where=sector"},
        {"ball", "d=1 flip=0.4 where=boundary"},
        {"ball", "d=7 flip=0.4 where=boundary stretch=3"},
        {"mixture", "d=2 mu=1 tails=ball"},
        {"mixture", "d=5 mu=0.2 tails=ball flip=0.4 where=boundary"},
        {"mixture", "d=2 mu=2 tails=ball"},
        {"margin", "gamma=0.3"},
        {"lopsided", "d=3 flip=0.3 where=sector stretch=5"},
        {"threshold", "at=0.1 flip=0.4 where=boundary"},
        {"interval", "flip=0.2"},
        {"union", "pieces=3 flip=0.2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct dataset *data = sample_data(cases[i][0], cases[i][1]);
        assert_int_not_equal(data->bayes_kind, BAYES_ESTIMATED);
        const struct rows rows = dataset_private(data);
        const double variance = data->bayes * (1 - data->bayes) / (double)rows.count;
        assert_near(model_error(&data->truth, &rows, TASK_CLASSIFY), data->bayes,
                    STANDARD_ERRORS * sqrt(variance));
        dataset_release(data);
    }
}

/* Half the radius holds a share 2^-d of the ball. For a mixture the law is that of x - y·μ·w*. */
TEST(ball_rows_and_ball_noise_are_bounded_and_isotropic)
{
    enum { D = 3 };
    static const struct {
        const char *generator, *options;
        double mu;
    } cases[] = {{"ball", "d=3 n=20000 public=0 test=1", 0},
                 {"mixture", "d=3 n=20000 public=0 test=1 mu=2 tails=ball", 2}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        struct dataset *data = sample_data(cases[c].generator, cases[c].options);
        const struct rows rows = dataset_private(data);
        struct moments first = {0}, square = {0}, product = {0}, inner = {0};
        for (size_t i = 0; i < rows.count; i++) {
            double z[D];
            vector_copy(z, rows_at(&rows, i), D);
            vector_add(z, -rows.y[i] * cases[c].mu, data->truth.w, D);
            assert_true(vector_norm(z, D) <= sqrt(D + 2) + 1e-12);
            moments_add(&first, z[0]);
            moments_add(&square, z[1] * z[1]);
            moments_add(&product, z[0] * z[2]);
            moments_add(&inner, vector_norm(z, D) <= sqrt(D + 2) / 2);
        }
        assert_mean(first, 0);
        assert_mean(square, 1);
        assert_mean(product, 0);
        assert_mean(inner, 1.0 / 8);
        dataset_release(data);
    }
}

/* ‖E[yx]‖² = γ² + (3/4)(1 - γ²)(1 - 2·share)², and that mean errs on the backward rows alone. */
TEST(lopsided_rows_have_their_margin_and_mislead_their_mean)
{
    enum { D = 6 };
    struct dataset *data = sample_data("lopsided", "d=6 n=20000 share=0.3 public=0 test=1");
    const struct rows rows = dataset_private(data);
    double mean[D] = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const double *x = rows_at(&rows, i);
        assert_near(vector_norm(x, D), 1, 1e-12);
        assert_near(rows.y[i] * model_score(&data->truth, x), 0.2, 1e-12);
        vector_add(mean, rows.y[i] / (double)rows.count, x, D);
    }
    const double allowance = STANDARD_ERRORS / sqrt((double)rows.count);
    assert_near(vector_norm(mean, D), sqrt(0.04 + 0.75 * 0.96 * 0.16), allowance);
    const struct model by_mean = {.type = &model_halfspace, .d = D, .members = 1, .w = mean};
    assert_near(model_error(&by_mean, &rows, TASK_CLASSIFY), 0.3, allowance * sqrt(0.3 * 0.7));
    dataset_release(data);
}

TEST(smooth_leaves_that_share_of_the_public_rows_where_the_private_ones_are)
{
    struct dataset *data = sample_data("union", "pieces=2 smooth=0.25");
    const struct dataset_part *public = &data->parts[PART_PUBLIC];
    struct moments within = {0}, positive = {0};
    for (size_t i = 0; i < public->count; i++) {
        assert_true(fabs(public->x[i] - 0.5) <= 2);
        moments_add(&within, fabs(public->x[i] - 0.5) <= 0.5);
        moments_add(&positive, public->y[i] > 0);
    }
    assert_mean(within, 0.25);
    assert_mean(positive, 0.25 * 2 / 5);
    for (size_t i = 0; i < data->parts[PART_PRIVATE].count; i++) {
        assert_true(fabs(data->parts[PART_PRIVATE].x[i] - 0.5) <= 0.5);
    }
    dataset_release(data);
}

/* Both ways of sampling, against the share of the Beta tail that lies past a second cut. */
TEST(margin_rows_are_uniform_outside_the_band)
{
    static const struct {
        const char *options;
        double cut;
    } cases[] = {{"d=2 gamma=0.8 n=20000", 0.9},
                 {"d=5 gamma=0.2 n=20000", 0.5},
                 {"d=300 gamma=0.3 n=4000", 0.31}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char options[80];
        snprintf(options, sizeof options, "%s public=0 test=1", cases[i].options);
        struct dataset *data = sample_data("margin", options);
        const struct rows rows = dataset_private(data);
        struct moments beyond = {0};
        for (size_t row = 0; row < rows.count; row++) {
            const double margin = rows.y[row] * model_score(&data->truth, rows_at(&rows, row));
            assert_true(margin >= data->gamma - 1e-12);
            assert_near(vector_norm(rows_at(&rows, row), rows.d), 1, 1e-9);
            moments_add(&beyond, margin > cases[i].cut);
        }
        const double rest = (double)(rows.d - 1) / 2;
        assert_mean(beyond, gsl_cdf_beta_Q(pow(cases[i].cut, 2), 0.5, rest) /
                                gsl_cdf_beta_Q(pow(data->gamma, 2), 0.5, rest));
        dataset_release(data);
    }
}

TEST(a_margin_too_wide_for_an_inverse_is_still_drawn)
{
    struct dataset *data = sample_data("margin", "d=10000 gamma=0.5 n=5 public=0 test=1");
    const struct rows rows = dataset_private(data);
    for (size_t row = 0; row < rows.count; row++) {
        assert_near(rows.y[row] * model_score(&data->truth, rows_at(&rows, row)), 0.505, 0.005);
    }
    dataset_release(data);
}

TEST(stretch_scales_and_shift_moves_public_rows_alone)
{
    struct dataset *plain = sample_data("gaussian", "d=3 n=50 public=50 test=50");
    struct dataset *moved = sample_data("gaussian", "d=3 n=50 public=50 test=50 stretch=4 shift=2");
    for (size_t part = 0; part < PART_COUNT; part++) {
        for (size_t i = 0; i < 50; i++) {
            const double *x = moved->parts[part].x + 3 * i;
            const double *was = plain->parts[part].x + 3 * i;
            const double move[] = {x[0] - was[0], x[1] - 2 * was[1], x[2] - 4 * was[2]};
            assert_near(vector_norm(move, 3), part == PART_PUBLIC ? 2 : 0, 1e-12);
            assert_near(model_label(&moved->truth, x), moved->parts[part].y[i], 0);
        }
    }
    dataset_release(plain);
    dataset_release(moved);
}

TEST(linear_data_has_its_noise_as_the_best_error)
{
    struct dataset *data = sample_data("linear", "d=20 n=1 public=0 stretch=3");
    /* The mean of 20,000 squares of N(0, 0.01), which are hardly ever clipped at d = 20. */
    assert_near(data->bayes, 0.01, STANDARD_ERRORS * 0.01 * sqrt(2 / 20000.0));
    dataset_release(data);
}

TEST(a_larger_draw_on_more_threads_begins_with_a_smaller_one)
{
    for (size_t i = 0; generators[i]; i++) {
        threads_set_limit(1);
        struct dataset *small = sample_data(generators[i]->name, "n=5000 public=0 test=1");
        threads_set_limit(3);
        struct dataset *large = sample_data(generators[i]->name, "n=12000 public=9 test=1");
        assert_memory_equal(small->parts[PART_PRIVATE].x, large->parts[PART_PRIVATE].x,
                            5000 * small->d * sizeof(double));
        assert_memory_equal(small->parts[PART_PRIVATE].y, large->parts[PART_PRIVATE].y,
                            5000 * sizeof(double));
        dataset_release(small);
        dataset_release(large);
    }
}

/* Draws as `sphere` does, but fails at every public row past 999. */
static void draw_until_row_1000(const struct law *law, const struct row_block *block)
{
    generator_find("sphere", block->err)->draw(law, block);
    if (block->part == PART_PUBLIC && block->first + block->count > 1000) {
        error_set(block->err, "no row %zu", size_max(1000, block->first));
    }
}

TEST(a_generator_that_fails_reports_its_earliest_row_on_any_number_of_threads)
{
    struct error err = {0};
    struct generator failing = *generator_find("sphere", &err);
    failing.draw = draw_until_row_1000;
    const struct random_key key = random_key_from_seed(1);
    struct settings settings = settings_from(failing.options, "n=2000");
    for (size_t threads = 1; threads <= 3; threads++) {
        threads_set_limit(threads);
        assert_null(generate(&failing, &settings, &key, NULL, &err));
        assert_string_equal(err.message, "no row 1000");
    }
    settings_free(&settings);
}

/* A generator that states nothing about its rows, which lie in the unit cube and so have no
 * symmetry about the origin. */
static bool prepare_nothing(struct law *law, const struct settings *settings, struct error *err)
{
    (void)law;
    (void)settings;
    (void)err;
    return true;
}

static void draw_cube(const struct law *law, const struct row_block *block)
{
    block_fill_uniform(block);
    block_label_by_halfspace(law, block);
}

static const struct generator cube = {
    .name = "cube",
    .options = OPTION_TABLE(&generator_option_d, GENERATOR_SIZES, GENERATOR_FLAWS),
    .prepare = prepare_nothing,
    .state_rule = law_state_halfspace,
    .draw = draw_cube,
};

TEST(no_symmetry_is_assumed_of_a_generator_that_states_none)
{
    struct error err = {0};
    struct settings settings = settings_from(cube.options, "d=3 n=20000 flip=0.4 where=sector");
    for (uint64_t seed = 1; seed <= 5; seed++) {
        const struct random_key key = random_key_from_seed(seed);
        struct dataset *data = generate(&cube, &settings, &key, NULL, &err);
        assert_ok(data, err);
        const struct rows rows = dataset_private(data);
        assert_int_equal(data->bayes_kind, BAYES_ESTIMATED);
        /* Both errors are measured on 20,000 rows, and each row's variance is at most 1/4. */
        assert_near(model_error(&data->truth, &rows, TASK_CLASSIFY), data->bayes,
                    STANDARD_ERRORS * sqrt(2 * 0.25 / 20000));
        dataset_release(data);
    }
    settings_free(&settings);
}

TEST(flips_near_the_boundary_need_a_distance_and_a_spread)
{
    struct error err = {0};
    struct generator incomplete[] = {cube, *generator_find("sphere", &err)};
    incomplete[0].distance = law_halfspace_distance;
    incomplete[1].distance = NULL;
    struct settings settings = settings_from(cube.options, "n=100 flip=0.4 where=boundary");
    const struct random_key key = random_key_from_seed(1);
    for (size_t i = 0; i < COUNT_OF(incomplete); i++) {
        err = (struct error){0};
        assert_null(generate(&incomplete[i], &settings, &key, NULL, &err));
        assert_string_equal(err.option, "where");
    }
    settings_free(&settings);
}

TEST(every_generator_labels_its_rows_as_its_true_rule_says)
{
    for (size_t i = 0; generators[i]; i++) {
        struct dataset *data = sample_data(generators[i]->name, "n=20000 public=0");
        if (data->task == TASK_CLASSIFY) {
            const struct rows rows = dataset_private(data);
            /* Twice the variance, since data.bayes may itself be measured on 20,000 rows. */
            const double variance = 2 * data->bayes * (1 - data->bayes) / (double)rows.count;
            assert_near(model_error(&data->truth, &rows, TASK_CLASSIFY), data->bayes,
                        STANDARD_ERRORS * sqrt(variance));
        }
        dataset_release(data);
    }
}

RUN_TESTS(CASE(a_generator_that_fails_reports_its_earliest_row_on_any_number_of_threads),
          CASE(no_symmetry_is_assumed_of_a_generator_that_states_none),
          CASE(flips_near_the_boundary_need_a_distance_and_a_spread),
          CASE(every_generator_labels_its_rows_as_its_true_rule_says),
          CASE(the_true_rule_has_the_stated_error), CASE(margin_rows_are_uniform_outside_the_band),
          CASE(ball_rows_and_ball_noise_are_bounded_and_isotropic),
          CASE(lopsided_rows_have_their_margin_and_mislead_their_mean),
          CASE(smooth_leaves_that_share_of_the_public_rows_where_the_private_ones_are),
          CASE(a_margin_too_wide_for_an_inverse_is_still_drawn),
          CASE(stretch_scales_and_shift_moves_public_rows_alone),
          CASE(linear_data_has_its_noise_as_the_best_error),
          CASE(a_larger_draw_on_more_threads_begins_with_a_smaller_one))
