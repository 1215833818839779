/* Charging a data set's budget, and warning of what makes it mean less than it says. */
#ifndef NLDP_COMMANDS_CHARGES_H
#define NLDP_COMMANDS_CHARGES_H

#include "lang/command/call.h"

/* Charges the data set for the whole run, if its budget admits that. A first guess from another
 * budget's run is not in this one's total, so it is held to the limit by itself. */
MUST_CHECK bool charge_run(const struct call *call, const struct value *data,
                           const struct value *from, struct run *run, struct error *err);

/* For a command that fails after charge_run. Part of the run may have been seen. Its charge stands
 * and its noise is not drawn again, in a saved session too, where a `start` that is thrown away
 * does the same. */
void charge_failed_run(struct call *call);

/* For a command that has added to the ledger of `data`, which had `before` entries. */
void warn_of_charges(const struct call *call, const struct value *data, size_t before);

/* Warns, and returns true, if δ is too large for a limit on ε to protect the users of `data`. */
bool warn_of_large_delta(const struct call *call, const struct value *data, double delta);

#endif
