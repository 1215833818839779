/* The lean protocol: the idea of Algorithms 5 and 6, with far less noise.
 *
 * The user sends K = p + 1 PrivUnit reports z₀…z_p of z = y·clip(x), at ε/K each. With uⱼ = ⟨w,zⱼ⟩
 * and P = Σ cᵣuʳ,
 *
 *     G = (1/K) Σₖ zₖ Σᵣ cᵣ eᵣ(uⱼ : j ≠ k)/C(p,r),
 *
 * where eᵣ is the elementary symmetric polynomial. That is the mean of every product of distinct
 * reports that has the right expectation, where the printed protocols use each copy once. */
#include "learn/local/descent.h"
#include "numeric/batch.h"
#include "privacy/server.h"

void lean_list(struct listing *out)
{
    list_heading(out, "Each user, once (protocol=lean)");
    list_line(out, "2", "with z = y·x, and x clipped to radius R:", "user true_z");
    list_line(out, "3-9", "  send z₀…zₚ, each PrivUnit(z) at ε/(p+1)", "zk");
    list_note(out, "the paper sends Gaussian copies of x and of y: see protocol=paper");
    list_heading(out, "The server");
    list_when(out, DESCENT_SERVE, EVERY_STEP);
    list_line(out, "1", "for each batch of users, at w = SIGM's x:", "x");
    list_note(out, "the paper draws one user a step, with replacement");
    list_line(out, "2", "  for each message of the batch:", "user");
    list_line(out, "3", "    uₖ = ⟨w,zₖ⟩, for k = 0…p", "u true_u");
    list_line(out, "4", "    Pₖ = Σᵣ cᵣ·(mean product of r of the uⱼ, j ≠ k)", "P true_P");
    list_note(out, "c holds P's powers here, and each report is used in many products");
    list_line(out, "5", "    g = the mean of Pₖzₖ over k", "g");
    list_line(out, "7", "  G = the mean of g over the batch", "G true_G");
    list_line(out, "8", "  update SIGM by G", "");
    list_when(out, DESCENT_SERVE, LAST_STEP);
    list_line(out, "10", "return SIGM's y", "");
}

/* Stores P's coefficients cᵣ, and the weights cᵣ/(K·C(p,r)) that G gives to the eᵣ. */
static void take_polynomial(struct descent *self, const struct polynomial *P)
{
    polynomial_powers(P, self->c);
    for (size_t r = 0; r <= self->p; r++) {
        self->weights[r] = self->c[r] / (binomial(self->p, r) * (double)(self->p + 1));
    }
}

/* Returns what each user sends: K reports of z, which share ε equally. */
static struct message user_message(const struct descent *self, double eps, double delta)
{
    const size_t K = self->p + 1;
    return (struct message){
        .radius = self->base.loss.radius,
        .part_count = 1,
        .parts = {{QUANTITY_YX,
                   randomizer_at(&randomizer_privunit, self->d, eps / (double)K, delta),
                   .copies = K}},
    };
}

/* Line 4: from one user's numbers `u`, writes the factor Pₖ/K of each report into `factors`. Each
 * eᵣ leaves one uₖ out, so it is put together from the uⱼ before k and those after k. That takes
 * about p² operations for all the factors together. */
INLINED void multiply(const struct descent *self, const double *u, double *factors)
{
    const size_t p = self->p;

    /* before[k][r] = eᵣ(u₀…uₖ₋₁) */
    double before[DESCENT_MAX_DEGREE + 1][DESCENT_MAX_DEGREE + 1];
    before[0][0] = 1;
    for (size_t k = 1; k <= p; k++) {
        before[k][0] = 1;
        for (size_t r = 1; r < k; r++) {
            before[k][r] = before[k - 1][r] + u[k - 1] * before[k - 1][r - 1];
        }
        before[k][k] = u[k - 1] * before[k - 1][k - 1];
    }

    /* As k falls, after[r] is the sum over s of weights[r + s]·eₛ(uₖ₊₁…uₚ). */
    double after[DESCENT_MAX_DEGREE + 1];
    vector_copy(after, self->weights, p + 1);
    for (size_t k = p + 1; k-- > 0;) {
        double factor = 0;
        for (size_t r = 0; r <= k; r++) {
            factor += before[k][r] * after[r];
        }
        factors[k] = factor;
        for (size_t r = 0; r < k; r++) {
            after[r] += u[k] * after[r + 1];
        }
    }
}

