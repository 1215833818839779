/* The control without privacy: logistic regression, or least squares, on the private rows.
 *
 *     minimise  Σᵢ ℓ(⟨w,xᵢ⟩, yᵢ) + ‖w‖²/2 */
#include "learn/registry.h"
#include "learn/shown_newton.h"

/* The learner's record. */
struct baseline {
    struct learner base;
    struct newton_problem problem;
    struct newton_outcome outcome;
    double *w; /* the weights of the fit, which a linear model holds times its radius */
    struct model model;
};

static void list(struct listing *out)
{
    const bool regress = out->task == TASK_REGRESS;
    list_heading(out, regress ? "Least squares, not private" : "Logistic regression, not private");
    list_when(out, 0, FIRST_STEP);
    if (regress) {
        list_line(out, "1", "F(w) = Σᵢ (⟨w,xᵢ⟩ - yᵢ)²/2 + ‖w‖²/2; start at w = 0", "n");
    } else {
        list_line(out, "1", "F(w) = Σᵢ log(1 + exp(-yᵢ⟨w,xᵢ⟩)) + ‖w‖²/2; start at w = 0", "n");
    }
    list_when(out, 0, EVERY_STEP);
    list_newton(out, (const char *const[]){"2", "3", "4"});
}

static bool solve(struct learner *learner, struct error *err)
{
    struct baseline *self = (struct baseline *)learner;
    if (!newton_step(&self->problem, self->w, &self->outcome, err)) {
        return false;
    }
    const double scale = self->model.type->regresses ? self->model.radius : 1;
    vector_scale(self->model.w, scale, self->w, self->model.d);
    if (self->outcome.converged) {
        learner_end_stage(learner);
    }
    return true;
}

static void describe_solving(const struct learner *learner, struct text *out)
{
    const struct baseline *self = (const struct baseline *)learner;
    const size_t n = self->problem.rows.count;
    text_printf(out, "on %s private row%s, in the clear, ", format_count(n).text, plural(n));
    newton_describe(&self->outcome, out);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct baseline *self = (const struct baseline *)learner;
    publish_number(out, BY_ALL, "n", (double)self->problem.rows.count, "private rows");
    if (learner_began(learner, 0)) {
        publish_newton(out, &self->outcome, self->w, self->model.d);
    }
}

static void release(struct learner *learner)
{
    newton_release(&((struct baseline *)learner)->outcome);
}

static const struct learner_plan plan = {
    .size = sizeof(struct baseline),
    .stages = {{"Newton", solve, describe_solving, NEWTON_MOST_STEPS}},
    .publish = publish_values,
    .release = release,
};

/* Returns a radius at which none of `rows` is clipped. A linear model divides each x by its radius,
 * and clips an x that is longer, whereas this fit uses the rows as they are. */
static double radius_beyond(const struct rows *rows)
{
    double radius = 1;
    for (size_t i = 0; i < rows->count; i++) {
        radius = fmax(radius, vector_norm(rows_at(rows, i), rows->d));
    }
    return radius;
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    const bool regress = setup->task == TASK_REGRESS;
    struct learner *learner = learner_new(&plan);
    struct baseline *self = (struct baseline *)learner;
    const bool ok = learner_numbers(learner, &self->w, setup->d, "a model", err) &&
                    learner_halfspace(learner, &self->model, setup->d, err);
    self->model.type = regress ? &model_linear : &model_halfspace;
    self->model.radius = regress ? radius_beyond(&setup->private) : 0;
    self->problem = (struct newton_problem){
        .loss = regress ? NEWTON_SQUARED : NEWTON_LOGISTIC,
        .rows = setup->private,
        .weight = 1,
        .ridge = 1,
    };
    learner->model = &self->model;
    learner->sum = (struct row_sum){TERMS_SLOPES, self->w, .factor = 1};
    learner->loss = (struct loss){regress ? LOSS_SQUARED : LOSS_LOGISTIC, .scale = 1};
    return learner_finish(learner, ok);
}

const struct learner_type learner_baseline = {
    .name = "baseline",
    .summary = "ordinary logistic regression or least squares, not private",
    .manual =
        "baseline learns without any privacy, so that you have something to compare with. The gap "
        "between a private learner's error and baseline's is what privacy costs. It is in neither "
        "paper.\n\n"
        "It fits logistic regression to the private rows, or least squares if the labels are real "
        "numbers. It minimises the summed loss plus half the weights' squared norm, by Newton's "
        "method.",
    .example = "generate mixture d=10 n=5k mu=1\nlearn baseline\nprint run.error, data.bayes",
    .options = OPTION_TABLE(&option_n, &option_reveal),
    .tasks = TAKES_BOTH,
    .access = learner_access_curator,
    .list = list,
    .create = create,
};
