/* What `massart` needs of `lhmn`, beyond the learner interface. `massart` passes the public rows,
 * labelled by its vote, as the setup's private rows. It can fill in those labels late, because lhmn
 * does not read them before its first step. */
#ifndef NLDP_LEARN_PUBLIC_LHMN_H
#define NLDP_LEARN_PUBLIC_LHMN_H

#include "learn/option_rules.h"

/* The width of the sigmoid (sigma=), whether it narrows to that width gradually (anneal=), the
 * number of steps (steps=) and their size (stepsize=). */
extern const struct option_spec lhmn_option_sigma, lhmn_option_anneal, lhmn_option_steps,
    lhmn_option_stepsize;

/* anneal= applies only with printed=no, and stepsize= only with printed=yes. */
extern const struct option_rule lhmn_rule_anneal, lhmn_rule_stepsize;

/* lhmn needs one row to train on, and one by which to choose among its iterates. */
enum { LHMN_LEAST_ROWS = 2 };

#endif
