/* The tuned kernels, against plain loops. */
#include "samples.h"

#include "base/memory.h"
#include "numeric/batch.h"
#include "numeric/cpu.h"
#include "numeric/sides.h"
#include "numeric/sort.h"
#include "numeric/tape.h"
#include "numeric/vector.h"
#include "optim/packed_rows.h"

/* Keys repeat, differ only in their last bits, and include both zeros and both infinities. */
TEST(the_sort_is_stable_at_every_size)
{
    static const size_t sizes[] = {0, 5, 300, 1999, 2000, 30000};
    static const double odd[] = {0.0, -0.0, INFINITY, -INFINITY, 5e-324, -1e308};
    const struct random_key key = random_key_from_seed(1);
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        struct error err = {0};
        const size_t count = sizes[k];
        double *keys = xcalloc(count + 1, sizeof *keys);
        struct keyed *items = xcalloc(count + 1, sizeof *items);
        random_normals(&key, k, 0, count, keys);
        for (size_t i = 0; i < count; i++) {
            const double forms[] = {keys[i], round(keys[i]), -1 + keys[i] * 1e-15,
                                    odd[i / 4 % COUNT_OF(odd)]};
            keys[i] = forms[i % 4];
            items[i] = (struct keyed){keys[i], i};
        }
        assert_ok(sort_keyed(items, count, &err), err);
        for (size_t i = 0; i < count; i++) {
            assert_true(items[i].key == keys[items[i].index]);
            assert_true(i == 0 || items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].index < items[i].index));
        }
        free(keys);
        free(items);
    }
}

static void check_batch(const struct batch *batch, const double *w)
{
    const size_t d = batch->d;
    double dots[11], squares[11], clips[11], sum[131] = {0}, expected[131] = {0};
    batch_dots(batch, w, dots);
    batch_squares(batch, squares);
    batch_clip_factors(batch, 2, clips);
    batch_add(batch, clips, sum);
    batch_add(batch, NULL, sum);
    for (size_t i = 0; i < 2 * batch->count; i++) {
        const size_t k = i % batch->count;
        const double *x = batch->x + (batch->chosen ? batch->chosen[k] : k) * d;
        assert_true(dots[k] == vector_dot(w, x, d) && squares[k] == vector_dot(x, x, d));
        assert_true(clips[k] == vector_clip_factor(x, d, 2));
        vector_add(expected, i == k ? clips[k] : 1, x, d);
    }
    assert_memory_equal(sum, expected, sizeof sum);
}

TEST(a_batch_gives_the_bits_of_a_loop)
{
    static const size_t lengths[] = {1, 4, 7, 131}, chosen[] = {9, 0, 3, 3, 10, 1, 2, 8, 5, 5, 4};
    static double x[12 * 131];
    const struct random_key key = random_key_from_seed(4);
    random_normals(&key, 0, 0, COUNT_OF(x), x);
    x[131] = 1e200; /* its square overflows */
    for (enum cpu_level level = CPU_PORTABLE; level <= CPU_BEST; level++) {
        cpu_select(level);
        for (size_t k = 0; k < COUNT_OF(lengths); k++) {
            for (size_t count = 0; count <= COUNT_OF(chosen); count++) {
                check_batch(&(struct batch){x + 131, count, lengths[k], NULL}, x);
                check_batch(&(struct batch){x + 131, count, lengths[k], chosen}, x);
            }
        }
    }
}

/* Draws stretches of `count` variates from this place on, and checks them against `all`. */
static void check_stretches(const struct random_key *key, size_t first, size_t count,
                            const double *all)
{
    double room[100];
    for (; first + count <= 500; first += count) {
        assert_memory_equal(tape_normals(key, 0, first, count, room), all + first,
                            count * sizeof *room);
    }
}

TEST(a_tape_changes_no_variate)
{
    const struct random_key keys[] = {random_key_from_seed(5), random_key_from_seed(6)};
    double all[2][500], uniforms[37], room[37];
    random_uniforms(&keys[0], 0, 0, 37, uniforms);
    random_normals(&keys[0], 0, 0, 500, all[0]);
    random_normals(&keys[1], 0, 0, 500, all[1]);
    for (size_t bytes = 0; bytes <= 6000; bytes += 2000) {
        struct tape tape;
        tape_init(&tape, bytes);
        tape_start(&tape, TAPE_RECORDING);
        check_stretches(&keys[0], 0, 37, all[0]);
        tape_start(&tape, TAPE_PLAYING);
        check_stretches(&keys[0], 0, 37, all[0]);
        assert_true(tape.place == tape.length && (tape.length > 0) == (bytes > 0));
        tape_start(&tape, TAPE_PLAYING);
        check_stretches(&keys[1], 0, 37, all[1]);
        tape_start(&tape, TAPE_PLAYING);
        check_stretches(&keys[0], 1, 37, all[0]);
        tape_start(&tape, TAPE_PLAYING);
        check_stretches(&keys[0], 0, 38, all[0]);
        tape_start(&tape, TAPE_PLAYING);
        assert_memory_equal(tape_uniforms(&keys[0], 0, 0, 37, room), uniforms, sizeof uniforms);
        assert_int_equal(tape.place, 0);
        tape_stop();
        tape_free(&tape);
    }
}

