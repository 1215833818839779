/* What a release promises a user, in a form that composes. */
#ifndef NLDP_PRIVACY_ACCOUNTING_GUARANTEE_H
#define NLDP_PRIVACY_ACCOUNTING_GUARANTEE_H

#include "base/options.h"

/* From the strongest promise to the weakest. */
enum trust {
    TRUST_LOCAL,   /* users randomize their own rows */
    TRUST_SHUFFLE, /* and a shuffler hides whose message is whose */
    TRUST_CENTRAL, /* a curator sees the rows */
    TRUST_NONE,    /* no guarantee */
};

/* "local", "shuffle", "central", "none", NULL. */
extern const char *const trust_names[];

/* {0} is the guarantee of a release that reads no private row. */
struct guarantee {
    enum trust trust;
    double eps;    /* the pure part */
    double mu;     /* the Gaussian part, or 0 */
    double delta;  /* the δ at which the Gaussian part is stated */
    double slack;  /* adds to δ: a shuffle's own δ, or the chance that a bound behind μ fails */
    double hidden; /* ε₀ - ε: what is added to ε if the shuffler tells */
    bool claimed;  /* by a scripted randomizer, and not derived from its noise */
};

/* A guarantee as (ε, δ). ε is infinite under TRUST_NONE. */
struct spend {
    enum trust trust;
    double eps, delta;
    double eps0; /* under TRUST_SHUFFLE: the ε of the users' own noise */
    bool claimed;
};

/* Both releases about one user. Gaussian parts are stated at the smaller δ. */
struct guarantee guarantee_compose(struct guarantee a, struct guarantee b);
struct spend guarantee_spend(struct guarantee guarantee);

/* The weaker trust, the larger ε and the larger δ. */
struct spend spend_worse(struct spend a, struct spend b);

/* Whether δ is above a limit by more than the rounding of its sum. */
bool spend_delta_passes(struct spend spend, double limit);

/* "ε=1 local", "ε=1 δ=1e-06 shuffle, ε₀=5.6 local", "ε=1 local (claimed)", "no guarantee". */
void spend_describe(struct spend spend, struct text *out);

/* eps= and delta=, wherever they are taken. */
extern const struct option_spec option_eps, option_delta;

#endif
