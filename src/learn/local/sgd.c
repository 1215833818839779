/* Noisy gradient descent on the logistic loss, with momentum: the interactive learner.
 *
 * With z = y·x/‖x‖, a row pulls the weights by g = z·min(1, 2/(1 + e^⟨w,z⟩)), which is never longer
 * than 1. Locally, each user reports one pull, in one round, so any number of rounds costs ε. A
 * curator takes the mean pull of all rows in every round. One row moves that by 2/n at most, so
 * noise of σ = 2√T/(nμ) makes each round a Gaussian release of size μ/√T, and all T together one of
 * size μ.
 */
#include "base/chunks.h"
#include "base/memory.h"
#include "learn/local/moment.h"
#include "learn/registry.h"
#include "learn/shown_message.h"
#include "learn/trust.h"
#include "numeric/noise.h"
#include "privacy/accounting/gaussian.h"
#include "privacy/server.h"

/* H, the sum of the step sizes, is REACH divided by the error in one coordinate of the mean pull.
 */
static const double REACH = 1.5;
static const double LARGEST_RATE = 4;
enum { CURATOR_ROUNDS = 100 };

static const struct option_spec option_rounds = {
    "rounds",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 1e7,
    .computed = "the square root of n, rounded up; 100 for a curator",
    .help = "T: how many times the server sends out new weights",
};

static bool uses_delta(const struct option_context *context)
{
    return trust_asked(context->settings) != TRUST_LOCAL ||
           moment_mechanism_has_delta(context->settings);
}

static const struct option_rule rule_delta = {
    OPTION_TABLE(&option_delta),
    .holds = uses_delta,
    .when = "with trust=shuffle or central, or with a mechanism that has a δ, such as gauss",
    .harmless = true,
};

/* The map from a user's row to their pull g, at the weights `w`. */
struct pull {
    struct row_map map;
    const double *w;
};

/* The learner's record. The symbols are those of its listing. */
struct sgd {
    struct learner base;
    size_t n, d, T;
    double e; /* the variance of a coordinate of the noise, in the mean of all rounds */
    double H, beta, eta;
    struct model w, mean;
    double *asked;    /* w as the last round saw it */
    double *G, *u;    /* the last round's noisy mean pull, and the velocity */
    double *incoming; /* the sum of the reports or pulls that the last round read */

    struct pull pull;
    struct release *release; /* the users' reports; NULL for a curator */
    struct rows rows;        /* a curator's private rows */
    double sigma;            /* a curator's noise in one coordinate of G */
    double *true_G;          /* a curator's last G before its noise, which is secret */
    struct random_key key;
};

/* Returns the factor for which the pull of the row (x, y) on `w` is g = factor·x. */
INLINED double pull_factor(const double *w, const double *x, double y, size_t d)
{
    const double to_z = y * vector_clip_factor(x, d, 0);
    return to_z * fmin(1, 2 / (1 + exp(to_z * vector_dot(w, x, d))));
}

VECTORISED(user_pulls, (const struct row_map *map, const struct rows *rows, double *g),
           (map, rows, g))
{
    const double *w = ((const struct pull *)map)->w;
    for (size_t i = 0; i < rows->count; i++) {
        const double *x = rows_at(rows, i);
        vector_scale(g + i * rows->d, pull_factor(w, x, rows->y[i], rows->d), x, rows->d);
    }
}

/* Sets G to the mean report of the users of round `t`. They see the present w. Afterwards the map
 * points at `asked` again, so that the debugger can remake the messages of the last finished
 * round. */
static bool hear_round(struct sgd *self, size_t t, struct error *err)
{
    const struct users users = users_share(self->n, self->T, t);
    self->pull.w = self->w.w;
    const bool heard = server_sum_messages(self->release, users, self->incoming, err);
    self->pull.w = self->asked;
    if (heard) {
        vector_scale(self->G, 1 / (double)users.count, self->incoming, self->d);
    }
    return heard;
}

/* A curator's sum of the pulls of all rows, which threads share. */
struct pull_sum {
    struct chunk_loop loop;
    const struct sgd *sgd;
};

