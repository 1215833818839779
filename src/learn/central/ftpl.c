/* Follow the perturbed leader, with public rows for the perturbation.
 *
 * From Block, Bun, Desai, Shetty and Wu (2024). With private rows (xᵢ, yᵢ) and public rows x̃ⱼ:
 *
 *     f̃ = argmin over h of  Σᵢ ℓ(h(xᵢ), yᵢ) + Σⱼ wⱼ ℓ(h(x̃ⱼ), ỹⱼ),   wⱼ and ỹⱼ random
 *     label the public rows with f̃
 *     solve ERM on them
 *
 * Those labels are ε-private, and the last step sees nothing else. Replacing a private row moves
 * the gap between two labellings by at most 2. Moving each of the m weights by 2 in the winner's
 * favour keeps it the winner, and changes the density of the weights by at most e^ε. With
 * noise=laplace that density falls with the sum of the |wⱼ|, which moves by at most 2m. With
 * noise=cube it falls with the largest |wⱼ|, which moves by at most 2.
 *
 * An outside solver may miss the minimum by gap=g. Its answer must then be made to lead by g on the
 * neighbour, from as much as g behind, so each weight moves by 2(1 + g).
 *
 * For thresholds, a labelling is the number k of public rows below the cut, and one private row
 * changes the objective by a step function of k. Moving one weight by 1 undoes a step, so
 * Laplace(2/ε) is enough: that is scale=tight. */
#include "learn/central/ftpl.h"

#include "learn/central/solver_options.h"
#include "learn/registry.h"
#include "numeric/stream.h"
#include "numeric/vector.h"

static const struct option_spec ftpl_option_m =
    CURATOR_OPTION_M("0.6·√(n·ε) rounded up, half that with noise=laplace, n·ε/4 with "
                     "scale=tight, or 2000 in regression, if there are so many");

enum noise_choice { NOISE_CUBE, NOISE_LAPLACE };

static const struct option_spec option_noise = {
    .name = "noise",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("cube", "laplace"),
    .computed = "cube, or laplace if scale= is given",
    .help = "the distribution of the public rows' weights: the authors use laplace, and cube is "
            "smaller",
};

enum scale_choice { SCALE_GENERAL, SCALE_TIGHT };

static const struct option_spec option_scale = {
    .name = "scale",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("general", "tight"),
    .help = "the scale of the Laplace weights: 2m/ε for any class, or 2/ε, which is enough for "
            "thresholds",
};

static bool asks_tight(const struct settings *settings)
{
    return settings_choice(settings, &option_scale) == SCALE_TIGHT;
}

/* Returns the noise that noise= names. Only Laplace noise has a choice of scale, so scale= alone
 * asks for Laplace noise. */
static enum noise_choice noise_asked(const struct settings *settings)
{
    if (settings_has(settings, &option_noise)) {
        return (enum noise_choice)settings_choice(settings, &option_noise);
    }
    return settings_has(settings, &option_scale) ? NOISE_LAPLACE : NOISE_CUBE;
}

enum ftpl_stage { STAGE_PERTURB, STAGE_SOLVE, STAGE_RELABEL, STAGE_SOLVE_AGAIN };

/* The learner's record, in classification. */
struct ftpl {
    struct curator base;
    enum noise_choice noise;
    bool tight;            /* whether scale=tight */
    double scale;          /* of each Laplace weight, or of the gamma variate r */
    double reach;          /* r: with noise=cube, the weights lie between -r and r */
    double *weights;       /* wⱼ */
    double *random_labels; /* ỹⱼ */
    double *found; /* f̃(x̃ⱼ), as the oracle found it; a model rounded to doubles could differ */
    double *labels; /* a copy of `found`, once the labels are released */

    /* Only under reveal=yes: the answer with no perturbation, and the curves of the objective. */
    struct oracle_answer unperturbed;
    struct table *objective;
};

