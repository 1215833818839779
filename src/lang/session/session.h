/* A session: its variables, its seed, its preferences and the record of what it has done. */
#ifndef NLDP_LANG_SESSION_SESSION_H
#define NLDP_LANG_SESSION_SESSION_H

#include "base/work.h"
#include "lang/syntax/simple_statement.h"
#include "lang/value/value.h"
#include "view/live/live.h"
#include "view/print/print.h"

struct session;

/* Makes an empty session, with a seed from the system. `commands` is NULL-terminated and must
 * outlive the session, and `classify` tells the commands from other words. The caller frees the
 * session. */
struct session *session_new(const struct command *const *commands, word_classifier *classify);

/* Frees `session` and all that it holds. */
void session_free(struct session *session);

/* Makes a session in which to run a script apart from the user's work, with this `seed`. It has the
 * commands and the limits of `outer`, sees none of its variables or definitions, and is quiet. The
 * caller gives it to session_close_inner before `outer` runs anything more. */
struct session *session_open_inner(const struct session *outer, uint64_t seed);

/* Frees `inner`, and brings back the limits and the scripted methods of `outer`. Both are settings
 * of the whole process, which the inner session had replaced. */
void session_close_inner(struct session *inner, struct session *outer);

/* The value of the variable `name`, or NULL if there is none. The value stays the session's. */
struct value *session_get(const struct session *session, const char *name);

/* Sets the variable `name` to `value`, which becomes the newest of its kind. The session takes over
 * the caller's reference. */
void session_set(struct session *session, const char *name, struct value *value);

/* The name of the newest object of one of `kinds`, or NULL. The name stays the session's. */
const char *session_newest(const struct session *session, unsigned kinds);

/* Whether the session is quiet, so that only `print` may write to standard output. */
bool session_quiet(const struct session *session);

/* A printer for standard output, or one that prints nothing if the session is quiet. */
struct printer session_printer(const struct session *session);

/* Where a long computation reports its progress. It stays the session's, and the interpreter wipes
 * its line from the terminal after each command. */
struct progress *session_progress(struct session *session);

/* Whether a run may use the full-screen view just now, and at what pace. */
struct view_mode session_view_mode(const struct session *session);

/* The gnuplot terminal that `set terminal=` chose, or NULL. The string stays the session's. */
const char *session_plot_terminal(const struct session *session);

/* The path from which to read the file or pattern `name`, with ~ expanded. It is looked for in the
 * working directory, and then beside the running script. A name that is in neither place comes back
 * unchanged. The caller frees the result. */
char *session_find_file(const struct session *session, const char *name);

/* Adds to `out` a script that sets the session's first seed and replays all that has succeeded. Its
 * first line is the mark of syntax/saved_mark.h. */
void session_write_replay(const struct session *session, struct text *out);

#endif
