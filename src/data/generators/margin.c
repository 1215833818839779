/* margin: rows that are uniform on the unit sphere, outside a band of half-width γ around the
 * boundary. Each row is t·w* + √(1 - t²)·u, where u is a unit vector at right angles to w*. */
#include "data/generator.h"

#include <gsl/gsl_cdf.h>

static const struct option_spec option_gamma = {
    "gamma",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .number = 0.1,
    .help = "the margin: no row is nearer to the boundary",
};

/* Returns the standard deviation of t = ⟨w*,x⟩. On the whole sphere, t² is Beta(1/2, (d-1)/2).
 * Where the tail past γ is too thin to compute with, nearly every row lies at the edge of the band.
 */
static double spread_along_truth(size_t features, double gamma)
{
    if (features == 1) {
        return 1;
    }
    const double d = (double)features, square = gamma * gamma;
    const double tail = gsl_cdf_beta_Q(square, 0.5, (d - 1) / 2);
    if (tail > 1e-280) {
        return sqrt(gsl_cdf_beta_Q(square, 1.5, (d - 1) / 2) / tail / d);
    }
    return gamma;
}

/* Returns the share of rows with |t| ≤ `band`. Where the tail past γ is too thin to compute with,
 * the band is half of γ, and so is empty. */
static double share_within(size_t features, double gamma, double band)
{
    if (features == 1 || band <= gamma) {
        return 0;
    }
    const double half_rest = (double)(features - 1) / 2;
    return 1 - gsl_cdf_beta_Q(band * band, 0.5, half_rest) /
                   gsl_cdf_beta_Q(gamma * gamma, 0.5, half_rest);
}

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)err;
    law->gamma = settings_number(settings, &option_gamma);
    law->sector_share = 0.5; /* by symmetry */
    law_set_spread(law, spread_along_truth(law->d, law->gamma));
    law->band_share = share_within(law->d, law->gamma, law->band);
    return true;
}

/* Draws t = ⟨w*,x⟩ for an x that is uniform on the sphere, given that |t| ≥ γ. For a narrow band it
 * draws t until one falls outside. For a wide band in many dimensions that would almost never
 * happen, and the Beta tail is too thin to invert. It then draws from a density that is t times the
 * right one, which is easy to invert, and keeps the draw with probability γ/t. */
static double draw_margin(struct stream *stream, size_t d, double gamma)
{
    const double half_rest = (double)(d - 1) / 2;
    for (;;) {
        if ((double)d * gamma * gamma < 1) {
            const double g = stream_normal(stream);
            const double t = g / sqrt(g * g + stream_gamma(stream, half_rest, 2));
            if (fabs(t) >= gamma) {
                return t;
            }
        } else {
            const double t =
                sqrt(1 - (1 - gamma * gamma) * pow(stream_uniform(stream), 1 / half_rest));
            if (stream_uniform(stream) * t <= gamma) {
                return stream_sign(stream) * t;
            }
        }
    }
}

VECTORISED(draw, (const struct law *law, const struct row_block *block), (law, block))
{
    const size_t d = block->d;
    block_fill_normal(block);
    if (d == 1) {
        block_normalise(block); /* the sphere is the two points -1 and +1 */
    } else {
        for (size_t i = 0; i < block->count; i++) {
            double *x = block->x + i * d;
            const double t = draw_margin(block->stream, d, law->gamma);
            vector_add(x, -vector_dot(law->truth, x, d), law->truth, d);
            vector_mix(x, sqrt(1 - t * t) * vector_clip_factor(x, d, 0), x, t, law->truth, d);
        }
    }
    block_label_by_halfspace(law, block);
}

const struct generator generator_margin = {
    .name = "margin",
    .summary = "the unit sphere, with an empty band around the boundary",
    .manual =
        "The rows are spread evenly over the unit sphere, except that none is nearer than gamma "
        "to the boundary of a random halfspace w*. That halfspace labels them. This is the "
        "setting of Theorem 1.",
    .example = "generate margin d=5 gamma=0.2\nlearn margin",
    .options = OPTION_TABLE(&generator_option_d, GENERATOR_SIZES, &option_gamma, GENERATOR_FLAWS),
    .prepare = prepare,
    .state_rule = law_state_halfspace,
    .draw = draw,
    .distance = law_halfspace_distance,
};