enum { ROWS = 203, D = 107 };

/* Each product leaves out other rows, and takes back some that the last left out. */
static void check_product(const double *x, double tolerance)
{
    struct error err = {0};
    const struct random_key key = random_key_from_seed(2);
    struct packed_rows *packed = packed_rows_new(&(struct points){x, ROWS, D});
    assert_non_null(packed);
    for (size_t period = 2; period <= 4; period++) {
        double weights[ROWS], v[D], product[D + 1], expected[D] = {0};
        random_uniforms(&key, 0, 0, ROWS, weights);
        random_normals(&key, 1, 0, D, v);
        vector_scale(v, period == 3 ? 1e60 : 1, v, D);
        for (size_t i = 0; i < ROWS; i++) {
            weights[i] *= (i % period ? 1 : 1e-12) * (period == 4 ? 1e-60 : 1);
            vector_add(expected, weights[i] * vector_dot(x + i * D, v, D), x + i * D, D);
        }
        assert_ok(packed_rows_multiply(packed, weights, v, product, &err), err);
        vector_add(product, -1, expected, D);
        assert_near(vector_norm(product, D), 0, tolerance * vector_norm(expected, D));
    }
    packed_rows_free(packed);
}

/* Each factor of a dense row is within 2^-24 of itself; sparse rows lose nothing. */
TEST(packed_rows_multiply_as_the_rows_do)
{
    static double x[ROWS * D];
    const struct random_key key = random_key_from_seed(3);
    random_normals(&key, 0, 0, COUNT_OF(x), x);
    check_product(x, 0x1p-23);
    const double first = x[0];
    x[0] = 1e100;
    assert_null(packed_rows_new(&(struct points){x, ROWS, D}));
    x[0] = first;
    for (size_t i = 0; i < COUNT_OF(x); i++) {
        x[i] = x[i] > 1.5 ? x[i] / 3 : -0.1 * (double)(i % D % 5);
    }
    check_product(x, 1e-13);
    assert_int_equal(memory_held(), 0);
}

/* A Newton step that is interrupted packs its rows anew, and must then go on as it would have. */
TEST(a_packed_product_does_not_depend_on_earlier_ones)
{
    static double x[ROWS * D];
    struct error err = {0};
    const struct random_key key = random_key_from_seed(4);
    const struct points points = {x, ROWS, D};
    random_normals(&key, 0, 0, COUNT_OF(x), x);
    struct packed_rows *used = packed_rows_new(&points);
    for (size_t turn = 1; turn <= 12; turn++) {
        double weights[ROWS], product[D + 1], expected[D + 1];
        random_uniforms(&key, turn, 0, ROWS, weights);
        for (size_t i = 0; i < ROWS; i++) {
            weights[i] *= weights[i] < (double)(turn % 4) / 4 ? 1e-12 : 1;
        }
        struct packed_rows *fresh = packed_rows_new(&points);
        assert_ok(used && fresh && packed_rows_multiply(used, weights, x, product, &err) &&
                      packed_rows_multiply(fresh, weights, x, expected, &err),
                  err);
        assert_memory_equal(product, expected, D * sizeof *product);
        packed_rows_free(fresh);
    }
    packed_rows_free(used);
}

/* No size is a multiple of a block. One halfspace is 0, and some vectors are too long or too short
 * for single precision. A pair within 1e-5 of a tie may count either way. */
TEST(sides_are_counted_as_by_a_plain_loop)
{
    enum { POINTS = 37, HALFSPACES = 259, WIDTH = 7 };
    static double x[POINTS * WIDTH], w[HALFSPACES * WIDTH];
    const struct random_key key = random_key_from_seed(5);
    random_normals(&key, 0, 0, COUNT_OF(x), x);
    random_normals(&key, 1, 0, COUNT_OF(w), w);
    vector_zero(w, WIDTH);
    vector_scale(w + WIDTH, 1e100, w + WIDTH, WIDTH);
    vector_scale(x, 1e-100, x, WIDTH);
    struct error err = {0};
    double counts[POINTS];
    float *packed = sides_pack(&(struct points){x, POINTS, WIDTH}, &err);
    assert_ok(packed &&
                  sides_count(packed, POINTS, &(struct points){w, HALFSPACES, WIDTH}, counts, &err),
              err);
    for (size_t i = 0; i < POINTS; i++) {
        double least = 0, most = 0;
        for (size_t k = 0; k < HALFSPACES; k++) {
            const double *point = x + i * WIDTH, *normal = w + k * WIDTH;
            const double tie = 1e-5 * vector_norm(point, WIDTH) * vector_norm(normal, WIDTH);
            least += vector_dot(point, normal, WIDTH) >= tie;
            most += vector_dot(point, normal, WIDTH) >= -tie;
        }
        assert_true(least <= counts[i] && counts[i] <= most);
    }
    memory_free(packed);
}

RUN_TESTS(CASE(sides_are_counted_as_by_a_plain_loop), CASE(the_sort_is_stable_at_every_size),
          CASE(a_batch_gives_the_bits_of_a_loop), CASE(a_tape_changes_no_variate),
          CASE(packed_rows_multiply_as_the_rows_do),
          CASE(a_packed_product_does_not_depend_on_earlier_ones))
