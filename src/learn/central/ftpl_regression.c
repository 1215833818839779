/* Follow the perturbed leader for real values. f̄ is the mean of J draws of
 *
 *     argmin over f of  Σᵢ (f(xᵢ) - yᵢ)²/2 + (η/√m) Σⱼ ξⱼ f(zⱼ),   ξⱼ standard normal,
 *
 * and Perturb releases it. One draw moves between neighbouring data sets by E‖f - f′‖ₘ² ≤ V, with
 * V = 8√(trace Σ)/η, and Bernstein's inequality turns that into a bound ρ on the mean that fails
 * with probability δ/2. Both steps use |f| ≤ 1; docs/oracles.md has them in full. */
#include "learn/central/ftpl.h"

#include "base/memory.h"
#include "learn/central/perturb.h"
#include "numeric/vector.h"

enum { DRAW_STAGE = 1, MOST_DRAW_STEPS = 100, FIRST_DRAW_NONCE = 1 };

#define BOUND_SLACK 0.5 /* the share of δ for Bernstein's inequality */

const struct option_spec ftpl_option_eta = {
    .name = "eta",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1e15,
    .computed = "n/10",
    .help = "the strength of the perturbation",
};

const struct option_spec ftpl_option_draws = {
    .name = "draws",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 1e9,
    .number = 20000,
    .help = "how many perturbed minimisers to average",
};

/* The learner's record. */
struct regression {
    struct perturb base;
    double eta, variance; /* η and V */
    double failure;       /* the chance that ρ is too small */
    size_t draws, draws_per_step;
    struct oracle *oracle; /* over the private rows and Z, while there are draws to make */
    double *slopes;        /* (η/√m)·ξ */
    double *sum;           /* of one step's draws */
};

void ftpl_regression_list(struct listing *out)
{
    list_heading(out, "FTPL for real values, over linear f of norm up to 1");
    list_line(out, "1", "Z = m public rows zⱼ, clipped to radius R", "m R Z");
    list_note(out, "the slides only mention regression; the details are ours");
    list_line(out, "2", "V = 8√(mean ‖z‖²)/η; ρ = √V + √(2Vτ) + 4τ/3, τ = ln(2/δ)/J",
              "eta J V rho");
    list_when(out, DRAW_STAGE, EVERY_STEP);
    list_line(out, "3", "J times: argmin Σᵢ (f(xᵢ) - yᵢ)²/2 + (η/√m) Σⱼ ξⱼ f(zⱼ)", "calls xi sum");
    list_when(out, DRAW_STAGE, LAST_STEP);
    list_line(out, "4", "f = the mean of those J", "first");
    perturb_list(out, DRAW_STAGE + 1);
}

/* Sets V and ρ, the bounds on how far one private row can move a draw and the mean of the draws. */
static void bound_movement(struct regression *self)
{
    const struct points *z = &self->base.z;
    const double trace = vector_dot(z->x, z->x, z->count * z->d) / (double)z->count;
    const double tail = -log(self->failure) / (double)self->draws;
    self->variance = 8 * sqrt(trace) / self->eta;
    self->base.rho = sqrt(self->variance) + sqrt(2 * self->variance * tail) + 4 * tail / 3;
}

static bool prepare(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    struct regression *self = (struct regression *)learner;
    if (!perturb_clip_rows(&self->base, err)) {
        return false;
    }
    bound_movement(self);
    const struct oracle_rows rows = {curator->private, curator->base.loss, self->base.z};
    self->oracle = oracle_prepare(&curator->class, &rows, err);
    return self->oracle != NULL;
}

/* Makes draw `number`: it draws that ξ, and has the oracle minimise the perturbed objective. */
static bool draw_one(struct regression *self, size_t number, struct oracle_answer *answer,
                     struct error *err)
{
    const size_t m = self->base.z.count;
    random_noise_normals(&self->base.base.key, FIRST_DRAW_NONCE + number, 0, m, self->slopes);
    vector_scale(self->slopes, self->eta / sqrt((double)m), self->slopes, m);
    return oracle_solve(self->oracle, &(struct oracle_query){.slopes = self->slopes}, answer, err);
}

/* Makes one step's draws. They join the mean only once all are made, so that a cancelled step
 * changes nothing. */
static bool draw(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    struct regression *self = (struct regression *)learner;
    const size_t d = curator->class.d, first = curator->calls;
    const size_t end = size_min(first + self->draws_per_step, self->draws);
    struct oracle_answer answer = {0};
    size_t made = first;
    vector_zero(self->sum, d);
    for (; made < end; made++) {
        if (!draw_one(self, made, &answer, err)) {
            break;
        }
        vector_add(self->sum, 1, answer.model.w, d);
    }
    model_free(&answer.model);
    if (made < end) {
        return false;
    }
    vector_add(curator->secret.model.w, 1 / (double)self->draws, self->sum, d);
    curator->calls = end;
    if (end == self->draws) {
        oracle_destroy(self->oracle);
        self->oracle = NULL;
        curator->has_secret = true;
    }
    return true;
}

