/* The evaluator: a stack machine with all of its state in one object.
 *
 * Each thread can have its own. It prints nothing, runs no command, and reaches only what its
 * surroundings name. It waits wherever its owner has something to do, and can be copied there. */
#ifndef NLDP_LANG_MACHINE_MACHINE_H
#define NLDP_LANG_MACHINE_MACHINE_H

#include "lang/machine/library.h"
#include "lang/machine/trail.h"
#include "lang/value/draws.h"

/* Names that win over the session's variables. Its provider embeds it in a record of its own. */
struct scope {
    /* Sets `*column` to a new list of `rows` values, or leaves it NULL if the name is not here. */
    bool (*find)(const struct scope *self, const char *name, struct value **column,
                 struct error *err);
    size_t rows;

    /* Refuse whatever lets one row's result depend on another row, such as mean(x1) or x1[2]. */
    bool rows_apart;

    /* Ends the error for an unknown name: "the columns are x1 to x5, and y". May be NULL. */
    const char *hint;
};

/* The session's variables. Their provider embeds this in a record of its own. */
struct globals {
    struct variables *variables;
    struct trail *trail; /* NULL if the code sets none */
    bool (*refuse_unknown)(const struct globals *self, const char *name, struct error *err);
};

/* All that a machine can reach. It borrows them. */
struct surroundings {
    const struct library *library;
    struct draws *draws;           /* NULL where nothing may be drawn */
    const struct globals *globals; /* NULL seals it off from the session */
    const struct scope *scope;     /* or NULL */
    bool lenient;                  /* 0/0 is a missing value even on its own, and no mistake */
    bool may_ask;
};

struct frame {
    const struct routine *routine; /* NULL for code of the session's */
    const struct code *code;
    size_t base;                    /* of its locals in the stack */
    const struct instruction *next; /* while it is not the innermost */
};

/* Starts as {.around = …}. */
struct machine {
    struct surroundings around;
    struct operand result; /* once it is done; OPERAND_NONE for a statement */

    /* For the machine's own files. */
    const struct instruction *next, *first; /* in the innermost frame */
    struct operand *stack, *locals, *top;
    size_t stack_room;
    struct frame *frames;
    size_t frame_count, frame_room;
    struct variable *recalled[QUICK_GLOBALS + 1]; /* by slot; NULL until it is first used */
    struct span fault; /* where the last failure was, if that is a part of its instruction */
    bool doomed;       /* that failure cannot be caught */
};

enum machine_state { MACHINE_RUNNING, MACHINE_WAITING, MACHINE_DONE, MACHINE_FAILED };

/* Each starts it afresh. The routine's first `count` locals are given, and are taken over. */
void machine_start(struct machine *machine, const struct code *code);
void machine_start_call(struct machine *machine, const struct routine *routine,
                        const struct operand *arguments, size_t count);

/* The instruction that a frame is at: the one that waits, that failed, or that made a call. */
const struct instruction *machine_instruction(const struct machine *machine, size_t frame);

/* The operands of the instruction that waits, and the value that an OP_ASK gives in their place. */
struct operand *machine_operands(const struct machine *machine);
void machine_answer(struct machine *machine, struct value *answer);

/* The owner failed in what the machine waited for. Returns whether a `try` has caught that. */
bool machine_rescue(struct machine *machine, struct error *err);

/* A machine in the same state. They share their values, and so belong to one thread. */
void machine_copy(struct machine *copy, const struct machine *machine);
void machine_free(struct machine *machine);

#endif
