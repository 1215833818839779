/* Algorithm 5 of Su, Xu and Wang: Hinge Loss-NLDP.
 *
 *     minimise  E max(0, 1/R - y⟨w, clip(x)⟩)  over ‖w‖ ≤ 1,  from one message a user.
 *
 * Line numbers are the paper's, which start again from 1 for the server. This file has
 * protocol=paper. The lean protocol, in lean.c, keeps line 1 and replaces the rest. */
#include "learn/local/descent.h"
#include "learn/registry.h"
#include "numeric/batch.h"

static void list_printed(struct listing *out)
{
    list_heading(out, "Each user, once");
    list_line(out, "2", "with the row x clipped to radius R:", "user true_x true_y");
    list_line(out, "3-4", "  x₀ = x + N(0, σ₀²), y₀ = y + N(0, σ₀²)", "sigma0 x0 y0");
    list_line(out, "5", "  for k = 1…p(p+1):", "");
    list_line(out, "6", "    xₖ = x + N(0, σ²)", "sigma_x xk");
    list_line(out, "7", "    yₖ = y + N(0, σ²)", "sigma_y yk");
    list_line(out, "9", "  send every copy", "");
    list_heading(out, "The server");
    list_when(out, DESCENT_SERVE, EVERY_STEP);
    list_line(out, "1", "n times, at w = SIGM's x:", "x");
    list_line(out, "2", "  draw a user, and read their message", "user x0 y0");
    list_line(out, "3", "  for j = 0…p:", "");
    list_line(out, "4", "    tⱼ = ∏ (1 + yₖ⟨w,xₖ⟩)/2, k = jp+1…jp+j", "t true_t");
    list_note(out, "printed as yₖ⟨w,xₖ⟩; line 1 moved the margin onto [0, 1]");
    list_line(out, "5", "    sⱼ = ∏ (1 - yₖ⟨w,xₖ⟩)/2, k = jp+j+1…jp+p", "s true_s");
    list_line(out, "7", "  G = (Σⱼ cⱼ C(p,j) tⱼ sⱼ) y₀x₀", "g G true_G");
    descent_note_batch(out);
    list_line(out, "8", "  update SIGM by G", "");
    list_when(out, DESCENT_SERVE, LAST_STEP);
    list_line(out, "10", "return SIGM's y", "");
}

static void list(struct listing *out)
{
    list_heading(out, "Algorithm 5: Hinge Loss-NLDP");
    list_line(out, "1", "P = the Bernstein polynomial of the smooth hinge's slope", "R p c");
    list_note(out, "its cⱼ is f′(2j/p - 1), not f′(j/p), and p is degree=, not 32/α³");
    (descent_is_printed(out->settings) ? list_printed : lean_list)(out);
    descent_list_sigm(out);
}

/* Line 1: f′_β, the slope of the hinge with its kink rounded off. β is α/4, at the α = 1/(32R) that
 * Algorithm 1 asks for. */
static double smooth_hinge_slope(const struct loss *loss, double u)
{
    const double kink = loss->scale, beta = kink / 128;
    return (-1 + (u - kink) / hypot(u - kink, beta)) / 2;
}

struct surrogate hinge_surrogate(double radius)
{
    const struct loss loss = {LOSS_HINGE, fmin(1, 1 / radius), true, radius};
    return (struct surrogate){"hinge", "hinge (SIGM)", loss, smooth_hinge_slope,
                              polynomial_bernstein};
}

/* Line 1: stores the slope's Bernstein polynomial Σⱼ cⱼ C(p,j) vʲ (1 - v)ᵖ⁻ʲ. The paper takes the
 * margin u itself as v, and the sum then diverges where u < 0. Here v = (1 + u)/2, so
 * cⱼ = f′_β(2j/p - 1). */
static void take_polynomial(struct descent *self, const struct polynomial *P)
{
    for (size_t j = 0; j <= self->p; j++) {
        self->c[j] = P->c[j];
        self->weights[j] = self->c[j] * binomial(self->p, j);
    }
}

/* The user's lines 2 to 10: noisy copies of x and of y, sent once. */
static struct message user_message(const struct descent *self, double eps, double delta)
{
    const size_t copies = self->p * (self->p + 1);
    const double unit = log(1.25 / delta) / (eps * eps);
    const double first = 32 * unit, further = 8 * unit * (double)(copies * copies);
    return (struct message){
        .radius = self->base.loss.radius,
        .part_count = 4,
        .parts =
            {
                descent_copies(self, QUANTITY_X, 1, first, delta),        /* lines 3 and 4: x₀ */
                descent_copies(self, QUANTITY_Y, 1, first, delta),        /* and y₀ */
                descent_copies(self, QUANTITY_X, copies, further, delta), /* lines 5 to 8: xₖ */
                descent_copies(self, QUANTITY_Y, copies, further, delta), /* and yₖ */
            },
    };
}

