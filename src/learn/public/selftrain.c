/* Algorithm 3 of Su, Xu and Wang: a weak private learner, then self-training on public rows.
 *
 * Self-training finds the gap between two clusters, but cannot tell which cluster is the positive
 * one. The printed algorithm leaves that to the first guess, and ends upside down whenever the
 * guess is worse than a coin. By default nldp asks the mean M of the users' reports instead. ⟨w,M⟩
 * estimates the mean margin of the finished w, with the noise of only one direction. */
#include "base/memory.h"
#include "learn/public/inner.h"
#include "learn/public/margin_loss.h"
#include "learn/public/sphere_step.h"
#include "learn/public/stwn.h"
#include "learn/registry.h"

static const struct option_spec option_base = {
    "base",
    .type = OPTION_CHOICE,
    .choices = base_names,
    .look_up = base_look_up,
    .number = BASE_LOGISTIC,
    .help = "the private learner of the first guess, which may be your own",
};

/* Each further degree splits a user's ε among more reports. A first guess gains less from the
 * closer polynomial than it loses to that noise; docs/algorithms.md has the measurements. */
enum { LEAN_DEGREE = 1 };

static const struct option_spec option_degree = {
    "degree",
    .type = OPTION_COUNT,
    .min = 1,
    .max = DESCENT_MAX_DEGREE,
    .computed = "1; 3 with printed=yes or protocol=paper",
    .help = "the degree of the polynomial that replaces the loss's derivative",
};

enum sign_choice { SIGN_REPORTS, SIGN_TRAINED };

static const struct option_spec option_sign = {
    "sign",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("reports", "trained"),
    .help = "the sign of w: the one that the users' reports agree with, or self-training's own",
};

static bool has_choice_of_sign(const struct option_context *context)
{
    return !settings_yes(context->settings, &sphere_option_printed) &&
           base_has_mean(base_type(context->settings, &option_base));
}

static const struct option_rule rule_sign = {
    OPTION_TABLE(&option_sign),
    .holds = has_choice_of_sign,
    .when = "with printed=no and the base hinge, logistic, moment or margin",
};

/* Whether the last step takes the sign of w from the users' reports. */
static bool asks_reports(const struct settings *settings)
{
    return has_choice_of_sign(&(struct option_context){.settings = settings}) &&
           settings_choice(settings, &option_sign) == SIGN_REPORTS;
}

/* The learner's record. It runs two learners in turn: the base, and then `stwn`. */
struct selftrain {
    struct learner base;
    const struct learner_type *private_type;
    struct learner *private, *public;
    double *M;           /* the mean of the users' reports; NULL unless asks_reports holds */
    double agreement;    /* ⟨w,M⟩, for the w that self-training ended with */
    struct model answer; /* that w, or -w */
};

/* Whether a base of this `type` counts as one stage. A script's stages are not known in advance,
 * and a base with a base of its own has too many. */
static bool is_one_stage(const struct learner_type *type)
{
    return type->script || option_find(type->options, option_base.name);
}

/* Returns the inner learner that stage number `stage` belongs to. */
static const struct learner *part_at(const struct learner *learner, size_t stage)
{
    const struct selftrain *self = (const struct selftrain *)learner;
    return stage < learner->public_stage ? self->private : self->public;
}

/* Returns whether the next step of `learner` is its last. */
static bool takes_last_step(const struct learner *learner)
{
    return learner->stage + 1 == learner->stage_count &&
           learner->step + 1 == learner->stages[learner->stage].steps;
}

static void list(struct listing *out)
{
    const struct learner *last = out->last, *next = out->next;
    const bool was_private = last && last->last_stage < last->public_stage;
    const bool is_private = next && next->stage < next->public_stage;
    const struct learner *ran = last ? part_at(last, last->last_stage) : NULL;
    const struct learner *coming = next ? part_at(next, next->stage) : NULL;
    const struct learner_type *base = base_type(out->settings, &option_base);

    list_heading(out, "Algorithm 3: a weak private guess, then self-training");
    list_marks(out, was_private, is_private);
    list_line(out, "1", "w_priv = the private learner's halfspace", "w_priv");
    if (base != &learner_logistic) {
        list_note(out, "the paper's is Algorithm 6: see base=logistic");
    }
    list_marks(out, last && !was_private, next && !is_private);
    if (!asks_reports(out->settings)) {
        list_line(out, "2", "return Algorithm 4's, from w_priv", "");
    } else {
        list_line(out, "2", "w = Algorithm 4's halfspace, from w_priv", "");
        list_marks(out, last && learner_done(last), next && takes_last_step(next));
        list_line(out, "3", "return -w if ⟨w,M⟩ < 0 for the mean report M, else w", "M agreement");
        list_note(out, "the paper returns w whatever its sign: see sign=trained");
    }
    base_list(out, base, was_private ? ran : NULL, is_private ? coming : NULL);
    list_part(out, learner_stwn.list, was_private ? NULL : ran, is_private ? NULL : coming);
}

