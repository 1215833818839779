/* The Laplace mechanism: z plus noise of scale b in each coordinate.
 *
 * Two points of the unit ball are at most 2√d apart in the L1 norm, and a move of 1 in that norm
 * changes the noise's density by a factor of e^(1/b) at most. So ε = 2√d/b. */
#include "privacy/randomizers/randomizer.h"

enum parameter { SCALE };

static void calibrate(struct randomizer *self, double eps)
{
    const double b = BALL_DIAMETER * sqrt((double)self->d) / eps;
    self->parameters[SCALE] = b;
    self->variance = 2 * b * b;
    self->grid = noise_grid(M_SQRT2 * b);
    self->noise = (struct noise_size){.uniforms = self->d};
}

static double loss(const struct randomizer *self)
{
    return BALL_DIAMETER * sqrt((double)self->d) / self->parameters[SCALE];
}

INLINED void report_one(const struct randomizer *self, const double *z, struct noise noise,
                        double *report)
{
    for (size_t j = 0; j < self->d; j++) {
        const double added = self->parameters[SCALE] * laplace_quantile(noise.uniforms[j]);
        report[j] = noise_round(z[j] + added, self->grid);
    }
}

DEFINE_REPORT_BATCH(report_batch, report_one)

static double log_ratio(const struct randomizer *self, const double *report)
{
    const double z = 1 / sqrt((double)self->d);
    double sum = 0;
    for (size_t j = 0; j < self->d; j++) {
        sum += fabs(report[j] + z) - fabs(report[j] - z);
    }
    return sum / self->parameters[SCALE];
}

const struct randomizer_type randomizer_laplace = {
    .name = "laplace",
    .summary = "one report with Laplace noise",
    .by_coordinate = true,
    .calibrate = calibrate,
    .loss = loss,
    .report = report_batch,
    .log_ratio = log_ratio,
};