static void list_weights(struct listing *out)
{
    if (noise_asked(out->settings) == NOISE_CUBE) {
        list_line(out, "2", "  and a weight wⱼ in [-r, r], for one r from Gamma(m+1, 2/ε)",
                  "scale r weight");
        list_note(out, "the slides have noise=laplace, and labels 0 and 1");
        return;
    }
    if (asks_tight(out->settings)) {
        list_line(out, "2", "  and a weight wⱼ from Laplace(2/ε), as h is a threshold",
                  "scale weight");
    } else {
        list_line(out, "2", "  and a weight wⱼ from Laplace(2m/ε)", "scale weight");
    }
    list_note(out, "the slides give no scale, and have labels 0 and 1 for our -1 and +1");
}

static void list(struct listing *out)
{
    if (out->task == TASK_REGRESS) {
        ftpl_regression_list(out);
        return;
    }
    list_heading(out, "FTPL: follow the perturbed leader, with public rows zⱼ");
    list_line(out, "1", "for j = 1…m, draw a fair label ỹⱼ", "m random_label");
    list_weights(out);
    if (solver_gap(out->settings) > 0) {
        list_note(out, "ε stands for ε/(1 + gap) here, to pay for the solver's gap=");
    }
    list_when(out, STAGE_SOLVE, EVERY_STEP);
    list_line(out, "3", "f = argmin Σᵢ ℓ(h(xᵢ), yᵢ) + Σⱼ wⱼ ℓ(h(zⱼ), ỹⱼ)",
              "vc first true_first objective");
    list_when(out, STAGE_RELABEL, EVERY_STEP);
    list_line(out, "4", "label each public row f(zⱼ)", "label");
    list_when(out, STAGE_SOLVE_AGAIN, EVERY_STEP);
    list_line(out, "5", "return h = argmin Σⱼ ℓ(h(zⱼ), f(zⱼ))", "calls h");
}

static bool draw_perturbation(struct learner *learner, struct error *err)
{
    (void)err;
    struct curator *curator = (struct curator *)learner;
    struct ftpl *self = (struct ftpl *)learner;
    struct stream stream;
    stream_open(&stream, &curator->key, 0);
    for (size_t j = 0; j < curator->public.count; j++) {
        self->random_labels[j] = stream_sign(&stream);
        if (self->noise == NOISE_LAPLACE) {
            self->weights[j] = stream_laplace(&stream, self->scale);
        }
    }
    if (self->noise == NOISE_CUBE) {
        self->reach = stream_cube(&stream, self->scale, curator->public.count, self->weights);
    }
    return true;
}

/* Makes oracle call 1, for f̃. Under reveal=yes it also solves without the perturbation, for
 * comparison, in a call that is not counted. */
static bool solve_perturbed(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    struct ftpl *self = (struct ftpl *)learner;
    const struct oracle_rows rows = {.sample = curator->private, .extra = curator->public};
    const struct oracle_query query = {
        .labels = self->random_labels, .weights = self->weights, .found_labels = self->found};
    if (learner->reveal &&
        !oracle_call(&curator->class, &(struct oracle_rows){.sample = rows.sample},
                     &(struct oracle_query){0}, &self->unperturbed, err)) {
        return false;
    }
    if (!curator_call(curator, &rows, &query, &curator->secret, err)) {
        return false;
    }
    if (learner->reveal && class_curve(&curator->class)) {
        self->objective =
            ftpl_objective(&curator->class, &rows, &query, &curator->secret.model, err);
        if (!self->objective) {
            curator->calls--; /* the step will be taken again */
            return false;
        }
    }
    curator->has_secret = true;
    return true;
}

static bool label_public_rows(struct learner *learner, struct error *err)
{
    (void)err;
    struct ftpl *self = (struct ftpl *)learner;
    vector_copy(self->labels, self->found, self->base.public.count);
    return true;
}

/* Makes oracle call 2, which fits the labelled public rows and sees no private row. */
static bool solve_erm(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    const struct ftpl *self = (const struct ftpl *)learner;
    const struct oracle_rows rows = {.extra = curator->public};
    const struct oracle_query query = {.labels = self->labels, .weight = 1};
    return curator_call(curator, &rows, &query, &curator->result, err);
}

