/* Charging a data set's privacy budget, and warning where the budget's total promises more than the
 * users really get. */
#ifndef NLDP_COMMANDS_CHARGES_H
#define NLDP_COMMANDS_CHARGES_H

#include "lang/command/call.h"

/* Charges the data set `data` for the whole of `run`, before its first step. Fails, with nothing
 * charged, if that would pass the budget's limit. `from` is the run that from= named, or NULL. If
 * that run was charged to another budget, its cost is not in this budget's total, so that cost is
 * checked against the limit by itself. */
MUST_CHECK bool charge_run(const struct call *call, const struct value *data,
                           const struct value *from, struct run *run, struct error *err);

/* Keeps a run's charge when its command fails after charge_run, since the user may have seen part
 * of the run. The next command gets fresh noise. A saved session repeats the charge by a `start`
 * whose run it deletes at once. */
void charge_failed_run(struct call *call);

/* Warns of anything doubtful in the entries that a command has just added to the ledger of `data`:
 * shared noise, an unfit δ, or a file that has a second budget. The ledger had `before` entries
 * until then. */
void warn_of_charges(const struct call *call, const struct value *data, size_t before);

/* Warns, and returns true, if `delta` is too large for a limit on ε to protect the users of
 * `data`. */
bool warn_of_large_delta(const struct call *call, const struct value *data, double delta);

#endif
