/* Algorithm 4 of Su, Xu and Wang: self-training with weight normalisation (Frei, Zou, Chen and Gu
 * 2021).
 *
 *     minimise  E ℓ(|⟨w,x⟩|/σ)  over ‖w‖ = 1,  on rows without labels,
 *
 * where the loss ℓ(u) is log(1 + e^(-u)) unless loss= gives another. */
#include "learn/public/stwn.h"

#include "base/memory.h"
#include "base/work.h"
#include "learn/public/margin_loss.h"
#include "learn/public/sphere_step.h"
#include "learn/registry.h"
#include "numeric/vector.h"

enum { LEAST_STEPS = 200 };

const struct option_spec stwn_option_temp = {
    "temp",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1e6,
    .number = 1,
    .help = "the temperature of self-training: rows much further from the boundary hardly count",
};
const struct option_spec stwn_option_steps = {
    "steps",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 1e9,
    .computed = "one pass over the public rows, and at least 200 unless printed=yes",
    .help = "the number of steps of self-training",
};
const struct option_spec stwn_option_rate = {
    "rate",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1e6,
    .ends = ENDS_OPEN_MIN,
    .number = 0.5,
    .help = "the step size of self-training; unless printed=yes, step t divides it by "
            "sqrt(1 + t/20)",
};
static const struct option_spec option_batch = {
    "batch",    .type = OPTION_COUNT, .min = 1,
    .max = 1e9, .number = 100,        .help = "the number of public rows in each step",
};

/* The learner's record. */
struct stwn {
    struct learner base;
    struct points rows;
    size_t batch;
    double temperature, rate;
    const struct margin_loss *loss;
    struct sphere_step sphere;
    double *labels;   /* the label that each public row was last given */
    double *iterates; /* the start, and w after each step; NULL unless printed */
};

static void list(struct listing *out)
{
    const bool printed = settings_yes(out->settings, &sphere_option_printed);
    list_heading(out, "Algorithm 4: STWN, self-training on public rows");
    list_when(out, 0, FIRST_STEP);
    list_line(out, "1",
              printed ? "w = the first guess, at length 1"
                      : "w = the first guess, at length 1; rows are rescaled",
              "scale");
    list_when(out, 0, EVERY_STEP);
    list_line(out, "2", "for t = 1…T:", "t");
    list_line(out, "3", "  take the next B public rows x", "from B");
    if (!printed) {
        list_note(out, "the lemma's rows are fresh; here they are used again once they run out");
    }
    list_line(out, "4", "  label each y = sign⟨w,x⟩", "label");
    const struct margin_loss *loss = margin_loss_of(out->settings);
    list_line(out, "5", printed ? loss->printed_line : loss->gradient_line, "sigma g");
    list_line(out, "6", "  w = (w - ηg)/‖w - ηg‖", "eta w turn");
    if (!printed) {
        list_note(out, "η falls with t, where the lemma's is fixed");
    }
    list_when(out, 0, LAST_STEP);
    list_line(out, "7",
              printed ? "return every w; the run's model is the last" : "return the last w",
              printed ? "iterates" : "");
    if (!printed) {
        list_note(out, "Lemma 33 promises only that some w is good; printed=yes keeps them all");
    }
}

/* Labels a batch by the sign of ⟨w,x⟩, steps down the loss of those labels, and normalises w. */
static bool self_train(struct learner *learner, struct error *err)
{
    struct stwn *self = (struct stwn *)learner;
    const size_t t = learner->step;
    const size_t first = t * self->batch;
    const double sigma = self->temperature;

    sphere_begin(&self->sphere);
    for (size_t done = 0; done < self->batch;) {
        const size_t row = (first + done) % self->rows.count;
        const size_t count =
            size_min(SPHERE_ROWS, size_min(self->batch - done, self->rows.count - row));
        const struct batch rows = {points_at(&self->rows, row), count, self->rows.d, NULL};
        double s[SPHERE_ROWS], weights[SPHERE_ROWS];
        sphere_margins(&self->sphere, &rows, s);
        for (size_t i = 0; i < count; i++) {
            weights[i] = fabs(s[i]) / sigma;
        }
        if (!self->loss->find_slopes(self->loss, weights, count, weights, err)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const double label = s[i] >= 0 ? 1 : -1;
            weights[i] = label * weights[i] / sigma;
        }
        sphere_pull(&self->sphere, &rows, weights);
        done += count;
        if (!cancel_poll(err)) {
            return false;
        }
    }
    /* The labels are stored only now, so that a step that was cancelled has changed nothing. */
    for (size_t i = first; i < first + size_min(self->batch, self->rows.count); i++) {
        const size_t row = i % self->rows.count;
        self->labels[row] = model_label(&self->sphere.model, points_at(&self->rows, row));
    }
    learner->public_used = size_min(first + self->batch, self->rows.count);
    if (self->iterates && t == 0) {
        vector_copy(self->iterates, self->sphere.model.w, self->rows.d);
    }
    const double decay = self->iterates ? 1 : sqrt(1 + (double)t / 20);
    sphere_take_step(&self->sphere, self->rate / decay / (double)self->batch);
    if (self->iterates) {
        vector_copy(self->iterates + (t + 1) * self->rows.d, self->sphere.model.w, self->rows.d);
    }
    return true;
}

