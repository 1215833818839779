/* The control for `spectral`: logistic regression on its features ψ, without privacy.
 *
 *     minimise  Σᵢ log(1 + exp(-yᵢ⟨w,ψ(xᵢ)⟩)) + ‖w‖²/8
 *
 * That is the most probable rule under spectral's own model and prior, given the rows themselves:
 * E[y|x] = tanh⟨w/2,ψ⟩, with w/2 ~ N(0, I). */
#include "data/models/spectral.h"
#include "learn/registry.h"
#include "learn/shown_newton.h"
#include "learn/spectral/features.h"

enum { STAGE_MAP, STAGE_NEWTON };

/* The learner's record. */
struct ranklogit {
    struct learner base;
    struct points private;
    struct features features;
    double *psi; /* ψ of each private row */
    double *w;
    struct newton_problem problem;
    struct newton_outcome outcome;
    struct model model;
};

static void list(struct listing *out)
{
    list_heading(out, "Logistic regression on spectral's features, not private");
    list_marks(out, false, false);
    list_line(out, "A", "ψ(x) = ranks of x, bumps at public rows, and a constant", "m");
    list_when(out, STAGE_MAP, EVERY_STEP);
    list_line(out, "1", "find ψ(xᵢ) for each private row", "n");
    list_when(out, STAGE_NEWTON, FIRST_STEP);
    list_line(out, "2", "F(w) = Σᵢ log(1 + exp(-yᵢ⟨w,ψ(xᵢ)⟩)) + ‖w‖²/8; start at w = 0", "");
    list_when(out, STAGE_NEWTON, EVERY_STEP);
    list_newton(out, (const char *const[]){"3", "4", "5"});
}

static bool map_rows(struct learner *learner, struct error *err)
{
    struct ranklogit *self = (struct ranklogit *)learner;
    return features_map(&self->features, &self->private, self->psi, err);
}

static void describe_mapping(const struct learner *learner, struct text *out)
{
    const struct ranklogit *self = (const struct ranklogit *)learner;
    const size_t n = self->private.count;
    text_printf(out, "gave %s private row%s the %s features that the public rows define",
                format_count(n).text, plural(n), format_count(self->features.size).text);
}

/* Takes one step of Newton's method, and brings the model up to date with w. */
static bool solve(struct learner *learner, struct error *err)
{
    struct ranklogit *self = (struct ranklogit *)learner;
    if (!newton_step(&self->problem, self->w, &self->outcome, err)) {
        return false;
    }
    features_weigh(&self->features, self->w, self->model.numbers);
    if (self->outcome.converged) {
        learner_end_stage(learner);
    }
    return true;
}

static void describe_solving(const struct learner *learner, struct text *out)
{
    text_add(out, "on the private rows, in the clear, ");
    newton_describe(&((const struct ranklogit *)learner)->outcome, out);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct ranklogit *self = (const struct ranklogit *)learner;
    publish_number(out, BY_ALL, "m", (double)self->features.m, "public rows in use");
    publish_number(out, BY_ALL, "n", (double)self->private.count, "private rows");
    if (learner_began(learner, STAGE_NEWTON)) {
        publish_newton(out, &self->outcome, self->w, self->features.size);
    }
}

static void release(struct learner *learner)
{
    struct ranklogit *self = (struct ranklogit *)learner;
    newton_release(&self->outcome);
    model_free(&self->model);
    features_free(&self->features);
}

static const struct learner_plan plan = {
    .size = sizeof(struct ranklogit),
    .stages = {{"features", map_rows, describe_mapping, 1},
               {"Newton", solve, describe_solving, NEWTON_MOST_STEPS}},
    .publish = publish_values,
    .release = release,
};

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    if (!learner_need_public(setup, "ranklogit", 1, err)) {
        return NULL;
    }
    struct learner *learner = learner_new(&plan);
    struct ranklogit *self = (struct ranklogit *)learner;
    const struct features *features = &self->features;
    self->private = rows_points(&setup->private);
    self->model = (struct model){.type = &model_spectral, .d = setup->d};
    const bool ok = features_fit(&self->features, &setup->public,
                                 settings_count(setup->settings, &option_bumps), err) &&
                    model_set_basis(&self->model, features->basis, err) &&
                    learner_numbers(learner, &self->w, features->size, "a model", err) &&
                    learner_numbers(learner, &self->psi, self->private.count * features->size,
                                    "the private rows' features", err);
    self->problem = (struct newton_problem){
        .loss = NEWTON_LOGISTIC, .rows = setup->private, .weight = 1, .ridge = 0.25};
    self->problem.rows.x = self->psi;
    self->problem.rows.d = features->size;
    learner->model = &self->model;
    learner->public_used = setup->public.count;
    learner->loss = (struct loss){LOSS_LOGISTIC, .scale = 1};
    return learner_finish(learner, ok);
}

const struct learner_type learner_ranklogit = {
    .name = "ranklogit",
    .summary = "spectral's features without privacy; compare spectral with it",
    .manual =
        "ranklogit is logistic regression without privacy, on the same features that 'spectral' "
        "designs from the public rows. It takes the same prior on their weights, reads every "
        "private row, and finds the most probable rule by Newton's method.\n\n"
        "Those features help even without privacy. So to see what privacy costs spectral, compare "
        "it with ranklogit, and not with baseline.",
    .example = "load wdbc\nsweep spectral,ranklogit trials=4",
    .options = OPTION_TABLE(&option_bumps, &option_n, &option_m, &option_reveal),
    .access = learner_access_curator,
    .list = list,
    .create = create,
};