/* The users speak, and the base learner finds w_priv, where self-training will start. */
static bool learn_privately(struct learner *learner, struct error *err)
{
    struct selftrain *self = (struct selftrain *)learner;
    if (!learner_step(self->private, err)) {
        return false;
    }
    if (is_one_stage(self->private_type) && !learner_done(self->private)) {
        learner->stages[0].steps =
            size_max(learner_planned_steps(self->private), learner->step + 2);
    } else if (self->private->step == 0) { /* the base has ended a stage, perhaps early */
        learner_end_stage(learner);
    }
    if (learner_done(self->private)) {
        stwn_start_at(self->public, self->private->model->w);
    }
    learner->model = self->private->model;
    learner->public_used = self->private->public_used;
    return true;
}

/* Line 3: turns the self-trained w round if the users' reports disagree with it. */
static void choose_sign(struct selftrain *self)
{
    const struct model *trained = self->public->model;
    self->agreement = vector_dot(trained->w, self->M, trained->d);
    vector_scale(self->answer.w, self->agreement < 0 ? -1 : 1, trained->w, trained->d);
    self->base.model = &self->answer;
}

static bool self_train(struct learner *learner, struct error *err)
{
    struct selftrain *self = (struct selftrain *)learner;
    const bool chooses_sign = self->M && takes_last_step(learner);

    /* M is found before w moves, so that a step that fails has changed nothing. */
    if (chooses_sign && !base_mean(self->private_type, self->private, self->M, err)) {
        return false;
    }
    if (!learner_step(self->public, err)) {
        return false;
    }
    learner->model = self->public->model;
    learner->public_used = self->public->public_used;
    if (chooses_sign) {
        choose_sign(self);
    }
    return true;
}

static void describe_part(const struct learner *learner, struct text *out)
{
    learner_describe(part_at(learner, learner->last_stage), out);
    const double agreement = ((const struct selftrain *)learner)->agreement;
    if (agreement > 0) {
        text_add(out, ". The mean of the users' reports agrees with w, so w keeps its sign");
    } else if (agreement < 0) {
        text_add(out, ". The mean of the users' reports says that w is upside down, so the answer "
                      "is -w");
    }
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct selftrain *self = (const struct selftrain *)learner;
    publish_model(out, BY_SERVER, "w_priv", self->private->model, "the private first guess");
    publish_uses(out, "w_priv", USE_TRAINED);
    if (self->M && learner_done(learner)) {
        publish_vector(out, BY_SERVER, "M", self->M, self->answer.d, "the mean of all the reports");
        publish_number(out, BY_SERVER, "agreement", self->agreement,
                       "⟨w,M⟩; below 0, the answer is -w");
    }
    learner_publish(part_at(learner, learner->last_stage), out);
}

/* Keeps the state only until self-training begins, since self-training is quick to replay. */
static bool keep(struct learner *learner, struct kept_state *state)
{
    struct selftrain *self = (struct selftrain *)learner;
    if (learner_began(learner, learner->public_stage) || !learner_keep(self->private, state)) {
        return false;
    }
    if (learner_done(self->private)) {
        stwn_start_at(self->public, self->private->model->w);
    }
    learner->model = self->private->model;
    return true;
}

static bool foresee_crowd(const struct learner *learner, size_t *crowd, struct error *err)
{
    return learner_foresee_crowd(((const struct selftrain *)learner)->private, crowd, err);
}

static void release(struct learner *learner)
{
    learner_destroy(((struct selftrain *)learner)->private);
    learner_destroy(((struct selftrain *)learner)->public);
}

/* The plan has no stages of its own: `create` adds those of the two inner learners. */
static const struct learner_plan plan = {
    .size = sizeof(struct selftrain),
    .publish = publish_values,
    .keep = keep,
    .release = release,
    .foresee_crowd = foresee_crowd,
};

