/* Theorem 1 of Su, Xu and Wang, with the algorithm of Daniely and Feldman 2019. Here x is clip(x).
 *
 *     minimise  F₁(w) + F₂(w)  over ‖w‖ ≤ 1, where
 *     F₁(w) = E (1/2d) Σᵢ (|⟨w + γeᵢ, x⟩| + |⟨w - γeᵢ, x⟩|)   needs no labels, and
 *     F₂(w) = -⟨w, M⟩, with M = E[yx],                         has a gradient that needs no w. */
#include "learn/local/mean.h"
#include "learn/registry.h"
#include "learn/trust.h"
#include "numeric/stream.h"

enum via { VIA_PRIVUNIT, VIA_SQ };
enum margin_stage { STAGE_MEAN, STAGE_DESCEND };
enum { STEPS = 500, BATCH = 256 };

static const double USUAL_GAMMA = 0.05;

static const struct option_spec option_via = {
    "via",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("privunit", "sq"),
    .help = "estimate the mean from one report a user, or by d statistical queries",
};

/* The learner's record. */
struct margin {
    struct private_mean mean;
    struct points public;
    double gamma;
    struct stream stream;
    double *w, *gradient;
    size_t rows[BATCH];   /* the public rows that the last step drew */
    struct model average; /* of w, over the later half of the steps */
};

static void list(struct listing *out)
{
    const bool by_queries = settings_choice(out->settings, &option_via) == VIA_SQ;
    list_heading(out, "Theorem 1, with x clipped to radius R, and z = y·x");
    mean_list(out, by_queries ? MEAN_BY_QUERIES : MEAN_BY_REPORTS);
    list_note(out, by_queries ? "Lemma 27 charges the users for every step; M needs asking once"
                              : "the proof asks statistical queries: see via=sq");
    list_when(out, STAGE_DESCEND, EVERY_STEP);
    list_line(out, "3", "for t = 1…500, from w = 0:", "t");
    list_line(out, "4", "  draw 256 public rows x", "R rows");
    list_line(out, "5", "  a(x) = the share of i with |⟨w,x⟩| > γ|xᵢ|", "gamma");
    list_line(out, "6", "  g = the mean of a(x)·sign⟨w,x⟩·x, less M", "g");
    list_line(out, "7", "  w = w - √(d/t)·g, projected onto the unit ball", "w");
    list_line(out, "8", "  the model is the mean of w since t = 251", "average");
}

/* Adds `weight` times a subgradient of F₁'s term for one `row` to self->gradient. For each i, the
 * two absolute values contribute sign(⟨w,x⟩ ± γxᵢ)·x. Those cancel unless the two signs agree,
 * which happens where |⟨w,x⟩| > γ|xᵢ|. */
static void add_subgradient(const struct margin *self, const double *row, double weight)
{
    const size_t d = self->public.d;
    const double score = vector_dot(self->w, row, d);
    size_t agreeing = 0;
    for (size_t i = 0; i < d; i++) {
        agreeing += fabs(score) > self->gamma * fabs(row[i]);
    }
    const double slope = copysign((double)agreeing / (double)d, score);
    vector_add(self->gradient, weight * slope * vector_clip_factor(row, d, self->mean.radius), row,
               d);
}

/* A projected step down F₁ + F₂, with F₁ taken on a batch of public rows. */
static bool descend(struct learner *learner, struct error *err)
{
    (void)err;
    struct margin *self = (struct margin *)learner;
    const size_t d = self->public.d, t = learner->step + 1;
    vector_scale(self->gradient, -1, self->mean.M.w, d);
    for (size_t i = 0; i < BATCH; i++) {
        const size_t row = stream_below(&self->stream, self->public.count);
        self->rows[i] = row;
        add_subgradient(self, points_at(&self->public, row), 1.0 / BATCH);
    }
    vector_add(self->w, -sqrt((double)d / (double)t), self->gradient, d);
    vector_clip(self->w, self->w, d, 1);

    const size_t averaged = t > STEPS / 2 ? t - STEPS / 2 : 1;
    const double share = 1 / (double)averaged;
    vector_mix(self->average.w, 1 - share, self->average.w, share, self->w, d);
    learner->model = &self->average;
    learner->public_used = self->public.count;
    return true;
}