/* Lines 3 to 5: adds to `sum` the gradient that each of `messages` gives at `w`. It takes a few
 * users at a time. */
static void add_gradients(const struct descent *self, const struct points *messages,
                          const double *w, double *sum)
{
    const size_t K = self->p + 1;
    double u[4 * (DESCENT_MAX_DEGREE + 1)], factors[COUNT_OF(u)];
    for (size_t first = 0; first < messages->count; first += COUNT_OF(u) / K) {
        const size_t users = size_min(COUNT_OF(u) / K, messages->count - first);
        const struct batch reports = {points_at(messages, first), users * K, self->d, NULL};
        batch_dots(&reports, w, u);
        for (size_t i = 0; i < users; i++) {
            multiply(self, u + i * K, factors + i * K);
        }
        batch_add(&reports, factors, sum);
    }
}

static void add_gradient(const struct descent *self, const double *reports, const double *w,
                         double *sum)
{
    add_gradients(self, &(struct points){reports, 1, (self->p + 1) * self->d}, w, sum);
}

/* How server_sum reads messages here: it adds up their gradients at SIGM's x. */
struct gradient_reading {
    struct reading base;
    const struct descent *descent;
};

static void read_messages(const struct reading *reading, const struct points *messages, double *sum)
{
    const struct descent *self = ((const struct gradient_reading *)reading)->descent;
    add_gradients(self, messages, self->sigm.x, sum);
}

/* One SIGM step on the next batch of users. The server reads each message once, in order. */
static bool server_step(struct learner *learner, struct error *err)
{
    struct descent *self = (struct descent *)learner;
    const struct users users = descent_begin(self);
    const struct gradient_reading reading = {{self->d, read_messages}, self};
    if (!server_sum(self->release, users, &reading.base, self->sum, err)) {
        return false;
    }
    return descent_update(self, users.first + users.count - 1, err);
}

static void publish_message(const struct descent *self, struct shown_message message,
                            const double *w, struct named_values *out)
{
    const size_t d = self->d, K = self->p + 1;
    publish_vector(out, ONLY_USER, "true_z", message.truth, d, "the user's y·clip(x)");
    publish_matrix(out, BY_SERVER, "zk", (struct points){message.sent, K, d},
                   "the user's reports of it");
    double *u = w ? publish_room(out, 4 * K) : NULL;
    if (!u) {
        return;
    }
    double *P = u + K, *true_u = P + K, *true_P = true_u + K;
    batch_dots(&(struct batch){message.sent, K, d, NULL}, w, u);
    multiply(self, u, P);
    vector_scale(P, (double)K, P, K);
    if (message.truth) {
        batch_dots(&(struct batch){message.truth, K, d, NULL}, w, true_u);
        multiply(self, true_u, true_P);
    }
    publish_vector(out, BY_SERVER, "u", u, K, "estimates of the margin ⟨w,z⟩");
    publish_vector(out, BY_SERVER, "P", P, K, "estimates of the polynomial there");
    publish_number(out, ONLY_WATCHER, "true_u", true_u[0], "the margin itself");
    publish_number(out, ONLY_WATCHER, "true_P", (double)K * true_P[0], "the polynomial there");
}

const struct protocol protocol_lean = {
    .printed = false,
    .take_polynomial = take_polynomial,
    .message = user_message,
    .add_gradient = add_gradient,
    .server_step = server_step,
    .publish = publish_message,
};