VECTORISED(add_pulls, (const struct chunk_loop *loop, const struct chunk *chunk), (loop, chunk))
{
    const struct sgd *self = ((const struct pull_sum *)loop)->sgd;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const double *x = rows_at(&self->rows, i);
        const double factor = pull_factor(self->w.w, x, self->rows.y[i], self->d);
        if (factor != 0) {
            vector_add(chunk->sum, factor, x, self->d);
        }
    }
}

/* Sets G to the mean pull of all rows, plus the curator's noise for round `t`. */
static bool curate_round(struct sgd *self, size_t t, struct error *err)
{
    const size_t d = self->d, chunk = size_max(16, chunk_size_for(3 * d + 40));
    const struct pull_sum sum = {{add_pulls, self->n, chunk, d, 0, NULL, NULL}, self};
    if (!chunks_run(&sum.loop, self->incoming, err)) {
        return false;
    }
    vector_scale(self->true_G, 1 / (double)self->n, self->incoming, d);
    vector_copy(self->G, self->true_G, d);
    noise_add_normal(&self->key, 0, (uint64_t)t * d, self->sigma, self->G, d);
    return true;
}

/* One round: finds G, moves w with momentum, and averages w over the second half of the rounds. */
static bool take_round(struct learner *learner, struct error *err)
{
    struct sgd *self = (struct sgd *)learner;
    const size_t t = learner->step, d = self->d, half = self->T / 2;
    bool found;
    if (self->release) {
        found = hear_round(self, t, err);
    } else {
        found = curate_round(self, t, err);
    }
    if (!found) {
        return false;
    }
    vector_copy(self->asked, self->w.w, d);
    vector_mix(self->u, self->beta, self->u, self->eta, self->G, d);
    vector_add(self->w.w, 1, self->u, d);
    if (t >= half) {
        const double share = 1 / (double)(t - half + 1);
        vector_mix(self->mean.w, 1 - share, self->mean.w, share, self->w.w, d);
        learner->model = &self->mean;
    }
    return true;
}

static void describe_round(const struct learner *learner, struct text *out)
{
    const struct sgd *self = (const struct sgd *)learner;
    const size_t t = learner->last_step;

    text_printf(out, "in round %s of %s, ", format_count(t + 1).text, format_count(self->T).text);
    if (self->release) {
        const size_t users = users_share(self->n, self->T, t).count;
        text_printf(out, "%s new user%s saw w and reported a pull", format_count(users).text,
                    plural(users));
    } else {
        text_printf(out, "the curator averaged the pull of %s row%s, and added noise",
                    format_count(self->n).text, plural(self->n));
    }
    text_printf(out,
                ". The mean G has length %.3g, with noise of length about %.2g, and ‖w‖ = %.3g",
                vector_norm(self->G, self->d), sqrt((double)self->d * (double)self->T * self->e),
                vector_norm(self->w.w, self->d));
}

static void list(struct listing *out)
{
    const bool central = learner_access_by_trust(out->settings) == ACCESS_CURATOR;
    list_heading(out, central ? "Noisy gradient descent, by a curator"
                              : "Noisy gradient descent, in which each user answers once");
    list_when(out, 0, FIRST_STEP);
    list_line(out, "1", "H = 1.5/√(e + 1/(nd)), where e is the noise's variance", "e H");
    list_line(out, "2", "β = 1 - 1/√T;  η = min(4, H/T^1.5);  w = u = 0", "T beta eta");
    list_when(out, 0, EVERY_STEP);
    list_line(out, "3", "for t = 1…T, at the present w:", "t asked");
    if (central) {
        list_line(out, "4", "  every row pulls by g = z·min(1, 2/(1 + e^⟨w,z⟩)), z = y·x/‖x‖", "");
        list_line(out, "5", "  σ = 2√T/(nμ), for the μ that is (ε, δ)-private", "sigma");
        list_line(out, "6", "  G = the mean of g + N(0, σ²I)", "G true_G");
    } else {
        list_line(out, "4", "  each of n/T new users, with z = y·x/‖x‖:", "users user");
        list_line(out, "5", "    reports g = z·min(1, 2/(1 + e^⟨w,z⟩)), at the whole ε",
                  "report true_g");
        list_line(out, "6", "  G = the mean of the reports", "G true_G");
    }
    list_line(out, "7", "  u = βu + ηG;  w = w + u", "u w");
    list_when(out, 0, LAST_STEP);
    list_line(out, "8", "return the mean of w over the rounds t > T/2", "mean");
}

