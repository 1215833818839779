/* What a learner needs for oracle=NAME, where NAME is an outside solver: the options, and what they
 * and the solver's trial mean for the guarantee. */
#ifndef NLDP_LEARN_CENTRAL_SOLVER_OPTIONS_H
#define NLDP_LEARN_CENTRAL_SOLVER_OPTIONS_H

#include "learn/central/curator.h"

/* gap= is how far above the minimum the solver's answers may be. timeout= limits each call. */
extern const struct option_spec solver_option_gap, solver_option_timeout;

/* Those two options apply only with an outside solver, and class= and the classes' own options only
 * without one. A learner lists these rules before those of class.h. */
extern const struct option_rule solver_rule_limits, solver_rule_class, solver_rule_class_options;
#define SOLVER_RULES &solver_rule_limits, &solver_rule_class, &solver_rule_class_options

/* Returns the outside solver that oracle= names, or NULL. It lasts as long as the process. */
const struct solver *solver_asked(const struct settings *settings);

/* Returns the gap= of the outside solver, or 0 if oracle= names none. */
double solver_gap(const struct settings *settings);

/* Fills in `use` from the learner's options, which name a solver. Fails in regression, without test
 * rows, and in a sheet that is being graded. */
MUST_CHECK bool solver_read(const struct learner_setup *setup, struct solver_use *use,
                            struct error *err);

/* Tries the curator's outside solver, if it has one, on public rows. Forfeits the guarantee if the
 * solver is seen to miss by more than gap=, or if timeout= is given. Fails if the solver does. A
 * learner's `create` calls this before curator_charge. */
MUST_CHECK bool solver_vet(struct curator *curator, const struct learner_setup *setup,
                           struct error *err);

#endif