static void describe_descent(const struct learner *learner, struct text *out)
{
    const struct margin *self = (const struct margin *)learner;
    text_printf(out, "%d public rows and the private mean M gave a subgradient of length %.2g",
                BATCH, vector_norm(self->gradient, self->public.d));
    const size_t t = learner->last_step + 1;
    if (t > STEPS / 2 + 1) {
        text_printf(out, "; the model is the average of the last %zu iterates", t - STEPS / 2);
    }
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct margin *self = (const struct margin *)learner;
    const size_t d = self->public.d;
    publish_number(out, BY_ALL, "R", self->mean.radius, "the clipping radius");
    publish_number(out, BY_ALL, "gamma", self->gamma, "the margin assumed");
    mean_publish(learner, out);
    publish_uses(out, "M", USE_TRAINED);
    if (learner_began(learner, STAGE_DESCEND)) {
        publish_number(out, BY_ALL, "t", (double)learner->last_step + 1, "the step");
        publish_places(out, BY_SERVER, "rows", self->rows, BATCH, "the public rows drawn");
        publish_vector(out, BY_SERVER, "g", self->gradient, d, "a subgradient of F₁ + F₂");
        publish_vector(out, BY_SERVER, "w", self->w, d, "the iterate");
        publish_model(out, BY_SERVER, "average", &self->average, "the model");
    }
}

static const struct learner_plan plan = {
    .size = sizeof(struct margin),
    .stages = {MEAN_STAGE, {"descend", descend, describe_descent, STEPS}},
    .publish = publish_values,
    .keep = mean_keep,
    .release = mean_release,
};

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    const bool by_queries = settings_choice(setup->settings, &option_via) == VIA_SQ;
    struct mean_request request = {"margin", 0, by_queries ? &randomizer_rr : &randomizer_privunit,
                                   .by_queries = by_queries};
    struct learner *learner = learner_new(&plan);
    struct margin *self = (struct margin *)learner;
    self->public = setup->public;
    const double usual_gamma = setup->gamma > 0 ? setup->gamma : USUAL_GAMMA;
    self->gamma = settings_number_or(setup->settings, &option_assumed_gamma, usual_gamma);
    stream_open(&self->stream, &setup->key, 0);
    const bool ok = learner_need_public(setup, "margin", 1, err) &&
                    learner_radius(setup, &request.radius, err) &&
                    learner_numbers(learner, &self->w, setup->d, "a model", err) &&
                    learner_numbers(learner, &self->gradient, setup->d, "a gradient", err) &&
                    learner_halfspace(learner, &self->average, setup->d, err) &&
                    mean_open(&self->mean, setup, &request, err);
    return learner_finish(learner, ok);
}

const struct learner_type learner_margin = {
    .name = "margin",
    .summary = "large-margin halfspaces from one private mean (Theorem 1)",
    .manual =
        "margin learns a halfspace when no row lies near the boundary. It is the algorithm of "
        "Daniely and Feldman (Lemma 27), which gives Theorem 1 of Su, Xu and Wang.\n\n"
        "It minimises a convex objective that has two terms. One term needs no labels, so the "
        "public rows supply it. The other is linear in w, so its gradient is one fixed vector M, "
        "the mean of y·x. Each user sends one report, from which the server estimates M. The "
        "server then takes 500 projected subgradient steps, on batches of 256 public rows. "
        "run.weak is the error of M itself, used as a halfspace.\n\n"
        "via=privunit has each user report the whole vector. via=sq follows the proof, and is "
        "less accurate. It asks one statistical query (Lemma 26) for each coordinate, and gives "
        "each query to its own share of the users.\n\n"
        "It needs far fewer rows than the theorem asks for ('help theorem1').",
    .example = "generate margin d=5 gamma=0.2\nlearn margin\nlearn margin via=sq",
    .options =
        OPTION_TABLE(&option_eps, &option_trust, &option_delta, &option_via, &option_assumed_gamma,
                     &option_radius, &option_n, &option_m, &option_reveal),
    .rules = OPTION_RULES(&trust_rule_delta),
    .access = learner_access_local,
    .list = list,
    .create = create,
};
