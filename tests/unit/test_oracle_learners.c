/* What ftpl, cover, ftrl and erm show as they step, and how they take odd rows. */
#include "curator_trial.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/vector.h"

enum { N = 60, M = 4, MANY = 2000 };

/* Consecutive Fibonacci pairs have cross product ±1, far below a rounding error. Many rows on each,
 * with opposite labels, put the best boundary between them. */
TEST(a_boundary_that_no_double_can_name_keeps_the_guarantee_and_its_labels)
{
    const double z[] = {2111485077978050, 3416454622906707, 3416454622906707, 5527939700884757};
    for (int sign = -1; sign <= 1; sign += 2) {
        double x[2 * N], y[N];
        for (size_t i = 0; i < N; i++) {
            vector_copy(x + 2 * i, z + 2 * (i % 2), 2);
            y[i] = i % 2 ? sign : -sign;
        }
        struct learner *learner =
            learn(&(struct trial){&learner_ftpl, "eps=50", {x, y, N, 2}, {z, 2, 2}, .seed = 1});
        const struct curator *curator = (const struct curator *)learner;
        assert_false(curator->secret.exact);
        assert_near(ledger_total(curator->ledger, TRUST_NONE).eps, 50, 0);
        assert_memory_equal(learner_value(learner, "label").numbers, y, 2 * sizeof *y);
        finish(learner);
    }
}

/* Steps a learner to its end, cancelling each step once if asked, and gives all that it said before
 * any noise had been added to its answer. */
static char *step_through(struct learner *learner, bool cancelling, size_t secret_stages)
{
    struct error err = {0};
    struct text said = {0};
    while (!learner_done(learner)) {
        assert_null(learner->model);
        if (cancelling) {
            cancel_request();
        }
        const bool taken = learner_step(learner, &err);
        cancel_clear();
        assert_ok(taken || (cancelling && learner_step(learner, &err)), err);
        assert_true(!learner_value(learner, "first").model &&
                    !learner_value(learner, "objective").table &&
                    !learner_value_for(learner, USE_TRAINED).name);
        if (learner->last_stage < secret_stages) {
            learner_describe(learner, &said);
        }
    }
    return text_take(&said);
}

static const struct trial plans[] = {
    {&learner_ftpl, .options = ""},
    {&learner_ftpl, .options = "draws=3", .task = TASK_REGRESS},
    {&learner_cover, .options = ""},
    {&learner_ftrl, .options = ""},
};

TEST(nothing_shown_before_the_noise_depends_on_the_private_rows)
{
    double x[2 * N], y[N], z[2 * M], truth[M];
    const struct rows public = draw_rows(0, M, 2, z, truth);
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        char *said[2];
        for (size_t k = 0; k < 2; k++) {
            struct trial trial = plans[i];
            trial.private = draw_rows(1 + k, N, 2, x, y);
            trial.public = rows_points(&public);
            struct learner *learner = start(&trial);
            said[k] = step_through(learner, false, 2);
            const struct spend spend =
                ledger_total(((struct curator *)learner)->ledger, TRUST_NONE);
            assert_true(spend.trust == TRUST_CENTRAL && spend.eps == 1);
            finish(learner);
        }
        assert_string_equal(said[0], said[1]);
        free(said[0]);
        free(said[1]);
    }
}

TEST(a_cancelled_step_changes_nothing)
{
    double x[2 * N], y[N];
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        struct trial trial = plans[i];
        trial.private = draw_rows(1, N, 2, x, y);
        trial.public = rows_points(&trial.private);
        struct learner *straight = learn(&trial), *cancelled = start(&trial);
        free(step_through(cancelled, true, 1));
        assert_true(same_model(straight->model, cancelled->model));
        assert_int_equal(learner_value(straight, "calls").number,
                         learner_value(cancelled, "calls").number);
        finish(straight);
        finish(cancelled);
    }
}

