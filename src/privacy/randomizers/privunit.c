/* PrivUnit, in its Gaussian form (Asi, Feldman and Talwar 2022).
 *
 * The report of z is the first d coordinates of (G + (t - ⟨G,v⟩)v)/g, where v is z lifted to a unit
 * vector in d + 1 dimensions, G is standard normal, and t has the normal density times e^ε on the
 * cap t ≥ c. Whatever z is, the report's density is then one of two levels, e^ε apart, times the
 * same normal density. g is the mean of t, which makes the report unbiased.
 *
 * t's density is a mixture: with some chance t is forced into the cap, and otherwise it is drawn
 * from all of N(0,1). In the second case ⟨G,v⟩ serves as t, being standard normal and independent
 * of the rest of G, and the report is just G/g. */
#include "numeric/root.h"
#include "privacy/randomizers/randomizer.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

/* The edge c of the cap, the cap's chance Φ(-c) under N(0,1), the mean g of t, and the chance that
 * t is forced into the cap. */
enum parameter { EDGE, CAP, MEAN, FORCED };

/* The equation for the best edge c, at a given ε. */
struct best_cap {
    struct increasing base;
    double excess; /* e^ε - 1 */
};

static double mean_of_t(double c, double excess)
{
    return gsl_ran_ugaussian_pdf(c) * excess / (1 + excess * normal_cdf(-c));
}

/* Returns c - g. The mean g is largest, and so the variance 1/g² is smallest, at the edge where
 * c = g. */
static double c_less_g(const struct increasing *self, double c)
{
    return c - mean_of_t(c, ((const struct best_cap *)self)->excess);
}

static void calibrate(struct randomizer *self, double eps)
{
    const struct best_cap f = {{c_less_g}, expm1(eps)};
    const double c = root_bracket(&f.base, (struct interval){0, sqrt(2 * eps) + 1}).low;
    const double cap = normal_cdf(-c), g = mean_of_t(c, f.excess);
    self->parameters[EDGE] = c;
    self->parameters[CAP] = cap;
    self->parameters[MEAN] = g;
    self->parameters[FORCED] = f.excess * cap / (1 + f.excess * cap);
    self->variance = 1 / (g * g);
    self->grid = noise_grid(1 / g);
    self->noise = (struct noise_size){self->d + 1, 1};
}

/* The log of the ratio between t's densities inside and outside the cap. */
static double loss(const struct randomizer *self)
{
    const double forced = self->parameters[FORCED];
    return log1p(forced / self->parameters[CAP] / (1 - forced));
}

INLINED void report_one(const struct randomizer *self, const double *z, struct noise noise,
                        double *report)
{
    const size_t d = self->d;
    const double *G = noise.normals;
    const double scale = 1 / self->parameters[MEAN], forced = self->parameters[FORCED];
    const double u = random_plain_uniform(noise.uniforms[0]);
    if (u >= forced) {
        noise_scale_and_round(report, scale, G, d, self->grid);
        return;
    }
    /* Given that it is below `forced`, the uniform is still uniform, and serves again to draw t. */
    const double t = gsl_cdf_ugaussian_Qinv(u / forced * self->parameters[CAP]);
    /* The lifted point is v = (z, √(1 - ‖z‖²)), and `along` is ⟨G,v⟩. */
    const double slack = 1 - vector_dot(z, z, d);
    const double along = vector_dot(G, z, d) + (slack > 0 ? G[d] * sqrt(slack) : 0);
    noise_mix_and_round(report, scale, G, scale * (t - along), z, d, self->grid);
}

DEFINE_REPORT_BATCH(report_batch, report_one)

static double log_ratio(const struct randomizer *self, const double *report)
{
    const double along = report_along_diagonal(report, self->d);
    const double edge = self->parameters[EDGE] / self->parameters[MEAN];
    return loss(self) * ((along >= edge) - (-along >= edge));
}

const struct randomizer_type randomizer_privunit = {
    .name = "privunit",
    .summary = "one PrivUnit report, the default of the local learners",
    .calibrate = calibrate,
    .loss = loss,
    .report = report_batch,
    .log_ratio = log_ratio,
};
