/* gaussian: standard normal rows, labelled by the halfspace w*. */
#include "data/generator.h"
#include "numeric/stats.h"

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)settings;
    (void)err;
    law_set_spread(law, 1);
    law->sector_share = 0.5; /* by symmetry */
    law->band_share = 1 - 2 * normal_cdf(-law->band);
    return true;
}

static void draw(const struct law *law, const struct row_block *block)
{
    block_fill_normal(block);
    block_label_by_halfspace(law, block);
}

static bool is_unbounded(const struct settings *settings)
{
    (void)settings;
    return true;
}

const struct generator generator_gaussian = {
    .name = "gaussian",
    .summary = "standard normal rows, cut by a halfspace",
    .manual =
        "Each feature is an independent standard normal number, and a random halfspace w* labels "
        "the rows.\n\n"
        "The example adds Massart noise, which is label noise whose rate depends on the row. With "
        "where=sector, a label can flip only where y times the row's coordinate along a fixed "
        "direction is positive. That direction is at right angles to w*, so the noise pulls the "
        "minimum of a convex loss away from w*.",
    .example = "generate gaussian d=10 n=20k flip=0.3 where=sector\nlearn lhmn",
    .options = OPTION_TABLE(&generator_option_d, GENERATOR_SIZES, GENERATOR_FLAWS),
    .prepare = prepare,
    .is_unbounded = is_unbounded,
    .state_rule = law_state_halfspace,
    .draw = draw,
    .distance = law_halfspace_distance,
};
