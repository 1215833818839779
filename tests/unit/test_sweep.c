/* What a sweep keeps when it is stopped, and that its shards rebuild it with every hint. */
#include "check.h"

#include "base/memory.h"
#include "base/threads.h"
#include "data/generate.h"
#include "study/sweep/manifest.h"
#include "study/sweep/shard.h"

enum { REPEATS = 6, RUNS = 2 * 2 * REPEATS };

static struct error err;

static struct dataset *small_data(void)
{
    const struct generator *sphere = generator_find("sphere", &err);
    const struct random_key key = random_key_from_seed(1);
    struct settings sizes = {0};
    assert_ok(sphere && settings_put_number(&sizes, &generator_option_n, 200, &err) &&
                  settings_put_number(&sizes, &generator_option_public, 50, &err) &&
                  settings_put_number(&sizes, &generator_option_test, 100, &err),
              err);
    struct dataset *data = generate(sphere, &sizes, &key, NULL, &err);
    assert_ok(data, err);
    settings_free(&sizes);
    return data;
}

/* moment fails at m=0, and baseline has no guarantee, so the table has every kind of caveat. */
static void prepare(struct sweep *sweep, struct dataset *data)
{
    static const char *const learners[] = {"moment", "baseline"};
    const struct random_key key = random_key_from_seed(2);
    double sizes[] = {0, 50};
    *sweep = (struct sweep){.repeats = REPEATS};
    assert_ok(experiment_init(&sweep->experiment, learners, 2, data, &key, &err) &&
                  experiment_add(&sweep->experiment, "m",
                                 &(struct setting){.count = 2, .numbers = sizes}, &err) &&
                  trials_add_measure(&sweep->trials, "eps", &err) && sweep_prepare(sweep, &err),
              err);
}

static void cancel_once_there_are_results(struct progress *self, struct progress_state *state)
{
    (void)self;
    if (state->done > 0) {
        cancel_request();
    }
}

static struct table *table_of_shard(struct dataset *data, struct shard shard, size_t unfinished)
{
    struct sweep sweep;
    prepare(&sweep, data);
    char *plan = manifest_write(&sweep, &err);
    assert_ok(plan && sweep_run(&sweep, shard, NULL, &err), err);
    for (size_t i = 0; i < unfinished; i++) {
        sweep.trials.items[i].state = TRIAL_WAITING;
    }
    struct table *table = shard_table(&sweep, shard, plan, &err);
    assert_ok(table, err);
    free(plan);
    sweep_free(&sweep);
    return table;
}

static void assert_same_columns(const struct table *a, const struct table *b)
{
    assert_true(a->width == b->width && a->rows == b->rows);
    for (size_t i = 0; i < a->width; i++) {
        const struct column *left = &a->columns[i], *right = &b->columns[i];
        assert_string_equal(left->name, right->name);
        if (left->type == COLUMN_NUMBER) {
            assert_memory_equal(left->numbers, right->numbers, a->rows * sizeof(double));
        } else {
            assert_memory_equal(left->codes, right->codes, a->rows * sizeof(uint32_t));
        }
    }
}

TEST(any_number_of_shards_rebuilds_the_table_and_its_hints)
{
    struct dataset *data = small_data();
    struct sweep sweep;
    prepare(&sweep, data);
    assert_ok(sweep_run(&sweep, (struct shard){1, 1}, NULL, &err), err);
    struct table *whole = sweep_table(&sweep, &err);
    assert_ok(whole, err);
    assert_non_null(strstr(whole->hints.note, "6 of 24 trials failed"));

    const size_t counts[] = {1, 5, RUNS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct merger merger = {0};
        for (size_t number = counts[i]; number > 0; number--) {
            struct table *part = table_of_shard(data, (struct shard){number, counts[i]}, 0);
            assert_ok(merger_add(&merger, "part", part, &err), err);
            table_release(part);
        }
        struct table *merged = merger_table(&merger, &err);
        assert_ok(merged, err);
        assert_same_columns(merged, whole);
        assert_string_equal(merged->hints.title, whole->hints.title);
        assert_string_equal(merged->hints.note, whole->hints.note);
        assert_string_equal(merged->hints.x, "m");
        assert_string_equal(merged->hints.by, "method");
        assert_string_equal(merged->hints.xlabel, whole->hints.xlabel);
        assert_string_equal(merged->hints.ylabel, whole->hints.ylabel);
        table_release(merged);
        merger_free(&merger);
    }
    table_release(whole);
    sweep_free(&sweep);
    dataset_release(data);
}