static void publish_users(const struct sgd *self, struct named_values *out)
{
    const struct users users = users_share(self->n, self->T, self->base.last_step);
    publish_number(out, BY_ALL, "users", (double)users.count, "how many answered in this round");
    const struct shown_message first = publish_sender(out, self->release, users.first);
    publish_vector(out, BY_SERVER, "report", first.sent, self->d, "the round's first report");
    publish_vector(out, ONLY_USER, "true_g", first.truth, self->d, "the pull behind it");
    publish_vector(out, ONLY_WATCHER, "true_G", true_mean_message(out, self->release, users),
                   self->d, "the mean pull of the round's users");
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct sgd *self = (const struct sgd *)learner;
    publish_number(out, BY_ALL, "e", self->e, "the noise's variance in a coordinate of the mean G");
    publish_number(out, BY_ALL, "H", self->H, "the sum of the effective steps");
    publish_number(out, BY_ALL, "T", (double)self->T, "the number of rounds");
    publish_number(out, BY_ALL, "beta", self->beta, "the momentum");
    publish_number(out, BY_ALL, "eta", self->eta, "the step size");
    if (!self->release) {
        publish_number(out, BY_ALL, "sigma", self->sigma, "the noise in a coordinate of one G");
    }
    if (learner_began(learner, 0)) {
        publish_number(out, BY_ALL, "t", (double)learner->last_step + 1, "the round");
        publish_vector(out, BY_ALL, "asked", self->asked, self->d, "w as this round saw it");
        if (self->release) {
            publish_users(self, out);
        } else {
            publish_vector(out, ONLY_CURATOR, "true_G", self->true_G, self->d,
                           "the mean pull, before the noise");
        }
        publish_vector(out, self->release ? BY_SERVER : BY_ALL, "G", self->G, self->d,
                       "the noisy mean pull");
    }
    publish_vector(out, BY_ALL, "u", self->u, self->d, "the velocity");
    publish_vector(out, BY_ALL, "w", self->w.w, self->d, "the weights");
    if (learner->model == &self->mean) {
        publish_vector(out, BY_ALL, "mean", self->mean.w, self->d, "the answer so far");
    }
}

static bool keep(struct learner *learner, struct kept_state *state)
{
    struct sgd *self = (struct sgd *)learner;
    double *const vectors[] = {self->w.w, self->mean.w, self->asked,
                               self->G,   self->true_G, self->u};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        keep_numbers(state, vectors[i], self->d);
    }
    if (learner_began(learner, 0)) {
        self->pull.w = self->asked;
        learner->model = learner->last_step >= self->T / 2 ? &self->mean : &self->w;
    }
    return true;
}

static void release(struct learner *learner)
{
    release_close(((struct sgd *)learner)->release);
}

static const struct learner_plan plan = {
    .size = sizeof(struct sgd),
    .stages = {{"rounds", take_round, .describe = describe_round}},
    .publish = publish_values,
    .keep = keep,
    .release = release,
};

/* Opens one release for all the users, and deals them into T rounds. */
static bool open_rounds(struct sgd *self, const struct learner_setup *setup, struct error *err)
{
    self->T =
        settings_count_or(setup->settings, &option_rounds, (size_t)ceil(sqrt((double)self->n)));
    if (self->T > self->n) {
        return error_blame(err, "rounds", "%s rounds need a user each, and there %s only %s",
                           format_count(self->T).text, self->n == 1 ? "is" : "are",
                           format_count(self->n).text);
    }
    self->pull = (struct pull){{self->d, .apply = user_pulls}, self->asked};
    struct message message = {
        .part_count = 1,
        .parts = {{QUANTITY_MAPPED, .copies = 1, .map = &self->pull.map}},
    };
    const struct randomizer_type *type = learner_mechanism(setup);
    if (!randomizer_init(&message.parts[0].randomizer, type, self->d, setup->settings, err)) {
        return false;
    }
    self->e = message.parts[0].randomizer.variance / (double)self->n;
    self->release = release_open(setup->population, "sgd", setup->users, &message, &self->key);
    return release_deal_rounds(self->release, self->T, err);
}

