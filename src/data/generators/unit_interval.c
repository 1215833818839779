/* The options and the rows of generators whose one feature is uniform between 0 and 1. */
#include "data/generators/unit_interval.h"

const struct option_spec unit_interval_option_d = {
    "d",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 1,
    .number = 1,
    .help = "the number of features, "
            "which is always 1",
};
const struct option_spec unit_interval_option_smooth = {
    "smooth",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1,
    .number = 1,
    .help = "spread the public rows more widely, so that the other rows lie in this share of "
            "their range",
};

void unit_interval_prepare(struct unit_interval *self, const struct settings *settings)
{
    self->smooth = settings_number(settings, &unit_interval_option_smooth);
    law_set_spread(&self->law, sqrt(1.0 / 12));
}

void unit_interval_draw(const struct law *law, const struct row_block *block)
{
    const struct unit_interval *self = (const struct unit_interval *)law;
    block_fill_uniform(block);
    if (block->part == PART_PUBLIC && self->smooth != 1) {
        for (size_t i = 0; i < block->count; i++) {
            block->x[i] = 0.5 + (block->x[i] - 0.5) / self->smooth;
        }
    }
    for (size_t i = 0; i < block->count; i++) {
        block->y[i] = copysign(1, law->generator->distance(law, block, block->x + i));
    }
}