/* The server's lines 3 to 6. Term j has p copies of its own, so its factors are independent: tⱼ
 * estimates vʲ, and sⱼ estimates (1 - v)ᵖ⁻ʲ. */
INLINED void multiply(const struct descent *self, const double *message, const double *w, double *t,
                      double *s)
{
    const size_t d = self->d, p = self->p;
    const double *x = message + d + 1, *y = x + p * (p + 1) * d;
    double scores[DESCENT_MAX_DEGREE * (DESCENT_MAX_DEGREE + 1)];
    batch_dots(&(struct batch){x, p * (p + 1), d, NULL}, w, scores);
    for (size_t j = 0; j <= p; j++) { /* line 3 */
        t[j] = s[j] = 1;
        for (size_t k = j * p; k < j * p + j; k++) {
            t[j] *= (1 + y[k] * scores[k]) / 2; /* line 4 */
        }
        for (size_t k = j * p + j; k < j * p + p; k++) {
            s[j] *= (1 - y[k] * scores[k]) / 2; /* line 5 */
        }
    }
}

/* Line 7: G = (Σⱼ cⱼ C(p,j) tⱼ sⱼ) y₀x₀. Every factor has noise of its own, so G is unbiased. */
static void add_gradient(const struct descent *self, const double *message, const double *w,
                         double *G)
{
    const double *x0 = message, y0 = x0[self->d];
    double t[DESCENT_MAX_DEGREE + 1], s[DESCENT_MAX_DEGREE + 1], slope = 0;
    multiply(self, message, w, t, s);
    for (size_t j = 0; j <= self->p; j++) {
        slope += self->weights[j] * t[j] * s[j];
    }
    vector_add(G, slope * y0, x0, self->d);
}

/* One turn of the server's loop, lines 1 to 9. The w that line 10 returns is SIGM's y. */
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
        add_gradient(self, message, self->sigm.x, self->sum); /* lines 3 to 7 */
    }
    return descent_update(self, i, err); /* line 8 */
}

static void publish_message(const struct descent *self, struct shown_message message,
                            const double *w, struct named_values *out)
{
    const size_t terms = self->p + 1;
    descent_publish_copies(self, message, out);
    double *t = w ? publish_room(out, 4 * terms) : NULL;
    if (!t) {
        return;
    }
    double *s = t + terms, *true_t = s + terms, *true_s = true_t + terms;
    multiply(self, message.sent, w, t, s);
    if (message.truth) {
        multiply(self, message.truth, w, true_t, true_s);
    }
    publish_vector(out, BY_SERVER, "t", t, terms, "estimates of ((1 + y⟨w,x⟩)/2)ʲ");
    publish_vector(out, BY_SERVER, "s", s, terms, "estimates of ((1 - y⟨w,x⟩)/2)ᵖ⁻ʲ");
    publish_vector(out, ONLY_WATCHER, "true_t", true_t, terms, "t with no noise");
    publish_vector(out, ONLY_WATCHER, "true_s", true_s, terms, "s with no noise");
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
    const struct surrogate hinge = hinge_surrogate(radius);
    return descent_create(setup, &hinge, &printed, err);
}

const struct learner_type learner_hinge = {
    .name = "hinge",
    .summary = "the hinge loss from one message a user (Algorithm 5)",
    .manual =
        "hinge learns a halfspace by gradient descent on the hinge loss, with one message from "
        "each user. It is Algorithm 5 of Su, Xu and Wang, analysed in Lemmas 28 and 29.\n\n"
        "The difficulty is that users send their messages before the server knows at which "
        "weights w it will need a gradient. So the derivative of a smoothed hinge loss is "
        "replaced by a polynomial, Bernstein's. Each user sends several independent noisy copies "
        "of their row. By multiplying copies, the server gets an unbiased gradient at any w. The "
        "optimiser SIGM (Algorithm 7) then descends over the unit ball. Public rows are used only "
        "to set the clipping radius.\n\n"
        "With the default, protocol=lean, a user sends p+1 PrivUnit reports of y·x, where p is "
        "the degree, and δ is 0. With protocol=paper, a user sends p(p+1)+1 Gaussian copies each "
        "of x and y, as the paper prints. That noise does not spend exactly the eps that you ask "
        "for, and run.eps is what it really spends. At eps=1 it does little better than "
        "guessing.\n\n"
        "The lemma's degree is far too large to run, so nldp uses a small degree=. It also builds "
        "the polynomial on [-1, 1], where the paper has [0, 1]. 'help lemma28' says why.",
    .example = "generate sphere d=5 n=20k\nlearn hinge eps=2\n"
               "learn hinge eps=8 protocol=paper degree=1\nprint run.eps",
    .options = OPTION_TABLE(&option_eps, &option_trust, DESCENT_OPTIONS, &option_n, &option_m,
                            &option_reveal),
    .rules = OPTION_RULES(&descent_rule_delta),
    .access = learner_access_local,
    .list = list,
    .create = create,
};
