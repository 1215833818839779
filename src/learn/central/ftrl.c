/* Follow the regularised leader, with public rows for the regulariser.
 *
 * From Block, Bun, Desai, Shetty and Wu (2024). Over linear functions of norm up to B, and for a
 * convex, λ-Lipschitz loss,
 *
 *     f̄ = argmin over f of  Σᵢ ℓ(f(xᵢ), yᵢ) + η‖f‖ₘ²,
 *
 * and Perturb releases it. The objective is strongly convex in ‖·‖ₘ, so between neighbouring data
 * sets η‖f̄ - f̄′‖ₘ² ≤ λ‖w - w′‖. That distance is at most 2B, and at most κ‖f̄ - f̄′‖ₘ, where 1/κ² is
 * the least eigenvalue of Σ = ZᵀZ/m. Hence ρ = min(√(2λB/η), λκ/η). */
#include "base/memory.h"
#include "learn/central/perturb.h"
#include "learn/registry.h"
#include "numeric/matrix.h"

/* The oracle's answer may lie this share of ρ from the true minimiser. */
#define SOLVER_SHARE (1.0 / 200)

/* The most that the default B can be under the squared loss, whose λ = B + 1 sets the noise. */
#define SQUARED_BOUND 1.5

enum ftrl_stage { STAGE_CALIBRATE, STAGE_SOLVE, STAGE_NOISE };

static const struct option_spec ftrl_option_m = CURATOR_OPTION_M("all, up to 2000");

static const struct option_spec option_loss = {
    .name = "loss",
    .type = OPTION_CHOICE,
    .choices = class_loss_choices,
    .computed = "huber for regression, logistic for classification",
    .help = "the loss of a linear function",
};

static const struct option_spec option_bound = {
    .name = "bound",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1e6,
    .computed = "κ, from the public rows, but at most 1.5 under the squared loss; 10 under the "
                "logistic loss",
    .help = "the largest norm of a linear function's weights",
};

static const struct option_spec option_eta = {
    .name = "eta",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1e15,
    .computed =
        "where the penalty's bias balances the noise, or more where noise would swamp a regression",
    .help = "the strength of the penalty",
};

/* The learner's record. */
struct ftrl {
    struct perturb base;
    bool chooses_bound;      /* whether B is to come from the public rows */
    bool damps;              /* whether the default η is damped_eta's */
    double eta;              /* 0 until its default is known */
    double lipschitz, kappa; /* λ and κ */
    double tolerance;        /* how far above the objective's minimum the oracle may stop */
};

static void list(struct listing *out)
{
    list_heading(out, "FTRL: follow the regularised leader, over linear f of norm up to B");
    list_line(out, "1", "Z = m public rows clipped to radius R, and d made up", "m R Z");
    list_note(out, "the slides name this learner only; the constants and the d rows are ours");
    list_line(out, "2", "1/κ² = the least eigenvalue of the mean of zzᵀ over Z", "kappa");
    list_line(out, "3", "ρ = 1.01·min(√(2λB/η), λκ/η)", "lambda B eta rho");
    list_when(out, STAGE_SOLVE, EVERY_STEP);
    list_line(out, "4", "f = argmin Σᵢ ℓ(f(xᵢ), yᵢ) + η·(the mean of f² over Z)", "first");
    perturb_list(out, STAGE_NOISE);
}

static double lipschitz_constant(const struct loss *loss, double bound)
{
    return loss->kind == LOSS_SQUARED ? bound + 1 : loss->scale;
}

/* Adds to Z one made-up row along each axis. Without these rows Σ can be singular, as one-hot
 * features make it, and the penalty would not limit w in the directions that the public rows miss.
 * With them κ² is at most 2d. */
static void make_up_rows(struct perturb *perturb)
{
    const size_t m = perturb->base.public.count, d = perturb->z.d;
    for (size_t i = 0; i < d; i++) {
        perturb->z_rows[(m + i) * d + i] = sqrt((double)size_max(m, d) / (double)d);
    }
}

/* Sets `kappa` from the least eigenvalue of Σ, the mean of zzᵀ over the rows `z`. */
static bool measure_kappa(const struct points *z, double *kappa, struct error *err)
{
    double *sigma = memory_alloc(z->d * z->d, sizeof *sigma, "the public covariance", err);
    struct eigen eigen = {0};
    const bool ok = sigma &&
                    matrix_add_gram(sigma, 1 / (double)z->count,
                                    (struct weighted_rows){z->x, z->count, .d = z->d}, err) &&
                    eigen_decompose(&eigen, sigma, z->d, EIGEN_VALUES, err);
    if (ok) {
        *kappa = 1 / sqrt(eigen.values[0]);
    }
    eigen_free(&eigen);
    memory_free(sigma);
    return ok;
}

