/* Adding a user's function, randomizer or learner to the session. */
#ifndef NLDP_LANG_INTERP_DEFINE_H
#define NLDP_LANG_INTERP_DEFINE_H

#include "lang/session/state.h"

/* It replaces any of the same name. A failure leaves its place in the session. */
MUST_CHECK bool session_define(struct session *session, struct definition *definition,
                               struct error *err);

/* The same for one that is known to be valid. NULL forgets the one of that name. */
void session_put_routine(struct session *session, const char *name, struct routine *routine);

#endif
