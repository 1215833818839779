/* The Gaussian mechanism: z plus normal noise of standard deviation σ in each coordinate.
 *
 * Two points of the unit ball are at most 2 apart, so their reports are no easier to tell apart
 * than N(0, 1) and N(μ, 1), with μ = 2/σ. privacy/accounting/gaussian.h turns μ into (ε, δ). */
#include "privacy/randomizers/randomizer.h"

enum parameter { SIGMA };

/* Returns the grid for reports of `d` numbers. The normals have single precision, so the chance of
 * each point of the usual grid is off by about 1e-4 of itself, and each coordinate tells that
 * little about z. This matters only if μ/√d is tiny too, and then the grid is up to 64 times as
 * coarse. */
static double grid_for(double sigma, double mu, size_t d)
{
    const double coarsening = sqrt((double)d) / (64 * mu);
    return noise_grid(sigma * fmin(fmax(coarsening, 1), 64));
}

static void calibrate(struct randomizer *self, double mu)
{
    const double sigma = BALL_DIAMETER / mu;
    self->parameters[SIGMA] = sigma;
    self->variance = sigma * sigma;
    self->grid = grid_for(sigma, mu, self->d);
    self->noise = (struct noise_size){.normals = self->d};
}

static double loss(const struct randomizer *self)
{
    return BALL_DIAMETER / self->parameters[SIGMA];
}

INLINED void report_one(const struct randomizer *self, const double *z, struct noise noise,
                        double *report)
{
    noise_mix_and_round(report, 1, z, self->parameters[SIGMA], noise.normals, self->d, self->grid);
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
