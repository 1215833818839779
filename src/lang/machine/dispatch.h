/* Running a machine: the loop that performs one instruction after another. */
#ifndef NLDP_LANG_MACHINE_DISPATCH_H
#define NLDP_LANG_MACHINE_DISPATCH_H

#include "lang/machine/machine.h"

/* Runs `machine` until it waits for its owner, is done, or has a failure that no `try` catches, and
 * returns which. After a failure its frames stay as they were, to show where it happened. */
MUST_CHECK enum machine_state machine_run(struct machine *machine, struct error *err);

#endif
