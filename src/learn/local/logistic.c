/* Algorithm 6 of Su, Xu and Wang: Logistic Loss-NLDP.
 *
 *     minimise  E log(1 + e^(-Rρ·y⟨w, clip(x)⟩))  over ‖w‖ ≤ 1,  from one message a user.
 *
 * Line numbers are the paper's, which start again from 1 for the server. This file has
 * protocol=paper. The lean protocol, in lean.c, keeps the polynomial and replaces the rest. */
#include "learn/local/descent.h"
#include "learn/registry.h"

const struct option_spec logistic_option_rho = {
    "rho",       .type = OPTION_NUMBER,
    .min = 1e-6, .max = 1e6,
    .number = 1, .help = "the norm allowed to the weights: larger makes the loss steeper",
};

static void list_printed(struct listing *out)
{
    list_heading(out, "Each user, once");
    list_line(out, "2-3", "with the row x clipped to radius R:", "user true_x true_y");
    list_line(out, "4-5", "  x₀ = x + N(0, σ₀²), y₀ = y + N(0, σ₀²)", "sigma0 x0 y0");
    list_line(out, "6-8", "  xₖ = x + N(0, σ²), for k = 1…p(p+1)", "sigma_x xk");
    list_line(out, "9-11", "  yₖ = y + N(0, σ′²), for k = 1…p", "sigma_y yk");
    list_line(out, "12", "  send every copy", "");
    list_heading(out, "The server");
    list_when(out, DESCENT_SERVE, EVERY_STEP);
    list_line(out, "1", "n times, at w = SIGM's x:", "x");
    list_line(out, "2", "  draw a user, and read their message", "user x0 yk");
    list_line(out, "3", "  for j = 0…p:", "");
    list_line(out, "4", "    tⱼ = ∏ ⟨w,xₖ⟩, k = j(j-1)/2+1…j(j+1)/2", "t true_t");
    list_line(out, "6", "  G = (Σⱼ cⱼ tⱼ - mean(yₖ)/2) x₀", "g G true_G");
    list_note(out, "printed with powers of Rρ that c already holds, with yⱼ, and with z₀ for x₀");
    list_line(out, "7", "  update SIGM by G", "");
    descent_note_batch(out);
    list_when(out, DESCENT_SERVE, LAST_STEP);
    list_line(out, "9", "return SIGM's y", "");
}

static void list(struct listing *out)
{
    list_heading(out, "Algorithm 6: Logistic Loss-NLDP");
    list_line(out, "1", "P = the Chebyshev polynomial of the logistic loss's slope", "R p c");
    list_note(out, "p is degree=, where the paper's grows with R");
    (descent_is_printed(out->settings) ? list_printed : lean_list)(out);
    descent_list_sigm(out);
}

/* Line 1: the loss's slope at the margin u, divided by the constant factor Rρ. */
static double logistic_slope(const struct loss *loss, double u)
{
    return -sigmoid(-loss->scale * u);
}

struct surrogate logistic_surrogate(double radius, double rho)
{
    const struct loss loss = {LOSS_LOGISTIC, radius * rho, true, radius};
    return (struct surrogate){"logistic", "logistic (SIGM)", loss, logistic_slope,
                              polynomial_chebyshev};
}

/* Line 1: the gradient is (h₂′(⟨w,x⟩) - y·h₁′)·x. Here h₁′ = 1/2, and h₂′ is the slope plus 1/2.
 * That is an odd function, and so needs no label. self->c gets the coefficients of its Chebyshev
 * polynomial, written in powers; the paper calls them c₂ₖ. */
static void take_polynomial(struct descent *self, const struct polynomial *P)
{
    polynomial_powers(P, self->c);
    self->c[0] += 0.5;
}

/* The user's lines 2 to 13: noisy copies of x and of y, sent once. */
static struct message user_message(const struct descent *self, double eps, double delta)
{
    const size_t p = self->p, copies = p * (p + 1);
    const double unit = log(1.25 / delta) / (eps * eps), first = 32 * unit;
    const double of_x = 8 * unit * (double)(copies * copies), of_y = 8 * unit * (double)(p * p);
    return (struct message){
        .radius = self->base.loss.radius, /* line 3 */
        .part_count = 4,
        .parts =
            {
                descent_copies(self, QUANTITY_X, 1, first, delta),     /* lines 4 and 5: x₀ */
                descent_copies(self, QUANTITY_Y, 1, first, delta),     /* and y₀ */
                descent_copies(self, QUANTITY_X, copies, of_x, delta), /* lines 6 to 8: xₖ */
                descent_copies(self, QUANTITY_Y, p, of_y, delta),      /* lines 9 to 11: yⱼ */
            },
    };
}

