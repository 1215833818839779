/* lopsided: rows with a wide margin, whose mean of y·x is nevertheless a poor classifier.
 *
 * Each row is y·(γ·w* + √(1 - γ²)·(±v·√3/2 + r/2)). Here v is a fixed unit vector at right angles
 * to w*, and r is a random one at right angles to both. The sign of v is - for share= of the rows.
 */
#include "data/generator.h"

static const struct option_spec option_d = {
    "d",
    .type = OPTION_COUNT,
    .min = 3,
    .max = MAX_FEATURES,
    .number = 10,
    .help = "the number "
            "of features",
};
static const struct option_spec option_gamma = {
    "gamma",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .number = 0.2,
    .help = "the margin: every row is this far from the boundary",
};
static const struct option_spec option_share = {
    "share",  .type = OPTION_NUMBER, .min = 0,
    .max = 1, .number = 0.25,        .help = "the share of rows that lean the other way",
};

struct lopsided {
    struct law law;
    double share;
};

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    struct lopsided *self = (struct lopsided *)law;
    if (law->where == FLIP_BOUNDARY) {
        return error_blame(err, "where", "no row of lopsided data lies near the boundary");
    }
    self->share = settings_number(settings, &option_share);
    law->gamma = settings_number(settings, &option_gamma);
    law->sector_share = 1 - self->share;
    law_set_spread(law, law->gamma);
    return true;
}

VECTORISED(draw, (const struct law *law, const struct row_block *block), (law, block))
{
    const struct lopsided *self = (const struct lopsided *)law;
    const double *truth = law->truth, *v = law->across, gamma = law->gamma;
    const size_t d = block->d;
    block_fill_normal(block);
    for (size_t i = 0; i < block->count; i++) {
        double *x = block->x + i * d;
        const double y = stream_sign(block->stream);
        const double lean = stream_uniform(block->stream) < self->share ? -1 : 1;
        const double half_rest = y * sqrt(1 - gamma * gamma) / 2;

        /* Without its parts along w* and v, the normal vector x points in the direction r. */
        vector_add(x, -vector_dot(truth, x, d), truth, d);
        vector_add(x, -vector_dot(v, x, d), v, d);
        vector_mix(x, half_rest * vector_clip_factor(x, d, 0), x, half_rest * lean * sqrt(3), v, d);
        vector_add(x, y * gamma, truth, d);
    }
    block_label_by_halfspace(law, block);
}

const struct generator generator_lopsided = {
    .name = "lopsided",
    .summary = "a wide margin, on which the mean of y·x is a poor classifier",
    .manual =
        "This data misleads a learner that relies on the mean of y·x. Every row has length 1, and "
        "lies exactly gamma from the boundary of a random halfspace w*, which labels the rows.\n\n"
        "Apart from its component along w*, y·x points mostly along one fixed direction v. That "
        "direction takes three quarters of the remaining squared length, and the rest is uniform "
        "noise. Most rows point forwards along v, but share= of them point backwards.\n\n"
        "So the mean of y·x leans toward v. As a classifier it gets the backward rows wrong, "
        "however exactly it is known. More rounds of questions correct that, and so do public "
        "rows, as 'demo rounds' shows.",
    .example = "generate lopsided\nlearn moment\nprint run.weak, run.error",
    .options =
        OPTION_TABLE(&option_d, GENERATOR_SIZES, &option_gamma, &option_share, GENERATOR_FLAWS),
    .size = sizeof(struct lopsided),
    .prepare = prepare,
    .state_rule = law_state_halfspace,
    .draw = draw,
    .distance = law_halfspace_distance,
};
