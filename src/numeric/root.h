/* Where an increasing function crosses zero. */
#ifndef NLDP_NUMERIC_ROOT_H
#define NLDP_NUMERIC_ROOT_H

#include "numeric/stats.h"

/* An increasing function of x. The caller makes this the first member of a record that holds the
 * function's parameters. */
struct increasing {
    double (*at)(const struct increasing *self, double x);
};

/* Narrows `bracket`, which must hold the root of `f`, and returns it once f(low) ≤ 0 < f(high) at
 * neighbouring doubles, or nearly so. Both ends are returned because calibrating noise must err on
 * the safe side of the root. The method is bisection, since such functions can be infinite, which
 * GSL's solvers refuse. */
struct interval root_bracket(const struct increasing *f, struct interval bracket);

#endif
