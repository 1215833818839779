/* The interactive prompt. */
#ifndef NLDP_SHELL_PROMPT_H
#define NLDP_SHELL_PROMPT_H

#include "lang/session/session.h"

/* Prints what the program is, with its `version`, and what to type first. */
void prompt_greet(const struct session *session, const char *version);

/* Runs the user's init.nldp in `session`, if there is one. An error in the file is reported, and
 * does not keep the prompt from starting. */
void prompt_read_init(struct session *session);

/* Runs what is typed in `session`, and goes on after errors, until `quit` or the end of input. A
 * lesson may call it again from inside. */
void prompt_run(struct session *session);

/* Completes the record of `session`, if a prompt has run. Call it once, before the program ends. */
void prompt_close(const struct session *session);

#endif
