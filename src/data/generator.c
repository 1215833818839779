/* The options that generators share, and the parts that they are built from. */
#include "data/generator.h"

#include "numeric/batch.h"

#include <gsl/gsl_cdf.h>

const struct option_spec generator_option_n = {
    "n",
    .type = OPTION_COUNT,
    .min = 1,
    .max = INFINITY,
    .number = 100000,
    .help = "the number of private rows, one for each user",
};
const struct option_spec generator_option_public = {
    "public",
    "m",
    OPTION_COUNT,
    .min = 0,
    .max = INFINITY,
    .number = 20000,
    .help = "the number of public rows, which have no labels",
};
const struct option_spec generator_option_test = {
    "test",          .type = OPTION_COUNT, .min = 1,
    .max = INFINITY, .number = 20000,      .help = "the number of test rows, which no learner sees",
};
const struct option_spec generator_option_d = {
    "d",
    .type = OPTION_COUNT,
    .min = 1,
    .max = MAX_FEATURES,
    .number = 10,
    .help = "the number "
            "of features",
};
const struct option_spec generator_option_flip = {
    "flip",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 0.5,
    .help = "the chance that a label is flipped",
};
const struct option_spec generator_option_where = {
    "where",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("all", "boundary", "sector"),
    .help = "which labels may flip: any, those within half a standard deviation of the boundary, "
            "or those in two opposite sectors",
};
const struct option_spec generator_option_stretch = {
    "stretch",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1e6,
    .number = 1,
    .help = "scale the first feature by 1, the last by this, and those between in "
            "equal ratios",
};
const struct option_spec generator_option_shift = {
    "shift",
    .type = OPTION_NUMBER,
    .min = -1e6,
    .max = 1e6,
    .help = "move the public rows, and no others, this far in a random direction",
};

void law_set_spread(struct law *law, double sd)
{
    law->band = sd / 2;
}

bool law_state_halfspace(const struct law *law, struct model *rule, struct error *err)
{
    if (!model_init(rule, &model_halfspace, law->d, 1, err)) {
        return false;
    }
    for (size_t j = 0; j < law->d; j++) {
        rule->w[j] = law->truth[j] / law->scales[j];
    }
    vector_normalise(rule->w, law->d);
    return true;
}

double law_halfspace_distance(const struct law *law, const struct row_block *block, const double *x)
{
    return vector_dot(law->truth, x, block->d) + (block->shifted ? law->shift_along : 0);
}

double ball_draw_length(size_t d, struct stream *stream)
{
    return sqrt((double)d + 2) * pow(stream_uniform(stream), 1 / (double)d);
}

double ball_share_above(size_t d, double t)
{
    /* The square of a coordinate, over the square of the radius, is Beta(1/2, (d + 1)/2). */
    const double square = t * t / ((double)d + 2);
    const double tail = square < 1 ? gsl_cdf_beta_Q(square, 0.5, ((double)d + 1) / 2) / 2 : 0;
    return t >= 0 ? tail : 1 - tail;
}

void block_fill_normal(const struct row_block *block)
{
    random_normals(block->rows_key, 0, block->first * block->d, block->count * block->d, block->x);
}

void block_fill_uniform(const struct row_block *block)
{
    random_uniforms(block->rows_key, 0, block->first * block->d, block->count * block->d, block->x);
}

/* All the factors are found first, so that one row's square root and division need not wait for
 * those of the row before. */
VECTORISED(normalise_rows, (double *x, double *factors, size_t count, size_t d),
           (x, factors, count, d))
{
    batch_clip_factors(&(struct batch){x, count, d, NULL}, 0, factors);
    for (size_t i = 0; i < count; i++) {
        vector_scale(x + i * d, factors[i], x + i * d, d);
    }
}

void block_normalise(const struct row_block *block)
{
    normalise_rows(block->x, block->y, block->count, block->d);
}

void block_measure_along_truth(const struct law *law, const struct row_block *block)
{
    batch_dots(&(struct batch){block->x, block->count, block->d, NULL}, law->truth, block->y);
    if (block->shifted) {
        for (size_t i = 0; i < block->count; i++) {
            block->y[i] += law->shift_along;
        }
    }
}

void block_label_by_halfspace(const struct law *law, const struct row_block *block)
{
    block_measure_along_truth(law, block);
    for (size_t i = 0; i < block->count; i++) {
        block->y[i] = copysign(1, block->y[i]);
    }
}
