/* Telling where in a user's own source a machine failed, and which calls led there. */
#ifndef NLDP_LANG_MACHINE_BACKTRACE_H
#define NLDP_LANG_MACHINE_BACKTRACE_H

#include "lang/machine/machine.h"

/* Writes in err->trace where `machine` failed and which calls led there, if it failed inside a
 * routine. The trace may already hold the place of a failure in another machine, such as a user's
 * device that this machine waited for. Then this machine's calls are added to it. */
void backtrace_write(const struct machine *machine, struct error *err);

/* Adds to err->trace the call that led into its outermost routine: the text at `span` in `line`. */
void backtrace_add_caller(const struct line *line, struct span span, struct error *err);

#endif
