/* Randomized response, for one number z in [-1, 1].
 *
 * The user rounds z to ±1 without bias, lies with chance f, and scales the sign by 1/(1 - 2f) to
 * undo the lies on average. Either sign has a chance between f and 1 - f, so e^ε = (1 - f)/f. */
#include "privacy/randomizers/randomizer.h"

/* The chance f of a lie, and the size 1/(1 - 2f) of a report. */
enum parameter { FLIP, SIZE };

static void calibrate(struct randomizer *self, double eps)
{
    self->parameters[FLIP] = 1 / (1 + exp(eps));
    self->parameters[SIZE] = 1 / (1 - 2 * self->parameters[FLIP]);
    self->variance = self->parameters[SIZE] * self->parameters[SIZE];
    self->noise = (struct noise_size){.uniforms = 1};
}

static double loss(const struct randomizer *self)
{
    return log((1 - self->parameters[FLIP]) / self->parameters[FLIP]);
}

/* Returns the chance that the report of `z` is positive. It is never below f, even for a z that
 * rounding has left a hair below -1. */
INLINED double chance_of_plus(const struct randomizer *self, double z)
{
    const double f = self->parameters[FLIP];
    const double chance = f + (1 - 2 * f) * (1 + z) / 2;
    return chance > f ? chance : f;
}

/* Rounding z and then perhaps lying comes to one toss of a coin, which gives + with the chance
 * `plus`. At a large ε that chance may be too near to 1 for a double, so a uniform that is very
 * near to 1 is compared with the chance of - instead. */
INLINED void report_one(const struct randomizer *self, const double *z, struct noise noise,
                        double *report)
{
    const double u = noise.uniforms[0];
    if (u > 0) {
        const double plus = chance_of_plus(self, z[0]);
        report[0] = copysign(self->parameters[SIZE], plus - u);
    } else {
        const double minus = chance_of_plus(self, -z[0]);
        report[0] = copysign(self->parameters[SIZE], -u - minus);
    }
}

DEFINE_REPORT_BATCH(report_batch, report_one)

static double log_ratio(const struct randomizer *self, const double *report)
{
    return copysign(loss(self), report[0]);
}

const struct randomizer_type randomizer_rr = {
    .name = "rr",
    .summary = "one randomized response",
    .one_number = true,
    .calibrate = calibrate,
    .loss = loss,
    .report = report_batch,
    .log_ratio = log_ratio,
};
