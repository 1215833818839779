/* The oracles for the 0-1 loss and their covers, against brute force. */
#include "check.h"

#include "base/memory.h"
#include "numeric/stream.h"
#include "optim/oracles/cover.h"

#include <float.h>

enum { MOST_ROWS = 9, MOST_D = 3, REACH = 3, INSTANCES = 3000 };

/* Coordinates are integers within ±REACH, so ties, duplicates, zero rows and opposite rows are
 * common. Weights are multiples of a half, so every sum is exact. */
struct instance {
    double x[MOST_ROWS * MOST_D], y[MOST_ROWS], weights[MOST_ROWS];
    struct rows all;
    struct oracle_rows rows;
    struct oracle_query query;
};

static void make_instance(struct instance *it, size_t d, uint64_t number)
{
    const struct random_key key = random_key_from_seed(1);
    struct stream stream;
    stream_open(&stream, &key, number);
    const size_t count = stream_below(&stream, MOST_ROWS + 1);
    const size_t fixed = stream_below(&stream, count + 1), reach = 1 + stream_below(&stream, REACH);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < d; j++) {
            it->x[i * d + j] = (double)stream_below(&stream, 2 * reach + 1) - (double)reach;
        }
        it->y[i] = stream_sign(&stream);
        it->weights[i] = i < fixed ? 1 : ((double)stream_below(&stream, 13) - 6) / 2;
    }
    it->all = (struct rows){it->x, it->y, count, d};
    it->rows = (struct oracle_rows){.sample = rows_slice(&it->all, 0, fixed),
                                    .extra = {it->x + fixed * d, count - fixed, d}};
    it->query = (struct oracle_query){.labels = it->y + fixed, .weights = it->weights + fixed};
}

/* Bit i is set where row i is labelled +1. */
static size_t labelling(const struct model *model, const struct rows *rows)
{
    size_t bits = 0;
    for (size_t i = 0; i < rows->count; i++) {
        bits |= (size_t)(model_label(model, rows_at(rows, i)) > 0) << i;
    }
    return bits;
}

static double loss_of(const struct instance *it, size_t bits)
{
    double loss = 0;
    for (size_t i = 0; i < it->all.count; i++) {
        loss += (bits >> i & 1) != (it->y[i] > 0) ? it->weights[i] : 0;
    }
    return loss;
}

static void mark_rules(const struct hypothesis_class *class, const struct rows *rows, bool *found)
{
    const bool stump = class->type == &class_stump;
    struct model rule = {.type = class->type == &class_interval ? &model_interval : &model_stump};
    for (size_t variant = 0; variant < (stump ? 2 * class->d : 1); variant++) {
        rule.feature = stump ? variant / 2 : class->feature;
        rule.reversed = variant % 2;
        for (int low = -REACH - 1; low <= REACH; low++) {
            for (int high = low; high <= REACH; high++) {
                rule.low = low;
                rule.high = high;
                found[labelling(&rule, rows)] = true;
            }
        }
    }
}

/* In the plane every cell holds a row's normal, or the sum of two, or the row itself. */
static void mark_halfspaces(const struct hypothesis_class *class, const struct rows *rows,
                            bool *found)
{
    const size_t d = class->d, reach = d == 2 ? 2 * (size_t)REACH : class->grid;
    const size_t base = 2 * reach + 1, total = (size_t)pow((double)base, (double)d);
    double w[MOST_D];
    for (size_t number = 0; number < total; number++) {
        for (size_t j = 0, rest = number; j < d; j++, rest /= base) {
            w[j] = (double)(rest % base) - (double)reach;
        }
        found[labelling(&(struct model){.type = &model_halfspace, .d = d, .members = 1, .w = w},
                        rows)] = true;
    }
}

