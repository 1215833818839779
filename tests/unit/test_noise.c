/* Noise that has no end, and shows no lattice. */
#include "samples.h"

#include "base/memory.h"
#include "numeric/boxmuller.h"
#include "numeric/noise.h"
#include "privacy/randomizers/randomizer.h"

/* The word 0 and further bits of 2^-100 give u = 2^-131. */
TEST(the_normal_tail_goes_on_past_the_last_word)
{
    const struct normal_pair pair = boxmuller_precise(0, 0x1p-100, 0, 0.5);
    assert_near(hypot(pair.x, pair.y), sqrt(2 * 131 * M_LN2), 1e-12);
}

/* One pair in 32,768 is in the far tail, so 2^19 pairs have 16, give or take 4. A far word k stands
 * for radii that span about 1/(4.56·k), so its two variates move by less than 0.01 unless k < 22.
 */
TEST(only_the_far_tail_is_drawn_again_and_it_keeps_its_address)
{
    enum { COUNT = 1 << 20 };
    const struct random_key key = random_key_from_seed(1);
    double *plain = xcalloc(COUNT, 2 * sizeof *plain), *noise = plain + COUNT;
    random_normals(&key, 0, 0, COUNT, plain);
    random_noise_normals(&key, 0, 0, COUNT, noise);
    size_t moved = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const double radius = hypot(plain[i], plain[i ^ BOXMULLER_PAIRS]);
        if (noise[i] == plain[i]) {
            assert_true(radius < 4.561);
            continue;
        }
        double alone = 0;
        random_noise_normals(&key, 0, i, 1, &alone);
        assert_true(alone == noise[i] && radius > 4.56);
        assert_near(noise[i], plain[i], 0.01);
        moved++;
    }
    assert_in_range(moved / 2, 1, 36);
    free(plain);
}

TEST(a_curators_normals_are_the_same_draws_in_double_precision)
{
    enum { COUNT = 1000, FIRST = 5 };
    const struct random_key key = random_key_from_seed(2);
    double plain[COUNT], precise[COUNT];
    random_normals(&key, 0, FIRST, COUNT, plain);
    random_precise_normals(&key, 0, FIRST, COUNT, precise);
    for (size_t i = 0; i < COUNT; i++) {
        assert_near(precise[i], plain[i], 1e-4);
        assert_true(precise[i] != (double)(float)precise[i]);
    }
}

/* The outermost uniforms stand for cells of width 2^-52. Within such a cell the distance from the
 * end is uniform, so minus its logarithm has the mean 52·ln 2 + 1. */
TEST(uniforms_come_as_near_to_either_end_as_a_tail_needs)
{
    const struct random_key key = random_key_from_seed(3);
    struct moments low = {0}, high = {0};
    for (uint64_t i = 0; i < 2000; i++) {
        moments_add(&low, laplace_quantile(random_refine_uniform(&key, 0, i, 0x1p-53)));
        moments_add(&high, laplace_quantile(random_refine_uniform(&key, 1, i, 1 - 0x1p-53)));
    }
    assert_mean(low, -51 * M_LN2 - 1);
    assert_mean(high, 51 * M_LN2 + 1);
    assert_true(random_refine_uniform(&key, 0, 0, 0.25) == 0.25);
}

static double rr_report(double eps, double z, double uniform)
{
    const struct randomizer rr = randomizer_at(&randomizer_rr, 1, eps, 0);
    double report = 0;
    const struct report_batch batch = {
        .count = 1, .copies = 1, .z = &z, .uniforms = &uniform, .reports = &report};
    rr.type->report(&rr, &batch);
    return report;
}

/* At ε = 45 the chance of a lie is 2.9e-20. */
TEST(randomized_response_lies_both_ways_at_a_large_eps)
{
    assert_true(rr_report(45, 1, -1e-20) < 0 && rr_report(45, 1, -1e-19) > 0);
    assert_true(rr_report(45, -1, 1e-20) > 0 && rr_report(45, -1, 1e-19) < 0);
}

TEST(rounding_goes_to_the_nearest_point_of_a_grid)
{
    assert_true(noise_grid(1) == 0x1p-10 && noise_grid(7.9) == 0x1p-8 && noise_grid(0) == 0);
    for (int i = -3000; i < 3000; i++) {
        const double x = 0.0137 * i;
        assert_true(noise_round(x, 0x1p-8) == nearbyint(x * 256) / 256);
        assert_true(noise_round(x, 0) == x);
    }
    assert_false(signbit(noise_round(-1e-9, 0x1p-8))); /* the sign of a zero would be a last bit */
}

/* The length is Gamma(3, 0.5), with the mean 1.5 and the mean square 3. */
TEST(radial_noise_has_a_gamma_length)
{
    const struct random_key root = random_key_from_seed(4);
    struct moments lengths = {0}, squares = {0}, firsts = {0};
    for (uint64_t i = 0; i < 10000; i++) {
        const struct random_key key = random_key_derive(&root, "trial", i);
        double b[3];
        noise_add_radial(&key, 0.5, 1, (const double[3]){0}, 3, b);
        moments_add(&lengths, vector_norm(b, 3));
        moments_add(&squares, vector_dot(b, b, 3));
        moments_add(&firsts, b[0]);
    }
    assert_mean(lengths, 1.5);
    assert_mean(squares, 3);
    assert_mean(firsts, 0);
}

RUN_TESTS(CASE(the_normal_tail_goes_on_past_the_last_word),
          CASE(only_the_far_tail_is_drawn_again_and_it_keeps_its_address),
          CASE(a_curators_normals_are_the_same_draws_in_double_precision),
          CASE(uniforms_come_as_near_to_either_end_as_a_tail_needs),
          CASE(randomized_response_lies_both_ways_at_a_large_eps),
          CASE(rounding_goes_to_the_nearest_point_of_a_grid), CASE(radial_noise_has_a_gamma_length))
