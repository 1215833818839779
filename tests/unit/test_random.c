#include "samples.h"

#include "base/memory.h"
#include "numeric/boxmuller.h"
#include "numeric/chacha.h"
#include "numeric/cpu.h"
#include "numeric/stats.h"
#include "numeric/stream.h"

#include <sodium.h>

enum { MANY = 1 << 21 };

static double *many_normals(uint64_t seed, uint64_t nonce)
{
    const struct random_key key = random_key_from_seed(seed);
    double *normals = xcalloc(MANY, sizeof *normals);
    random_normals(&key, nonce, 0, MANY, normals);
    return normals;
}

TEST(any_stretch_of_a_sequence_can_be_read_directly)
{
    const struct random_key key = random_key_from_seed(1);
    static double normals[6000];
    static double uniforms[6000];
    static double part[3000];
    random_normals(&key, 0, 0, COUNT_OF(normals), normals);
    random_uniforms(&key, 1, 0, COUNT_OF(uniforms), uniforms);
    for (size_t first = 0; first < 3000; first += 37) {
        const size_t count = first * 7 % 2999 + 1;
        random_normals(&key, 0, first, count, part);
        assert_memory_equal(part, normals + first, count * sizeof *part);
        random_uniforms(&key, 1, first, count, part);
        assert_memory_equal(part, uniforms + first, count * sizeof *part);
    }
}

TEST(the_key_stream_is_chacha20_across_a_carry_of_the_counter)
{
    const struct random_key key = random_key_from_seed(8);
    const uint8_t nonce[] = {1, 2, 3, 4, 5, 6, 7, 8};
    for (uint64_t block = UINT32_MAX - 20; block < (uint64_t)UINT32_MAX + 3; block++) {
        uint32_t words[3 * CHACHA_GROUP];
        uint8_t expected[sizeof words] = {0};
        const size_t count = (3 + block % 21) * CHACHA_BLOCK; /* whole and half groups */
        crypto_stream_chacha20_xor_ic(expected, expected, sizeof expected, nonce, block, key.bytes);
        for (enum cpu_level level = CPU_PORTABLE; level <= CPU_BEST; level++) {
            cpu_select(level);
            memset(words, 0, sizeof words);
            chacha_words(&key, 0x0807060504030201, block, count, words);
            assert_memory_equal(words, expected, count * sizeof *words);
        }
    }
}

TEST(the_portable_code_gives_the_same_bits)
{
    double *fastest = many_normals(2, 0);
    cpu_select(CPU_PORTABLE);
    double *portable = many_normals(2, 0);
    cpu_select(CPU_BEST);
    assert_true(memcmp((char *)fastest, (char *)portable, MANY * sizeof *fastest) == 0);
    free(fastest);
    free(portable);
}

TEST(the_kernel_agrees_with_the_maths_library)
{
    uint32_t words[BOXMULLER_GROUP];
    double normals[BOXMULLER_GROUP];
    for (uint32_t i = 0; i < 20000; i++) {
        for (uint32_t j = 0; j < BOXMULLER_GROUP; j++) {
            const uint32_t scrambled = (i * BOXMULLER_GROUP + j) * 2654435761U;
            words[j] = j < 8 ? scrambled >> (i % 32) : scrambled; /* radii of every size */
        }
        boxmuller(words, BOXMULLER_GROUP, normals);
        for (size_t j = 0; j < 8; j++) {
            const double square = -2 * log((floor(words[j] / 2.0) + 0.5) / 0x1p31);
            const double theta = (floor((int32_t)words[8 + j] / 4.0) + 0.5) * M_PI_4 / 0x1p29;
            const double x = normals[(words[8 + j] & 2 ? 8 : 0) + j];
            const double y = normals[(words[8 + j] & 2 ? 0 : 8) + j];
            /* A few roundings of single precision, each 6e-8. */
            assert_near(x * x + y * y, square, 1e-6 * (1 + square));
            assert_near(atan(y / x), theta, 1e-6);
            assert_int_equal(x < 0, words[8 + j] & 1);
        }
    }
}

