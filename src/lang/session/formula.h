/* An expression that a command was given as text, evaluated over columns of the command's own. */
#ifndef NLDP_LANG_SESSION_FORMULA_H
#define NLDP_LANG_SESSION_FORMULA_H

#include "lang/machine/machine.h"
#include "lang/session/session.h"

/* Evaluates the formula `text` over the columns of `scope`. The result is a list of exactly
 * scope->rows numbers, which the caller releases, or NULL on failure. A formula that gives one
 * number gives it for each row. Parsing is cheap, so a caller with many rows may evaluate a block
 * of them at a time. */
MUST_CHECK struct value *formula_evaluate(struct session *session, const char *text,
                                          const struct scope *scope, struct error *err);

#endif
