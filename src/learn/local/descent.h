/* What Algorithms 5 and 6 share, in either protocol: SIGM, fed by gradients from single messages.
 *
 * With z = y·clip(x), a loss f(⟨w,z⟩) has the gradient f′(⟨w,z⟩)·z. A polynomial P stands in for
 * f′, so that products of a user's independent noisy copies estimate P(⟨w,z⟩)·z without bias, at
 * any w.
 */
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
enum descent_stage { DESCENT_REPORT, DESCENT_SERVE };

extern const struct option_spec descent_option_protocol, descent_option_degree,
    descent_option_order, descent_option_batch, logistic_option_rho;

#define DESCENT_OPTIONS                                                                            \
    &descent_option_protocol, &descent_option_degree, &option_delta, &option_radius,               \
        &descent_option_batch, &descent_option_order

/* A loss f of the margin u = ⟨w,z⟩, and the kind of polynomial that stands in for f′. */
struct surrogate {
    const char *name, *stage;
    struct loss loss;
    double (*derivative)(const struct loss *loss, double u);
    void (*approximate)(struct polynomial *out, const gsl_function *f, size_t degree);
};

struct surrogate hinge_surrogate(double radius);
struct surrogate logistic_surrogate(double radius, double rho);
void surrogate_polynomial(const struct surrogate *surrogate, size_t degree, struct polynomial *out);

/* The record of such a learner. */
struct descent {
    struct learner base;
    const struct protocol *protocol;
    size_t d, p, batch;
    double c[DESCENT_MAX_DEGREE + 1];       /* the polynomial's coefficients */
    double weights[DESCENT_MAX_DEGREE + 1]; /* those of the protocol's products */
    struct release *release;
    struct sampler sampler; /* the printed servers draw users with replacement */
    size_t user;            /* the last one drawn */
    struct random_key made_up_key;
    struct sigm sigm;
    struct model model; /* its weights are SIGM's y */
    double *sum;        /* of a batch's gradients, and one more number */
    double *G;          /* their mean, in the last step */
};

/* What each user sends, and what the server makes of it. */
struct protocol {
    bool printed;
    void (*take_polynomial)(struct descent *self, const struct polynomial *P);
    struct message (*message)(const struct descent *self, double eps, double delta);

    /* Adds one message's estimate of the gradient at w. Safe on any thread. */
    void (*add_gradient)(const struct descent *self, const double *message, const double *w,
                         double *sum);
    bool (*server_step)(struct learner *learner, struct error *err);

    /* Publishes one message's parts, and what the server made of it at w, unless w is NULL. */
    void (*publish)(const struct descent *self, struct shown_message message, const double *w,
                    struct named_values *out);
};

extern const struct protocol protocol_lean;

/* Whether the options ask for the printed protocol. */
bool descent_is_printed(const struct settings *settings);

/* The lean protocol's lines, which follow a learner's line 1; and Algorithm 7's, which come last.
 */
void lean_list(struct listing *out);
void descent_list_sigm(struct listing *out);

/* Under batch=, notes on the line before that G is a mean. */
void descent_note_batch(struct listing *out);

/* For a printed protocol: x0, y0, xk and yk, with their noise, and the user's own row. */
void descent_publish_copies(const struct descent *self, struct shown_message message,
                            struct named_values *out);

/* The plan's `publish`. */
void descent_publish(const struct learner *learner, struct named_values *out);

/* A learner that runs `printed` under protocol=paper, and else the lean protocol. */
MUST_CHECK struct learner *descent_create(const struct learner_setup *setup,
                                          const struct surrogate *surrogate,
                                          const struct protocol *printed, struct error *err);

/* So many copies of x or y, each with normal noise of this variance. */
struct message_part descent_copies(const struct descent *self, enum quantity quantity,
                                   size_t copies, double variance, double delta);

/* The users, or the draws, of a server step. */
static inline struct users descent_batch(const struct descent *self, size_t step)
{
    const size_t first = step * self->batch;
    return (struct users){first, size_min(self->batch, release_size(self->release) - first)};
}

/* A server step begins by learning which users, or which draws, make up its batch. It adds their
 * gradients at sigm.x to `sum`, and ends by updating SIGM with their mean. */
struct users descent_begin(struct descent *self);
MUST_CHECK bool descent_update(struct descent *self, size_t last_user, struct error *err);

#endif
