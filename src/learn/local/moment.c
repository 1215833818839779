/* Logistic regression from one private mean. With x̂ = x/‖x‖ and M = E[y·x̂],
 *
 *     minimise  -⟨w,M⟩/2 + E_public log(2 cosh(⟨w,x̂⟩/2)) + λ‖w‖²/2,
 *
 * which is the logistic loss, since log(1 + e^(-yu)) = -yu/2 + log(2 cosh(u/2)). */
#include "learn/local/moment.h"

#include "learn/local/mean.h"
#include "learn/registry.h"
#include "learn/shown_newton.h"

enum moment_stage { STAGE_MEAN, STAGE_SOLVE };

const struct option_spec moment_option_mechanism = {
    "mechanism",
    .type = OPTION_CHOICE,
    .choices = randomizer_names,
    .help = "each user's randomizer, which may be your own; rr needs d=1",
};
const struct option_spec moment_option_ridge = {
    "ridge",
    .type = OPTION_NUMBER,
    .min = 1e-12,
    .max = 1e12,
    .computed = "0.4 times the expected error in a coordinate of the mean",
    .help = "the strength of the penalty on the weights' squared norm",
};

const struct option_rule moment_rule_mechanism = {
    OPTION_TABLE(&moment_option_mechanism),
    .with = &option_trust,
    .choices = OPTION_CHOICES("local", "shuffle"),
};

bool moment_mechanism_has_delta(const struct settings *settings)
{
    const struct randomizer_type *type =
        learner_mechanism(&(struct learner_setup){.settings = settings});
    return trust_asked(settings) != TRUST_CENTRAL && (type->gaussian || type->approximate);
}

/* The curator's noise is pure ε, so it has no use for a δ. */
static bool uses_delta(const struct option_context *context)
{
    return trust_asked(context->settings) == TRUST_SHUFFLE ||
           moment_mechanism_has_delta(context->settings);
}

static const struct option_rule rule_delta = {
    OPTION_TABLE(&option_delta),
    .holds = uses_delta,
    .when = "with trust=shuffle, or with a mechanism that has a δ, such as gauss",
    .harmless = true,
};

/* The learner's record. */
struct moment {
    struct private_mean mean;
    struct newton_problem problem;
    struct newton_outcome outcome;
    struct model model;
    double *linear; /* -M/2, the objective's linear term */
};

static void list(struct listing *out)
{
    const bool central = trust_asked(out->settings) == TRUST_CENTRAL;
    list_heading(out, "Logistic regression from a mean, with ‖x‖ = 1 and z = y·x");
    mean_list(out, central ? MEAN_BY_CURATOR : MEAN_BY_REPORTS);
    list_when(out, STAGE_SOLVE, FIRST_STEP);
    list_line(out, "3", "F(w) = public mean of log(2cosh(⟨w,x⟩/2)) - ⟨w,M⟩/2 + λ‖w‖²/2", "lambda");
    list_line(out, "4", "start at w = M", "M");
    list_when(out, STAGE_SOLVE, EVERY_STEP);
    list_newton(out, (const char *const[]){"5", "6", "7"});
}

/* Takes one step of Newton's method. It starts from M, which already points about the right way. */
static bool solve(struct learner *learner, struct error *err)
{
    struct moment *self = (struct moment *)learner;
    if (learner->step == 0) {
        vector_copy(self->model.w, self->mean.M.w, self->model.d);
        vector_scale(self->linear, -0.5, self->mean.M.w, self->model.d);
    }
    if (!newton_step(&self->problem, self->model.w, &self->outcome, err)) {
        return false;
    }
    learner->model = &self->model;
    learner->public_used = self->problem.rows.count;
    if (self->outcome.converged) {
        learner_end_stage(learner);
    }
    return true;
}

