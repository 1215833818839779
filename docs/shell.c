/* An example generator: rows that are uniform between two spheres, labelled by the halfspace w*. */
#include "data/generator.h"

static const struct option_spec option_inner = {
    "inner",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .number = 0.5,
    .help = "the radius of the inner sphere; the outer one has radius 1",
};

struct shell {
    struct law law; /* first, so that the two pointers convert */
    double hollow;  /* the share of the unit ball's volume that lies inside the inner sphere */
};

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)err; /* every value that the option's range allows is good */
    struct shell *self = (struct shell *)law;
    const double inner = settings_number(settings, &option_inner), d = (double)law->d;
    self->hollow = pow(inner, d);

    /* By symmetry, the variance of ⟨w*,x⟩ is the mean of ‖x‖² divided by d. */
    const double mean_square = d / (d + 2) * (1 - pow(inner, d + 2)) / (1 - self->hollow);
    law_set_spread(law, sqrt(mean_square / d));
    law->sector_share = 0.5; /* by symmetry too */
    return true;
}

/* A ball of radius r has r^d of the unit ball's volume. So ‖x‖^d is uniform from `hollow` to 1. */
static void draw(const struct law *law, const struct row_block *block)
{
    const struct shell *self = (const struct shell *)law;
    const size_t d = block->d;
    for (size_t i = 0; i < block->count; i++) {
        double *x = block->x + i * d;
        const double volume = self->hollow + (1 - self->hollow) * stream_uniform(block->stream);
        stream_direction(block->stream, d, x);
        vector_scale(x, pow(volume, 1 / (double)d), x, d);
    }
    block_label_by_halfspace(law, block);
}

const struct generator generator_shell = {
    .name = "shell",
    .summary = "uniform between two spheres, cut by a halfspace",
    .manual = "Rows are uniform on the part of the unit ball that lies at least inner= from its "
              "centre, and a random halfspace w* labels them.",
    .example = "generate shell d=3 inner=0.8 n=20k\nlearn moment",
    .options = OPTION_TABLE(&generator_option_d, GENERATOR_SIZES, &option_inner, GENERATOR_FLAWS),
    .size = sizeof(struct shell),
    .prepare = prepare,
    .state_rule = law_state_halfspace,
    .draw = draw,
    .distance = law_halfspace_distance,
};