/* Every set of the values that has few enough runs. */
static void mark_unions(const struct hypothesis_class *class, const struct rows *rows, bool *found)
{
    for (unsigned set = 0; set < 1U << (2 * REACH + 1); set++) {
        size_t runs = 0, bits = 0;
        for (unsigned starts = set & ~(set << 1); starts; starts >>= 1) {
            runs += starts & 1;
        }
        for (size_t i = 0; i < rows->count; i++) {
            bits |= (size_t)(set >> (int)(rows_at(rows, i)[class->feature] + REACH) & 1) << i;
        }
        found[bits] |= runs <= class->pieces;
    }
}

static void mark_labellings(const struct hypothesis_class *class, const struct rows *rows,
                            bool *found)
{
    (class->type == &class_halfspace ? mark_halfspaces
     : class->type == &class_union   ? mark_unions
                                     : mark_rules)(class, rows, found);
}

static void check_minimum(const struct hypothesis_class *class, const struct instance *it,
                          const bool *possible)
{
    double least = INFINITY;
    for (size_t bits = 0; bits < 1U << MOST_ROWS; bits++) {
        least = possible[bits] ? fmin(least, loss_of(it, bits)) : least;
    }
    struct error err = {0};
    struct oracle_answer answer = {0};
    assert_ok(oracle_call(class, &it->rows, &it->query, &answer, &err), err);
    assert_true(answer.exact);
    assert_true(possible[labelling(&answer.model, &it->all)]);
    assert_near(loss_of(it, labelling(&answer.model, &it->all)), least, 0);
    model_free(&answer.model);
}

/* The cover is priced on rows that it has not seen. In the plane those are moved off the integers,
 * since rounding would decide the label of a row on a bisector. */
static void check_cover(const struct hypothesis_class *class, const struct instance *it,
                        bool *possible, struct instance *other)
{
    for (size_t i = 0; class->type == &class_halfspace && i < other->all.count; i += 2) {
        other->x[i * class->d] *= 1.01;
    }
    struct error err = {0};
    struct cover cover;
    const struct points points = rows_points(&it->all);
    assert_ok(cover_build(&cover, class, &points, &err), err);
    double losses[1U << MOST_ROWS];
    assert_ok(cover_losses(&cover, &other->rows, &other->query, losses, &err), err);
    for (size_t i = 0; i < cover.size; i++) {
        const struct model *hypothesis = &cover.hypotheses[i];
        const size_t bits = labelling(hypothesis, &it->all);
        require(possible[bits], "labelling %zu is impossible, or listed twice", bits);
        possible[bits] = false;
        bool rounded = false;
        for (size_t row = 0; hypothesis->w && row < other->all.count; row++) {
            const double *x = rows_at(&other->all, row);
            rounded |= class->d == 2 && x[0] * x[1] != 0 && fabs(model_score(hypothesis, x)) < 1e-9;
        }
        assert_true(rounded || losses[i] == loss_of(other, labelling(hypothesis, &other->all)));
    }
    for (size_t bits = 0; bits < 1U << MOST_ROWS; bits++) {
        require(!possible[bits], "labelling %zu is missing", bits);
    }
    cover_free(&cover);
}

static void check_class(struct hypothesis_class class)
{
    for (uint64_t number = 0; number < INSTANCES; number++) {
        struct instance it, other;
        make_instance(&it, class.d, number);
        make_instance(&other, class.d, number + INSTANCES);
        bool possible[1U << MOST_ROWS] = {false};
        mark_labellings(&class, &it.all, possible);
        check_minimum(&class, &it, possible);
        check_cover(&class, &it, possible, &other);
    }
}

TEST(thresholds_equal_brute_force)
{
    check_class((struct hypothesis_class){&class_threshold, .d = 2, .feature = 1});
}

TEST(intervals_equal_brute_force)
{
    check_class((struct hypothesis_class){&class_interval, .d = 2, .feature = 1});
}

TEST(unions_equal_brute_force)
{
    for (size_t pieces = 1; pieces <= 5; pieces++) {
        check_class(
            (struct hypothesis_class){&class_union, .d = 2, .feature = 1, .pieces = pieces});
    }
}

