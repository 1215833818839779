/* What the commands that run experiments share. */
#ifndef NLDP_COMMANDS_EXPERIMENT_CALL_H
#define NLDP_COMMANDS_EXPERIMENT_CALL_H

#include "lang/command/command.h"
#include "study/sweep/experiment.h"

/* on=, which names the data sets to run on. */
extern const struct option_spec experiment_option_on;

/* Builds the experiment that `call` asks for. The command's word number `learners` is the list of
 * methods, and the next word is the data set, unless on= names some. The caller calls
 * experiment_free, also after a failure. */
MUST_CHECK bool experiment_from_call(struct experiment *experiment, const struct call *call,
                                     size_t learners, struct error *err);

/* Opens a live view whose title starts with `verb`, as in "sweep moment, hinge on adult". The
 * caller closes it with study_view_close. */
struct progress *experiment_watch(const struct experiment *experiment, const struct call *call,
                                  const char *verb);

#endif