/* The server's lines 3 to 5. Each power has copies of its own, so tⱼ estimates ⟨w,x⟩ʲ without bias.
 */
INLINED void multiply(const struct descent *self, const double *message, const double *w, double *t)
{
    const size_t d = self->d;
    const double *x = message + d + 1;
    for (size_t j = 0; j <= self->p; j++) { /* line 3 */
        t[j] = 1;
        for (size_t k = j * (j + 1) / 2 - j; k < j * (j + 1) / 2; k++) {
            t[j] *= vector_dot(w, x + k * d, d); /* line 4 */
        }
    }
}

/* Line 6: G = (Σⱼ cⱼ tⱼ - y/2) x₀, where the label is the mean of its p copies. */
static void add_gradient(const struct descent *self, const double *message, const double *w,
                         double *G)
{
    const size_t d = self->d, p = self->p;
    const double *x0 = message, *y = x0 + d + 1 + p * (p + 1) * d;
    double t[DESCENT_MAX_DEGREE + 1], slope = 0;
    multiply(self, message, w, t);
    for (size_t j = 0; j <= p; j++) {
        slope += self->c[j] * t[j];
    }
    for (size_t j = 0; j < p; j++) {
        slope -= y[j] / (double)(2 * p);
    }
    vector_add(G, slope, x0, d);
}

/* One turn of the server's loop, lines 1 to 8. The w that line 9 returns is SIGM's y. */
static bool server_step(struct learner *learner, struct error *err)
{
    struct descent *self = (struct descent *)learner;
    const struct users draws = descent_begin(self);
    size_t i = 0;
    for (size_t draw = draws.first; draw < draws.first + draws.count; draw++) {
        const double *message = sampler_message(&self->sampler, draw, &i, err); /* line 2 */
        if (!message) {
            return false;
        }
        add_gradient(self, message, self->sigm.x, self->sum); /* lines 3 to 6 */
    }
    return descent_update(self, i, err); /* line 7 */
}

static void publish_message(const struct descent *self, struct shown_message message,
                            const double *w, struct named_values *out)
{
    const size_t terms = self->p + 1;
    descent_publish_copies(self, message, out);
    double *t = w ? publish_room(out, 2 * terms) : NULL;
    if (!t) {
        return;
    }
    multiply(self, message.sent, w, t);
    if (message.truth) {
        multiply(self, message.truth, w, t + terms);
    }
    publish_vector(out, BY_SERVER, "t", t, terms, "estimates of the powers of ⟨w,x⟩");
    publish_vector(out, ONLY_WATCHER, "true_t", t + terms, terms, "t with no noise");
}

static const struct protocol printed = {
    .printed = true,
    .take_polynomial = take_polynomial,
    .message = user_message,
    .add_gradient = add_gradient,
    .server_step = server_step,
    .publish = publish_message,
};

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    double radius = 0;
    if (!learner_radius(setup, &radius, err)) {
        return NULL;
    }
    const struct surrogate logistic =
        logistic_surrogate(radius, settings_number(setup->settings, &logistic_option_rho));
    return descent_create(setup, &logistic, &printed, err);
}

const struct learner_type learner_logistic = {
    .name = "logistic",
    .summary = "the logistic loss from one message a user (Algorithm 6)",
    .manual =
        "logistic learns a halfspace by gradient descent on the logistic loss, with one message "
        "from each user. It is Algorithm 6 of Su, Xu and Wang, analysed in Lemma 34.\n\n"
        "It works as 'help hinge' describes, with two changes. The loss is the logistic loss, "
        "with the score scaled by R times rho. The polynomial that replaces its derivative is a "
        "Chebyshev series. The optimiser is again SIGM (Algorithm 7), and public rows are used "
        "only to set the clipping radius R.\n\n"
        "With the default, protocol=lean, a user sends degree + 1 PrivUnit reports, and δ is 0. "
        "With protocol=paper, a user sends the Gaussian copies that the paper prints. At a low "
        "degree those can spend more than the eps that you ask for ('help lemma34'), and run.eps "
        "is what they really spend.\n\n"
        "The lemma's degree grows with R ('theory logistic'), but nldp uses a small degree=. "
        "'help algorithm6' and 'help algorithm7' say how nldp reads the paper's gradient and step.",
    .example = "generate sphere d=5 n=20k\nlearn logistic eps=2\n"
               "learn logistic eps=1 protocol=paper degree=1\nprint run.eps",
    .options = OPTION_TABLE(&option_eps, &option_trust, DESCENT_OPTIONS, &logistic_option_rho,
                            &option_n, &option_m, &option_reveal),
    .rules = OPTION_RULES(&descent_rule_delta),
    .access = learner_access_local,
    .list = list,
    .create = create,
};