static void describe_solving(const struct learner *learner, struct text *out)
{
    const struct moment *self = (const struct moment *)learner;
    const size_t m = self->problem.rows.count;
    text_printf(out, "with M and %s public row%s, at ridge %.2g, ", format_count(m).text, plural(m),
                self->problem.ridge);
    newton_describe(&self->outcome, out);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct moment *self = (const struct moment *)learner;
    mean_publish(learner, out);
    publish_number(out, BY_ALL, "lambda", self->problem.ridge, "the ridge");
    if (learner_began(learner, STAGE_SOLVE)) {
        publish_newton(out, &self->outcome, self->model.w, self->model.d);
    }
}

static void release(struct learner *learner)
{
    newton_release(&((struct moment *)learner)->outcome);
    mean_release(learner);
}

static const struct learner_plan plan = {
    .size = sizeof(struct moment),
    .stages = {MEAN_STAGE, {"Newton", solve, describe_solving, NEWTON_MOST_STEPS}},
    .publish = publish_values,
    .keep = mean_keep,
    .release = release,
};

/* Returns the default ridge, which is in proportion to the error in one coordinate of the gradient.
 * That error comes from the privacy noise, and from sampling the private and the public rows. */
static double usual_ridge(const struct learner_setup *setup, double noise_variance)
{
    const double sampling = 1 / (double)setup->users.count + 1 / (double)setup->public.count;
    return 0.4 * sqrt(noise_variance + sampling / (double)setup->d);
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    const bool central = learner_access_by_trust(setup->settings) == ACCESS_CURATOR;
    if (!learner_need_public(setup, "moment", 1, err)) {
        return NULL;
    }
    const struct mean_request request = {"moment",
                                         .randomizer = central ? NULL : learner_mechanism(setup)};
    struct learner *learner = learner_new(&plan);
    struct moment *self = (struct moment *)learner;
    const bool ok = learner_numbers(learner, &self->linear, setup->d, "a mean", err) &&
                    learner_halfspace(learner, &self->model, setup->d, err) &&
                    mean_open(&self->mean, setup, &request, err);
    self->problem = (struct newton_problem){
        .loss = NEWTON_LOG_COSH,
        .rows = {setup->public.x, NULL, setup->public.count, setup->d},
        .unit_rows = true,
        .weight = 1 / (double)setup->public.count,
        .linear = self->linear,
        .ridge = settings_number_or(setup->settings, &moment_option_ridge,
                                    usual_ridge(setup, self->mean.variance)),
    };
    learner->loss = (struct loss){LOSS_LOGISTIC, 1, true, 0};
    return learner_finish(learner, ok);
}

const struct learner_type learner_moment = {
    .name = "moment",
    .summary = "logistic regression from one private mean and public rows",
    .manual =
        "moment is the simplest local learner. Each user sends one noisy report of y·x, scaled to "
        "length 1. The server averages the reports into a vector M, which is already a rough "
        "halfspace. run.weak is its error.\n\n"
        "The public rows then improve on M. The logistic loss is the sum of two terms: one needs "
        "only the mean of y·x, and the other needs no labels. The server takes the first term "
        "from M and the second from the public rows, and minimises their sum exactly, by Newton's "
        "method. The method is not in the paper. It applies the idea behind Theorem 1 to the "
        "logistic loss, where it needs no polynomial and no margin.\n\n"
        "The public rows must come from the same distribution as the private rows. Newton's "
        "method corrects for the shape of the data, but it also magnifies the noise. So if M "
        "already points the right way, run.weak can be lower than run.error. On real data, "
        "'spectral' often does better.\n\n"
        "With trust=central, a curator adds noise once, to the exact mean. The difference in "
        "error shows what it costs to trust nobody.",
    .example = "generate sphere d=10 n=20k\nlearn moment eps=1\nlearn moment eps=1 trust=central",
    .options = OPTION_TABLE(&option_eps, MOMENT_OPTIONS, &option_delta, &option_n, &option_m,
                            &option_reveal),
    .rules = OPTION_RULES(&moment_rule_mechanism, &rule_delta),
    .access = learner_access_by_trust,
    .list = list,
    .create = create,
};
