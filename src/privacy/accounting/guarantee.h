/* What a release promises a user. A release is anything that is computed from private rows and then
 * given out, such as a noisy message or a model.
 *
 * The promise has two forms. A guarantee keeps pure and Gaussian noise apart, so that guarantees
 * can be composed exactly. A spend is the single (ε, δ) that is shown, and held to a limit. */
#ifndef NLDP_PRIVACY_ACCOUNTING_GUARANTEE_H
#define NLDP_PRIVACY_ACCOUNTING_GUARANTEE_H

#include "base/options.h"

/* Whom a user must trust, from the strongest promise to the weakest. */
enum trust {
    TRUST_LOCAL,   /* users randomize their own rows */
    TRUST_SHUFFLE, /* they do so, and a shuffler hides whose message is whose */
    TRUST_CENTRAL, /* a curator sees the rows */
    TRUST_NONE,    /* no guarantee */
};

/* "local", "shuffle", "central", "none", NULL. */
extern const char *const trust_names[];

/* The promise of one release, or of several together. {0} is that of a release that reads no
 * private row. */
struct guarantee {
    enum trust trust;
    double eps;    /* the pure part */
    double mu;     /* the Gaussian part, or 0 */
    double delta;  /* the δ at which the Gaussian part is stated */
    double slack;  /* adds to δ: a shuffle's own δ, or the chance that a bound behind μ fails */
    double hidden; /* ε₀ - ε: what is added to ε if the shuffler reveals the senders */
    bool claimed;  /* it rests on a scripted randomizer's or an outside solver's word */
    size_t plan;   /* Gaussian parts compose exactly only if one plan, such as a run, fixed them */
};

/* A guarantee as (ε, δ). ε is infinite under TRUST_NONE. */
struct spend {
    enum trust trust;
    double eps, delta;
    double eps0; /* under TRUST_SHUFFLE: the ε of the users' own noise */
    bool claimed;
};

/* Returns the guarantee of a user who is in both releases. The trust is the weaker of the two, and
 * Gaussian parts of one plan become one, stated at the smaller of their δ's. Those of two plans add
 * up in ε and in δ, since `b` may have been chosen after a look at `a`. */
struct guarantee guarantee_compose(struct guarantee a, struct guarantee b);

/* Returns `guarantee` as one (ε, δ): its Gaussian part is converted to an ε and added to its pure
 * part. */
struct spend guarantee_spend(struct guarantee guarantee);

/* Returns a spend with the weaker trust, the larger ε and the larger δ of `a` and `b`. */
struct spend spend_worse(struct spend a, struct spend b);

/* Whether the δ of `spend` is above `limit`, by more than rounding in a sum of δ's can explain. */
bool spend_delta_passes(struct spend spend, double limit);

/* Appends `spend` to `out` as users see it: "ε=1 local", "ε=1 δ=1e-06 shuffle, ε₀=5.6 local",
 * "ε=1 local (claimed)" or "no guarantee". */
void spend_describe(struct spend spend, struct text *out);

/* The options eps= and delta=, which every command and learner that takes them shares. */
extern const struct option_spec option_eps, option_delta;

#endif
