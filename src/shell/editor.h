/* Editing one line with Readline. Readline's state is global, so there is one editor. */
#ifndef NLDP_SHELL_EDITOR_H
#define NLDP_SHELL_EDITOR_H

#include "lang/session/session.h"

/* Sets up Readline, with Tab completing from `session`. Call it before editor_read. */
void editor_open(const struct session *session);

/* Shows `prompt`, and returns the line that the user enters, which the caller frees. Pasted text
 * may have newlines in it. Returns NULL at the end of input, and after Ctrl-C, which leaves the
 * cancel flag raised. `in_block` says that the line belongs to an open block, where a Tab at its
 * start is an indent. */
char *editor_read(const char *prompt, bool in_block);

/* Whether more input has come already, as it has in the middle of a paste. */
bool editor_has_waiting(void);

#endif
