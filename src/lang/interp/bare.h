/* A statement that is neither a command nor an assignment: an expression to show, or a mistake. */
#ifndef NLDP_LANG_INTERP_BARE_H
#define NLDP_LANG_INTERP_BARE_H

#include "lang/session/state.h"

/* A failure leaves its place in the session. */
MUST_CHECK bool bare_run(struct session *session, const struct statement *statement,
                         struct error *err);

/* Fails, saying why it does nothing in a script. */
bool bare_refuse(struct session *session, const struct statement *statement, struct error *err);

#endif
