/* One private mean, of features that the public rows design.
 *
 * The server fits features ψ to the public rows, and from their spectrum a map φ into k dimensions.
 * Each user reports y·φ(x), once. The server then finds the most probable rule in ψ.
 *
 * φ and k depend on the public rows, n and ε alone, and are fixed before anyone speaks. The last
 * stage sees only the private mean and the public rows. So the guarantee is that of the mean. */
#include "data/models/spectral.h"
#include "base/memory.h"
#include "learn/local/mean.h"
#include "learn/registry.h"
#include "learn/spectral/design.h"
#include "learn/spectral/posterior.h"
#include "learn/trust.h"

#include <stdlib.h>

enum { STAGE_MEAN, STAGE_SOLVE };

static const struct option_spec option_shares = {
    "shares",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("water", "plain"),
    .help = "how a report is shared among directions: by water-filling, or as the features fall",
};

/* The learner's record. */
struct spectral {
    struct private_mean mean;
    struct stage mean_stage; /* the mean's own stage, whose step take_mean wraps */
    struct features features;
    struct design design;
    struct posterior posterior;
    struct model model;
};

/* The lettered lines are done before the first step. */
static void list_design(struct listing *out)
{
    const bool plain = settings_choice(out->settings, &option_shares) == SHARING_PLAIN;
    list_heading(out, "From the m public rows, before anyone speaks");
    list_marks(out, false, false);
    list_line(out, "A", "ψ(x) = ranks of x, bumps at public rows, and a constant", "m psi");
    list_line(out, "B", "σⱼ, qⱼ = the eigenpairs of the public mean of ψψᵀ", "sigma");
    list_line(out, "C", "M has noise of variance e; s = 1/n + 1/max(m, 200)", "n e s");
    list_line(out, "D",
              plain ? "give each of the k directions the share λⱼ = σⱼ/Σσ"
                    : "share λⱼ = ẽ(t - 4/σⱼ), Σλ = 1, with ẽ = e + s/k",
              "k lambda");
    list_line(out, "E", "φ(x) = the unit vector along √(λⱼ/σⱼ)⟨qⱼ,ψ(x)⟩, j = 1…k", "phi");
}

static void list(struct listing *out)
{
    list_design(out);
    list_heading(out, "One private mean, of z = y·φ(x)");
    list_when(out, STAGE_MEAN, EVERY_STEP);
    mean_list(out, trust_asked(out->settings) == TRUST_CENTRAL ? MEAN_BY_CURATOR : MEAN_BY_REPORTS);
    list_heading(out, "The most probable w; means are over the public rows");
    list_when(out, STAGE_SOLVE, FIRST_STEP);
    list_line(out, "3", "V = e·I + s·mean φφᵀ; start at w = 0 and μ = 0", "V");
    list_when(out, STAGE_SOLVE, EVERY_STEP);
    list_line(out, "4", "J = mean (1 - tanh²⟨w,ψ⟩)·φψᵀ", "J");
    list_line(out, "5", "target = Jᵀ(JJᵀ + V)⁻¹(M - μ + Jw)", "target");
    list_line(out, "6", "w += η(target - w), halving η from 1 until F does not rise", "eta w");
    list_line(out, "7", "μ = mean tanh⟨w,ψ⟩·φ;  F = (M - μ)ᵀV⁻¹(M - μ) + ‖w‖²", "mu F");
    list_line(out, "8", "stop if F fell by under 0.01; predict the sign of ⟨w,ψ(x)⟩", "fall");
}

/* Takes a step of the private mean. Until the server has solved for w, the model is the sign of
 * ⟨M,φ(x)⟩. */
static bool take_mean(struct learner *learner, struct error *err)
{
    struct spectral *self = (struct spectral *)learner;
    if (!self->mean_stage.step(learner, err)) {
        return false;
    }
    const size_t k = self->design.map.d;
    matrix_multiply_piece(self->model.numbers, (struct matrix){self->mean.M.w, 1, k, false},
                          (struct matrix){self->design.weights, k, self->model.count, false});
    return true;
}

