/* The tables in which `given` and `claim` leave their rows, for `verify` to read. */
#ifndef NLDP_COMMANDS_CLAIM_H
#define NLDP_COMMANDS_CLAIM_H

#include "lang/session/session.h"

/* The table in the session's variable `name`, or NULL if that holds no table. It stays the
 * session's. */
struct table *claims_table(const struct session *session, const char *name);

/* The names of the two variables. `given` fills the first, with the columns hypothesis and met.
 * `claim` fills the second, with the columns that verdicts_add writes. */
#define HYPOTHESES "hypotheses"
#define VERDICTS "verdicts"

/* Returns the wording of hypothesis number `row`, and sets `*met` to whether it holds. Returns NULL
 * past the last. The text stays the table's. */
const char *claims_hypothesis(const struct session *session, size_t row, bool *met);

#endif
