/* The clone bound on shuffled messages (Feldman, McMillan and Talwar 2021), summed numerically.
 *
 * Let the target hold one of two rows, and p = e^(-ε₀). The two laws of the target's message are
 * mixtures of some Q₀ and Q₁, in the proportions 1 : p and p : 1. Any other user's law is at least
 * p times each of the two, and so at least p·(Q₀ + Q₁)/2: with chance p that user is a clone, who
 * draws from Q₀ or Q₁ by a fair coin. Tell the adversary the number c of clones, and all other
 * messages. What is left to see is k, how many of the c + 1 drew from Q₀. With b the Binomial(c, ½)
 * masses, k has chance (b(k-1) + p·b(k))/(1 + p) under one row, and (p·b(k-1) + b(k))/(1 + p) under
 * the other. The excess of the first over e^ε times the second is
 *
 *     D(c) = Σₖ max(0, A·b(k-1) - B·b(k)),   A = (1 - e^(ε-ε₀))/(1 + p),   B = A + e^ε - 1,
 *
 * the other direction is its mirror image, and δ ≤ E[D(C)] for C ~ Binomial(n - 1, p).
 *
 * A clone chance of 2/(e^ε₀ + 1) would give more, but does not hold for every randomizer. */
#include "privacy/accounting/amplification.h"

#include "numeric/root.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>

/* Shares of δ: one for each tail of C that is not summed, and one for rounding. */
static const double TAIL_SHARE = 1e-6, ROUNDING_SHARE = 1e-4;

static double log_choose(size_t n, size_t k)
{
    return gsl_sf_lnchoose((unsigned)n, (unsigned)k);
}

/* Returns an upper bound on D(c). The terms are positive from the first k at which
 * b(k)/b(k-1) < A/B. That ratio goes on falling, so a geometric series bounds the terms that are
 * not summed. */
static double excess_with_clones(size_t c, double A, double B)
{
    const double drawn = (double)c + 1;
    size_t k = (size_t)fmin(drawn, floor(drawn * B / (A + B)) + 1);
    double mass = exp(log_choose(c, k - 1) - (double)c * M_LN2);
    for (double sum = 0;; k++) {
        const double ratio = (drawn - (double)k) / (double)k;
        sum += mass * fmax(0, A - B * ratio);
        mass *= ratio;
        const double rest = A * mass / (1 - ratio);
        if (rest <= 1e-12 * sum) {
            return sum + rest;
        }
    }
}

/* The question that a bisection answers, about a target who hides among `others` users. */
struct crowd {
    struct increasing base;
    size_t others;
    double delta;
    double fixed; /* whichever of ε and ε₀ is not sought */
};

/* Returns the bound on δ at `eps` and `eps0`, minus the δ that the crowd is allowed. */
static double overshoot(const struct crowd *crowd, double eps, double eps0)
{
    const double allowed = (1 - ROUNDING_SHARE - 2 * TAIL_SHARE) * crowd->delta;
    if (eps0 <= eps) {
        return -allowed;
    }
    const double p = exp(-eps0), log_not_p = log(-expm1(-eps0)), others = (double)crowd->others;
    const double A = -expm1(eps - eps0) / (1 + p), B = A + expm1(eps);

    /* Only the numbers of clones from `least` to `most` are summed. By Bernstein's inequality, C
     * falls beyond each end with a chance of at most TAIL_SHARE·δ. */
    const double depth = -log(TAIL_SHARE * crowd->delta), mean = others * p;
    const double reach = sqrt(2 * mean * (1 - p) * depth) + 2 * depth / 3;
    const size_t least = (size_t)fmax(0, mean - reach);
    const size_t most = (size_t)fmin(others, mean + reach + 1);

    double log_chance = log_choose(crowd->others, least) - (double)least * eps0 +
                        (others - (double)least) * log_not_p;
    double delta = 0, excess = 1;
    for (size_t c = least, stale = least; c <= most; c++) {
        /* Adding a clone is post-processing, so D(c) bounds every later D. For large c, one value
         * of D therefore serves for several counts. */
        if (c == stale) {
            excess = excess_with_clones(c, A, B);
            stale += 1 + c / 10000;
        }
        delta += exp(log_chance) * excess;
        log_chance += log((others - (double)c) / ((double)c + 1)) - eps0 - log_not_p;
    }
    return delta - allowed;
}

static double overshoot_at_eps0(const struct increasing *self, double eps0)
{
    const struct crowd *crowd = (const struct crowd *)self;
    return overshoot(crowd, crowd->fixed, eps0);
}

static double room_at_eps(const struct increasing *self, double eps)
{
    const struct crowd *crowd = (const struct crowd *)self;
    return -overshoot(crowd, eps, crowd->fixed);
}

static size_t others_among(size_t n)
{
    return (size_t)fmin((double)n, AMPLIFICATION_MOST_USERS) - 1;
}

double amplification_eps0(size_t n, double eps, double delta)
{
    /* The search ends at ε₀ = ε + ln n + 1, past which there is most often no clone at all. */
    const struct crowd crowd = {{overshoot_at_eps0}, others_among(n), delta, eps};
    return root_bracket(&crowd.base, (struct interval){eps, eps + log((double)n) + 1}).low;
}

double amplification_eps(size_t n, double eps0, double delta)
{
    const struct crowd crowd = {{room_at_eps}, others_among(n), delta, eps0};
    if (room_at_eps(&crowd.base, 0) > 0) {
        return 0;
    }
    return root_bracket(&crowd.base, (struct interval){0, eps0}).high;
}