TEST(stumps_equal_brute_force)
{
    check_class((struct hypothesis_class){&class_stump, .d = 3});
}

TEST(halfspaces_in_the_plane_equal_brute_force)
{
    check_class((struct hypothesis_class){&class_halfspace, .d = 2});
}

TEST(integer_halfspaces_equal_brute_force)
{
    check_class((struct hypothesis_class){&class_halfspace, .d = 1, .grid = 2});
    check_class((struct hypothesis_class){&class_halfspace, .d = 3, .grid = 2});
}

static struct oracle_answer fit(struct hypothesis_class class, const double *x, const double *y,
                                size_t count)
{
    struct error err = {0};
    struct oracle_answer answer = {0};
    const struct oracle_rows rows = {.sample = {x, y, count, class.d}};
    assert_ok(oracle_call(&class, &rows, &(struct oracle_query){0}, &answer, &err), err);
    return answer;
}

static void assert_fits(struct hypothesis_class class, const double *x, const double *y,
                        size_t count)
{
    struct oracle_answer answer = fit(class, x, y, count);
    assert_true(answer.exact);
    assert_near(model_error(&answer.model, &(struct rows){x, y, count, class.d}, TASK_CLASSIFY), 0,
                0);
    model_free(&answer.model);
}

TEST(ties_go_to_the_middle_of_the_gap_or_the_least_norm)
{
    const double y[] = {-1, 1, -1};
    struct oracle_answer answer =
        fit((struct hypothesis_class){&class_interval, .d = 1}, (double[]){1, 2, 6}, y, 3);
    assert_near(answer.model.low, 1.5, 0);
    assert_near(answer.model.high, 4, 0);

    answer = fit((struct hypothesis_class){&class_halfspace, .d = 2}, (double[]){9, 0, 0, 2}, y, 2);
    assert_near(answer.model.w[0], -sqrt(0.5), 1e-15);
    assert_near(answer.model.w[1], sqrt(0.5), 1e-15);
    model_free(&answer.model);

    answer = fit((struct hypothesis_class){&class_halfspace, .d = 3, .grid = 4},
                 (double[]){0, 5, 0, 1, -1, 1}, y, 2);
    assert_memory_equal(answer.model.w, ((double[]){0, -1, 0}), 3 * sizeof(double));
    model_free(&answer.model);
}

TEST(a_threshold_separates_neighbouring_doubles)
{
    const double lows[] = {1,        1 + DBL_EPSILON,      0, -DBL_TRUE_MIN, 3 * DBL_TRUE_MIN,
                           -DBL_MAX, nextafter(DBL_MAX, 0)};
    for (size_t i = 0; i < COUNT_OF(lows); i++) {
        assert_fits((struct hypothesis_class){&class_threshold, .d = 1},
                    (double[]){lows[i], nextafter(lows[i], INFINITY)}, (double[]){-1, 1}, 2);
    }
}

TEST(the_plane_separates_angles_that_atan2_confuses)
{
    const struct hypothesis_class plane = {&class_halfspace, .d = 2};
    const double values[] = {0.3, 1e-9, 7, 1e17, -1e150};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const double x[] = {values[i], 1, nextafter(values[i], INFINITY), 1};
        assert_fits(plane, x, (double[]){-1, 1}, 2);
        assert_fits(plane, x, (double[]){1, -1}, 2);
    }
    assert_fits(plane, (double[]){1e300, 1e300, -1e-300, -1e-300, 1, 2}, (double[]){1, 1, -1}, 3);
}

