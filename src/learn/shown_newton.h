/* The lines and the variables of a stage that runs Newton's method on an objective called F. */
#ifndef NLDP_LEARN_SHOWN_NEWTON_H
#define NLDP_LEARN_SHOWN_NEWTON_H

#include "learn/learner.h"
#include "optim/newton.h"

/* Adds the three lines of Newton's method to a listing, with the line numbers `numbers`. */
static inline void list_newton(struct listing *out, const char *const numbers[3])
{
    list_line(out, numbers[0], "until F stops falling:", "");
    list_line(out, numbers[1], "  find Newton's direction v = (∇²F)⁻¹∇F at w", "F_before");
    list_line(out, numbers[2], "  w = w - v, with v halved until F falls enough", "w F");
}

/* Publishes the iterate `w`, of `d` numbers, and the objective before and after the last step. */
static inline void publish_newton(struct named_values *out, const struct newton_outcome *outcome,
                                  const double *w, size_t d)
{
    publish_vector(out, BY_SERVER, "w", w, d, "the iterate");
    publish_number(out, BY_SERVER, "F_before", outcome->before, "the objective before the step");
    publish_number(out, BY_SERVER, "F", outcome->after, "the objective at w");
}

#endif
