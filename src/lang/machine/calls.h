/* What a call calls, and which parameter each of its arguments goes to. */
#ifndef NLDP_LANG_MACHINE_CALLS_H
#define NLDP_LANG_MACHINE_CALLS_H

#include "lang/machine/machine.h"

/* What a name stands for in a call. Both pointers are NULL if there is no such function. */
struct callee {
    struct name name;
    const struct routine *routine;   /* the user's, which wins */
    const struct function *function; /* the built-in one */
};

/* callee_of in full, for a call that may go through a variable. */
struct callee callee_through_variable(const struct machine *machine,
                                      const struct instruction *call);

/* What `call`, an OP_CALL or an OP_ASK, calls. Its name is tried as a local that holds a function,
 * as the user's function, as a built-in one, and last as a global that holds a function. The result
 * is borrowed. */
static inline struct callee callee_of(const struct machine *machine, const struct instruction *call)
{
    const struct routine *routine = library_find(machine_library(machine), call->name);
    if (call->through > 0 || (!routine && !call->function)) {
        return callee_through_variable(machine, call);
    }
    return (struct callee){call->name, routine, call->function};
}

/* The value of the name in `instruction`, an OP_GLOBAL that found no variable: a function, a method
 * or a word, as its `bare` allows. The caller releases it. Returns NULL if the name means
 * nothing. */
struct value *bare_value(const struct machine *machine, const struct instruction *instruction);

/* The arguments of one call, in the order in which they were written. */
struct arguments {
    const struct operand *operands;
    size_t count;
    const struct expression *named; /* the `named` of the call's instruction */
    size_t skipped; /* parameters that the caller fills itself, before the first argument's */
};

/* The name that argument `index` was given, or NULL. It stays the code's. */
const char *arguments_label(struct arguments given, size_t index);

/* Writes to `all` an operand for each parameter of `routine` after the skipped ones: its argument,
 * or else its default. The operands are borrowed. Fails if the routine cannot be called, or if a
 * parameter is unknown, is given twice, or has no value. */
MUST_CHECK bool arguments_arrange(struct arguments given, const struct routine *routine,
                                  struct operand *all, struct error *err);

/* Starts a frame for `routine`, with the operands of `call`, which has named arguments. Fails as
 * arguments_arrange does, with nothing changed. */
MUST_CHECK bool enter_by_names(struct machine *machine, const struct instruction *call,
                               const struct routine *routine, struct error *err);

/* Puts the operands of `call`, which has named arguments, in the order of its built-in function's
 * parameters. Those have the names that the function's usage shows. Fails, with nothing changed, if
 * a parameter is unknown, is given twice, or is left out before one that is given. */
MUST_CHECK bool order_by_names(struct machine *machine, const struct instruction *call,
                               struct error *err);

#endif
