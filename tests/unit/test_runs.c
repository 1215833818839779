/* What must hold of every learner, in every one of its forms. */
#include "base/threads.h"
#include "forms.h"

#include "base/memory.h"
#include "data/models/basis.h"
#include "learn/registry.h"
#include "numeric/cpu.h"
#include "run/measure.h"

/* Straight to the learner, since the run would see the flag first. A step that is too short to look
 * at the flag succeeds, and counts. */
static void step_under_cancel(struct run *run)
{
    struct error err = {0};
    cancel_request();
    assert_refused(run_advance(run, (struct run_stop){0}, &err), err, "interrupted");
    run->steps += learner_step(run->learner, &err);
    cancel_clear();
}

TEST(a_cancel_at_any_step_changes_nothing)
{
    struct error err = {0};
    struct dataset *data = usual_data();
    for (size_t form = 0; form < form_count; form++) {
        struct run *straight = finish(start(data, form));
        struct run *cancelled = start(data, form);
        while (!run_done(cancelled)) {
            const size_t steps = cancelled->steps;
            step_under_cancel(cancelled);
            assert_ok(cancelled->steps > steps ||
                          run_advance(cancelled, (struct run_stop){.steps = 1}, &err),
                      err);
        }
        assert_same_model(straight, cancelled);
        run_free(straight);
    }
    dataset_release(data);
}

TEST(stepped_watched_and_cloned_runs_equal_straight_ones)
{
    struct error err = {0};
    struct text sentence = {0};
    struct dataset *data = usual_data();
    for (size_t form = 0; form < form_count; form++) {
        struct run *straight = finish(start(data, form));
        struct run *stepped = start(data, form);
        while (!run_done(stepped)) {
            if (stepped->steps == 1) {
                assert_same_model(straight, finish(run_clone(stepped, &err)));
            }
            assert_ok(
                run_advance(stepped, (struct run_stop){1 + stepped->steps / 4, true, 0}, &err),
                err);
            text_clear(&sentence);
            run_describe_step(stepped, &sentence);
            assert_null(strstr(text_string(&sentence), "nan"));
            assert_true(run_model(stepped) ? run_error(stepped) <= 1 : isnan(run_error(stepped)));
        }
        assert_same_model(straight, stepped);
        run_free(straight);
    }
    text_free(&sentence);
    dataset_release(data);
}

TEST(threads_and_vector_code_change_nothing)
{
    struct dataset *data = usual_data();
    for (size_t form = 0; form < form_count; form++) {
        threads_set_limit(1);
        struct run *alone = finish(start(data, form));
        threads_set_limit(3);
        cpu_select(CPU_PORTABLE);
        assert_same_model(alone, finish(start(data, form)));
        cpu_select(CPU_BEST);
        run_free(alone);
    }
    threads_set_limit(0);
    dataset_release(data);
}

TEST(test_rows_and_public_labels_cannot_change_a_model)
{
    struct dataset *data = usual_data();
    struct dataset *spoilt = usual_data();
    for (size_t i = 0; i < spoilt->parts[PART_TEST].count; i++) {
        spoilt->parts[PART_TEST].x[i * spoilt->d] = 1e6;
        spoilt->parts[PART_TEST].y[i] *= -1;
    }
    memset(spoilt->parts[PART_PUBLIC].y, 0, spoilt->parts[PART_PUBLIC].count * sizeof(double));
    for (size_t form = 0; form < form_count; form++) {
        struct run *run = finish(start(data, form));
        assert_same_model(run, finish(start(spoilt, form)));
        run_free(run);
    }
    dataset_release(data);
    dataset_release(spoilt);
}

TEST(no_user_is_in_two_groups)
{
    struct dataset *data = usual_data();
    for (size_t form = 0; form < form_count; form++) {
        struct run *run = start(data, form);
        size_t next = 0;
        /* The forfeit of reveal=yes comes first, and covers every group. */
        for (size_t i = run->learner->reveal && run->ledger->count > 1; i < run->ledger->count;
             i++) {
            assert_int_equal(run->ledger->entries[i].users.first, next);
            next += run->ledger->entries[i].users.count;
        }
        assert_int_equal(next,
                         forms[form].type->access(&run->settings) == ACCESS_PUBLIC ? 0 : 3000);
        run_free(run);
    }
    dataset_release(data);
}

static void assert_result_or_error(struct dataset *data)
{
    for (size_t form = 0; form < form_count; form++) {
        struct error err = {0};
        struct run *run = form_start(&forms[form], data, &err);
        if (run && run_advance(run, (struct run_stop){0}, &err)) {
            const struct model *model = run_model(run);
            require(vector_is_finite(model->w, model->members * model->d) && !isnan(model->low) &&
                        (!model->shared || vector_is_finite(model->numbers, model->count)) &&
                        run_error(run) >= 0 && run_weak_error(run) >= 0,
                    "%s %s gave NaN", run->name, forms[form].options);
        } else {
            assert_true(strlen(err.message) > 20);
        }
        run_free(run);
    }
}

TEST(tiny_and_extreme_data_never_gives_nan)
{
    static const char *const sizes[] = {"d=1 n=200 public=100 test=9", "d=3 n=1 public=1 test=1",
                                        "d=3 n=5 public=2 test=1", "d=2 n=50 public=0 test=5"};
    static const double scales[] = {0, 1e-200, 1e8, 1e200};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct dataset *data = sample_data("gaussian", sizes[i]);
        assert_result_or_error(data);
        dataset_release(data);
    }
    for (size_t i = 0; i < 4 * COUNT_OF(scales); i++) {
        struct dataset *data = sample_data("gaussian", "d=3 n=60 public=100 test=9");
        const struct dataset_part *part = &data->parts[i & 1 ? PART_PUBLIC : PART_PRIVATE];
        vector_scale(part->x, scales[i / 4], part->x, 3 * (i & 2 ? part->count : 5));
        assert_result_or_error(data);
        dataset_release(data);
    }
    assert_int_equal(memory_held(), 0);
}

RUN_TESTS(CASE(a_cancel_at_any_step_changes_nothing),
          CASE(stepped_watched_and_cloned_runs_equal_straight_ones),
          CASE(threads_and_vector_code_change_nothing),
          CASE(test_rows_and_public_labels_cannot_change_a_model), CASE(no_user_is_in_two_groups),
          CASE(tiny_and_extreme_data_never_gives_nan))
