/* until=: an expression over a run's fields and variables, tested after each step. */
#ifndef NLDP_COMMANDS_CONDITION_H
#define NLDP_COMMANDS_CONDITION_H

#include "lang/session/evaluate.h"

/* The expression of one until=, and the run that it is tested on. */
struct condition {
    struct scope scope; /* finds the run's fields and variables by their bare names */
    struct session *session;
    const struct value *run;
    struct expression *expression;
};

/* Parses `text` into `condition`, and tries it once on `run` to catch mistakes before any step is
 * taken. It borrows `session` and `run`. The caller must call condition_close, even after a
 * failure. */
MUST_CHECK bool condition_open(struct condition *condition, struct session *session,
                               const char *text, const struct value *run, struct error *err);

/* Sets `*holds` to whether the condition is true at the run's present step. It is false, and no
 * error, while a name in it has no value yet. */
MUST_CHECK bool condition_test(const struct condition *condition, bool *holds, struct error *err);

/* Frees the expression of `condition`. */
void condition_close(struct condition *condition);

#endif
