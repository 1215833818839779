/* The server's bookkeeping in Algorithms 5 and 6: batches, SIGM's constants, and what a step did.
 */
#include "learn/local/descent.h"

#include "base/memory.h"
#include "numeric/batch.h"
#include "privacy/server.h"

enum protocol_choice { PROTOCOL_LEAN, PROTOCOL_PAPER };
enum { DEFAULT_BATCHES = 1000, MADE_UP_USERS = 500 };

const struct option_spec descent_option_protocol = {
    "protocol",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("lean", "paper"),
    .help = "what each user sends: lean is degree + 1 PrivUnit reports, and paper is the paper's "
            "Gaussian copies",
};
const struct option_spec descent_option_degree = {
    "degree",    .type = OPTION_COUNT,
    .min = 1,    .max = DESCENT_MAX_DEGREE,
    .number = 3, .help = "the degree of the polynomial that replaces the loss's derivative",
};
const struct option_spec descent_option_order = {
    "order",
    .type = OPTION_NUMBER,
    .min = 1,
    .max = 2,
    .number = 1,
    .help = "the order of the optimiser SIGM, from plain (1) to "
            "accelerated (2)",
};
const struct option_spec descent_option_batch = {
    "batch",
    .type = OPTION_COUNT,
    .min = 1,
    .max = INFINITY,
    .computed = "n/1000; 1 with protocol=paper",
    .help = "how many messages each step of the optimiser SIGM reads",
};

bool descent_is_printed(const struct settings *settings)
{
    return settings_choice(settings, &descent_option_protocol) == PROTOCOL_PAPER;
}

static bool uses_delta(const struct option_context *context)
{
    return descent_is_printed(context->settings) || trust_asked(context->settings) == TRUST_SHUFFLE;
}

const struct option_rule descent_rule_delta = {
    OPTION_TABLE(&option_delta),
    .holds = uses_delta,
    .when = "with protocol=paper or trust=shuffle",
    .harmless = true,
};

/* The derivative of the surrogate in `parameters`, in the form that GSL calls. */
static double derivative_for_gsl(double u, void *parameters)
{
    const struct surrogate *surrogate = parameters;
    return surrogate->derivative(&surrogate->loss, u);
}

void surrogate_polynomial(const struct surrogate *surrogate, size_t degree, struct polynomial *out)
{
    struct surrogate parameters = *surrogate;
    surrogate->approximate(out, &(gsl_function){derivative_for_gsl, &parameters}, degree);
}

struct message_part descent_copies(const struct descent *self, enum quantity quantity,
                                   size_t copies, double variance, double delta)
{
    const size_t d = quantity == QUANTITY_X ? self->d : 1;
    const double mu = BALL_DIAMETER / sqrt(variance);
    return (struct message_part){quantity, randomizer_at(&randomizer_gauss, d, mu, delta),
                                 .copies = copies};
}

/* How server_sum reads the made-up users' messages: it adds up the squared gradients at `w`. */
struct gradient_reading {
    struct reading base;
    const struct descent *descent;
    const double *w;
};

/* Adds each ‖G‖² to sum[d], with the rest of the sum as scratch space. */
static void add_squared_gradients(const struct reading *reading, const struct points *messages,
                                  double *sum)
{
    const struct gradient_reading *self = (const struct gradient_reading *)reading;
    const size_t d = reading->width - 1;
    for (size_t i = 0; i < messages->count; i++) {
        vector_zero(sum, d);
        self->descent->protocol->add_gradient(self->descent, points_at(messages, i), self->w, sum);
        sum[d] += vector_dot(sum, sum, d);
    }
}

/* Fills in `err` for a gradient that is not finite, and returns false. */
static bool overflowed(struct error *err)
{
    return error_blame(err, "degree",
                       "the noise in the gradient overflows; lower degree= or raise eps=");
}

/* SIGM needs the size of the gradient's noise. Private rows may not be used to measure it, so the
 * server runs the protocol on users of its own, with z uniform on the sphere, at w = e₁. */