TEST(a_stopped_sweep_keeps_its_finished_trials_and_says_so)
{
    struct dataset *data = small_data();
    struct progress progress = {cancel_once_there_are_results};
    struct sweep stopped, whole;
    prepare(&whole, data);
    assert_ok(sweep_run(&whole, (struct shard){1, 1}, NULL, &err), err);

    prepare(&stopped, data);
    stopped.repeats = 20000;
    assert_ok(sweep_lay_out(&stopped, &err), err);
    threads_set_limit(1);
    assert_refused(sweep_run(&stopped, (struct shard){1, 1}, &progress, &err), err, "interrupted");
    struct table *table = sweep_table(&stopped, &err);
    cancel_clear();
    threads_set_limit(0);

    assert_ok(table, err);
    assert_true(trials_finished(&stopped.trials) > 0);
    assert_true(table_find(table, "partial")->numbers[0] == 1);
    assert_non_null(strstr(table->hints.note, "Partial"));
    for (size_t i = 0; i < RUNS; i++) {
        const size_t same = i / REPEATS * stopped.repeats + i % REPEATS;
        if (stopped.trials.items[same].state == TRIAL_DONE) {
            assert_true(*trials_values(&stopped.trials, same) == *trials_values(&whole.trials, i));
        }
    }
    table_release(table);
    sweep_free(&stopped);
    sweep_free(&whole);
    dataset_release(data);
}

TEST(a_stopped_shard_is_marked_and_refused)
{
    struct dataset *data = small_data();
    struct table *part = table_of_shard(data, (struct shard){1, 1}, 2);
    struct merger merger = {0};
    assert_non_null(table_find(part, "partial"));
    assert_refused(merger_add(&merger, "part", part, &err), err, "partial, with 22 of its 24 runs");
    merger_free(&merger);
    table_release(part);
    dataset_release(data);
}

struct memory_watch {
    struct progress base;
    size_t most;
};

static void note_memory(struct progress *self, struct progress_state *state)
{
    (void)state;
    struct memory_watch *watch = (struct memory_watch *)self;
    watch->most = size_max(watch->most, memory_held());
}

/* The tape is the only large block that so small a sweep can hold. */
static bool shares_noise(struct dataset *data, const char *measure)
{
    struct memory_watch watch = {{note_memory}, 0};
    struct sweep sweep;
    prepare(&sweep, data);
    threads_set_limit(1);
    assert_ok(trials_add_measure(&sweep.trials, measure, &err) && sweep_lay_out(&sweep, &err) &&
                  sweep_run(&sweep, (struct shard){1, 1}, &watch.base, &err),
              err);
    threads_set_limit(0);
    sweep_free(&sweep);
    return watch.most > 1 << 20;
}

TEST(runs_that_are_timed_each_draw_their_own_noise)
{
    struct dataset *data = small_data();
    assert_true(shares_noise(data, "steps"));
    assert_false(shares_noise(data, "seconds"));
    dataset_release(data);
}

RUN_TESTS(CASE(any_number_of_shards_rebuilds_the_table_and_its_hints),
          CASE(a_stopped_sweep_keeps_its_finished_trials_and_says_so),
          CASE(a_stopped_shard_is_marked_and_refused),
          CASE(runs_that_are_timed_each_draw_their_own_noise))
