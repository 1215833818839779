/* What Algorithms 5 and 6 both show: SIGM's lines and variables, a message, and the gradient. */
#include "learn/local/descent.h"

void descent_list_sigm(struct listing *out)
{
    list_heading(out, "Algorithm 7: SIGM, where Π projects onto the unit ball");
    list_when(out, DESCENT_REPORT, EVERY_STEP);
    list_line(out, "1", "x = 0; L bounds P′, and σ the noise in G at ‖w‖ = 1", "order L noise");
    list_note(out,
              "α and β are those of Dvurechensky and Gasnikov; σ is measured on made-up users");
    list_when(out, DESCENT_SERVE, FIRST_STEP);
    list_line(out, "2-3", "at the first G: A = α, S = αG, y = Π(-S/β)", "alpha beta A S y");
    list_when(out, DESCENT_SERVE, LATER_STEPS);
    list_line(out, "4", "for each later G, at new α, β:", "alpha beta");
    list_line(out, "5", "  z = Π(-S/β)", "z");
    list_line(out, "6", "  x = ηz + (1 - η)y", "eta x");
    list_note(out, "the paper leaves η undefined; it is α/B");
    list_line(out, "7", "  take G at x; A = A + α, S = S + αG", "A S");
    list_line(out, "8", "  x_hat = Π(z - (α/β)G)", "x_hat");
    list_line(out, "9-10", "  y = (1 - α/A)y + (α/A)x_hat", "y");
    list_when(out, DESCENT_SERVE, LAST_STEP);
    list_line(out, "12", "return y", "y");
}

void descent_note_batch(struct listing *out)
{
    if (settings_count_or(out->settings, &descent_option_batch, 1) > 1) {
        list_note(out, "with batch= that is g, and G is the mean of g over so many draws");
    }
}

static void publish_sigm(const struct sigm *sigm, struct named_values *out)
{
    const size_t d = sigm->d;
    publish_vector(out, BY_SERVER, "x", sigm->last.x, d, "SIGM's point, where G was taken");
    publish_vector(out, BY_SERVER, "y", sigm->y, d, "SIGM's answer so far: the model");
    publish_vector(out, BY_SERVER, "z", sigm->last.z, d, "where the earlier gradients point");
    if (sigm->updates > 1) {
        double *x_hat = publish_room(out, d);
        if (x_hat) {
            vector_clip(x_hat, sigm->last.x_hat, d, 1);
        }
        publish_vector(out, BY_SERVER, "x_hat", x_hat, d, "a step from z against G");
        publish_number(out, BY_ALL, "eta", 1 / (sigm->a * sigm->last.alpha), "the share of z in x");
    }
    if (sigm->updates > 0) {
        publish_vector(out, BY_SERVER, "S", sigm->sum, d, "the sum of αG so far");
        publish_number(out, BY_ALL, "alpha", sigm->last.alpha, "the weight of this G");
        publish_number(out, BY_ALL, "beta", sigm->last.beta, "the brake on a step");
        publish_number(out, BY_ALL, "A", sigm->weight, "the sum of α so far");
    }
}

/* Returns the G that the last step would have had if its users had added no noise, or NULL if that
 * may not be shown. */
static const double *true_gradient(const struct descent *self, struct named_values *out)
{
    const struct users batch = descent_batch(self, self->base.last_step);
    double *G = publish_secret_room(out, self->d + message_length(release_message(self->release)));
    if (!G) {
        return NULL;
    }
    for (size_t i = batch.first; i < batch.first + batch.count; i++) {
        const size_t user = self->protocol->printed ? sampler_user(&self->sampler, i) : i;
        if (!release_truth(self->release, user, G + self->d)) {
            return NULL;
        }
        self->protocol->add_gradient(self, G + self->d, self->sigm.last.x, G);
    }
    vector_scale(G, 1 / (double)batch.count, G, self->d);
    return G;
}

/* Publishes the last step's G, and the gradient g that `message` gives by itself. */
static void publish_gradient(const struct descent *self, const double *message,
                             struct named_values *out)
{
    const size_t d = self->d;
    double *g = message ? publish_room(out, d) : NULL;
    if (g && (self->batch > 1 || !self->protocol->printed)) {
        self->protocol->add_gradient(self, message, self->sigm.last.x, g);
        publish_vector(out, BY_SERVER, "g", g, d, "the gradient from this message alone");
    }
    publish_vector(out, BY_SERVER, "G", self->G, d, "the noisy gradient");
    publish_vector(out, ONLY_WATCHER, "true_G", true_gradient(self, out), d, "G with no noise");
}

void descent_publish_copies(const struct descent *self, struct shown_message message,
                            struct named_values *out)
{
    const struct message_part *parts = release_message(self->release)->parts;
    const size_t d = self->d;
    const double *x0 = message.sent, *truth = message.truth;
    const struct points xk = {x0 + d + 1, parts[2].copies, d};
    publish_vector(out, ONLY_USER, "true_x", truth, d, "the user's row, clipped");
    publish_number(out, ONLY_USER, "true_y", truth ? truth[d] : NAN, "the user's label");
    publish_number(out, BY_ALL, "sigma0", sqrt(parts[0].randomizer.variance),
                   "the noise in x0 and y0");
    publish_number(out, BY_ALL, "sigma_x", sqrt(parts[2].randomizer.variance), "the noise in xk");
    publish_number(out, BY_ALL, "sigma_y", sqrt(parts[3].randomizer.variance), "the noise in yk");
    publish_vector(out, BY_SERVER, "x0", x0, d, "the first noisy copy of the row");
    publish_number(out, BY_SERVER, "y0", x0[d], "the first noisy copy of the label");
    publish_matrix(out, BY_SERVER, "xk", xk, "the further copies of the row");
    publish_vector(out, BY_SERVER, "yk", xk.x + xk.count * d, parts[3].copies,
                   "the further copies of the label");
}

/* The message that is shown is the last one that the server read. Until the server has read one, it
 * is the first user's. */
void descent_publish(const struct learner *learner, struct named_values *out)
{
    const struct descent *self = (const struct descent *)learner;
    const bool serving = learner_began(learner, DESCENT_SERVE);
    publish_number(out, BY_ALL, "R", learner->loss.radius, "the clipping radius");
    publish_number(out, BY_ALL, "p", (double)self->p, "the polynomial's degree");
    publish_vector(out, BY_ALL, "c", self->c, self->p + 1, "its coefficients, from c₀");
    if (learner_began(learner, DESCENT_REPORT)) {
        const struct shown_message message = publish_sender(out, self->release, self->user);
        if (message.sent) {
            self->protocol->publish(self, message, serving ? self->sigm.last.x : NULL, out);
        }
        if (serving) {
            publish_gradient(self, message.sent, out);
        }
        publish_number(out, BY_ALL, "noise", self->sigm.noise,
                       "σ, SIGM's bound on G at ‖w‖ = 1; a larger σ shortens every step");
    }
    publish_sigm(&self->sigm, out);
    publish_number(out, BY_ALL, "L", self->sigm.smoothness, "the polynomial's steepest slope");
    publish_number(out, BY_ALL, "order", self->sigm.order, "SIGM's order");
}