static bool solve(struct learner *learner, struct error *err)
{
    struct spectral *self = (struct spectral *)learner;
    if (!posterior_step(&self->posterior, err)) {
        return false;
    }
    features_weigh(&self->features, self->posterior.now.w, self->model.numbers);
    if (self->posterior.converged) {
        learner_end_stage(learner);
    }
    return true;
}

static void describe_solving(const struct learner *learner, struct text *out)
{
    const struct spectral *self = (const struct spectral *)learner;
    const struct posterior *posterior = &self->posterior;
    const size_t m = self->features.m;
    text_printf(out, "with M and %s public row%s, ", format_count(m).text, plural(m));
    if (posterior->eta == 0) {
        text_printf(out, "no Gauss-Newton step lowers F from %.4g", posterior->now.F);
    } else {
        text_printf(out, "a Gauss-Newton step lowered F by %.3g, to %.4g", posterior->fall,
                    posterior->now.F);
    }
    text_add(out, posterior->converged ? ", so the search ends" : "");
}

static void publish_design(const struct spectral *self, struct named_values *out)
{
    const struct features *features = &self->features;
    const struct design *design = &self->design;
    const size_t k = design->map.d;
    publish_number(out, BY_ALL, "m", (double)features->m, "public rows in use");
    publish_matrix(out, BY_ALL, "psi", (struct points){features->psi, features->m, features->size},
                   "the features of each public row");
    publish_vector(out, BY_ALL, "sigma", design->sigma, design->rank,
                   "the variance of ψ along each direction");
    publish_number(out, BY_ALL, "n", (double)self->mean.users, "users");
    publish_number(out, BY_ALL, "e", self->mean.variance, "the noise's variance in a number of M");
    publish_number(out, BY_ALL, "s", self->posterior.problem.sampling,
                   "the allowance for sampling error");
    publish_number(out, BY_ALL, "k", (double)k, "directions measured");
    publish_uses(out, "k", USE_TALLY);
    publish_vector(out, BY_ALL, "lambda", design->lambda, design->rank,
                   "each direction's share of a report");
    publish_matrix(out, BY_ALL, "phi", (struct points){design->phi, features->m, k},
                   "the map of each public row");
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct spectral *self = (const struct spectral *)learner;
    const struct posterior *posterior = &self->posterior;
    const size_t k = self->design.map.d, size = self->features.size;
    publish_design(self, out);
    mean_publish(learner, out);
    publish_matrix(out, BY_ALL, "V", (struct points){posterior->V, k, k},
                   "the covariance of M - μ");
    publish_vector(out, BY_SERVER, "w", posterior->now.w, size, "the weights of ψ");
    publish_vector(out, BY_SERVER, "mu", posterior->now.mu, k, "the mean that w would give");
    if (learner_began(learner, STAGE_SOLVE)) {
        publish_matrix(out, BY_SERVER, "J", (struct points){posterior->J, k, size},
                       "the derivative of μ, before the step");
        publish_vector(out, BY_SERVER, "target", posterior->target, size,
                       "where F would be least if μ were linear");
        publish_number(out, BY_SERVER, "eta", posterior->eta, "the share of the way taken");
        publish_number(out, BY_SERVER, "F", posterior->now.F, "the misfit, plus the prior's part");
        publish_number(out, BY_SERVER, "fall", posterior->fall, "in F, in this step");
    }
}

static bool keep(struct learner *learner, struct kept_state *state)
{
    struct spectral *self = (struct spectral *)learner;
    keep_numbers(state, self->model.numbers, self->model.count);
    return mean_keep(learner, state);
}

static void release(struct learner *learner)
{
    struct spectral *self = (struct spectral *)learner;
    mean_release(learner);
    model_free(&self->model);
    posterior_free(&self->posterior);
    design_free(&self->design);
    features_free(&self->features);
}

static const struct learner_plan plan = {
    .size = sizeof(struct spectral),
    .stages = {MEAN_STAGE, {"Gauss-Newton", solve, describe_solving, POSTERIOR_MOST_STEPS}},
    .publish = publish_values,
    .keep = keep,
    .release = release,
};

/* Returns s = 1/n + 1/m, the allowance for sampling error, with m taken to be at least 200. 1/m is
 * only an upper bound, and with a few dozen public rows it would drown all that the users say. */