/* Chooses the curator's noise, and charges all T rounds as one Gaussian release. */
static void open_curator(struct sgd *self, const struct learner_setup *setup)
{
    self->T = settings_count_or(setup->settings, &option_rounds, CURATOR_ROUNDS);
    self->rows = setup->private;
    const double delta = settings_number(setup->settings, &option_delta);
    const double sensitivity = BALL_DIAMETER * sqrt((double)self->T) / (double)self->n;
    self->sigma = sensitivity / gaussian_mu(settings_number(setup->settings, &option_eps), delta);
    self->e = self->sigma * self->sigma / (double)self->T;
    ledger_charge(
        setup->ledger, "sgd: noisy gradients", setup->users,
        (struct guarantee){TRUST_CENTRAL, .mu = sensitivity / self->sigma, .delta = delta});
}

/* Chooses the step size and the momentum. Stopping early acts as a ridge of about 1/H would, so the
 * more noise there is, the smaller H is. */
static void choose_steps(struct sgd *self)
{
    const double T = (double)self->T;
    self->H = REACH / sqrt(self->e + 1 / ((double)self->n * (double)self->d));
    self->beta = 1 - 1 / sqrt(T);
    self->eta = fmin(LARGEST_RATE, self->H / (T * sqrt(T)));
    self->base.stages[0].steps = self->T;
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    struct learner *learner = learner_new(&plan);
    struct sgd *self = (struct sgd *)learner;
    const size_t d = self->d = setup->d;
    self->n = setup->users.count;
    self->key = random_key_derive(&setup->key, "pulls", 0);
    if (!learner_numbers(learner, &self->asked, 5 * d, "the descent", err) ||
        !learner_halfspace(learner, &self->w, d, err) ||
        !learner_halfspace(learner, &self->mean, d, err)) {
        return learner_finish(learner, false);
    }
    if (!setup->population) {
        open_curator(self, setup);
    } else if (!open_rounds(self, setup, err)) {
        return learner_finish(learner, false);
    }
    self->G = self->asked + d;
    self->u = self->G + d;
    self->incoming = self->u + d;
    self->true_G = self->incoming + d;
    choose_steps(self);
    learner->model = &self->w;
    learner->loss = (struct loss){LOSS_LOGISTIC, 1, true, 0};
    return learner;
}

const struct learner_type learner_sgd = {
    .name = "sgd",
    .summary = "noisy gradient descent, in rounds; it needs no public rows",
    .manual =
        "sgd is interactive: the server asks in rounds, and each question depends on the earlier "
        "answers. It is in neither paper. Use it to measure what the papers give up by asking "
        "only once.\n\n"
        "The users are divided at random among the rounds. In each round, the server sends out "
        "its weights w, and that round's users each report the direction in which their own row "
        "pulls w. The pull is twice the downhill gradient of the logistic loss, for the row "
        "scaled to length 1, and is then clipped to length 1. The server moves w by the mean "
        "report, with momentum. Nobody answers twice, so any number of rounds costs eps.\n\n"
        "rounds=1 is not interactive, and gives a multiple of the mean of y·x, as in 'moment'. "
        "More rounds help where that mean points the wrong way, as on 'generate lopsided'. "
        "Elsewhere they only add noise.\n\n"
        "With trust=central, sgd is DP gradient descent (Bassily, Smith and Thakurta 2014). In "
        "every round, a curator adds Gaussian noise to the mean pull of all the rows. Together "
        "the rounds are exactly one Gaussian release, so the weights may be shown after each. In "
        "nldp, neighbouring data sets differ by replacing a row. Libraries that add or remove a "
        "row instead use half the noise for the same stated ε.\n\n"
        "With trust=shuffle, each round's messages are shuffled separately. Fewer rounds give "
        "larger crowds, which hide users better.",
    .example = "generate lopsided\n"
               "learn sgd rounds=1\n"
               "learn sgd rounds=16\n"
               "learn sgd trust=central n=2000",
    .options = OPTION_TABLE(&option_eps, &option_rounds, &option_trust, &moment_option_mechanism,
                            &option_delta, &option_n, &option_reveal),
    .rules = OPTION_RULES(&moment_rule_mechanism, &rule_delta),
    .access = learner_access_by_trust,
    .list = list,
    .create = create,
};
