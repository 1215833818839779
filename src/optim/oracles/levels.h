/* What the oracles for rules on one feature share. Such a rule cannot tell apart rows that have the
 * same value of the feature, so those rows are grouped into one "level". A rule changes its label
 * only at a "cut", which lies between two levels or at either end. Cut k has k levels below it. */
#ifndef NLDP_OPTIM_ORACLES_LEVELS_H
#define NLDP_OPTIM_ORACLES_LEVELS_H

#include "optim/oracles/oracle_type.h"

/* The levels of one feature. */
struct levels {
    size_t feature;
    size_t count;
    double *values;   /* of each level, in increasing order */
    uint32_t *of_row; /* the level of each row */
};

/* The record of an oracle for rules on one feature. */
struct levels_oracle {
    struct oracle base;
    struct levels levels; /* of one feature at a time, so that memory does not grow with d */
    bool grouped;         /* whether `levels` is complete */
    double *below;        /* see levels_sum */
};

/* The `row_bytes` of such an oracle: `below`, and two keys while it sorts. */
enum { LEVELS_ROW_BYTES = 8 + 2 * 16 };

/* The `prepare` of an oracle whose class has one feature. It groups the rows by that feature. */
MUST_CHECK bool levels_prepare(struct oracle *oracle, struct error *err);

/* The `release` of such an oracle. It frees the levels and the sums. */
void levels_release(struct oracle *oracle);

/* The `price` of such an oracle, for rules with one cut or two. It is quickest if the cover's rules
 * on each feature are together. */
MUST_CHECK bool levels_price(struct oracle *oracle, const struct cover *cover, double *costs,
                             struct error *err);

/* Makes the oracle's `levels` those of `feature`, unless they are already. Fails if memory runs out
 * or the user interrupts. */
MUST_CHECK bool levels_turn_to(struct levels_oracle *oracle, size_t feature, struct error *err);

/* Returns the cost of the rows below each cut, from cut 0 to cut levels->count. The array stays the
 * oracle's, and the next call overwrites it. */
const double *levels_sum(struct levels_oracle *oracle, const struct levels *levels);

/* Returns the value at which `cut` lies: the middle of its gap, or an infinity at either end. The
 * levels above the cut are exactly those whose value is greater. */
double levels_cut(const struct levels *levels, size_t cut);

/* Returns the cut that `threshold` makes, which is the number of levels at or below it. */
size_t levels_cut_at(const struct levels *levels, double threshold);

#endif
