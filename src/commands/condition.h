/* until=: an expression over a run's fields and variables, tested after each step. */
#ifndef NLDP_COMMANDS_CONDITION_H
#define NLDP_COMMANDS_CONDITION_H

#include "lang/session/evaluate.h"

struct condition {
    struct scope scope;
    struct session *session;
    const struct value *run;
    struct expression *expression;
};

/* Fails on the mistakes that show at the run's present step. It borrows all that it is given, and
 * needs condition_close even after a failure. */
MUST_CHECK bool condition_open(struct condition *condition, struct session *session,
                               const char *text, const struct value *run, struct error *err);
MUST_CHECK bool condition_test(const struct condition *condition, bool *holds, struct error *err);
void condition_close(struct condition *condition);

#endif
