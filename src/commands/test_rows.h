/* Which data set's test rows `predict` and `evaluate` take, where no file is named. */
#ifndef NLDP_COMMANDS_TEST_ROWS_H
#define NLDP_COMMANDS_TEST_ROWS_H

#include "lang/command/call.h"

/* The data set that the second word of `call` names, or else the run's own, or else the session's
 * newest. It is borrowed. Fails if there is none, or if the call has an option that says how to
 * read a file. */
MUST_CHECK const struct dataset *choose_test_data(const struct call *call, struct error *err);

#endif
