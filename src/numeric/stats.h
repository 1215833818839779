/* Summaries of samples, and intervals. */
#ifndef NLDP_NUMERIC_STATS_H
#define NLDP_NUMERIC_STATS_H

#include <stddef.h>

/* The numbers from `low` to `high`. */
struct interval {
    double low, high;
};

/* Returns the mean of `count` values, or NaN if there are none. */
double stats_mean(const double *values, size_t count);

/* Returns the sample standard deviation of `count` values, or NaN if there are fewer than two. */
double stats_sd(const double *values, size_t count);

/* The mean and spread of values that come one at a time, by Welford's method. It starts as {0}. */
struct running {
    size_t count;
    double mean;
    double squares; /* the sum of the squared distances from the mean */
};

/* Adds `value` to the summary, unless it is NaN. */
void running_add(struct running *running, double value);

/* Returns the sample standard deviation so far, or NaN before the second value. */
double running_sd(const struct running *running);

/* Returns the median of `count` values, or NaN if there are none. It reorders `values`, which must
 * hold no NaN. */
double stats_median(double *values, size_t count);

/* Returns Student's 95% confidence interval for the mean of `count` values with this `mean` and
 * `sd`. With one value, both ends are that value. */
struct interval stats_mean_interval(double mean, double sd, size_t count);

/* Returns the Clopper-Pearson interval for a probability, after `successes` in `trials`. Each end
 * is wrong with probability `tail` at most. */
struct interval stats_binomial_interval(size_t successes, size_t trials, double tail);

/* Returns Φ(x), the chance that a standard normal is at most `x`. */
double normal_cdf(double x);

/* Returns ln Φ(x), which stays accurate far into the lower tail, where Φ itself rounds to 0. */
double normal_log_cdf(double x);

#endif
