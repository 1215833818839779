/* The instructions that make a value from their operands, for every kind of operand. dispatch.c
 * takes the quick cases itself, and leaves the rest to this file. */
#ifndef NLDP_LANG_MACHINE_OPERATIONS_H
#define NLDP_LANG_MACHINE_OPERATIONS_H

#include "lang/machine/machine.h"

/* Computes the result of `instruction`, whose operands are on top of the stack and stay there. The
 * caller releases the result. A failure gives OPERAND_NONE. */
struct operand operation_result(struct machine *machine, const struct instruction *instruction,
                                struct error *err);

/* Fails if `instruction` would make one user's result depend on another user's row. No `try` can
 * catch that failure. Call this before the instruction runs, because the instruction's own error
 * could quote a private cell. */
MUST_CHECK bool operation_keeps_rows_apart(struct machine *machine,
                                           const struct instruction *instruction,
                                           struct error *err);

#endif
