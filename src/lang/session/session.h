/* A session: its variables, its seed, its preferences and the record of what it has done. */
#ifndef NLDP_LANG_SESSION_SESSION_H
#define NLDP_LANG_SESSION_SESSION_H

#include "base/work.h"
#include "lang/value/value.h"
#include "view/live/live.h"
#include "view/print/print.h"

struct command;
struct session;

/* `commands` is NULL-terminated, and outlives the session. */
struct session *session_new(const struct command *const *commands);
void session_free(struct session *session);

/* The variable's value, which is borrowed, or NULL. */
struct value *session_get(const struct session *session, const char *name);

/* Takes over the reference to `value`, which becomes the newest of its kind. */
void session_set(struct session *session, const char *name, struct value *value);

/* The name of the newest object of one of `kinds`, or NULL. */
const char *session_newest(const struct session *session, unsigned kinds);

/* Whether standard output is for `print` alone. */
bool session_quiet(const struct session *session);

/* Standard output, or a printer that prints nothing if the session is quiet. */
struct printer session_printer(const struct session *session);

/* Where long work reports to; may be NULL. The interpreter wipes the line after each command. */
struct progress *session_progress(struct session *session);

/* How long work may be shown just now. */
struct view_mode session_view_mode(const struct session *session);

/* What `set terminal=` chose for gnuplot, or NULL. */
const char *session_plot_terminal(const struct session *session);

/* Where to read `name` from, with ~ expanded: in the working directory, else beside the running
 * script. It may be a pattern. A name that is in neither place comes back as it is. The caller
 * frees the result. */
char *session_find_file(const struct session *session, const char *name);

/* Adds a script that replays all that has succeeded so far, starting with its seed. */
void session_write_replay(const struct session *session, struct text *out);

#endif
