/* Running or checking all that an input gives. */
#ifndef NLDP_LANG_INTERP_SCRIPT_H
#define NLDP_LANG_INTERP_SCRIPT_H

#include "lang/session/state.h"

/* A parser of `input` that knows the session's commands. Give it to parser_reset afterwards. */
struct parser script_parser(const struct session *session, struct input *input);

/* Reads the next statement as parser_next does, and leaves the place of a failure in the session.
 * After READ_LINE the caller frees the statement. */
MUST_CHECK enum read_result script_read(struct session *session, struct parser *parser,
                                        struct statement **statement, struct error *err);

/* Runs the statements of `input`. It stops at the end, at a `quit`, which leaves session->quitting
 * set, or at the first failure, whose place is left in the session. */
MUST_CHECK bool script_run(struct session *session, struct input *input, struct error *err);

/* Runs the file `path` from inside another script, or from the prompt. A `quit` in the file ends
 * only that file. */
MUST_CHECK bool script_source(struct session *session, const char *path, struct error *err);

/* Ends a file that was started with execute_descend. A `quit` in the file goes no further, unless
 * the session is `exiting`. */
void script_leave(struct session *session);

/* Reports each mistake in `input` that shows without running anything, and returns whether there
 * were none. It stops at the first syntax error, after which nothing can be read with
 * confidence. */
bool script_check(struct session *session, struct input *input);

/* Sets a variable from `definition`, the NAME=VALUE of a -D option. The value is a number or a list
 * if it reads as one, and otherwise a string. */
MUST_CHECK bool script_define(struct session *session, const char *definition, struct error *err);

#endif
