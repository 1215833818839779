/* interval: one uniform feature, which is labelled +1 between two points. */
#include "data/generators/unit_interval.h"

static const struct option_spec option_from = {
    "from",   .type = OPTION_NUMBER, .min = 0,
    .max = 1, .number = 0.3,         .help = "where the positive interval begins",
};
static const struct option_spec option_to = {
    "to",     .type = OPTION_NUMBER, .min = 0,
    .max = 1, .number = 0.7,         .help = "where the positive interval ends",
};

struct interval_law {
    struct unit_interval base;
    double from, to;
};

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    struct interval_law *self = (struct interval_law *)law;
    unit_interval_prepare(&self->base, settings);
    self->from = settings_number(settings, &option_from);
    self->to = settings_number(settings, &option_to);
    if (self->from >= self->to) {
        return error_blame(err, "from", "from=%g must be below to=%g", self->from, self->to);
    }
    law->band_share = fmin(law->band, self->from) + fmin(2 * law->band, self->to - self->from) +
                      fmin(law->band, 1 - self->to);
    return true;
}

static bool state_rule(const struct law *law, struct model *rule, struct error *err)
{
    const struct interval_law *self = (const struct interval_law *)law;
    if (!model_init(rule, &model_interval, 1, 1, err)) {
        return false;
    }
    rule->low = self->from;
    rule->high = self->to;
    return true;
}

static double distance(const struct law *law, const struct row_block *block, const double *x)
{
    const struct interval_law *self = (const struct interval_law *)law;
    const double position = unit_interval_position(law, block, x);
    return fmin(position - self->from, self->to - position);
}

const struct generator generator_interval = {
    .name = "interval",
    .summary = "one feature, positive between two points",
    .manual = "The one feature is uniform between 0 and 1, and the label is +1 between from= and "
              "to=.",
    .example = "generate interval n=10k from=0.2 to=0.5\nlearn ftpl class=interval",
    .options = OPTION_TABLE(&unit_interval_option_d, GENERATOR_SIZES, &option_from, &option_to,
                            &unit_interval_option_smooth, GENERATOR_FLAWS),
    .size = sizeof(struct interval_law),
    .prepare = prepare,
    .state_rule = state_rule,
    .draw = unit_interval_draw,
    .distance = distance,
};
