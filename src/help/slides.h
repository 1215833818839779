/* A script's waits, which are its pauses and its questions, and a lesson as a series of slides.
 *
 * A slide is what a lesson shows between two waits. At a wait the reader may look at earlier
 * slides, which are shown again from a copy and not run again, or may open the prompt. */
#ifndef NLDP_HELP_SLIDES_H
#define NLDP_HELP_SLIDES_H

#include "lang/session/state.h"

/* Runs the lesson in the file `path`, as script_source would. At a terminal an error is reported
 * and opens the prompt, after which the lesson may go on with its next line. */
MUST_CHECK bool slides_run(struct session *session, const char *path, struct error *err);

/* Whether somebody is there to wait for: the session is at a terminal, and is not quiet. */
bool slides_are_watched(const struct session *session);

/* Waits for a key at `statement`. If the reader stops the script, this sets session->quitting. It
 * fails after Ctrl-C. Call it only if slides_are_watched. */
MUST_CHECK bool slides_pause(struct session *session, const struct statement *statement,
                             struct error *err);

/* Likewise waits for a line, after `prompt`, and adds the line to `typed`. */
MUST_CHECK bool slides_ask(struct session *session, const struct statement *statement,
                           const char *prompt, struct text *typed, struct error *err);

/* Ends the slide at a question, once the reply has been accepted. */
void slides_turn(struct session *session);

/* Closes the prompt that a lesson has opened. The lesson then goes on if `resume` is set, and
 * otherwise ends. It fails if the statement was not typed at such a prompt. */
MUST_CHECK bool slides_leave_prompt(struct session *session, bool resume, struct error *err);

#endif
