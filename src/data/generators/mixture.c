/* mixture: two clusters, x = y·μ·w* + noise. The label is the cluster, so the two classes overlap.
 */
#include "data/generator.h"
#include "numeric/stats.h"

static const struct option_spec option_mu = {
    "mu",        .type = OPTION_NUMBER,
    .min = 0,    .max = 1e6,
    .number = 3, .help = "distance from the boundary to each cluster's centre",
};
static const struct option_spec option_tails = {
    "tails",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("gauss", "laplace", "ball"),
    .help = "the kind of noise around each centre; each kind has variance 1",
};

enum tails { TAILS_GAUSS, TAILS_LAPLACE, TAILS_BALL };

struct mixture {
    struct law law;
    double mu;
    enum tails tails;
};

/* The chance that the noise along w* is above `t`. */
static double noise_above(const struct mixture *self, double t)
{
    if (self->tails == TAILS_GAUSS) {
        return normal_cdf(-t);
    }
    if (self->tails == TAILS_BALL) {
        return ball_share_above(self->law.d, t);
    }
    const double tail = exp(-M_SQRT2 * fabs(t)) / 2;
    return t >= 0 ? tail : 1 - tail;
}

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)err;
    struct mixture *self = (struct mixture *)law;
    self->mu = settings_number(settings, &option_mu);
    self->tails = (enum tails)settings_choice(settings, &option_tails);
    law->sector_share = 0.5; /* by symmetry */
    law_set_spread(law, hypot(1, self->mu));

    /* The true rule errs when the noise along w* carries a row further than μ. */
    law->overlap = noise_above(self, self->mu);
    const double past_band = noise_above(self, self->mu + law->band);
    law->band_share = noise_above(self, self->mu - law->band) - past_band;
    law->band_overlap = law->overlap - past_band;
    return true;
}

VECTORISED(draw, (const struct law *law, const struct row_block *block), (law, block))
{
    const struct mixture *self = (const struct mixture *)law;
    const size_t d = block->d;
    block_fill_normal(block);
    if (self->tails == TAILS_BALL) {
        block_normalise(block);
    }
    for (size_t i = 0; i < block->count; i++) {
        double *x = block->x + i * d;
        const double y = stream_sign(block->stream);
        double spread = 1;
        if (self->tails == TAILS_LAPLACE) {
            spread = sqrt(-log(stream_uniform(block->stream)));
        } else if (self->tails == TAILS_BALL) {
            spread = ball_draw_length(d, block->stream);
        }
        vector_mix(x, spread, x, y * self->mu, law->truth, d);
        block->y[i] = y;
    }
}

static bool is_unbounded(const struct settings *settings)
{
    return settings_choice(settings, &option_tails) != TAILS_BALL;
}

const struct generator generator_mixture = {
    .name = "mixture",
    .summary = "two clusters, one for each label",
    .manual =
        "Makes two clouds of rows, one for each label. The label y is +1 or -1 with equal chance. "
        "The row is x = y·mu·w* plus standard normal noise, where w* is a random unit vector.\n\n"
        "The two clusters can be seen in the public rows without any label, which is what "
        "self-training needs (Theorem 21). The clusters overlap, so even the best possible error, "
        "data.bayes, is above 0.\n\n"
        "tails=laplace gives heavier tails, by multiplying each row's noise by the square root of "
        "an exponential draw. tails=ball spreads the noise evenly over the ball of radius √(d + "
        "2), so that the rows are bounded, as Theorem 21 asks. If mu is at least that radius, the "
        "clusters do not overlap.",
    .example = "generate mixture d=50 n=2000\nprint data.bayes",
    .options = OPTION_TABLE(&generator_option_d, GENERATOR_SIZES, &option_mu, &option_tails,
                            GENERATOR_FLAWS),
    .size = sizeof(struct mixture),
    .prepare = prepare,
    .is_unbounded = is_unbounded,
    .state_rule = law_state_halfspace,
    .draw = draw,
    .distance = law_halfspace_distance,
};
