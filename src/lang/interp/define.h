/* Adding a user's function, randomizer or learner to the session. */
#ifndef NLDP_LANG_INTERP_DEFINE_H
#define NLDP_LANG_INTERP_DEFINE_H

#include "lang/session/state.h"

/* Checks and compiles `definition`, and adds it to the session in place of any definition of the
 * same name. A failure leaves its place in the session, and changes nothing else. */
MUST_CHECK bool session_define(struct session *session, struct definition *definition,
                               struct error *err);

/* Adds `routine`, which is known to be valid, to the session under `name`. The session takes a
 * reference of its own. If `routine` is NULL, the definition of that name is forgotten. */
void session_put_routine(struct session *session, const char *name, struct routine *routine);

#endif
