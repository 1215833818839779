/* A learner's state as plain numbers, from which a new learner with the same setup can go on.
 *
 * The debugger's `back` loads such a state, to save replaying a long stage from its start. A
 * learner has one function, `keep`, which passes everything that its steps change to keep_numbers
 * and keep_count. That one function serves to count the numbers, to save them and to load them. */
#ifndef NLDP_LEARN_KEPT_STATE_H
#define NLDP_LEARN_KEPT_STATE_H

#include "numeric/vector.h"

/* A pass over a learner's state. */
struct kept_state {
    double *numbers; /* the saved state, or NULL if this pass only counts */
    size_t count;    /* how many numbers have been passed so far */
    bool loading;    /* copy from `numbers` into the learner, and not the other way */
};

/* Counts, saves or loads the learner's `count` numbers at `numbers`, as `state` says. */
static inline void keep_numbers(struct kept_state *state, double *numbers, size_t count)
{
    if (state->numbers) {
        double *kept = state->numbers + state->count;
        if (state->loading) {
            vector_copy(numbers, kept, count);
        } else {
            vector_copy(kept, numbers, count);
        }
    }
    state->count += count;
}

/* Counts, saves or loads the learner's whole number `*count`, as `state` says. */
static inline void keep_count(struct kept_state *state, size_t *count)
{
    double number = (double)*count;
    keep_numbers(state, &number, 1);
    *count = (size_t)number;
}

#endif
