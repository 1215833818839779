/* What an expression takes from the session: the variables and the user's functions that it names.
 * A name counts wherever it stands, even inside a string, so nothing that is used can be missed. */
#ifndef NLDP_LANG_SESSION_MENTIONS_H
#define NLDP_LANG_SESSION_MENTIONS_H

#include "lang/session/session.h"
#include "lang/syntax/input.h"

/* Whether `expression` names a variable of `session`, or a function that the user has defined. */
bool mentions_anything(const struct session *session, struct span expression);

/* Adds to `out` the exact value of each variable that `expression` names. Returns false if it names
 * something that cannot be written out: a random draw, a function of the user's, a data set, a run
 * or a table. */
bool mentions_write(const struct session *session, struct span expression, struct text *out);

#endif
