/* The Gaussian privacy curve δ(ε; μ), and its two inverses. */
#include "privacy/accounting/gaussian.h"

#include "numeric/root.h"

#include <math.h>

/* Returns ln δ(ε; μ). Both terms of δ round to 0 long before their difference stops mattering, so
 * the work is done in logarithms. */
static double log_delta(double eps, double mu)
{
    const double first = normal_log_cdf(mu / 2 - eps / mu);
    const double second = eps + normal_log_cdf(-mu / 2 - eps / mu);
    if (second < first) {
        return first + log(-expm1(second - first));
    }
    return -INFINITY;
}

double gaussian_delta(double eps, double mu)
{
    return mu > 0 ? exp(log_delta(eps, mu)) : 0;
}

/* How far ln δ is from its target, with one of ε and μ fixed. */
struct shortfall {
    struct increasing base;
    double fixed, target;
};

static double shortfall_at_mu(const struct increasing *self, double mu)
{
    const struct shortfall *f = (const struct shortfall *)self;
    return log_delta(f->fixed, mu) - f->target;
}

static double shortfall_at_eps(const struct increasing *self, double eps)
{
    const struct shortfall *f = (const struct shortfall *)self;
    return f->target - log_delta(eps, f->fixed);
}

double gaussian_mu(double eps, double delta)
{
    const struct shortfall f = {{shortfall_at_mu}, eps, log(delta)};
    return root_bracket(&f.base, (struct interval){0, 40 + sqrt(2 * eps)}).low;
}

double gaussian_eps(double mu, double delta)
{
    if (gaussian_delta(0, mu) <= delta) {
        return 0;
    }
    /* The privacy loss is N(μ²/2, μ²), and no δ needs more than 40 standard deviations of it. */
    const struct shortfall f = {{shortfall_at_eps}, mu, log(delta)};
    return root_bracket(&f.base, (struct interval){0, mu * (mu / 2 + 40)}).high;
}
