/* Naming a beginner's slip in the words of a command, in place of the error that it led to. */
#ifndef NLDP_LANG_COMMAND_SLIPS_H
#define NLDP_LANG_COMMAND_SLIPS_H

#include "lang/command/call.h"

/* After `call` has failed, looks for a known slip in the word that is blamed. If there is one,
 * `err` is replaced by a message that names the slip. */
void slips_explain(const struct call *call, struct error *err);

#endif