/* Returns the default B under the Huber and squared losses. Labels lie in [-1, 1], so a useful
 * function has a mean square of at most 1. On Z, that limits its norm to κ. */
static double usual_bound(const struct loss *loss, double kappa)
{
    return loss->kind == LOSS_SQUARED ? fmin(kappa, SQUARED_BOUND) : kappa;
}

/* Returns the default η. The penalty adds about η/n to the loss, and the noise adds about √d·ρ/μ.
 * Each of the two forms of ρ has an η that balances these, and the default is the smaller. */
static double usual_eta(const struct ftrl *self)
{
    const struct curator *curator = &self->base.base;
    const double n = (double)size_max(curator->private.count, 1), d = (double)curator->class.d;
    const double lambda = self->lipschitz, mu = self->base.mu;
    return fmin(sqrt(n * lambda * self->kappa * sqrt(d) / mu),
                cbrt(n * n * d * lambda * curator->class.bound / (4 * mu * mu)));
}

/* Returns the default η for a regression whose B is left to the learner, given the `balanced` one.
 * That balance leaves both a bias and a noise of about s = η/n. But the bias stops growing once f̄
 * is near 0, and the noise does not stop falling. So where s is large, a far stronger penalty is
 * better: if the best function has a mean square of 1/4, the error is least near η/n = 8s⁴. */
static double damped_eta(double balanced, size_t rows)
{
    const double s = balanced / (double)size_max(rows, 1);
    return fmin(balanced * (1 + 8 * s * s * s), option_eta.max);
}

/* Builds Z, and works out κ, B, λ, η, the oracle's tolerance and ρ. It reads no private row. */
static bool calibrate(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    struct ftrl *self = (struct ftrl *)learner;
    make_up_rows(&self->base);
    if (!perturb_clip_rows(&self->base, err) || !measure_kappa(&self->base.z, &self->kappa, err)) {
        return false;
    }
    if (self->chooses_bound) {
        curator->class.bound = usual_bound(&learner->loss, self->kappa);
    }
    self->lipschitz = lipschitz_constant(&learner->loss, curator->class.bound);
    if (self->eta == 0) {
        self->eta = usual_eta(self);
        if (self->damps) {
            self->eta = damped_eta(self->eta, curator->private.count);
        }
    }
    const double rho = fmin(sqrt(2 * self->lipschitz * curator->class.bound / self->eta),
                            self->lipschitz * self->kappa / self->eta);
    /* An answer within g of the minimum lies within √(g/η) of the minimiser, on each neighbour. */
    self->tolerance = self->eta * (SOLVER_SHARE * rho) * (SOLVER_SHARE * rho);
    self->base.rho = rho + 2 * sqrt(self->tolerance / self->eta);
    return true;
}

/* Makes oracle call 1, for f̄. The oracle is given the penalty as the squared loss against the
 * label 0 on each row of Z, with weight 2η/m. */
static bool solve_regularised(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    const struct ftrl *self = (const struct ftrl *)learner;
    const struct oracle_rows rows = {curator->private, curator->base.loss, self->base.z};
    const struct oracle_query query = {.weight = 2 * self->eta / (double)self->base.z.count,
                                       .tolerance = self->tolerance,
                                       .convexity = 2 * self->eta / (self->kappa * self->kappa)};
    if (!curator_call(curator, &rows, &query, &curator->secret, err)) {
        return false;
    }
    curator->has_secret = true;
    return true;
}

static void describe_calibration(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    const struct ftrl *self = (const struct ftrl *)learner;
    text_printf(
        out,
        "clipped %s public row%s to radius %s, added %s made-up one%s, and measured κ = %s. "
        "With B = %s, λ = %s and a penalty of η = %s, one private row moves the minimiser by at "
        "most ρ = %s.",
        format_count(curator->public.count).text, plural(curator->public.count),
        format_number(curator->class.radius, 3).text, format_count(curator->class.d).text,
        plural(curator->class.d), format_number(self->kappa, 3).text,
        format_number(curator->class.bound, 3).text, format_number(self->lipschitz, 3).text,
        format_number(self->eta, 4).text, format_number(self->base.rho, 3).text);
}

static void describe_solution(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    text_add(out, "oracle call 1 searched the ");
    class_describe(&curator->class, out);
    text_printf(out, " for the least %s loss on %s private row%s, plus the penalty.",
                class_loss_name(&curator->base.loss), format_count(curator->private.count).text,
                plural(curator->private.count));
    curator_describe_secret(curator, out);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct ftrl *self = (const struct ftrl *)learner;
    if (learner_began(learner, STAGE_CALIBRATE)) {
        publish_number(out, BY_ALL, "lambda", self->lipschitz, "the loss's Lipschitz constant");
        publish_number(out, BY_ALL, "B", self->base.base.class.bound, "the norm allowed to f");
        publish_number(out, BY_ALL, "kappa", self->kappa, "how loosely Z holds the weights");
        publish_number(out, BY_ALL, "eta", self->eta, "the strength of the penalty");
    }
    perturb_publish(learner, out);
}

