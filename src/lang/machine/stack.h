/* Changing a machine's stack and frames, for the machine's own files. */
#ifndef NLDP_LANG_MACHINE_STACK_H
#define NLDP_LANG_MACHINE_STACK_H

#include "lang/machine/machine.h"

/* Releases operands until `top` is the top of the stack. */
static inline void drop_to(struct machine *machine, const struct operand *top)
{
    while (machine->top > top) {
        operand_release(*--machine->top);
    }
}

/* Puts `operand` on the stack, which takes over its reference. The frame has reserved room for it.
 * Returns MACHINE_RUNNING, so that an instruction can end with `return push(…)`. */
static inline enum machine_state push(struct machine *machine, struct operand operand)
{
    *machine->top++ = operand;
    return MACHINE_RUNNING;
}

/* Starts a frame that runs `code`, which is that of `routine` unless `routine` is NULL. The `given`
 * operands on top become its first locals, and the other parameters get their defaults. */
void machine_enter(struct machine *machine, const struct routine *routine, const struct code *code,
                   size_t given);

/* Ends the innermost frame, whose result is the operand on top. Returns MACHINE_DONE if that was
 * the outermost frame, and otherwise MACHINE_RUNNING, with the result left for the caller's
 * code. */
enum machine_state machine_leave(struct machine *machine);

#endif
