/* sphere: rows that are uniform on the unit sphere, labelled by the halfspace w*. */
#include "data/generator.h"

#include <gsl/gsl_cdf.h>

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)settings;
    (void)err;
    law_set_spread(law, 1 / sqrt((double)law->d));
    law->sector_share = 0.5; /* by symmetry */
    law->band_share = 0;     /* in one dimension, where the rows are -1 and +1 */
    if (law->d > 1) {
        /* ⟨w*,x⟩² is Beta(1/2, (d-1)/2). */
        law->band_share = gsl_cdf_beta_P(law->band * law->band, 0.5, (double)(law->d - 1) / 2);
    }
    return true;
}

static void draw(const struct law *law, const struct row_block *block)
{
    block_fill_normal(block);
    block_normalise(block);
    block_label_by_halfspace(law, block);
}

const struct generator generator_sphere = {
    .name = "sphere",
    .summary = "uniform on the unit sphere, cut by a halfspace",
    .manual =
        "The rows are spread evenly over the unit sphere, which holds the vectors of length 1. A "
        "random halfspace w* labels them. The public rows look the same from every side, so they "
        "say nothing about w*.",
    .example = "generate sphere d=10 n=20k\nlearn moment",
    .options = OPTION_TABLE(&generator_option_d, GENERATOR_SIZES, GENERATOR_FLAWS),
    .prepare = prepare,
    .state_rule = law_state_halfspace,
    .draw = draw,
    .distance = law_halfspace_distance,
};
