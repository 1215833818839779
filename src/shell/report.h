/* --report: running scripts for a handout, in place of a reader at the terminal. */
#ifndef NLDP_SHELL_REPORT_H
#define NLDP_SHELL_REPORT_H

#include "lang/session/state.h"

/* Prepares `session` for a run whose output becomes the handout `path`. From here on standard
 * output goes only into the transcript, so nothing waits for a key. Fails unless `path` ends in
 * .html or .md. */
MUST_CHECK bool report_begin(struct session *session, const char *path, struct error *err);

/* Writes the transcript as the handout `path`. The title is the opening comment of the file
 * `script`. If `script` is NULL or has no such comment, the title is the handout's file name. */
MUST_CHECK bool report_end(struct session *session, const char *path, const char *script,
                           struct error *err);

#endif
