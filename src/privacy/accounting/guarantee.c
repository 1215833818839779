/* Composing guarantees, and stating them as (ε, δ). */
#include "privacy/accounting/guarantee.h"

#include "base/text.h"
#include "privacy/accounting/gaussian.h"

#include <math.h>
#include <stdlib.h>

const char *const trust_names[] = {"local", "shuffle", "central", "none", NULL};

const struct option_spec option_eps = {
    "eps",      .type = OPTION_NUMBER, .min = 0.001,
    .max = 100, .number = 1,           .help = "the privacy parameter: smaller is more private",
};
const struct option_spec option_delta = {
    "delta",
    .type = OPTION_NUMBER,
    .min = 1e-100,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .number = 1e-6,
    .help = "the second privacy parameter δ, which Gaussian noise and shuffling need",
};

/* Rounds `value` to 11 digits. ε is worked back from the noise, so a release that was asked for
 * ε = 1 could otherwise come out at 1.0000000000000002, and be refused by a limit of 1. */
static double round_off_error(double value)
{
    return strtod(format_number(value, 11).text, NULL);
}

struct guarantee guarantee_compose(struct guarantee a, struct guarantee b)
{
    if (a.mu > 0 && b.mu > 0 && a.plan != b.plan) {
        a.eps += round_off_error(gaussian_eps(a.mu, a.delta));
        a.slack += a.delta;
        a.mu = 0;
    }
    const bool at_delta_of_a = a.mu > 0 && (b.mu == 0 || a.delta < b.delta);
    return (struct guarantee){
        .trust = a.trust > b.trust ? a.trust : b.trust,
        .eps = a.eps + b.eps,
        .mu = hypot(a.mu, b.mu),
        .delta = at_delta_of_a ? a.delta : b.delta,
        .slack = a.slack + b.slack,
        .hidden = a.hidden + b.hidden,
        .claimed = a.claimed || b.claimed,
        .plan = b.mu > 0 ? b.plan : a.plan,
    };
}

struct spend guarantee_spend(struct guarantee guarantee)
{
    if (guarantee.trust == TRUST_NONE) {
        return (struct spend){TRUST_NONE, .eps = INFINITY};
    }
    struct spend spend = {guarantee.trust, guarantee.eps, .delta = guarantee.slack,
                          .claimed = guarantee.claimed};
    if (guarantee.mu > 0) {
        spend.eps += gaussian_eps(guarantee.mu, guarantee.delta);
        spend.delta += guarantee.delta;
    }
    spend.eps = round_off_error(spend.eps);
    spend.eps0 = spend.eps + guarantee.hidden;
    return spend;
}

struct spend spend_worse(struct spend a, struct spend b)
{
    return (struct spend){a.trust > b.trust ? a.trust : b.trust, fmax(a.eps, b.eps),
                          fmax(a.delta, b.delta), fmax(a.eps0, b.eps0), a.claimed || b.claimed};
}

bool spend_delta_passes(struct spend spend, double limit)
{
    return spend.delta > limit * (1 + 1e-11);
}

void spend_describe(struct spend spend, struct text *out)
{
    if (spend.trust == TRUST_NONE) {
        text_add(out, "no guarantee");
        return;
    }
    text_printf(out, "ε=%.4g", spend.eps);
    if (spend.delta > 0) {
        text_printf(out, " δ=%.3g", spend.delta);
    }
    text_printf(out, " %s", trust_names[spend.trust]);
    if (spend.trust == TRUST_SHUFFLE) {
        text_printf(out, ", ε₀=%.4g local", spend.eps0);
    }
    if (spend.claimed) {
        text_add(out, " (claimed)");
    }
}
