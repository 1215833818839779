/* Running statements. */
#ifndef NLDP_LANG_INTERP_EXECUTE_H
#define NLDP_LANG_INTERP_EXECUTE_H

#include "lang/session/state.h"

/* A failure leaves its place in the session. After `quit` it succeeds with session->quitting set.
 */
MUST_CHECK bool execute(struct session *session, const struct statement *statement,
                        struct error *err);

/* Counts one more level of blocks and sourced files, or fails at the limit. After success, the
 * caller takes it off session->depth again. */
MUST_CHECK bool execute_descend(struct session *session, struct error *err);

/* Reports the first mistake that shows, without running anything, in each statement of a list and
 * in the blocks among them. Returns whether there was none. */
bool check_statements(struct session *session, const struct statement *first);

/* The same for the body of a definition, whose only such mistakes are in its calls. */
bool check_calls_within(struct session *session, const struct statement *first);

#endif