static void describe_training(const struct learner *learner, struct text *out)
{
    const struct stwn *self = (const struct stwn *)learner;
    text_printf(out, "labelled %s public row%s with the current w, and moved w %.2g° toward them",
                format_count(self->batch).text, plural(self->batch), self->sphere.turn);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct stwn *self = (const struct stwn *)learner;
    publish_number(out, BY_ALL, "B", (double)self->batch, "rows in a batch");
    publish_number(out, BY_ALL, "sigma", self->temperature, "the temperature");
    if (learner_began(learner, 0)) {
        const size_t from = learner->last_step * self->batch % self->rows.count;
        publish_number(out, BY_ALL, "t", (double)learner->last_step + 1, "the step");
        publish_number(out, BY_ALL, "from", (double)from + 1, "the batch's first public row");
        publish_matrix(out, BY_SERVER, "iterates",
                       (struct points){self->iterates, learner->last_step + 2, self->rows.d},
                       "the start, and w after each step");
    }
    publish_vector(out, BY_SERVER, "label", self->labels, learner->public_used,
                   "what each public row was last given");
    publish_uses(out, "label", USE_COLUMN);
    sphere_publish(&self->sphere, self->batch, out);
}

static const struct learner_plan plan = {
    .size = sizeof(struct stwn),
    .stages = {{"self-train", self_train, .describe = describe_training}},
    .publish = publish_values,
};

/* Sets the printed B, T and η, with every hidden constant taken as 1. */
static bool size_by_alpha(struct stwn *self, const struct settings *settings, size_t *steps,
                          struct error *err)
{
    const double alpha = settings_number(settings, &sphere_option_alpha);
    const double L = -log(settings_number(settings, &sphere_option_failure));
    const double d = (double)self->rows.d;
    const double B = settings_number_or(settings, &option_batch, ceil(L / alpha));
    const double T = settings_number_or(settings, &stwn_option_steps, ceil(d * L * L / alpha));
    if (!sphere_check_sizes(B * T, self->rows.count, "public", err)) {
        return false;
    }
    self->batch = (size_t)B;
    *steps = (size_t)T;
    self->rate = settings_number_or(settings, &stwn_option_rate, alpha / (d * L * L));
    return true;
}

/* Sets up printed=yes, under which each step has rows of its own, and every iterate is kept. */
static bool set_up_printed(struct stwn *self, const struct learner_setup *setup, struct error *err)
{
    size_t steps = settings_count_or(setup->settings, &stwn_option_steps,
                                     size_max(1, self->rows.count / self->batch));
    if (sphere_is_sized_by_alpha(setup->settings) &&
        !size_by_alpha(self, setup->settings, &steps, err)) {
        return false;
    }
    if (steps > self->rows.count / self->batch) {
        const bool steps_given = settings_has(setup->settings, &stwn_option_steps);
        return error_blame(err, steps_given ? stwn_option_steps.name : option_m.name,
                           "with printed=yes each step takes %s fresh public row%s, so this needs "
                           "%s, and there are only %s",
                           format_count(self->batch).text, plural(self->batch),
                           format_count(steps * self->batch).text,
                           format_count(self->rows.count).text);
    }
    self->base.stages[0].steps = steps;
    self->sphere.plain = true;
    return learner_numbers(&self->base, &self->iterates, (steps + 1) * self->rows.d, "the iterates",
                           err);
}

