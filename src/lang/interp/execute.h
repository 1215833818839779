/* Running statements in a session, or only checking them. */
#ifndef NLDP_LANG_INTERP_EXECUTE_H
#define NLDP_LANG_INTERP_EXECUTE_H

#include "lang/session/state.h"

/* Runs `statement`, with its block, and records it in the journal. A failure leaves its place in
 * the session. After `quit` it succeeds, with session->quitting set. */
MUST_CHECK bool execute(struct session *session, const struct statement *statement,
                        struct error *err);

/* Adds one to session->depth, the nesting of blocks and sourced files, or fails at the limit. After
 * a success, the caller subtracts the one again when it has finished. */
MUST_CHECK bool execute_descend(struct session *session, struct error *err);

/* Checks the list of statements that starts at `first`, and their blocks, without running anything.
 * It reports the first mistake in each statement, and returns whether there were none. Of
 * statements that stand `in_definition`, only the calls are checked. */
bool check_statements(struct session *session, const struct statement *first, bool in_definition);

#endif