TEST(normals_have_the_normal_moments_and_tails)
{
    static const double moments[] = {0, 1, 0, 3, 0, 15};
    static const double cuts[] = {-4, -3, -2, -1, -0.1, 0, 0.5, 1.5, 2.5, 3.5, 4};
    double *normals = many_normals(3, 0);
    struct moments powers[COUNT_OF(moments)] = {{0}};
    double below[COUNT_OF(cuts)] = {0};
    for (size_t i = 0; i < MANY; i++) {
        double power = 1;
        for (size_t k = 0; k < COUNT_OF(moments); k++) {
            moments_add(&powers[k], power *= normals[i]);
        }
        for (size_t k = 0; k < COUNT_OF(cuts); k++) {
            below[k] += normals[i] < cuts[k];
        }
    }
    for (size_t k = 0; k < COUNT_OF(moments); k++) {
        assert_mean(powers[k], moments[k]);
    }
    for (size_t k = 0; k < COUNT_OF(cuts); k++) {
        const double p = normal_cdf(cuts[k]);
        assert_near(below[k], MANY * p, STANDARD_ERRORS * sqrt(MANY * p * (1 - p)));
    }
    free(normals);
}

static void assert_independent(const double *a, const double *b)
{
    struct moments products = {0};
    struct moments squares = {0};
    for (size_t i = 0; i < MANY / 4; i++) {
        moments_add(&products, a[i] * b[i]);
        moments_add(&squares, (a[i] * a[i] - 1) * (b[i] * b[i] - 1));
    }
    assert_mean(products, 0);
    assert_mean(squares, 0);
}

TEST(keys_nonces_and_neighbours_are_independent)
{
    double *normals = many_normals(4, 0);
    double *other_nonce = many_normals(4, 1);
    double *other_seed = many_normals(5, 0);
    assert_independent(normals, other_nonce);
    assert_independent(normals, other_seed);
    static const size_t lags[] = {1, 8, 16, 128}; /* 8 pairs the two halves of a transform */
    for (size_t i = 0; i < COUNT_OF(lags); i++) {
        assert_independent(normals, normals + lags[i]);
    }
    free(normals);
    free(other_nonce);
    free(other_seed);
}

TEST(purposes_and_indices_give_different_keys)
{
    const struct random_key root = random_key_from_seed(6);
    const struct random_key keys[] = {root, random_key_derive(&root, "a", 0),
                                      random_key_derive(&root, "a", 1),
                                      random_key_derive(&root, "b", 0)};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_memory_not_equal(keys[i].bytes, keys[j].bytes, sizeof root.bytes);
        }
    }
}

TEST(streams_draw_the_laws_they_name)
{
    const struct random_key key = random_key_from_seed(7);
    struct stream stream;
    stream_open(&stream, &key, 0);
    struct moments uniform = {0};
    struct moments laplace = {0};
    struct moments gamma = {0};
    struct moments gamma_square = {0};
    struct moments die = {0};
    for (size_t i = 0; i < 100000; i++) {
        moments_add(&uniform, pow(stream_uniform(&stream), 2));
        moments_add(&laplace, pow(stream_laplace(&stream, 3), 2));
        const double g = stream_gamma(&stream, 5, 2);
        moments_add(&gamma, g);
        moments_add(&gamma_square, g * g);
        moments_add(&die, (double)stream_below(&stream, 6));
    }
    assert_mean(uniform, 1.0 / 3);
    assert_mean(laplace, 18);
    assert_mean(gamma, 10);
    assert_mean(gamma_square, 120);
    assert_mean(die, 2.5);
}

RUN_TESTS(CASE(any_stretch_of_a_sequence_can_be_read_directly),
          CASE(the_key_stream_is_chacha20_across_a_carry_of_the_counter),
          CASE(the_portable_code_gives_the_same_bits),
          CASE(the_kernel_agrees_with_the_maths_library),
          CASE(normals_have_the_normal_moments_and_tails),
          CASE(keys_nonces_and_neighbours_are_independent),
          CASE(purposes_and_indices_give_different_keys), CASE(streams_draw_the_laws_they_name))
