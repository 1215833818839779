/* The rule for a variable or a function of the user's that has the name of a command.
 *
 * At the start of a statement, the name is the command, unless an `=` assigns to it or it runs
 * straight into `[`, `.` or `(`. Everywhere else the user's own name wins, wherever the text can be
 * read as an expression. So a new command never changes the meaning of a script that worked. */
#ifndef NLDP_LANG_INTERP_OWN_NAME_H
#define NLDP_LANG_INTERP_OWN_NAME_H

#include "lang/session/state.h"

/* For a statement that was parsed as a command, the expression that it would be if the command's
 * name were the user's own: `budget / 2` in `x = budget / 2`. Returns NULL if there is no such
 * reading. The caller frees the tree. */
struct expression *own_name_reading(const struct statement *statement);

/* Whether the user has a variable, or for a call a function, with the name of the statement's
 * command. It is false for a statement that is no command. */
bool own_name_exists(const struct session *session, const struct statement *statement);

/* For --check: whether `statement` may be an assignment that reads the user's own name, and so must
 * not be checked as a command. Only running the script would tell whether `x = budget` reads a
 * variable, but the functions are known unless a file has been sourced. */
bool own_name_is_possible(const struct session *session, const struct statement *statement);

#endif
