/* linear: rows on the unit sphere, with the real label SLOPE·⟨w*,x⟩ + noise, clipped to [-1, 1]. */
#include "data/generator.h"
#include "numeric/stats.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_randist.h>

static const double SLOPE = 0.8;

static const struct option_spec option_noise = {
    "noise",    .type = OPTION_NUMBER, .min = 0,
    .max = 1e6, .number = 0.1,         .help = "standard deviation of the noise in y",
};

struct linear {
    struct law law;
    double noise;
};

/* Returns the variance of `centre` plus normal noise, after the sum is clipped to [-1, 1]. */
static double label_variance(double centre, double noise)
{
    const double low = -1 - centre, high = 1 - centre, a = low / noise, b = high / noise;
    const double below = normal_cdf(a), above = normal_cdf(-b);
    const double between = (erf(b / M_SQRT2) - erf(a / M_SQRT2)) / 2;
    const double at_a = gsl_ran_ugaussian_pdf(a), at_b = gsl_ran_ugaussian_pdf(b);
    const double mean = low * below + high * above + noise * (at_a - at_b);
    const double square = low * low * below + high * high * above +
                          noise * (noise * between + low * at_a - high * at_b);
    return square - mean * mean;
}

/* Returns the least possible squared error, which is the mean over the rows of the label's
 * variance. With ⟨w*,x⟩ = sin θ, the density of θ is proportional to cos θ to the power d - 2.
 * Beyond ten standard deviations that density is negligible. */
static double least_squared_error(size_t d, double noise)
{
    enum { NODES = 64 };
    if (noise == 0) {
        return 0;
    }
    if (d == 1) {
        return label_variance(SLOPE, noise);
    }
    gsl_integration_glfixed_table *nodes = gsl_integration_glfixed_table_alloc(NODES);
    if (!nodes) {
        return NAN;
    }
    const double end = fmin(M_PI_2, 10 / sqrt((double)d));
    double sum = 0, total = 0;
    for (size_t i = 0; i < NODES; i++) {
        double angle = 0, weight = 0;
        gsl_integration_glfixed_point(0, end, i, &angle, &weight, nodes);
        weight *= pow(cos(angle), (double)d - 2);
        sum += weight * label_variance(SLOPE * sin(angle), noise);
        total += weight;
    }
    gsl_integration_glfixed_table_free(nodes);
    return sum / total;
}

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)err;
    ((struct linear *)law)->noise = settings_number(settings, &option_noise);
    law->task = TASK_REGRESS;
    law->overlap = least_squared_error(law->d, ((struct linear *)law)->noise);
    return true;
}

/* A linear model divides each row by its radius, unless the row is longer. No stretched row is
 * longer than the radius chosen here, and the weights make up for the division. */
static bool state_rule(const struct law *law, struct model *rule, struct error *err)
{
    if (!model_init(rule, &model_linear, law->d, 1, err)) {
        return false;
    }
    for (size_t j = 0; j < law->d; j++) {
        rule->w[j] = law->truth[j] / law->scales[j];
    }
    rule->radius = fmax(1, law->scales[law->d - 1]);
    vector_scale(rule->w, SLOPE * rule->radius, rule->w, law->d);
    return true;
}

static void draw(const struct law *law, const struct row_block *block)
{
    const double noise = ((const struct linear *)law)->noise;
    block_fill_normal(block);
    block_normalise(block);
    block_measure_along_truth(law, block);
    for (size_t i = 0; i < block->count; i++) {
        const double y = SLOPE * block->y[i] + noise * stream_normal(block->label_stream);
        block->y[i] = fmax(-1, fmin(1, y));
    }
}

const struct generator generator_linear = {
    .name = "linear",
    .summary = "real labels from a linear function, for regression",
    .manual =
        "The rows are spread evenly over the unit sphere. A row's label is 0.8·⟨w*,x⟩ plus normal "
        "noise, clipped to lie between -1 and 1, where w* is a random unit vector. The labels are "
        "real numbers, so errors on this data are mean squared errors.",
    .example = "generate linear d=5 n=20k\nlearn ftrl",
    .options = OPTION_TABLE(&generator_option_d, GENERATOR_SIZES, &option_noise,
                            &generator_option_stretch, &generator_option_shift),
    .size = sizeof(struct linear),
    .prepare = prepare,
    .state_rule = state_rule,
    .draw = draw,
};
