/* Following private rows and test rows through a session's variables, so that an option which
 * counts as public can refuse them. It goes by the text of assignments and loops, and so catches a
 * slip. It does not follow numbers through a command or a file, and proves nothing to be public. */
#ifndef NLDP_LANG_SESSION_SECRETS_H
#define NLDP_LANG_SESSION_SECRETS_H

#include "lang/session/session.h"
#include "lang/syntax/statement.h"

/* Returns the first name in `text` that stands for secret rows: a field such as the `private` of
 * data.private, a variable that is marked as secret, or a function of the user's that names such a
 * field. The span is empty if there is none. */
struct span secrets_find(const struct session *session, struct span text);

/* Marks each variable that `statement` has set since the clock read `since` as secret or not.
 * `statement` may be a block that is still running. */
void secrets_follow(struct session *session, const struct statement *statement, uint64_t since);

#endif
