/* Running or checking all that an input gives. */
#ifndef NLDP_LANG_INTERP_SCRIPT_H
#define NLDP_LANG_INTERP_SCRIPT_H

#include "lang/session/state.h"

struct parser;

/* parser_next, which leaves the place of a failure in the session. */
MUST_CHECK enum read_result script_read(struct session *session, struct parser *parser,
                                        struct statement **statement, struct error *err);

/* Runs statements up to the end, a `quit`, which leaves session->quitting set, or the first
 * failure, whose place is left in the session. */
MUST_CHECK bool script_run(struct session *session, struct input *input, struct error *err);

/* Runs a file from inside another script, or from the prompt. Its `quit` ends only itself. */
MUST_CHECK bool script_source(struct session *session, const char *path, struct error *err);

/* Opens a script for reading. The caller closes it. */
MUST_CHECK FILE *script_open(const char *path, struct error *err);

/* Reports each mistake that shows without running anything, up to the first syntax error, after
 * which nothing can be read with confidence. Returns whether there was none. */
bool script_check(struct session *session, struct input *input);

/* Gives NAME=VALUE as -D does: a number or a list if it reads as one, and else a string. */
MUST_CHECK bool script_define(struct session *session, const char *definition, struct error *err);

#endif