struct learner *stwn_create_waiting(const struct learner_setup *setup, const char *name,
                                    struct error *err)
{
    if (!learner_need_public(setup, name, 1, err)) {
        return NULL;
    }
    struct learner *learner = learner_new(&plan);
    struct stwn *self = (struct stwn *)learner;
    learner->public_risk =
        "Self-training hurt: it seeks a gap in the rows, but cannot see their labels.";
    self->rows = setup->public;
    self->batch = settings_count(setup->settings, &option_batch);
    self->temperature = settings_number(setup->settings, &stwn_option_temp);
    self->loss = margin_loss_of(setup->settings);
    self->rate = settings_number(setup->settings, &stwn_option_rate);
    const size_t one_pass = size_max(LEAST_STEPS, self->rows.count / self->batch);
    learner->stages[0].steps = settings_count_or(setup->settings, &stwn_option_steps, one_pass);
    const bool printed = settings_yes(setup->settings, &sphere_option_printed);
    if (printed && !set_up_printed(self, setup, err)) {
        return learner_finish(learner, false);
    }
    const bool ok =
        learner_numbers(learner, &self->labels, self->rows.count, "public labels", err) &&
        sphere_init(&self->sphere, learner, &self->rows, printed, err);
    return learner_finish(learner, ok);
}

void stwn_start_at(struct learner *learner, const double *w)
{
    const struct model *model = &((struct stwn *)learner)->sphere.model;
    if (vector_clip_factor(w, model->d, 0) > 0) {
        vector_clip(model->w, w, model->d, 0);
    }
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    if (!setup->start) {
        error_set(err, "stwn improves a first guess: give from=RUN, w=LIST or angle=RADIANS, or "
                       "use selftrain, which learns one privately");
        return NULL;
    }
    if (vector_clip_factor(setup->start, setup->d, 0) == 0) {
        error_set(err, "the starting weights are all 0, so they have no direction");
        return NULL;
    }
    struct learner *learner = stwn_create_waiting(setup, "stwn", err);
    if (learner) {
        stwn_start_at(learner, setup->start);
    }
    return learner;
}

static enum access stwn_access(const struct settings *settings)
{
    (void)settings;
    return ACCESS_PUBLIC;
}

const struct learner_type learner_stwn = {
    .name = "stwn",
    .summary = "self-training on public rows, from a first guess (Algorithm 4)",
    .manual =
        "stwn improves a first guess w without any labels. Each step labels a batch of public "
        "rows with the current w, and turns w to fit those labels better. That moves the boundary "
        "to where rows are few. It reads no private row, so it spends no more privacy than the "
        "first guess did. It is Algorithm 4 of Su, Xu and Wang, from Frei, Zou, Chen and Gu, and "
        "Lemma 33 analyses it ('help lemma33').\n\n"
        "It needs two clusters, and a first guess that is better than a coin. On other data it "
        "can make things worse. From a worse first guess it ends at the opposite of w*, with an "
        "error near 1.\n\n"
        "loss= is a function of a row's margin u = |<w,x>|/temp. The paper names two that are "
        "well behaved: logistic, log(1 + exp(-u)), and exp, exp(-u). You may also name a function "
        "of your own that takes one number. It should fall as u grows, and its slope is found "
        "numerically.\n\n"
        "By default, stwn divides the features by their root mean square, keeps each step at "
        "right angles to w, and lets the step size decay. It goes through the rows again when "
        "they run out, and keeps only the last weights.\n\n"
        "printed=yes follows the paper's steps instead, with fresh batches, the plain gradient "
        "and a constant step size. run.vars.iterates then holds the first guess and the weights "
        "after every step, and the last of them is the model. The sizes are still nldp's own "
        "unless you add alpha= ('help algorithm4').",
    .example = "generate mixture d=20 n=100\nlearn stwn angle=1.3\nprint run.weak, run.error",
    .options = OPTION_TABLE(&option_start_from, &option_start_w, &option_start_angle,
                            &stwn_option_temp, &option_batch, &stwn_option_steps, &stwn_option_rate,
                            &option_margin_loss, PRINTED_OPTIONS, &option_m, &option_reveal),
    .rules = OPTION_RULES(PRINTED_RULES),
    .access = stwn_access,
    .list = list,
    .create = create,
};
