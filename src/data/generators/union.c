/* union: one uniform feature, which is labelled +1 on several intervals. */
#include "data/generators/unit_interval.h"

static const struct option_spec option_pieces = {
    "pieces",    .type = OPTION_COUNT,
    .min = 1,    .max = MODEL_MOST_PIECES,
    .number = 2, .help = "the number of positive intervals",
};

struct interval_union {
    struct unit_interval base;
    size_t pieces;
};

static bool prepare(struct law *law, const struct settings *settings, struct error *err)
{
    (void)err;
    struct interval_union *self = (struct interval_union *)law;
    unit_interval_prepare(&self->base, settings);
    self->pieces = settings_count(settings, &option_pieces);

    /* The band reaches into the two outer stretches from one end, and into the others from both. */
    const double inner = (double)(2 * self->pieces - 1), stretch = 1 / (inner + 2);
    law->band_share = 2 * fmin(law->band, stretch) + inner * fmin(2 * law->band, stretch);
    return true;
}

/* [0, 1] is cut into 2·pieces + 1 equal stretches, which are negative and positive in turn. */
static bool state_rule(const struct law *law, struct model *rule, struct error *err)
{
    const size_t pieces = ((const struct interval_union *)law)->pieces;
    if (!model_init(rule, &model_union, 1, 1, err) || !model_make_numbers(rule, 2 * pieces, err)) {
        return false;
    }
    for (size_t i = 0; i < 2 * pieces; i++) {
        rule->numbers[i] = (double)(i + 1) / (double)(2 * pieces + 1);
    }
    return true;
}

/* The score of a union is the signed distance to the nearest end of an interval. */
static double distance(const struct law *law, const struct row_block *block, const double *x)
{
    const double position = unit_interval_position(law, block, x);
    return model_score(law->rule, &position);
}

const struct generator generator_union = {
    .name = "union",
    .summary = "one feature, positive on several intervals",
    .manual =
        "The one feature is uniform between 0 and 1. That range is cut into equal intervals, "
        "which are negative and positive in turn. pieces= of them are positive.\n\n"
        "Unions of k intervals have VC dimension 2k, so pieces= controls how hard the task is. In "
        "a sweep it sets both the data and the learner's class.",
    .example = "generate union pieces=3 n=20k\nlearn ftpl pieces=3",
    .options = OPTION_TABLE(&unit_interval_option_d, GENERATOR_SIZES, &option_pieces,
                            &unit_interval_option_smooth, GENERATOR_FLAWS),
    .size = sizeof(struct interval_union),
    .prepare = prepare,
    .state_rule = state_rule,
    .draw = unit_interval_draw,
    .distance = distance,
};
