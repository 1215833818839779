/* Means, medians, confidence intervals and the normal distribution function. */
#include "numeric/stats.h"

#include "numeric/root.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_erf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

double stats_mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return count > 0 ? sum / (double)count : NAN;
}

double stats_sd(const double *values, size_t count)
{
    return count > 1 ? gsl_stats_sd(values, 1, count) : NAN;
}

void running_add(struct running *running, double value)
{
    if (!isnan(value)) {
        const double gap = value - running->mean;
        running->count++;
        running->mean += gap / (double)running->count;
        running->squares += gap * (value - running->mean);
    }
}

double running_sd(const struct running *running)
{
    return running->count > 1 ? sqrt(running->squares / (double)(running->count - 1)) : NAN;
}

double stats_median(double *values, size_t count)
{
    return count > 0 ? gsl_stats_median(values, 1, count) : NAN;
}

struct interval stats_mean_interval(double mean, double sd, size_t count)
{
    double half = 0;
    if (count > 1) {
        half = gsl_cdf_tdist_Qinv(0.025, (double)(count - 1)) * sd / sqrt((double)count);
    }
    return (struct interval){mean - half, mean + half};
}

/* The chance of at least `successes` in `trials`, minus `tail`, as a function of the probability of
 * one success. */
struct binomial_tail {
    struct increasing base;
    double successes, trials, tail;
};

static double binomial_tail_at(const struct increasing *self, double probability)
{
    const struct binomial_tail *f = (const struct binomial_tail *)self;
    double chance = gsl_cdf_beta_P(probability, f->successes, f->trials - f->successes + 1);
    if (isnan(chance)) {
        /* GSL gives up near the centre of millions of trials, where the normal law is accurate. */
        const double mean = f->trials * probability;
        chance = normal_cdf((mean - f->successes + 0.5) / sqrt(mean * (1 - probability)));
    }
    return chance - f->tail;
}

/* Returns the probability at which `successes` or more have the chance `tail`. It is found by
 * bisection, since GSL's inverse of the beta distribution returns NaN, or hangs, with very many
 * trials. */
static double binomial_lower_bound(size_t successes, size_t trials, double tail)
{
    const struct binomial_tail f = {{binomial_tail_at}, (double)successes, (double)trials, tail};
    return successes == 0 ? 0 : root_bracket(&f.base, (struct interval){0, 1}).low;
}

struct interval stats_binomial_interval(size_t successes, size_t trials, double tail)
{
    return (struct interval){binomial_lower_bound(successes, trials, tail),
                             1 - binomial_lower_bound(trials - successes, trials, tail)};
}

double normal_cdf(double x)
{
    return gsl_cdf_ugaussian_Q(-x);
}

double normal_log_cdf(double x)
{
    if (x > 0) {
        return log1p(-normal_cdf(-x));
    }
    if (x > -37) {
        return log(normal_cdf(x));
    }
    return x > -1e30 ? gsl_sf_log_erfc(-x * M_SQRT1_2) - M_LN2 : -x * x / 2;
}