static bool measure_noise(struct learner *learner, struct error *err)
{
    struct descent *self = (struct descent *)learner;
    const size_t d = self->d;
    double *x = memory_alloc(MADE_UP_USERS * (d + 1) + d, sizeof *x, "made-up users", err);
    if (!x) {
        return false;
    }
    double *y = x + MADE_UP_USERS * d;
    double *w = y + MADE_UP_USERS;
    w[0] = 1;
    random_normals(&self->made_up_key, 0, 0, MADE_UP_USERS * d, x);
    for (size_t i = 0; i < MADE_UP_USERS; i++) {
        y[i] = 1;
    }
    struct message message = *release_message(self->release);
    message.radius = 0;

    const struct users users = {0, MADE_UP_USERS};
    const struct random_key key = random_key_derive(&self->made_up_key, "reports", 0);
    struct ledger *ledger = ledger_new();
    struct population *population = population_new(&(struct rows){x, y, users.count, d}, ledger);
    struct release *release = release_open(population, "made up", users, &message, &key);
    const struct gradient_reading reading = {{d + 1, add_squared_gradients}, self, w};
    const bool measured = server_sum(release, users, &reading.base, self->sum, err);
    release_close(release);
    population_free(population);
    ledger_release(ledger);
    memory_free(x);

    self->sigm.noise = sqrt(self->sum[d] / MADE_UP_USERS / (double)self->batch);
    if (measured && !isfinite(self->sigm.noise)) {
        return overflowed(err);
    }
    return measured;
}

struct users descent_begin(struct descent *self)
{
    vector_zero(self->sum, self->d);
    return descent_batch(self, self->base.step);
}

bool descent_update(struct descent *self, size_t last_user, struct error *err)
{
    if (!isfinite(vector_norm(self->sum, self->d))) {
        return overflowed(err);
    }
    self->user = last_user;
    vector_scale(self->G, 1 / (double)descent_batch(self, self->base.step).count, self->sum,
                 self->d);
    sigm_update(&self->sigm, self->G);
    if (self->base.step + 1 == self->base.stages[DESCENT_SERVE].steps) {
        sampler_free(&self->sampler);
    }
    return true;
}

/* How server_sum reads messages for descent_mean_report. */
struct mean_reading {
    struct reading base;
    const struct message *message;
};

/* A lean message is several reports of y·clip(x). This adds up all of them. */
static void add_lean_reports(const struct reading *reading, const struct points *messages,
                             double *sum)
{
    const size_t d = reading->width;
    batch_add(&(struct batch){messages->x, messages->count * messages->d / d, d, NULL}, NULL, sum);
}

/* A printed message is x₀, y₀, the further copies of x and the further copies of y. This adds the
 * mean of a user's copies of x times the mean of their copies of y. Each copy is weighted by the
 * inverse of its variance. */
static void add_printed_reports(const struct reading *reading, const struct points *messages,
                                double *sum)
{
    const struct message_part *parts = ((const struct mean_reading *)reading)->message->parts;
    const size_t d = reading->width, x_copies = parts[2].copies, y_copies = parts[3].copies;
    const double x_weight = parts[0].randomizer.variance / parts[2].randomizer.variance;
    const double y_weight = parts[1].randomizer.variance / parts[3].randomizer.variance;
    const double total = (1 + x_weight * (double)x_copies) * (1 + y_weight * (double)y_copies);
    for (size_t i = 0; i < messages->count; i++) {
        const double *x0 = points_at(messages, i), *xk = x0 + d + 1, *yk = xk + x_copies * d;
        double y = x0[d];
        for (size_t k = 0; k < y_copies; k++) {
            y += y_weight * yk[k];
        }
        vector_add(sum, y / total, x0, d);
        for (size_t k = 0; k < x_copies; k++) {
            vector_add(sum, x_weight * y / total, xk + k * d, d);
        }
    }
}

bool descent_mean_report(const struct descent *self, double *M, struct error *err)
{
    const bool printed = self->protocol->printed;
    const struct users everyone = {0, release_size(self->release)};
    const struct mean_reading reading = {
        {self->d, printed ? add_printed_reports : add_lean_reports},
        release_message(self->release)};
    if (!server_sum(self->release, everyone, &reading.base, M, err)) {
        return false;
    }
    const size_t reports_each = printed ? 1 : self->p + 1;
    vector_scale(M, 1 / (double)(everyone.count * reports_each), M, self->d);
    return true;
}

static void describe_reports(const struct learner *learner, struct text *out)
{
    const struct descent *self = (const struct descent *)learner;
    const struct message *message = release_message(self->release);
    const struct message_part *parts = message->parts;
    const size_t n = release_size(self->release);
    text_printf(out, "each of %s user%s sent one message, of ", format_count(n).text, plural(n));
    message_describe(message, out);
    if (self->protocol->printed) {
        text_printf(out, " of x and y with noise of standard deviation up to %.3g",
                    sqrt(fmax(parts[0].randomizer.variance, parts[2].randomizer.variance)));
    } else {
        text_printf(out, " of y·clip(x) at ε=%.3g each",
                    randomizer_guarantee(&parts[0].randomizer).eps);
    }
    text_printf(out,
                " (R=%.3g). SIGM shortens its steps to allow for noise of σ = %.3g, which is the "
                "size of a batch's gradient at ‖w‖ = 1",
                message->radius, self->sigm.noise);
}

