/* A statement that is neither a command nor an assignment: an expression to show, or a mistake. */
#ifndef NLDP_LANG_INTERP_BARE_H
#define NLDP_LANG_INTERP_BARE_H

#include "lang/session/state.h"

/* At the prompt, evaluates the bare `statement` and shows its value. In a script, or if the
 * statement looks like a mistyped command, it fails as bare_refuse does. A failure leaves its place
 * in the session. */
MUST_CHECK bool bare_run(struct session *session, const struct statement *statement,
                         struct error *err);

/* Sets `err` to say what is wrong with the bare `statement`: it is an unknown command, a bad
 * expression, or an expression that does nothing in a script. Returns false. */
bool bare_refuse(struct session *session, const struct statement *statement, struct error *err);

#endif
