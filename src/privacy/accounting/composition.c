/* The rules of composition, each a statement about the privacy loss L.
 *
 * L is the log of how much likelier the outputs are under the true data than under a neighbour, and
 * δ(ε) = E[max(0, 1 - e^(ε-L))]. Releases add their losses. A Gaussian one has L ~ N(μ²/2, μ²). A
 * pure one is a post-processing of randomized response, whose L is ε with chance 1/(1 + e^(-ε)),
 * else -ε. */
#include "privacy/accounting/composition.h"

#include "base/memory.h"
#include "numeric/root.h"
#include "privacy/accounting/gaussian.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>
#include <stdlib.h>

/* Σ term(εᵢ) over the pure releases. */
static double sum_of(const struct composition *plan, double (*term)(double eps))
{
    double sum = 0;
    for (size_t i = 0; i < plan->pure_count; i++) {
        sum += (double)plan->pure[i].count * term(plan->pure[i].eps);
    }
    return sum;
}

static double square(double eps)
{
    return eps * eps;
}

/* Returns ε(e^ε - 1), the classical bound on the mean of a pure release's loss. */
static double drift(double eps)
{
    return eps * expm1(eps);
}

/* This takes every pure loss at its worst. */
double composition_basic(const struct composition *plan, double delta)
{
    return sum_of(plan, fabs) + gaussian_eps(plan->mu, delta);
}

/* Hoeffding's inequality bounds the sum of the pure losses. If there are Gaussian releases too,
 * each kind gets half of δ. */
double composition_advanced(const struct composition *plan, double delta)
{
    const double squares = sum_of(plan, square);
    const double share = squares > 0 && plan->mu > 0 ? delta / 2 : delta;
    return sum_of(plan, drift) + sqrt(-2 * log(share) * squares) + gaussian_eps(plan->mu, share);
}

/* Both kinds of release have E[e^(tL)] ≤ e^(t(t+1)ρ), where ρ is ε²/2 or μ²/2. The ρ's add up, and
 * Chernoff's bound turns their sum into ε. */
double composition_zcdp(const struct composition *plan, double delta)
{
    const double rho = (sum_of(plan, square) + square(plan->mu)) / 2;
    return rho + 2 * sqrt(-rho * log(delta));
}

/* R(α) = ln E[e^((α-1)L)]/(α - 1) */
static double renyi_divergence(const struct composition *plan, double alpha)
{
    double sum = alpha * square(plan->mu) / 2;
    for (size_t i = 0; i < plan->pure_count; i++) {
        const double eps = plan->pure[i].eps;
        const double shortfall = log1p(exp(-eps)) - log1p(exp((1 - 2 * alpha) * eps));
        sum += (double)plan->pure[i].count * (eps - shortfall / (alpha - 1));
    }
    return sum;
}

/* For every L, 1 - e^(ε-L) ≤ e^((α-1)(L-ε))·(1 - 1/α)^(α-1)/α. Any order α gives a bound. */
double composition_renyi(const struct composition *plan, double delta)
{
    enum { PER_DOUBLING = 8, LOWEST = -7 * PER_DOUBLING, HIGHEST = 14 * PER_DOUBLING };
    double least = INFINITY;
    for (int j = LOWEST; j <= HIGHEST; j++) {
        const double alpha = 1 + exp2((double)j / PER_DOUBLING);
        least = fmin(least, renyi_divergence(plan, alpha) + log1p(-1 / alpha) -
                                log(alpha * delta) / (alpha - 1));
    }
    return fmax(0, least);
}

enum { MOST_ATOMS = 4096 };

/* The distribution of the pure releases' total loss: it is loss[i] with chance mass[i]. Each such
 * pair is an atom. When there would be too many atoms, they are moved onto an even grid over
 * `range`. */
struct atoms {
    size_t count;
    struct interval range;
    double loss[MOST_ATOMS], mass[MOST_ATOMS];
};

/* Returns the total loss of `releases`, seen as randomized responses of which `lies` lie. */
static double loss_with(struct pure_releases releases, size_t lies)
{
    return ((double)releases.count - 2 * (double)lies) * releases.eps;
}

