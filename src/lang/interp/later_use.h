/* Looking ahead in a saved session, to see what it does with the result of a command. */
#ifndef NLDP_LANG_INTERP_LATER_USE_H
#define NLDP_LANG_INTERP_LATER_USE_H

#include "lang/command/call.h"

/* Whether a later line of the running script reads one of the NULL-terminated `columns` from the
 * result of `call`, which is of this `kind`. A final # in a column's name stands for any number.
 *
 * The answer comes from the text alone, up to the end of the lines that an earlier release saved.
 * It follows the result through assignments, but not into a function. It is false for a script that
 * cannot be read twice, such as a pipe. */
bool later_line_reads(const struct call *call, enum value_kind kind, const char *const *columns);

#endif
