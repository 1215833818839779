/* Replaying a session that another release saved.
 *
 * Every statement of a saved session succeeded once. But this release may give other numbers for
 * the same seed, and may refuse what the other one allowed. So the replay goes on past a failure
 * where that cannot make a later result wrong, and stops at any other. */
#ifndef NLDP_LANG_INTERP_REOPEN_H
#define NLDP_LANG_INTERP_REOPEN_H

#include "lang/session/state.h"
#include "lang/syntax/parser.h"

/* Whether the innermost script of `session` is a session that another release saved. */
bool reopen_applies(const struct session *session);

/* Whether that script is such a session, or is a file that so far looks just like one. */
bool reopen_may_apply(const struct session *session);

/* Warns that numbers may differ from those that the user saw. `first` is the first statement. */
void reopen_announce(struct session *session, const struct statement *first);

/* Decides whether the replay can go on after `statement` has failed with `err`. If so, it reports
 * the failure, counts it in the session's `passed_over`, and returns true. */
bool reopen_pass_over(struct session *session, const struct statement *statement,
                      const struct error *err);

/* Ends a replay that has stopped with `err` at `statement`, which is NULL if it could not be read.
 * The statement and the rest of `input` go into the journal as comments, so that saving the session
 * again does not lose them, and `err` is extended to say what the user can do. */
void reopen_keep_rest(struct session *session, const struct statement *statement,
                      struct input *input, struct error *err);

/* Keeps the file at `path` under a second name, before a replay writes over it with numbers that
 * may differ. It does nothing if there is no such file, or if this session wrote it. */
MUST_CHECK bool reopen_keep_file(struct session *session, const struct statement *statement,
                                 const char *path, struct error *err);

#endif