/* The weighted errors of a threshold, as the slide writes them. */
static double perturbed_objective(const struct learner *learner, const double *random_labels,
                                  double threshold, double *plain)
{
    const struct curator *curator = (const struct curator *)learner;
    double perturbation = 0;
    *plain = 0;
    for (size_t i = 0; i < curator->private.count; i++) {
        *plain += (curator->private.x[i] > threshold) != (curator->private.y[i] > 0);
    }
    for (size_t j = 0; j < curator->public.count; j++) {
        const bool wrong = (curator->public.x[j] > threshold) != (random_labels[j] > 0);
        perturbation += wrong * learner_value(learner, "weight").numbers[j];
    }
    return *plain + perturbation;
}

TEST(the_revealed_curves_are_the_objectives_and_bottom_out_at_the_first_answer)
{
    static double x[MANY], y[MANY], z[N], truth[N];
    const struct rows private = draw_rows(1, MANY, 1, x, y), public = draw_rows(2, N, 1, z, truth);
    struct learner *learner = start(
        &(struct trial){&learner_ftpl, "reveal=yes", private, rows_points(&public), .seed = 1});
    struct error err = {0};
    assert_ok(learner_step(learner, &err) && learner_step(learner, &err), err);
    const struct table *table = learner_value(learner, "objective").table;
    double plain, least = INFINITY;
    for (size_t row = 0; row < table->rows; row++) {
        const double threshold = table_find(table, "threshold")->numbers[row];
        const double perturbed = table_find(table, "perturbed")->numbers[row];
        assert_true(isfinite(threshold));
        assert_near(perturbed,
                    perturbed_objective(learner, learner_value(learner, "random_label").numbers,
                                        threshold, &plain),
                    1e-9);
        assert_near(table_find(table, "plain")->numbers[row], plain, 0);
        least = fmin(least, perturbed);
    }
    assert_near(least,
                perturbed_objective(learner, learner_value(learner, "random_label").numbers,
                                    learner_value(learner, "first").model->low, &plain),
                1e-9);
    finish(learner);
}

TEST(zero_constant_and_huge_rows_give_a_finite_model)
{
    static const struct trial trials[] = {
        {&learner_ftpl, .options = "class=threshold reveal=yes"},
        {&learner_ftpl, .options = "class=interval"},
        {&learner_ftpl, .options = "class=stump"},
        {&learner_ftpl, .options = "class=halfspace reveal=yes"},
        {&learner_ftpl, .options = "oracle=sgd"},
        {&learner_ftpl, .options = "radius=1 draws=2", .task = TASK_REGRESS},
        {&learner_cover, .options = "class=stump"},
        {&learner_cover, .options = "class=halfspace"},
        {&learner_ftrl, .options = "radius=1"},
        {&learner_erm, .options = "radius=1 class=linear loss=huber"},
    };
    const double values[] = {0, 7, -1e300, 1e-310}, y[] = {1, -1, 1};
    for (size_t i = 0; i < COUNT_OF(trials) * COUNT_OF(values); i++) {
        const double v = values[i % COUNT_OF(values)], x[] = {v, v, v, v, v, v};
        struct trial trial = trials[i / COUNT_OF(values)];
        trial.private = (struct rows){x, y, 3, 2};
        trial.public = rows_points(&trial.private);
        struct learner *learner = learn(&trial);
        const struct model *model = learner->model;
        require(!isnan(model_score(model, x)) && (!model->w || vector_is_finite(model->w, 2)),
                "%s %s on rows of %g", trial.type->name, trial.options, v);
        finish(learner);
    }
}

RUN_TESTS(CASE(a_boundary_that_no_double_can_name_keeps_the_guarantee_and_its_labels),
          CASE(nothing_shown_before_the_noise_depends_on_the_private_rows),
          CASE(a_cancelled_step_changes_nothing),
          CASE(the_revealed_curves_are_the_objectives_and_bottom_out_at_the_first_answer),
          CASE(zero_constant_and_huge_rows_give_a_finite_model))
