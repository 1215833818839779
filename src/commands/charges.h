/* Charging a data set's privacy budget for a run, whose noise must be its own. */
#ifndef NLDP_COMMANDS_CHARGES_H
#define NLDP_COMMANDS_CHARGES_H

#include "lang/command/call.h"
#include "study/survey.h"

/* Whether `call`, which a budget's limit refuses, is to run all the same. That is so, with a
 * warning, in a session that 1.0.0 or 1.1.0 saved, which must open whole. It is charged in full.
 */
bool limit_is_waived(const struct call *call);

/* A survey, with the call that asked for it. */
struct survey_call {
    struct survey survey;
    const struct call *call;
};

/* Returns the survey of the data set `data` that `call` asks for. It borrows from both. */
struct survey_call survey_for(const struct call *call, const struct value *data);

/* Returns a run of `request`, as run_create does, for charge_run to charge to `data`. If the
 * request's key would repeat the noise of a different release, the run has another key. The caller
 * frees the run. */
MUST_CHECK struct run *create_for_budget(const struct value *data,
                                         const struct run_request *request, struct error *err);

/* Charges the data set `data` for the whole of `run`, before its first step. Fails, with nothing
 * charged, if that would pass the budget's limit. `from` is the run whose weights it starts from,
 * or NULL. What it inherits from outside this budget is checked against the limit by itself. */
MUST_CHECK bool charge_run(const struct call *call, const struct value *data,
                           const struct value *from, struct run *run, struct error *err);

/* Keeps a run's charge when its command fails after charge_run, since the user may have seen part
 * of the run. The next command gets fresh noise. A saved session repeats the charge by a `start`
 * whose run it deletes at once. */
void charge_failed_run(struct call *call);

/* Does the same for a `randomize` or a `query` that fails after it has been charged. A saved
 * session repeats the command inside a `try`, and keeps no result. */
void charge_failed_survey(struct call *call);

#endif
