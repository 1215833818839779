/* Telling the user about errors, warnings and results. */
#ifndef NLDP_LANG_SESSION_DIAGNOSTICS_H
#define NLDP_LANG_SESSION_DIAGNOSTICS_H

#include "lang/session/state.h"

/* Writes `err` to standard error, with the line and the place that the session's fault records. It
 * then clears the fault. */
void report_error(struct session *session, const struct error *err);

/* Writes `message` to standard error as a warning about `statement`, and adds it to the
 * transcript. */
void report_warning(struct session *session, const struct statement *statement,
                    const char *message);

/* Opens `pager` on the session's output. Tall output is paged only for a command that was typed at
 * the prompt, outside any loop, so a script or a lesson never waits. Call pager_close afterwards.
 */
void report_open_pager(const struct session *session, struct pager *pager);

/* Shows `value` unless the session is quiet: a list by its first items, and an object by its
 * summary. `name` is the variable that holds the value, or NULL. */
void report_value(const struct session *session, const char *name, const struct value *value);

/* Shows `statement` after a prompt, as if it had been typed. `shown` is as for statement_write. */
void report_statement(const struct session *session, const struct statement *statement,
                      bool (*shown)(const struct statement *statement));

#endif
