/* Ticks: which lessons and exercises the user has finished, kept from one session to the next.
 *
 * Each tick is an empty file in ~/.local/state/nldp/done, so two sessions cannot undo each other's
 * ticks. */
#ifndef NLDP_HELP_TICKS_H
#define NLDP_HELP_TICKS_H

#include "lang/session/state.h"

/* What a tick is for. A lesson and an exercise may have the same name. */
enum tick_kind { TICK_LESSON, TICK_EXERCISE };

/* Whether the bundled lesson or exercise `name` has been finished. */
bool tick_has(enum tick_kind kind, const char *name);

/* Records that `name` has been finished, and warns if the tick cannot be kept. Nothing is recorded
 * for a session that no person is following: a quiet one, or a script in a pipe. */
void tick_add(const struct session *session, enum tick_kind kind, const char *name);

/* The mark that stands beside `name` in a list: a tick or a space. It is a static string. */
const char *tick_mark(enum tick_kind kind, const char *name);

#endif
