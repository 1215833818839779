/* The class of an outside solver. Only the solver knows its hypotheses, so oracle= chooses this
 * class, and it has no line in classes.def. */
#ifndef NLDP_OPTIM_ORACLES_OUTSIDE_H
#define NLDP_OPTIM_ORACLES_OUTSIDE_H

#include "optim/oracles/classes.h"

/* A class of this type needs its member `outside`. A call that wants `found_labels` asks the solver
 * about the call's own rows. Any other call asks about the rows that the run's model is to label.
 */
extern const struct class_type class_outside;

/* Tries the solver of `class` on some problems that are made from the first of the `public` rows.
 * Sets `*excess` to the most by which its answer to one problem costs more than its answer to
 * another would have cost there. An exact solver has no excess. Fails as solver_call does. */
MUST_CHECK bool outside_try(const struct hypothesis_class *class, const struct points *public,
                            double *excess, struct error *err);

#endif
