/* The manual's example of a new class works as it is printed, against brute force. */
#include "samples.h"

#include "numeric/stream.h"

#include "../../docs/conjunction.c" /* NOLINT(bugprone-suspicious-include): it is in no library */

enum { ROWS = 8, SAMPLE = 3, D = 5, INSTANCES = 300 };

/* Features are -1, 0 or 1, so ties are common. Weights are halves of either sign, so sums are
 * exact. */
struct instance {
    double x[ROWS * D], y[ROWS], weights[ROWS];
};

static void make_instance(struct instance *it, uint64_t number)
{
    const struct random_key key = random_key_from_seed(1);
    struct stream stream;
    stream_open(&stream, &key, number);
    for (size_t i = 0; i < COUNT_OF(it->x); i++) {
        it->x[i] = (double)stream_below(&stream, 3) - 1;
    }
    for (size_t i = 0; i < ROWS; i++) {
        it->y[i] = stream_sign(&stream);
        it->weights[i] = i < SAMPLE ? 1 : ((double)stream_below(&stream, 13) - 6) / 2;
    }
}

/* A labelling has bit i set where row i is labelled +1. */
static unsigned labelling_of_model(const struct instance *it, const struct model *model)
{
    unsigned bits = 0;
    for (size_t i = 0; i < ROWS; i++) {
        bits |= (unsigned)(model_label(model, it->x + i * D) > 0) << i;
    }
    return bits;
}

/* Marks the labelling of every set of up to `terms` features, without the example's code. */
static void mark_labellings(const struct instance *it, size_t terms, bool *possible)
{
    for (unsigned set = 0; set < 1U << D; set++) {
        unsigned bits = (1U << ROWS) - 1;
        for (size_t cell = 0; cell < COUNT_OF(it->x); cell++) {
            if (set >> cell % D & 1 && it->x[cell] < 0) {
                bits &= ~(1U << cell / D);
            }
        }
        possible[bits] |= (size_t)__builtin_popcount(set) <= terms;
    }
}

static double loss_of(const struct instance *it, unsigned bits)
{
    double loss = 0;
    for (size_t i = 0; i < ROWS; i++) {
        loss += (bits >> i & 1) != (it->y[i] > 0) ? it->weights[i] : 0;
    }
    return loss;
}

static void check_instance(const struct hypothesis_class *class, size_t terms,
                           const struct instance *it)
{
    bool possible[1U << ROWS] = {false};
    mark_labellings(it, terms, possible);
    double least = INFINITY;
    size_t count = 0;
    for (unsigned bits = 0; bits < COUNT_OF(possible); bits++) {
        least = possible[bits] ? fmin(least, loss_of(it, bits)) : least;
        count += possible[bits];
    }

    const struct oracle_rows rows = {.sample = {it->x, it->y, SAMPLE, D},
                                     .extra = {it->x + (size_t)SAMPLE * D, ROWS - SAMPLE, D}};
    const struct oracle_query query = {.labels = it->y + SAMPLE, .weights = it->weights + SAMPLE};
    struct error err = {0};
    struct oracle_answer answer = {0};
    assert_ok(oracle_call(class, &rows, &query, &answer, &err), err);
    assert_true(possible[labelling_of_model(it, &answer.model)]);
    assert_near(loss_of(it, labelling_of_model(it, &answer.model)), least, 0);
    model_free(&answer.model);

    struct cover cover;
    double losses[1U << D];
    assert_ok(cover_build(&cover, class, &(struct points){it->x, ROWS, D}, &err), err);
    assert_ok(cover_losses(&cover, &rows, &query, losses, &err), err);
    assert_int_equal(cover.size, count);
    for (size_t i = 0; i < cover.size; i++) {
        const unsigned bits = labelling_of_model(it, &cover.hypotheses[i]);
        require(possible[bits], "labelling %u is impossible, or listed twice", bits);
        possible[bits] = false;
        assert_near(losses[i], loss_of(it, bits), 0);
    }
    cover_free(&cover);
}

TEST(the_oracle_and_the_cover_equal_brute_force)
{
    struct error err = {0};
    struct settings settings = {0};
    const struct hypothesis_class class = {&class_conjunction, D, .settings = &settings};
    for (size_t terms = 1; terms <= MOST_TERMS; terms++) {
        assert_ok(settings_put_number(&settings, &class_option_terms, (double)terms, &err), err);
        for (uint64_t number = 0; number < INSTANCES; number++) {
            struct instance it;
            make_instance(&it, number);
            check_instance(&class, terms, &it);
        }
    }
    /* 1 + 5 + 10 + 10 + 5 hypotheses. */
    assert_refused(oracle_admits(&class, 100000000, &err), err, "trying 31 hypotheses");
    settings_free(&settings);
}

static bool restore_from(struct model *model, const char *text, struct error *err)
{
    json_t *json = json_loads(text, 0, NULL);
    model_free(model);
    const bool ok =
        model_init(model, &model_conjunction, D, 1, err) && model->type->restore(model, json, err);
    json_decref(json);
    return ok;
}

TEST(a_model_is_saved_as_it_was_restored_and_a_damaged_one_is_refused)
{
    static const char saved[] = "{\"features\": [2, 5]}";
    struct error err = {0};
    struct model model = {0};
    assert_ok(restore_from(&model, saved, &err), err);
    struct text words = {0};
    model_describe(&model, NULL, &words);
    assert_string_equal(text_string(&words), "conjunction: +1 where x2 >= 0 and x5 >= 0");
    text_free(&words);

    json_t *json = json_object();
    model.type->save(&model, json);
    char *dumped = json_dumps(json, 0);
    assert_string_equal(dumped, saved);
    free(dumped);
    json_decref(json);

    const char *const damaged[] = {"{}", "{\"features\": [0]}", "{\"features\": [6]}",
                                   "{\"features\": [1.5]}", "{\"features\": [\"x1\"]}"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        assert_refused(restore_from(&model, damaged[i], &err), err, "\"features\"");
    }
    model_free(&model);
}

RUN_TESTS(CASE(the_oracle_and_the_cover_equal_brute_force),
          CASE(a_model_is_saved_as_it_was_restored_and_a_damaged_one_is_refused))
