/* Naming a beginner's slip in the words of a command, in place of the error that it led to. */
#ifndef NLDP_LANG_COMMAND_SLIPS_H
#define NLDP_LANG_COMMAND_SLIPS_H

#include "lang/command/call.h"

/* After a call has failed: if the word that is blamed shows a known slip, `err` says that instead.
 */
void slips_explain(const struct call *call, struct error *err);

#endif
