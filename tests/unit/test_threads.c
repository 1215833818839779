#include "check.h"

#include "base/chunks.h"

/* Sums 1/(i + 1), whose rounding depends on the order, and the same again from inside each chunk.
 */
static void add_harmonic(const struct chunk_loop *loop, const struct chunk *chunk)
{
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        chunk->sum[0] += 1 / (double)(i + 1);
    }
    if (loop->width == 2) {
        struct error err;
        double inner = 0;
        const struct chunk_loop nested = {add_harmonic, .count = 2, .size = 1, .width = 1};
        chunk->sum[1] = chunks_run(&nested, &inner, &err) ? inner : NAN;
    }
}

TEST(sums_do_not_depend_on_the_threads)
{
    struct error err = {0};
    for (size_t count = 0; count < 6000; count += 13) {
        const struct chunk_loop loop = {add_harmonic, .count = count, .size = 10, .width = 2};
        double alone[2];
        double shared[2];
        threads_set_limit(1);
        assert_ok(chunks_run(&loop, alone, &err), err);
        threads_set_limit(2 + count % 7);
        assert_ok(chunks_run(&loop, shared, &err), err);
        assert_near(shared[0], alone[0], 0);
        assert_near(shared[1], 1.5 * ceil((double)count / 10), 0);
        assert_near(alone[0], count > 0 ? log((double)count + 0.5) + 0.5772157 : 0, 1e-3);
    }
}

TEST(a_cancelled_loop_says_so)
{
    struct error err = {0};
    double sum = 0;
    const struct chunk_loop loop = {add_harmonic, .count = SIZE_MAX / 2, .size = 10, .width = 1};
    cancel_request();
    assert_false(chunks_run(&loop, &sum, &err));
    cancel_clear();
    assert_int_equal(err.kind, ERROR_INTERRUPTED);
}

static void fail_from_500(const struct chunk_loop *loop, const struct chunk *chunk)
{
    (void)loop;
    if (chunk->first >= 500) {
        struct error err;
        error_set(&err, "item %zu", chunk->first);
        chunk_fail(chunk, &err);
    }
}

TEST(a_loop_stops_with_the_error_of_its_first_failed_chunk)
{
    const struct chunk_loop loop = {fail_from_500, .count = SIZE_MAX / 2, .size = 1};
    for (size_t threads = 1; threads <= 8; threads++) {
        struct error err = {0};
        threads_set_limit(threads);
        assert_false(chunks_run(&loop, NULL, &err));
        assert_string_equal(err.message, "item 500");
    }
}

RUN_TESTS(CASE(sums_do_not_depend_on_the_threads), CASE(a_cancelled_loop_says_so),
          CASE(a_loop_stops_with_the_error_of_its_first_failed_chunk))