static void describe_perturbation(const struct learner *learner, struct text *out)
{
    const struct ftpl *self = (const struct ftpl *)learner;
    const size_t m = self->base.public.count;
    text_printf(out, "gave %s public row%s a random label and ", format_count(m).text,
                m == 1 ? "" : "s each");
    if (self->noise == NOISE_CUBE) {
        text_printf(out,
                    "a weight drawn evenly from -r to r. The number r is random too, with mean "
                    "2(m+1)/ε = %s.",
                    format_number((double)(m + 1) * self->scale, 4).text);
    } else {
        text_printf(out, "a Laplace weight of scale %s = %s.", self->tight ? "2/ε" : "2m/ε",
                    format_number(self->scale, 4).text);
    }
    if (self->base.class.outside.gap > 0) {
        text_add(out, " Here ε stands for ε/(1 + gap), to pay for the solver's gap=.");
    }
    text_add(out, " A private row has weight 1.");
}

static void describe_perturbed(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    text_add(out, "oracle call 1 searched the ");
    class_describe(&curator->class, out);
    text_printf(out, " for the least weighted error on %s private and %s public rows.",
                format_count(curator->private.count).text,
                format_count(curator->public.count).text);
    curator_describe_secret(curator, out);
}

static void describe_labels(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    const struct ftpl *self = (const struct ftpl *)learner;
    size_t positives = 0;
    for (size_t j = 0; j < curator->public.count; j++) {
        positives += self->labels[j] > 0;
    }
    text_printf(out,
                "labelled the public rows with that answer: %s as +1 and %s as -1. Nothing else of "
                "it is used from here on.",
                format_count(positives).text, format_count(curator->public.count - positives).text);
}

static void describe_erm(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    text_printf(out, "oracle call 2 fitted the %s labelled public row%s, and saw no private row.",
                format_count(curator->public.count).text, plural(curator->public.count));
    curator_describe_result(curator, out);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct ftpl *self = (const struct ftpl *)learner;
    const size_t m = self->base.public.count;
    const bool cube = self->noise == NOISE_CUBE;
    publish_number(out, BY_ALL, "scale", self->scale,
                   cube ? "of the gamma law of r" : "of the Laplace weights");
    if (learner_began(learner, STAGE_RELABEL)) {
        publish_vector(out, BY_ALL, "label", self->labels, m, "each public row's, from f");
        publish_uses(out, "label", USE_COLUMN | USE_LABELS);
    }
    if (learner_began(learner, STAGE_PERTURB)) {
        /* With the noise known, the labels would be a fixed function of the private rows. */
        if (cube) {
            publish_number(out, ONLY_CURATOR, "r", self->reach, "the limit of the weights");
        }
        publish_vector(out, ONLY_CURATOR, "weight", self->weights, m, "each public row's");
        publish_vector(out, ONLY_CURATOR, "random_label", self->random_labels, m,
                       "each public row's ỹ");
        publish_uses(out, "weight", USE_COLUMN | USE_WEIGHTS);
        publish_uses(out, "random_label", USE_COLUMN);
    }
    curator_publish(learner, out);
    if (learner_began(learner, STAGE_SOLVE)) {
        publish_model(out, ONLY_WATCHER, "true_first", &self->unperturbed.model,
                      "the first answer with no perturbation");
    }
    if (self->objective) {
        publish(out,
                (struct named_value){"objective", "with and without its perturbation", ONLY_CURATOR,
                                     .table = self->objective, .uses = USE_CURVES});
    }
}

static void release(struct learner *learner)
{
    model_free(&((struct ftpl *)learner)->unperturbed.model);
    table_release(((struct ftpl *)learner)->objective);
    curator_release(learner);
}

static const struct learner_plan plan = {
    .size = sizeof(struct ftpl),
    .stages =
        {
            {"perturb", draw_perturbation, describe_perturbation, 1},
            {"solve", solve_perturbed, describe_perturbed, 1},
            {"relabel", label_public_rows, describe_labels, 1},
            {"solve again", solve_erm, describe_erm, 1},
        },
    .publish = publish_values,
    .release = release,
};

/* Checks the sizes, makes room for the perturbation, chooses the scale of its noise and charges the
 * users. */
