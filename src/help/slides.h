/* The places where a script waits for its reader: a pause, or a question. */
#ifndef NLDP_HELP_SLIDES_H
#define NLDP_HELP_SLIDES_H

#include "lang/session/state.h"

/* Whether somebody is there to wait for: the session is at a terminal, and is not quiet. */
bool slides_are_watched(const struct session *session);

/* Waits for a key. If the reader stops the script, this sets session->quitting. It fails after
 * Ctrl-C. Call it only if slides_are_watched. */
MUST_CHECK bool slides_pause(struct session *session, struct error *err);

/* Likewise waits for a line, after `prompt`, and adds the line to `typed`. */
MUST_CHECK bool slides_ask(struct session *session, const char *prompt, struct text *typed,
                           struct error *err);

#endif
