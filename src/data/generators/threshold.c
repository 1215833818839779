/* threshold: one uniform feature, which is labelled +1 above a point. */
#include "data/generators/unit_interval.h"

static const struct option_spec option_at = {
    "at",     .type = OPTION_NUMBER, .min = 0,
    .max = 1, .number = 0.37,        .help = "rows above this are positive",
};

struct threshold {
    struct unit_interval base;
    double at;
};

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)err;
    struct threshold *self = (struct threshold *)law;
    unit_interval_prepare(&self->base, settings);
    self->at = settings_number(settings, &option_at);
    law->band_share = fmin(1, self->at + law->band) - fmax(0, self->at - law->band);
    return true;
}

static bool state_rule(const struct law *law, struct model *rule, struct error *err)
{
    if (!model_init(rule, &model_threshold, 1, 1, err)) {
        return false;
    }
    rule->low = ((const struct threshold *)law)->at;
    rule->high = INFINITY;
    return true;
}

static double distance(const struct law *law, const struct row_block *block, const double *x)
{
    return unit_interval_position(law, block, x) - ((const struct threshold *)law)->at;
}

const struct generator generator_threshold = {
    .name = "threshold",
    .summary = "one feature, positive above a point",
    .manual = "The one feature is uniform between 0 and 1, and the label is +1 above at=. Over the "
              "real line no private learner can learn thresholds without public rows.",
    .example = "generate threshold n=10k at=0.6\nlearn ftpl",
    .options = OPTION_TABLE(&unit_interval_option_d, GENERATOR_SIZES, &option_at,
                            &unit_interval_option_smooth, GENERATOR_FLAWS),
    .size = sizeof(struct threshold),
    .prepare = prepare,
    .state_rule = state_rule,
    .draw = unit_interval_draw,
    .distance = distance,
};