static double sampling_variance(const struct spectral *self, const struct learner_setup *setup)
{
    enum { LEAST_ROWS = 200 };
    return 1 / (double)setup->users.count + 1 / (double)size_max(self->features.m, LEAST_ROWS);
}

/* Fits the features ψ to the public rows, and designs φ from them. The design needs to know how
 * much noise the mean would have for each possible number k of directions. */
static bool design_map(struct spectral *self, const struct learner_setup *setup,
                       const struct mean_request *mean, struct error *err)
{
    if (!features_fit(&self->features, &setup->public,
                      settings_count(setup->settings, &option_bumps), err)) {
        return false;
    }
    double *noise = xcalloc(self->features.size, sizeof *noise);
    bool ok = true;
    for (size_t k = 1; ok && k <= self->features.size; k++) {
        ok = mean_foresee_variance(setup, mean, k, &noise[k - 1], err);
    }
    const struct design_request request = {
        (enum sharing)settings_choice(setup->settings, &option_shares), noise,
        sampling_variance(self, setup)};
    if (ok) {
        ok = design_make(&self->design, &self->features, &request, err);
    }
    free(noise);
    return ok;
}

/* Sets up the server's search for w, and the model that it will fill in. */
static bool prepare_server(struct spectral *self, const struct learner_setup *setup,
                           struct error *err)
{
    const struct features *features = &self->features;
    const struct posterior_problem problem = {
        .psi = {features->psi, features->m, features->size, false},
        .phi = {self->design.phi, features->m, self->design.map.d, false},
        .M = self->mean.M.w,
        .noise = self->mean.variance,
        .sampling = sampling_variance(self, setup),
    };
    self->model = (struct model){.type = &model_spectral, .d = setup->d};
    return posterior_init(&self->posterior, &problem, err) &&
           model_set_basis(&self->model, features->basis, err);
}

/* The design is made here, and not by a step, because opening the users' release needs φ. */
static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    if (!learner_need_public(setup, "spectral", 1, err)) {
        return NULL;
    }
    struct learner *learner = learner_new(&plan);
    struct spectral *self = (struct spectral *)learner;
    const bool central = trust_asked(setup->settings) == TRUST_CENTRAL;
    const struct mean_request request = {
        "spectral", .randomizer = central ? NULL : &randomizer_privunit, .map = &self->design.map};
    const bool ok = design_map(self, setup, &request, err) &&
                    mean_open(&self->mean, setup, &request, err) &&
                    prepare_server(self, setup, err);
    self->mean_stage = learner->stages[STAGE_MEAN];
    learner->stages[STAGE_MEAN].step = take_mean;
    learner->model = &self->model;
    learner->public_used = setup->public.count;
    learner->loss = (struct loss){LOSS_LOGISTIC, 2, false, 0};
    return learner_finish(learner, ok);
}

const struct learner_type learner_spectral = {
    .name = "spectral",
    .summary = "one private mean, of features that the public rows design",
    .manual =
        "As in 'moment', each user sends one report. But spectral first uses the public rows to "
        "decide what that report should measure. It is not in the paper.\n\n"
        "Each feature is replaced by its rank among the public rows. Then 64 public rows each get "
        "a bump, a new feature that is large near that row and small far from it. The bumps let "
        "the boundary curve. Every number in a report gets the same noise, so the report covers "
        "only the few directions in which these features vary most. Wider directions get larger "
        "shares, by a rule called water-filling.\n\n"
        "From the mean M of the reports, the server finds the most probable rule, by the "
        "Gauss-Newton method. run.weak is the error of M itself, used as a rule.\n\n"
        "On most real data spectral is more accurate than moment. It loses to moment if the true "
        "boundary is a halfspace, as on generated data. If positive rows are rare it may do no "
        "better than guessing, so look at run.balanced and run.auc. To see what privacy costs it, "
        "compare it with 'ranklogit', which has the same features and no privacy.",
    .example = "load shuttle\nlearn spectral eps=1\nlearn ranklogit",
    .options = OPTION_TABLE(&option_eps, &option_trust, &option_delta, &option_bumps,
                            &option_shares, &option_n, &option_m, &option_reveal),
    .rules = OPTION_RULES(&trust_rule_delta),
    .access = learner_access_by_trust,
    .list = list,
    .create = create,
};
