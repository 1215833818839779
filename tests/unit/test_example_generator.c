/* The manual's example of a new generator works as it is printed. */
#include "samples.h"

#include "../../docs/shell.c" /* NOLINT(bugprone-suspicious-include): it is in no library */

static struct dataset *draw_example(const char *options)
{
    struct error err = {0};
    struct settings settings = settings_from(generator_shell.options, options);
    const struct random_key key = random_key_from_seed(1);
    struct dataset *data = generate(&generator_shell, &settings, &key, NULL, &err);
    assert_ok(data, err);
    settings_free(&settings);
    return data;
}

/* In three dimensions with inner=1/2, P(‖x‖ ≤ 3/4) = (27/64 - 1/8)/(7/8) = 19/56. The mean of ‖x‖
 * is (3/4)(15/16)/(7/8) = 45/56. A coordinate of a direction is uniform on [-1, 1], so the mean
 * margin y·⟨w*,x⟩ is half of that. */
TEST(the_example_is_uniform_between_its_spheres)
{
    struct dataset *data = draw_example("d=3 n=40000 public=0 test=1");
    const struct rows rows = dataset_private(data);
    struct moments near = {0}, margin = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const double length = vector_norm(rows_at(&rows, i), 3);
        assert_near(length, 0.75, 0.25 + 1e-12);
        moments_add(&near, length <= 0.75);
        moments_add(&margin, rows.y[i] * model_score(&data->truth, rows_at(&rows, i)));
    }
    assert_mean(near, 19.0 / 56);
    assert_mean(margin, 45.0 / 112);
    assert_near(data->bayes, 0, 0);
    dataset_release(data);
}

/* In the whole ball of three dimensions, ⟨w*,x⟩ has the density (3/4)(1 - t²) and the variance 1/5.
 * So the band |t| ≤ b, for b = √(1/5)/2, holds (3b - b³)/2 of the rows. */
TEST(the_example_flips_labels_within_half_a_standard_deviation)
{
    struct dataset *data = draw_example("d=3 inner=0 flip=0.4 where=boundary public=0 n=1");
    const double b = sqrt(0.2) / 2, expected = 0.4 * (3 * b - b * b * b) / 2;
    assert_near(data->bayes, expected, STANDARD_ERRORS * sqrt(expected * (1 - expected) / 20000));
    dataset_release(data);
}

RUN_TESTS(CASE(the_example_is_uniform_between_its_spheres),
          CASE(the_example_flips_labels_within_half_a_standard_deviation))