static const struct learner_plan plan = {
    .size = sizeof(struct ftrl),
    .stages =
        {
            {"calibrate", calibrate, describe_calibration, 1},
            {"solve", solve_regularised, describe_solution, 1},
            {"add noise", perturb_add_noise, perturb_describe_noise, 1},
            {"solve again", perturb_fit, perturb_describe_fit, 1},
        },
    .publish = publish_values,
    .release = curator_release,
};

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    struct curator *curator =
        curator_new("ftrl", &plan, setup, &class_linear, PERTURB_USUAL_M, err);
    if (!curator) {
        return NULL;
    }
    struct ftrl *self = (struct ftrl *)curator;
    self->eta = settings_number_or(setup->settings, &option_eta, 0);
    if (setup->task == TASK_REGRESS && !settings_has(setup->settings, &option_loss)) {
        curator->base.loss = class_loss_huber;
    }
    self->chooses_bound =
        curator->base.loss.kind != LOSS_LOGISTIC && !settings_has(setup->settings, &option_bound);
    self->damps = self->chooses_bound && setup->task == TASK_REGRESS;
    return learner_finish((struct learner *)curator,
                          perturb_set_up(&self->base, setup, setup->d, 0, err));
}

/* An audit is sharpest where a private row moves f̄ as far as the bound allows. Under a strong
 * penalty f̄ stays near 0, and there only the Huber loss is as steep as its bound λ. */
static bool audit_options(struct settings *settings, enum task task, struct error *err)
{
    (void)task;
    if (settings_has(settings, &option_loss) || settings_has(settings, &option_eta)) {
        return true;
    }
    if (!settings_put_word(settings, &option_loss, "huber", err)) {
        return false;
    }
    return settings_put_number(settings, &option_eta, 1000, err);
}

static bool class_is_linear(const struct option_context *context)
{
    return !settings_has(context->settings, &class_option_class) ||
           settings_referent(context->settings, &class_option_class).class == &class_linear;
}

static const struct option_rule rule_class = {
    OPTION_TABLE(&class_option_class),
    .holds = class_is_linear,
    .when = "as class=linear",
    .refusal = "needs a convex class, so class=linear; ftpl takes the other classes",
};

const struct learner_type learner_ftrl = {
    .name = "ftrl",
    .summary = "follow the regularised leader: central privacy for linear functions",
    .manual =
        "ftrl learns a linear function, for regression or to classify by its sign. It is the "
        "learner of Block, Bun, Desai, Shetty and Wu (2024) for convex classes. A curator sees "
        "the private rows, and the guarantee is (ε, δ). Rows are clipped, and the weights have "
        "norm at most bound=.\n\n"
        "It calls an oracle, which is an ordinary optimiser, twice. The first call minimises the "
        "loss on the private rows plus a penalty. The penalty is eta= times the function's mean "
        "square on m public rows, at most 2000 by default. It limits how far one private row can "
        "move the predictions on those public rows. The curator adds enough Gaussian noise to the "
        "predictions to hide such a move, and the second call fits them by least squares.\n\n"
        "In regression the default loss is Huber's, which is squared for small misses and linear "
        "for large ones. One row then has far less pull than under loss=squared, so less noise is "
        "needed. The default bound= is called κ, and is measured on the public rows. It is large "
        "enough to allow every function whose mean square on them is at most 1.\n\n"
        "The guarantee covers the returned model, and the noisy predictions, which are the labels "
        "in run.public. The first call's answer is not private. Only reveal=yes shows it, and the "
        "run then has no guarantee. The optimiser always comes within a set distance of the "
        "minimum, and the noise allows for that distance.\n\n"
        "The authors' slides name this learner without its details, so the bound, the noise and "
        "the defaults are nldp's own; docs/oracles.md derives them. nldp also adds one made-up "
        "public row along each axis, because yes-or-no features leave directions that no real row "
        "constrains. ftrl takes up to 1,000 features.",
    .example = "generate linear d=5 n=20k\n"
               "learn ftrl eps=1\n"
               "print run.error, data.bayes",
    .options =
        OPTION_TABLE(&option_eps, &option_delta, &option_n, &ftrl_option_m, &class_option_class,
                     &option_loss, &option_bound, &option_eta, &option_radius, &option_reveal),
    .rules = OPTION_RULES(&rule_class),
    .tasks = TAKES_BOTH,
    .access = learner_access_curator,
    .list = list,
    .create = create,
    .audit_options = audit_options,
};