/* Returns the chance that exactly `lies` of those responses lie. */
static double chance_of(struct pure_releases releases, size_t lies)
{
    return exp(gsl_sf_lnchoose((unsigned)releases.count, (unsigned)lies) -
               (double)lies * releases.eps - (double)releases.count * log1p(exp(-releases.eps)));
}

static double grid_step(const struct atoms *grid)
{
    return (grid->range.high - grid->range.low) / (MOST_ATOMS - 1);
}

/* Shares an atom between the two points of the grid around it, so as to keep its mass and its
 * E[e^(-L)]. Since max(0, 1 - e^ε·e^(-L)) is convex in e^(-L), sharing can only raise δ, which is
 * the safe side. */
static void spread_on_grid(struct atoms *grid, double loss, double mass)
{
    const double step = grid_step(grid);
    const size_t below = (size_t)fmin(MOST_ATOMS - 2, fmax(0, (loss - grid->range.low) / step));
    const double up = fmin(1, fmax(0, expm1(grid->loss[below] - loss) / expm1(-step)));
    grid->mass[below] += mass * (1 - up);
    grid->mass[below + 1] += mass * up;
}

/* Returns the distribution of a loss from `before` plus the loss of `releases`. The caller frees
 * it. */
static struct atoms *atoms_adding(const struct atoms *before, struct pure_releases releases)
{
    /* Numbers of lies whose chance rounds to 0 are left out, as they would only widen the grid. */
    size_t fewest = 0, most = releases.count;
    while (chance_of(releases, fewest) == 0) {
        fewest++;
    }
    while (chance_of(releases, most) == 0) {
        most--;
    }
    struct atoms *after = xcalloc(1, sizeof *after);
    after->range = (struct interval){before->range.low + loss_with(releases, most),
                                     before->range.high + loss_with(releases, fewest)};
    const bool on_grid = before->count * (most - fewest + 1) > MOST_ATOMS;
    for (; on_grid && after->count < MOST_ATOMS; after->count++) {
        after->loss[after->count] = after->range.low + (double)after->count * grid_step(after);
    }
    for (size_t lies = fewest; lies <= most; lies++) {
        const double loss = loss_with(releases, lies), chance = chance_of(releases, lies);
        for (size_t i = 0; i < before->count; i++) {
            if (on_grid) {
                spread_on_grid(after, before->loss[i] + loss, before->mass[i] * chance);
            } else {
                after->loss[after->count] = before->loss[i] + loss;
                after->mass[after->count++] = before->mass[i] * chance;
            }
        }
    }
    return after;
}

/* The privacy curve δ(ε) of a plan, and the δ that is allowed. */
struct curve {
    struct increasing base;
    const struct atoms *atoms;
    double mu, allowed;
};

/* Returns how far δ(eps) is below what is allowed. Each atom adds the Gaussian curve, shifted by
 * the atom's loss and weighted by its mass. */
static double room_at(const struct increasing *self, double eps)
{
    const struct curve *curve = (const struct curve *)self;
    double delta = 0;
    for (size_t i = 0; i < curve->atoms->count; i++) {
        const double left = eps - curve->atoms->loss[i];
        const double given_atom =
            curve->mu > 0 ? gaussian_delta(left, curve->mu) : -expm1(fmin(0, left));
        delta += curve->atoms->mass[i] * given_atom;
    }
    return curve->allowed - delta;
}

double composition_tight(const struct composition *plan, double delta)
{
    if (delta <= plan->failure) {
        return delta == plan->failure && plan->mu == 0 ? sum_of(plan, fabs) : INFINITY;
    }
    struct atoms *atoms = xcalloc(1, sizeof *atoms);
    atoms->mass[atoms->count++] = 1;
    for (size_t i = 0; i < plan->pure_count; i++) {
        struct atoms *more = atoms_adding(atoms, plan->pure[i]);
        free(atoms);
        atoms = more;
    }
    /* A release that fails has an infinite loss, so the chance of failure comes out of δ. A
     * billionth of the rest is set aside for rounding. */
    const double allowed = (1 - 1e-9) * (delta - plan->failure);
    const struct curve curve = {{room_at}, atoms, plan->mu, allowed};
    const struct interval bracket = {0, composition_basic(plan, allowed)};
    const double eps = room_at(&curve.base, 0) > 0 ? 0 : root_bracket(&curve.base, bracket).high;
    free(atoms);
    return eps;
}
