/* Counting the elements that a machine's operators and built-in functions go through. A user's
 * device may go through only so many, since one turn of a loop can cost as much as a long list. */
#ifndef NLDP_LANG_MACHINE_ALLOWANCE_H
#define NLDP_LANG_MACHINE_ALLOWANCE_H

#include "lang/machine/machine.h"

/* About how many elements `instruction` will go through, with the operands on top of the stack. A
 * character of a string counts as an element. A new list is left out, as the allowance of memory
 * counts it. */
size_t allowance_cost(const struct machine *machine, const struct instruction *instruction);

/* Words the error of a machine that has used up its elements, and returns false. */
bool allowance_refuse(struct machine *machine, struct error *err);

/* Counts `elements` more. Fails past the machine's most_elements, and no `try` catches that. */
MUST_CHECK static inline bool allowance_spend(struct machine *machine, size_t elements,
                                              struct error *err)
{
    const size_t most = machine->around.most_elements;
    machine->elements += elements;
    if (most > 0 && machine->elements > most) {
        return allowance_refuse(machine, err);
    }
    return true;
}

#endif
