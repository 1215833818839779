/* ball: rows that are uniform in the ball of radius √(d + 2), labelled by the halfspace w*. */
#include "data/generator.h"

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)settings;
    (void)err;
    law_set_spread(law, 1);
    law->sector_share = 0.5; /* by symmetry */
    law->band_share = 1 - 2 * ball_share_above(law->d, law->band);
    return true;
}

static void draw(const struct law *law, const struct row_block *block)
{
    block_fill_normal(block);
    block_normalise(block);
    for (size_t i = 0; i < block->count; i++) {
        double *x = block->x + i * block->d;
        vector_scale(x, ball_draw_length(block->d, block->stream), x, block->d);
    }
    block_label_by_halfspace(law, block);
}

const struct generator generator_ball = {
    .name = "ball",
    .summary = "uniform in a ball, bounded and isotropic",
    .manual =
        "The rows are spread evenly over the ball of radius √(d + 2), and a random halfspace w* "
        "labels them. At that radius the rows are isotropic: they have mean 0, and variance 1 in "
        "every direction.\n\n"
        "Theorem 11 asks for rows that are both bounded and isotropic ('help def10'). 'sphere' "
        "does not qualify because its variance is 1/d, and 'gaussian' because it has no bound. "
        "For Theorem 21, 'generate mixture tails=ball' uses this distribution as its noise.",
    .example = "generate ball d=2 n=20k\nprint max(norm(data.private)), mean(data.private^2)",
    .options = OPTION_TABLE(&generator_option_d, GENERATOR_SIZES, GENERATOR_FLAWS),
    .prepare = prepare,
    .state_rule = law_state_halfspace,
    .draw = draw,
    .distance = law_halfspace_distance,
};