static void describe_update(const struct learner *learner, struct text *out)
{
    const struct descent *self = (const struct descent *)learner;
    const struct users batch = descent_batch(self, learner->last_step);
    if (release_sender(self->release, 0) == 0) {
        text_printf(out, "%s shuffled message%s", format_count(batch.count).text,
                    plural(batch.count));
    } else if (batch.count == 1) {
        text_printf(out, "the message of user %s", format_count(self->user + 1).text);
    } else if (self->protocol->printed) {
        text_printf(out, "the messages of %s random users", format_count(batch.count).text);
    } else {
        text_printf(out, "the messages of users %s to %s", format_count(batch.first + 1).text,
                    format_count(batch.first + batch.count).text);
    }
    text_printf(out, " gave a noisy gradient of length %.3g, and SIGM moved w to length %.3g",
                vector_norm(self->G, self->d), vector_norm(self->sigm.y, self->d));
}

static bool keep(struct learner *learner, struct kept_state *state)
{
    struct descent *self = (struct descent *)learner;
    struct sigm *sigm = &self->sigm;
    double *const vectors[] = {self->G,   sigm->x,      sigm->y,      sigm->z,
                               sigm->sum, sigm->last.x, sigm->last.z, sigm->last.x_hat};
    double *const numbers[] = {&sigm->noise, &sigm->a,      &sigm->b,          &sigm->alpha,
                               &sigm->beta,  &sigm->weight, &sigm->last.alpha, &sigm->last.beta};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        keep_numbers(state, vectors[i], self->d);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        keep_numbers(state, numbers[i], 1);
    }
    keep_count(state, &sigm->updates);
    keep_count(state, &self->user);
    return true;
}

static void release(struct learner *learner)
{
    struct descent *self = (struct descent *)learner;
    sampler_free(&self->sampler);
    release_close(self->release);
    sigm_free(&self->sigm);
}

/* A user's message is computed only when the server reads it. So all that the stage "users report"
 * has to do is to measure the noise. descent_create adds the server's stage. */
static const struct learner_plan plan = {
    .size = sizeof(struct descent),
    .stages = {{"users report", measure_noise, describe_reports, 1}},
    .publish = descent_publish,
    .keep = keep,
    .release = release,
};

struct learner *descent_create(const struct learner_setup *setup, const struct surrogate *surrogate,
                               const struct protocol *printed, struct error *err)
{
    const struct settings *settings = setup->settings;
    const size_t d = setup->d, n = setup->users.count;
    struct learner *learner = learner_new(&plan);
    struct descent *self = (struct descent *)learner;
    if (!learner_numbers(learner, &self->G, d, "a gradient", err) ||
        !learner_numbers(learner, &self->sum, d + 1, "a gradient", err) ||
        !sigm_init(&self->sigm, d, err)) {
        return learner_finish(learner, false);
    }
    const bool as_printed = descent_is_printed(settings);
    self->protocol = as_printed ? printed : &protocol_lean;
    self->d = d;
    self->p = settings_count(settings, &descent_option_degree);
    self->model = (struct model){.type = &model_halfspace, .d = d, .members = 1, .w = self->sigm.y};
    learner->model = &self->model;
    learner->loss = surrogate->loss;

    struct polynomial P;
    surrogate_polynomial(surrogate, self->p, &P);
    self->protocol->take_polynomial(self, &P);
    self->sigm.order = settings_number(settings, &descent_option_order);
    self->sigm.smoothness = polynomial_steepest(&P);

    const struct message message = self->protocol->message(
        self, settings_number(settings, &option_eps), settings_number(settings, &option_delta));
    const struct random_key key = random_key_derive(&setup->key, "reports", 0);
    self->release = release_open(setup->population, surrogate->name, setup->users, &message, &key);
    self->sampler =
        (struct sampler){self->release, .key = random_key_derive(&setup->key, "draws", 0)};
    self->made_up_key = random_key_derive(&setup->key, "made-up users", 0);

    const size_t usual_batch = as_printed ? 1 : size_groups(n, DEFAULT_BATCHES);
    self->batch = size_min(n, settings_count_or(settings, &descent_option_batch, usual_batch));
    learner->stages[learner->stage_count++] =
        (struct stage){surrogate->stage, self->protocol->server_step, describe_update,
                       size_groups(n, self->batch)};
    return learner;
}
