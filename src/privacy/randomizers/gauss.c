/* The Gaussian mechanism: z plus normal noise of standard deviation σ in each coordinate.
 *
 * Two points of the unit ball are at most 2 apart, so their reports are no easier to tell apart
 * than N(0, 1) and N(μ, 1), with μ = 2/σ. privacy/accounting/gaussian.h turns μ into (ε, δ). */
#include "privacy/randomizers/randomizer.h"

enum parameter { SIGMA };

static void calibrate(struct randomizer *self, double mu)
{
    const double sigma = BALL_DIAMETER / mu;
    self->parameters[SIGMA] = sigma;
    self->variance = sigma * sigma;
    self->noise = (struct noise_size){.normals = self->d};
}

static double loss(const struct randomizer *self)
{
    return BALL_DIAMETER / self->parameters[SIGMA];
}

KERNEL void report_one(const struct randomizer *self, const double *z, struct noise noise,
                       double *report)
{
    vector_mix(report, 1, z, self->parameters[SIGMA], noise.normals, self->d);
}

DEFINE_REPORT_BATCH(report_batch, report_one)

static double log_ratio(const struct randomizer *self, const double *report)
{
    return 2 * report_along_diagonal(report, self->d) / self->variance;
}

const struct randomizer_type randomizer_gauss = {
    .name = "gauss",
    .summary = "one report with Gaussian noise",
    .gaussian = true,
    .calibrate = calibrate,
    .loss = loss,
    .report = report_batch,
    .log_ratio = log_ratio,
};
