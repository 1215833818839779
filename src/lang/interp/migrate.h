/* Migrating the commands of a session that release 1.0.0 or 1.1.0 saved.
 *
 * Some defaults have changed since then, so the same words would now give another model. A table in
 * migrate.c lists the options that restore each earlier default. A command of such a session is
 * given those options, unless it has them already. */
#ifndef NLDP_LANG_INTERP_MIGRATE_H
#define NLDP_LANG_INTERP_MIGRATE_H

#include "lang/command/call.h"
#include "learn/learner.h"

/* Gives the bound `call` the options that the table has for its command and for its method, and
 * adds each to `added` as " key=value". It warns of any option that costs the user something. */
MUST_CHECK bool migrate_call(struct call *call, struct text *added, struct error *err);

/* Has a saved session replay `call`, which has succeeded, with the options `added` written out. A
 * call in a loop keeps its text, so that the loop stays a loop, and is migrated again. */
void migrate_record(struct call *call, const struct text *added);

/* Puts in `settings` the options that the table has for the method `type` on `data`. A sweep asks
 * this for each trial, since the answer differs from one of its rows to another. Any thread may. */
MUST_CHECK bool migrate_trial(const struct learner_type *type, const struct dataset *data,
                              struct settings *settings, struct error *err);

#endif