static void describe_preparation(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    const struct regression *self = (const struct regression *)learner;
    text_printf(out,
                "clipped %s private and %s public rows to radius %s, and prepared the oracle. At "
                "η = %s, one private row moves a draw by a mean square of at most V = %s, and the "
                "mean of %s by at most ρ = %s, except with probability δ/2.",
                format_count(curator->private.count).text, format_count(curator->public.count).text,
                format_number(curator->class.radius, 3).text, format_number(self->eta, 6).text,
                format_number(self->variance, 3).text, format_count(self->draws).text,
                format_number(self->base.rho, 3).text);
}

static void describe_draws(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    const struct regression *self = (const struct regression *)learner;
    const size_t first = curator->base.last_step * self->draws_per_step + 1;
    const size_t last = curator->calls;
    text_printf(out, "oracle call%s %s", plural(last - first + 1), format_count(first).text);
    if (last > first) {
        text_printf(out, " to %s", format_count(last).text);
    }
    text_printf(
        out,
        " of %s minimised the squared loss plus a fresh Gaussian perturbation on the public "
        "rows.",
        format_count(self->draws + 1).text);
    if (last == self->draws) {
        text_add(out, " The stage ends by taking the mean of all its draws.");
        curator_describe_secret(curator, out);
    }
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct regression *self = (const struct regression *)learner;
    const size_t m = self->base.z.count;
    publish_number(out, BY_ALL, "eta", self->eta, "the strength of the perturbation");
    publish_number(out, BY_ALL, "J", (double)self->draws, "draws");
    if (learner_began(learner, 0)) {
        publish_number(out, BY_ALL, "V", self->variance,
                       "the mean square by which a row moves a draw");
    }
    if (learner_began(learner, DRAW_STAGE)) {
        double *xi = publish_secret_room(out, m);
        if (xi) {
            vector_scale(xi, sqrt((double)m) / self->eta, self->slopes, m);
        }
        publish_vector(out, ONLY_CURATOR, "xi", xi, m, "the last draw's standard normals");
        publish_vector(out, ONLY_CURATOR, "sum", self->sum, self->base.z.d, "of this step's draws");
    }
    perturb_publish(learner, out);
}

static void release(struct learner *learner)
{
    oracle_destroy(((struct regression *)learner)->oracle);
    curator_release(learner);
}

static const struct learner_plan plan = {
    .size = sizeof(struct regression),
    .stages =
        {
            {"prepare", prepare, describe_preparation, 1},
            [DRAW_STAGE] = {"draw and solve", draw, .describe = describe_draws},
            {"add noise", perturb_add_noise, perturb_describe_noise, 1},
            {"solve again", perturb_fit, perturb_describe_fit, 1},
        },
    .publish = publish_values,
    .release = release,
};

static bool set_up(struct regression *self, const struct learner_setup *setup, struct error *err)
{
    struct curator *curator = &self->base.base;
    curator->class.bound = settings_number_or(setup->settings, &class_option_bound, 1);
    if (curator->class.bound != 1) {
        return error_blame(err, "bound",
                           "ftpl's guarantee for regression is worked out for bound=1, not %s; "
                           "ftrl takes any bound",
                           format_number(curator->class.bound, 6).text);
    }
    const double n = (double)size_max(curator->private.count, 1);
    self->eta = settings_number_or(setup->settings, &ftpl_option_eta, n / 10);
    self->failure = BOUND_SLACK * settings_number(setup->settings, &option_delta);
    self->draws = settings_count(setup->settings, &ftpl_option_draws);
    self->draws_per_step = size_groups(self->draws, MOST_DRAW_STEPS);
    curator->base.stages[DRAW_STAGE].steps = size_groups(self->draws, self->draws_per_step);

    if (!learner_numbers(&curator->base, &self->slopes, curator->public.count, "the perturbation",
                         err) ||
        !learner_numbers(&curator->base, &self->sum, setup->d, "the mean of the draws", err) ||
        !model_init(&curator->secret.model, &model_linear, setup->d, 1, err)) {
        return false;
    }
    curator->secret.model.radius = curator->class.radius;
    return perturb_set_up(&self->base, setup, 0, BOUND_SLACK, err);
}

struct learner *ftpl_regression_create(const struct learner_setup *setup, struct error *err)
{
    struct curator *curator =
        curator_new("ftpl", &plan, setup, class_type_asked(setup), PERTURB_USUAL_M, err);
    if (!curator) {
        return NULL;
    }
    return learner_finish(&curator->base, set_up((struct regression *)curator, setup, err));
}

/* An audit has two private rows. With so few, the real movement of a draw comes closest to its
 * bound at about η = 2. */
bool ftpl_audit_options(struct settings *settings, enum task task, struct error *err)
{
    if (task != TASK_REGRESS) {
        return true;
    }
    const double eta = settings_number_or(settings, &ftpl_option_eta, 2);
    const double draws = settings_number_or(settings, &ftpl_option_draws, 100);
    if (!settings_put_number(settings, &ftpl_option_eta, eta, err)) {
        return false;
    }
    return settings_put_number(settings, &ftpl_option_draws, draws, err);
}
