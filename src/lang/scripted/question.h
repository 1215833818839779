/* What an `ask` puts to each user: a function of their own row, and of what the server sent. */
#ifndef NLDP_LANG_SCRIPTED_QUESTION_H
#define NLDP_LANG_SCRIPTED_QUESTION_H

#include "lang/machine/machine.h"
#include "privacy/message.h"

/* One `ask(F, count, …)`. Each user computes F(x, y, …) and reports on the result. */
struct script_question {
    struct row_map map; /* computes F for the population; map.d is the length of a result */
    size_t width;       /* of a row of F's result if that is a matrix, or else 0 */
    size_t users;       /* how many are asked */
    const struct instruction *ask;

    const struct library *library;
    const struct routine *function;
    struct operand sent[MOST_PARAMETERS]; /* the arguments that follow the count */
    size_t sent_count;
    struct random_key key; /* of the function's own draws */
};

/* Reads the question of `machine`, which waits at an OP_ASK. The function's random draws come from
 * `key`. The caller frees the result with question_free.
 *
 * The function is rehearsed on `public` rows, and on more of them for a learner's `first` question.
 * That fixes the length of its result, which no user's row may decide. It is also the place where
 * a mistake in the function is an error, since a failure on a user's device must not be shown. */
MUST_CHECK struct script_question *question_new(const struct machine *machine, struct points public,
                                                const struct random_key *key, bool first,
                                                struct error *err);

/* Frees `question`, which may be NULL. */
void question_free(struct script_question *question);

#endif
