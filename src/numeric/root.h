/* Where an increasing function crosses zero. */
#ifndef NLDP_NUMERIC_ROOT_H
#define NLDP_NUMERIC_ROOT_H

#include "numeric/stats.h"

/* The caller embeds this in a record that holds the function's parameters. */
struct increasing {
    double (*at)(const struct increasing *self, double x);
};

/* Narrows the bracket until f(low) ≤ 0 < f(high) at neighbouring doubles, or nearly. Calibration
 * needs to know on which side of the root it stands, and meets infinite values, so this bisects
 * where GSL's solvers would refuse. */
struct interval root_bracket(const struct increasing *f, struct interval bracket);

#endif
