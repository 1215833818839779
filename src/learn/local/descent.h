/* What Algorithms 5 and 6 share, in either protocol: the optimiser SIGM, fed by gradients that are
 * estimated from single messages.
 *
 * With z = y·clip(x), a loss f(⟨w,z⟩) has the gradient f′(⟨w,z⟩)·z. A polynomial P stands in for
 * f′, so that products of a user's independent noisy copies estimate P(⟨w,z⟩)·z without bias, at
 * any w. The "printed" protocol, protocol=paper, is the one in the paper. The lean one is in
 * lean.c. */
#ifndef NLDP_LEARN_LOCAL_DESCENT_H
#define NLDP_LEARN_LOCAL_DESCENT_H

#include "base/memory.h"
#include "learn/learner.h"
#include "learn/shown_message.h"
#include "learn/trust.h"
#include "numeric/polynomial.h"
#include "optim/sigm.h"
#include "privacy/sampler.h"

enum { DESCENT_MAX_DEGREE = 16 };

/* The two stages: the users report, and then the server descends. */
enum descent_stage { DESCENT_REPORT, DESCENT_SERVE };

/* What each user sends (protocol=), the degree of the polynomial that stands in for the loss's
 * derivative (degree=), how much SIGM accelerates (order=), the messages read in each step
 * (batch=), and for `logistic` alone the bound on the weights' norm (rho=). */
extern const struct option_spec descent_option_protocol, descent_option_degree,
    descent_option_order, descent_option_batch, logistic_option_rho;

/* delta= applies only with protocol=paper or trust=shuffle. */
extern const struct option_rule descent_rule_delta;

/* The options of both learners. A learner with another default for degree= gives its own spec. */
#define DESCENT_OPTIONS_WITH(degree)                                                               \
    &descent_option_protocol, (degree), &option_delta, &option_radius, &descent_option_batch,      \
        &descent_option_order
#define DESCENT_OPTIONS DESCENT_OPTIONS_WITH(&descent_option_degree)

/* A loss f of the margin u = ⟨w,z⟩, and the kind of polynomial that stands in for f′. */
struct surrogate {
    const char *name, *stage; /* the learner's name, and that of its server's stage */
    struct loss loss;
    double (*derivative)(const struct loss *loss, double u);
    void (*approximate)(struct polynomial *out, const gsl_function *f, size_t degree);
};

/* Returns the smoothed hinge loss of Algorithm 5, for rows that are clipped at `radius`. */
struct surrogate hinge_surrogate(double radius);

/* Returns the logistic loss of Algorithm 6, whose scale is `radius` times `rho`. */
struct surrogate logistic_surrogate(double radius, double rho);

/* Sets `out` to the polynomial of this `degree` that stands in for the derivative of
 * `surrogate`. */
void surrogate_polynomial(const struct surrogate *surrogate, size_t degree, struct polynomial *out);

/* The record of `hinge` and of `logistic`. */
struct descent {
    struct learner base;
    const struct protocol *protocol;
    size_t d, p, batch; /* the features, the polynomial's degree, and the messages in a step */
    double c[DESCENT_MAX_DEGREE + 1];       /* the polynomial's coefficients */
    double weights[DESCENT_MAX_DEGREE + 1]; /* the weight of each product of copies in G */
    struct release *release;
    struct sampler sampler;        /* the printed servers draw users with replacement */
    size_t user;                   /* the user whose message the server read last */
    struct random_key made_up_key; /* for the made-up users on whom the noise is measured */
    struct sigm sigm;
    struct model model; /* its weights are SIGM's y */
    double *sum;        /* the sum of a batch's gradients, and room for one more number */
    double *G;          /* the mean gradient of the last step */
};

/* What each user sends, and what the server makes of it. */
struct protocol {
    bool printed; /* it is the paper's */

    /* Fills in self->c and self->weights from `P`. */
    void (*take_polynomial)(struct descent *self, const struct polynomial *P);

    /* Returns what each user sends. `eps` and `delta` are for the whole message. */
    struct message (*message)(const struct descent *self, double eps, double delta);

    /* Adds to `sum` the estimate of the gradient at `w` that one `message` gives. Several threads
     * may call it at once. */
    void (*add_gradient)(const struct descent *self, const double *message, const double *w,
                         double *sum);

    /* Takes one step of the server's stage. */
    bool (*server_step)(struct learner *learner, struct error *err);

    /* Publishes the parts of one `message`. Unless `w` is NULL, it also publishes what the server
     * computes from the message at `w`. */
    void (*publish)(const struct descent *self, struct shown_message message, const double *w,
                    struct named_values *out);
};

/* The protocol of protocol=lean, which both learners share. */
extern const struct protocol protocol_lean;

/* Returns whether `settings` ask for protocol=paper. */
bool descent_is_printed(const struct settings *settings);

/* Adds the lines of the lean protocol, which follow a learner's line 1. */
void lean_list(struct listing *out);

/* Adds the lines of SIGM, Algorithm 7, which come last in the listing. */
void descent_list_sigm(struct listing *out);

/* If batch= is above 1, adds a note to the last line that G is a mean of several gradients. */
void descent_note_batch(struct listing *out);

/* Publishes a `message` of a printed protocol: its copies x0, y0, xk and yk, the size of their
 * noise, and the user's own row. */
void descent_publish_copies(const struct descent *self, struct shown_message message,
                            struct named_values *out);

/* Publishes every variable of such a learner. It is the plan's `publish`. */
void descent_publish(const struct learner *learner, struct named_values *out);

/* Returns a learner that minimises `surrogate`, for the caller to destroy with learner_destroy. It
 * runs the protocol `printed` under protocol=paper, and otherwise the lean one. Fails for lack of
 * memory. */
MUST_CHECK struct learner *descent_create(const struct learner_setup *setup,
                                          const struct surrogate *surrogate,
                                          const struct protocol *printed, struct error *err);

/* Returns the part of a message that holds `copies` copies of `quantity`, which is x or y. Each has
 * normal noise of this `variance`, and its guarantee is stated at this `delta`. */
struct message_part descent_copies(const struct descent *self, enum quantity quantity,
                                   size_t copies, double variance, double delta);

/* Returns the batch that server step number `step` reads. That is a range of users in the lean
 * protocol, and a range of random draws of a user in a printed one. */
static inline struct users descent_batch(const struct descent *self, size_t step)
{
    const size_t first = step * self->batch;
    return (struct users){first, size_min(self->batch, release_size(self->release) - first)};
}

/* Begins a server step: clears self->sum, and returns the step's batch. The caller then adds the
 * batch's gradients at sigm.x to self->sum. */
struct users descent_begin(struct descent *self);

/* Ends a server step by giving SIGM the mean of those gradients. `last_user` sent the last message
 * that was read. Fails, without moving SIGM, if the noise has overflowed. */
MUST_CHECK bool descent_update(struct descent *self, size_t last_user, struct error *err);

/* Writes to `M` the mean over all users of what their messages say about y·clip(x). It reads the
 * messages that were already sent, and so spends no privacy. Fails as server_sum does. */
MUST_CHECK bool descent_mean_report(const struct descent *self, double *M, struct error *err);

#endif
