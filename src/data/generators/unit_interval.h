/* What threshold, interval and union share: a single feature that is uniform between 0 and 1. */
#ifndef NLDP_DATA_GENERATORS_UNIT_INTERVAL_H
#define NLDP_DATA_GENERATORS_UNIT_INTERVAL_H

#include "data/generator.h"

/* The law of such a generator, whose own record starts with this one. */
struct unit_interval {
    struct law law;
    double smooth; /* the share of the public rows' range that the other rows lie in */
};

/* d= is the number of features, and can only be 1. smooth= spreads the public rows alone, so that
 * the other rows lie in that share of the public rows' range. */
extern const struct option_spec unit_interval_option_d, unit_interval_option_smooth;

/* Reads smooth= from `settings` into `self`, and sets the law's spread. */
void unit_interval_prepare(struct unit_interval *self, const struct settings *settings);

/* Serves as such a generator's `draw`. It labels each row by the sign of the generator's
 * `distance`. smooth= spreads public rows out around 1/2. */
void unit_interval_draw(const struct law *law, const struct row_block *block);

/* Returns where the row `x` of `block` will lie after the shift. */
static inline double unit_interval_position(const struct law *law, const struct row_block *block,
                                            const double *x)
{
    return x[0] + (block->shifted ? law->public_shift[0] : 0);
}

#endif