static struct learner *create_public_stage(const struct learner_setup *setup, struct error *err)
{
    struct settings settings = {0};
    settings_merge(&settings, setup->settings);
    settings_remove(&settings, descent_option_batch.name); /* batch= is the base's */
    struct learner_setup own = *setup;
    own.settings = &settings;
    struct learner *learner = stwn_create_waiting(&own, "selftrain", err);
    settings_free(&settings);
    return learner;
}

static struct learner *create_private_stage(const struct learner_type *base,
                                            const struct learner_setup *setup, struct error *err)
{
    const bool needs_degree = !base->script && option_find(base->options, option_degree.name) &&
                              !settings_has(setup->settings, &option_degree) &&
                              !settings_yes(setup->settings, &sphere_option_printed) &&
                              !descent_is_printed(setup->settings);
    struct settings settings = {0};
    settings_merge(&settings, setup->settings);
    struct learner_setup own = *setup;
    own.settings = &settings;
    struct learner *learner = NULL;
    if (!needs_degree || settings_put_number(&settings, &option_degree, LEAN_DEGREE, err)) {
        learner = base_create(base, &own, err);
    }
    settings_free(&settings);
    return learner;
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    const struct learner_type *base = base_type(setup->settings, &option_base);
    struct learner *learner = learner_new(&plan);
    struct selftrain *self = (struct selftrain *)learner;
    self->public = create_public_stage(setup, err);
    if (!self->public) {
        return learner_finish(learner, false);
    }
    if (asks_reports(setup->settings) &&
        (!learner_numbers(learner, &self->M, setup->d, "a mean", err) ||
         !learner_halfspace(learner, &self->answer, setup->d, err))) {
        return learner_finish(learner, false);
    }
    self->private_type = base;
    self->private = create_private_stage(base, setup, err);
    if (!self->private) {
        return learner_finish(learner, false);
    }
    if (is_one_stage(base)) {
        learner->stages[learner->stage_count++] = (struct stage){
            base->name, learn_privately, describe_part, learner_planned_steps(self->private)};
    } else {
        learner_add_stages_of(learner, self->private,
                              (struct stage){.step = learn_privately, describe_part});
    }
    learner->public_stage = learner->stage_count;
    learner->public_risk = self->public->public_risk;
    learner_add_stages_of(learner, self->public, (struct stage){.step = self_train, describe_part});
    learner->model = self->private->model;
    learner->loss = self->private->loss;
    return learner;
}

static enum access selftrain_access(const struct settings *settings)
{
    return base_access(settings, &option_base);
}

const struct learner_type learner_selftrain = {
    .name = "selftrain",
    .summary = "a weak private guess, made strong on public rows (Theorem 21)",
    .manual =
        "selftrain is Algorithm 3 of Su, Xu and Wang, and has two stages. In the private stage, "
        "the learner base= gets one message from every user, and makes a rough guess. run.weak is "
        "the error of that guess.\n\n"
        "In the public stage, the model labels the public rows itself and learns from those "
        "labels, again and again. This is self-training ('help stwn'), and it costs no privacy. "
        "Theorem 21 says that on two clusters it reaches any error, and that a smaller error "
        "needs no more users. On other data it can make things worse, as it does on 'load "
        "adult'.\n\n"
        "Self-training cannot tell which cluster is the positive one. In the paper, a first guess "
        "that is worse than a coin ends with an error near 1. So unless sign=trained or "
        "printed=yes, the last step reverses w if it disagrees with the mean of the users' "
        "reports, which costs no privacy. Only the bases hinge, logistic, moment and margin have "
        "that mean.\n\n"
        "'help theorem21' has the theorem's hypotheses. It asks that rho and temp be at least mu, "
        "the clusters' distance from the origin, but both are 1 by default. To follow the paper "
        "more closely, printed=yes takes its steps for Algorithm 4, alpha= also takes its sizes, "
        "and protocol=paper runs Algorithm 6 as printed.",
    .example = "generate mixture d=50 n=2000\nlearn selftrain eps=1\nprint run.weak, run.error",
    .options =
        OPTION_TABLE(&option_eps, &option_base, &stwn_option_temp, &stwn_option_steps,
                     &stwn_option_rate, &option_margin_loss, &option_sign, PRINTED_OPTIONS,
                     BASE_OPTIONS_WITH(&option_degree), &option_n, &option_m, &option_reveal),
    .rules = OPTION_RULES(&rule_sign, PRINTED_RULES, BASE_RULES),
    .access = selftrain_access,
    .list = list,
    .create = create,
};