static bool set_up(struct ftpl *self, const struct learner_setup *setup, struct error *err)
{
    struct curator *curator = &self->base;
    const size_t m = curator->public.count;
    if (!oracle_admits(&curator->class, curator->private.count + m, err) ||
        !solver_vet(curator, setup, err) ||
        !learner_numbers(&curator->base, &self->weights, 4 * m, "the perturbation", err)) {
        return false;
    }
    self->random_labels = self->weights + m;
    self->labels = self->weights + 2 * m;
    self->found = self->weights + 3 * m;

    self->tight = asks_tight(setup->settings);
    self->noise = noise_asked(setup->settings);
    /* The density of the weights is proportional to exp(-‖w‖/scale), in the maximum norm for the
     * cube and in the L1 norm for Laplace noise. The proofs at the top of this file move the
     * weights by `shift` in that norm. */
    const double each = 2 * (1 + curator->class.outside.gap);
    const double shift = self->noise == NOISE_CUBE || self->tight ? each : each * (double)m;
    self->scale = shift / settings_number(setup->settings, &option_eps);
    curator_charge(curator, "ftpl: labels for the public rows",
                   (struct guarantee){.trust = TRUST_CENTRAL, .eps = shift / self->scale});
    return true;
}

/* Returns the default m. More public rows need more noise, and fewer give a coarser answer. */
static size_t usual_m(const struct learner_setup *setup)
{
    const double eps = settings_number(setup->settings, &option_eps);
    const double gap = solver_gap(setup->settings);
    const double strength = (double)setup->private.count * eps / (1 + gap);
    double m = 0.3 * sqrt(strength);
    if (noise_asked(setup->settings) == NOISE_CUBE) {
        m = 0.6 * sqrt(strength);
    } else if (asks_tight(setup->settings)) {
        m = strength / 4;
    }
    return (size_t)fmax(1, ceil(m));
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    if (!learner_need_public(setup, "ftpl", 1, err)) {
        return NULL;
    }
    const struct class_type *type = class_type_for_ftpl(setup);
    const bool tight = asks_tight(setup->settings);
    if (tight && !type->nested) {
        error_blame(err, "scale",
                    "scale=tight is private for class=threshold only, not for class=%s",
                    type->name);
        return NULL;
    }
    if (setup->task == TASK_REGRESS) {
        return ftpl_regression_create(setup, err);
    }
    if (type->real_valued) {
        error_blame(err, "class",
                    "ftpl takes class=linear for regression only; to classify, use "
                    "class=halfspace, or the learner ftrl");
        return NULL;
    }
    struct curator *curator = curator_new("ftpl", &plan, setup, type, usual_m(setup), err);
    if (!curator) {
        return NULL;
    }
    return learner_finish(&curator->base, set_up((struct ftpl *)curator, setup, err));
}

static struct audit_plan audit_plan(const struct settings *settings)
{
    (void)settings;
    return (struct audit_plan){.n = 2, .m = 1, .by_labels = true};
}

static bool is_regression(const struct option_context *context)
{
    return context->task == TASK_REGRESS;
}

static const struct option_rule rule_regression = {
    OPTION_TABLE(&option_delta, &ftpl_option_eta, &ftpl_option_draws, &class_option_bound,
                 &option_radius),
    .holds = is_regression,
    .when = "in regression",
};

static bool is_classification(const struct option_context *context)
{
    return context->task == TASK_CLASSIFY;
}

static const struct option_rule rule_noise = {
    OPTION_TABLE(&option_noise),
    .holds = is_classification,
    .when = "in classification",
};

static size_t chosen_noise(const struct option_context *context)
{
    return noise_asked(context->settings);
}

static const struct option_rule rule_scale = {
    OPTION_TABLE(&option_scale),
    .with = &option_noise,
    .choices = OPTION_CHOICES("laplace"),
    .chosen = chosen_noise,
};

static const struct option_spec *const options[] = {
    &option_eps,          &option_n,          &ftpl_option_m,         &option_noise,  &option_scale,
    &class_option_class,
#include "optim/oracles/class_options.def"
    &class_option_oracle, &solver_option_gap, &solver_option_timeout, &option_reveal, &option_delta,
    &ftpl_option_eta,     &ftpl_option_draws, &class_option_bound,    &option_radius, NULL,
};