/* Consecutive Fibonacci pairs have cross product ±1, which here is far below a rounding error. */
TEST(a_cell_that_no_double_can_name_is_not_passed_off_as_exact)
{
    const double x[] = {2111485077978050, 3416454622906707, 3416454622906707, 5527939700884757};
    const struct hypothesis_class plane = {&class_halfspace, .d = 2};
    struct error err = {0};
    struct cover cover;
    assert_ok(cover_build(&cover, &plane, &(struct points){x, 2, 2}, &err), err);
    assert_int_equal(cover.size, 4);
    cover_free(&cover);

    const double y[] = {1, -1};
    struct oracle_answer answer = fit(plane, x, y, 2);
    assert_true(answer.exact ==
                (model_error(&answer.model, &(struct rows){x, y, 2, 2}, TASK_CLASSIFY) == 0));
    model_free(&answer.model);
}

TEST(the_heuristic_follows_negative_weights_and_is_never_exact)
{
    enum { ROWS = 400, D = 6 };
    static double x[ROWS * D], y[ROWS];
    const struct random_key key = random_key_from_seed(2);
    random_normals(&key, 0, 0, COUNT_OF(x), x);
    for (size_t i = 0; i < ROWS; i++) {
        y[i] = x[i * D] + x[i * D + 1] >= 0 ? 1 : -1;
    }
    const struct hypothesis_class class = {&class_halfspace, D,
                                           .chosen_oracle = class_halfspace.heuristic, .key = key};
    struct error err = {0};
    struct oracle_answer answer = {0};
    assert_ok(oracle_call(&class, &(struct oracle_rows){.extra = {x, ROWS, D}},
                          &(struct oracle_query){.labels = y, .weight = -2}, &answer, &err),
              err);
    assert_false(answer.exact);
    assert_true(model_error(&answer.model, &(struct rows){x, y, ROWS, D}, TASK_CLASSIFY) > 0.97);
    model_free(&answer.model);
}

TEST(a_refusal_names_options_that_fit)
{
    struct error err = {0};
    struct hypothesis_class grid = {&class_halfspace, .d = 6, .grid = 3};
    assert_refused(oracle_admits(&grid, 100000, &err), err, "would fit: grid=2,");
    assert_refused(oracle_admits(&grid, 84999, &err), err, "add up to 84998");
    assert_ok(oracle_admits(&grid, 84998, &err), err);
    grid.grid = 2;
    assert_ok(oracle_admits(&grid, 100000, &err), err);
    grid.d = MAX_FEATURES;
    assert_refused(oracle_admits(&grid, 1, &err), err, "would fit: class=stump");

    const struct hypothesis_class intervals = {&class_interval, .d = 1};
    assert_refused(cover_admits(&intervals, 2828, &err), err, "m=2827 would fit");
    assert_ok(cover_admits(&intervals, 2827, &err), err);
}

/* C(k, ⌊k/2⌋) is 2, 3, 6, 10 and 20 for k from 2 to 6. */
TEST(the_vc_dimension_of_stumps_grows_with_the_middle_binomial)
{
    const size_t vc[] = {2, 3, 4, 4, 5, 5, 5, 5, 5, 6};
    for (size_t d = 1; d <= COUNT_OF(vc); d++) {
        assert_int_equal(class_vc(&(struct hypothesis_class){&class_stump, .d = d}), vc[d - 1]);
    }
}

RUN_TESTS(CASE(thresholds_equal_brute_force), CASE(intervals_equal_brute_force),
          CASE(unions_equal_brute_force), CASE(stumps_equal_brute_force),
          CASE(halfspaces_in_the_plane_equal_brute_force),
          CASE(integer_halfspaces_equal_brute_force),
          CASE(ties_go_to_the_middle_of_the_gap_or_the_least_norm),
          CASE(a_threshold_separates_neighbouring_doubles),
          CASE(the_plane_separates_angles_that_atan2_confuses),
          CASE(a_cell_that_no_double_can_name_is_not_passed_off_as_exact),
          CASE(the_heuristic_follows_negative_weights_and_is_never_exact),
          CASE(a_refusal_names_options_that_fit),
          CASE(the_vc_dimension_of_stumps_grows_with_the_middle_binomial))