const struct learner_type learner_ftpl = {
    .name = "ftpl",
    .summary = "follow the perturbed leader: central privacy from an oracle and public rows",
    .manual =
        "ftpl is the learner of Block, Bun, Desai, Shetty and Wu (2024). A curator sees the "
        "private rows. The curator searches the class of models only by calling an oracle, an "
        "ordinary optimiser that has no privacy of its own.\n\n"
        "To classify, ftpl gives each of m public rows a random label and a random weight. The "
        "first oracle call minimises the weighted error over the private and public rows "
        "together. The random rows are the noise that hides each private row. ftpl labels the "
        "public rows with that first answer, and the second call fits those labels. The guarantee "
        "is ε with no δ. More public rows give a finer answer but more noise, so by default ftpl "
        "uses only 0.6·√(n·ε) of them.\n\n"
        "The default, noise=cube, draws one number r from Gamma(m+1, 2/ε), and then each weight "
        "evenly from -r to r. The authors' slides have noise=laplace, which draws each weight "
        "from Laplace(2m/ε). Those weights are about 2.4 times as large, so ftpl then uses half "
        "as many public rows. Both suit any class. For thresholds, scale=tight needs only "
        "Laplace(2/ε), whatever m is, and is about as accurate as 'cover'.\n\n"
        "The guarantee covers the returned model and the final labels. The weights, the random "
        "labels and the first answer stay secret. reveal=yes shows them, and the run then has no "
        "guarantee. run.public then has the columns weight and random_label. For thresholds and "
        "for halfspaces in the plane, 'plot run.objective' draws the objective with and without "
        "the noise.\n\n"
        "With three features or more, and n·ε of 5000 or more, the default class is decision "
        "trees of depth 2, unless they would take long to search. Their tests come from all the "
        "public rows, or from the first m= if that is given. Trees of depth 3 usually do better "
        "with 'cover'.\n\n"
        "The proof of privacy needs the oracle to find the true minimum. Trees are searched "
        "exactly, and so are halfspaces in the plane. Other halfspaces are searched among integer "
        "weights up to grid=, if there are not too many. oracle=sgd works in any dimension, but "
        "the run then has no guarantee.\n\n"
        "To use a class of your own, write a function rule(x, p) that gives yes, or a positive "
        "number, if the row x has the label +1. Then class=rule params=P tries each row of the "
        "matrix P as p, and run.params is the row that was chosen. The guarantee holds whatever "
        "the function does, since the function sees one row at a time, and a failure counts as "
        "-1. P is treated as public, so do not make it from private rows.\n\n"
        "To use an outside solver as the oracle, start nldp as 'nldp --oracle "
        "mip=conjunction.py', and then give oracle=mip. That solver is an integer program that "
        "comes with nldp, and docs/oracles.md tells how to write another. nldp cannot check a "
        "solver, so the ε is then only claimed. gap= adds noise to allow for answers that are "
        "only near the minimum, and timeout= gives up the guarantee. The model is just the "
        "solver's labels for the test rows, so it cannot be saved.\n\n"
        "For regression, ftpl fits linear functions of norm up to 1 under the squared loss, and "
        "the guarantee is (ε, δ). It calls the oracle draws= times and averages the answers. Each "
        "call has a fresh Gaussian perturbation of strength eta=, on at most 2000 public rows by "
        "default. ftpl then adds Gaussian noise to the average's predictions on those rows, and "
        "has the oracle fit them. This needs about a million private rows, and ftrl needs far "
        "fewer.\n\n"
        "The slides give no constants, and only mention regression. The cube, the scales, the "
        "defaults and the details of regression are nldp's own, and docs/oracles.md derives them. "
        "Labels here are -1 and +1, where the slides have 0 and 1.",
    .example = "generate threshold n=10k\n"
               "learn ftpl eps=1\n"
               "print run.model, run.calls",
    .options = options,
    .rules = OPTION_RULES(SOLVER_RULES, &rule_regression, &rule_noise, &rule_scale, &class_rule_own,
                          &class_rule_params, &class_rule_heuristic, &class_rule_grid),
    .tasks = TAKES_BOTH,
    .access = learner_access_curator,
    .list = list,
    .create = create,
    .audit_plan = audit_plan,
    .audit_options = ftpl_audit_options,
};
