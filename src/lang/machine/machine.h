/* The evaluator: a stack machine with all of its state in one object.
 *
 * Each thread can have its own machine. A machine prints nothing, runs no command, and reaches only
 * what its surroundings name. Its owner, a session or a scripted learner, does the rest: the
 * machine waits wherever the owner has something to do, and can be copied while it waits. */
#ifndef NLDP_LANG_MACHINE_MACHINE_H
#define NLDP_LANG_MACHINE_MACHINE_H

#include "lang/machine/library.h"
#include "lang/machine/trail.h"
#include "lang/value/draws.h"

/* Names that win over the session's variables, such as a table's columns in a `filter`. Whoever
 * provides a scope embeds it in a record of its own. */
struct scope {
    /* Sets `*column` to a new list of `rows` values, which the caller releases. If the scope does
     * not have `name`, it leaves `*column` NULL and still succeeds. */
    bool (*find)(const struct scope *self, const char *name, struct value **column,
                 struct error *err);
    size_t rows;

    /* Whether to refuse whatever lets one row's result depend on another row, such as mean(x1) or
     * x1[2]. A query needs that, since each user knows only their own row. */
    bool rows_apart;

    /* Ends the error for an unknown name: "the columns are x1 to x5, and y". May be NULL. */
    const char *hint;
};

/* The session's variables, as a machine reaches them. Whoever provides this embeds it in a record
 * of its own. */
struct globals {
    struct variables *variables;
    struct trail *trail; /* where assignments are noted; NULL if the code makes none */

    /* Words the error for a `name` that is no variable, and returns false. */
    bool (*refuse_unknown)(const struct globals *self, const char *name, struct error *err);
};

/* All that a machine can reach. The machine borrows each of these. */
struct surroundings {
    const struct library *library;
    struct draws *draws;           /* NULL where nothing may be drawn */
    const struct globals *globals; /* NULL seals it off from the session */
    const struct scope *scope;     /* or NULL */
    bool lenient;                  /* a single 0/0 gives a missing value, and is no error */
    bool may_ask;                  /* whether `ask` and `fit` are allowed: only in a learner */
    size_t most_turns;             /* the jumps and calls that one start allows; 0 for any number */
    size_t most_elements;          /* the items of lists that it may go through; 0 for any number */
};

/* One call that has not returned yet, or the code with which the machine started. */
struct frame {
    const struct routine *routine; /* NULL for code of the session's */
    const struct code *code;
    size_t base;                    /* the index in the stack of its first local */
    const struct instruction *next; /* where it goes on, once the call that it made returns */
};

struct undo;

/* A machine starts as {.around = …}. Its stack holds, for each frame, the locals and then the
 * operands. */
struct machine {
    struct surroundings around;
    struct operand result; /* once it is done; OPERAND_NONE for a statement */
    struct undo *undo;     /* lets a copy change what it shares with its original; or NULL */

    /* The rest is for the files of this folder. */
    const struct instruction *next, *first; /* in the code of the innermost frame */
    struct operand *stack;
    struct operand *locals; /* those of the innermost frame */
    struct operand *top;    /* just past the last operand */
    size_t stack_room;
    struct frame *frames;
    size_t frame_count, frame_room;
    struct variable *recalled[QUICK_GLOBALS + 1]; /* the cache of globals, by slot; NULL at first */
    struct span fault; /* the source that failed, if it is only a part of its instruction's */
    size_t turns;      /* the jumps and calls since it was started */
    size_t elements;   /* the items of lists gone through since then; see allowance.h */
    bool uncatchable;  /* no `try` may catch the last failure */
};

/* The `home` of the routine that `machine` is running, or NULL. */
static inline const struct library *machine_home(const struct machine *machine)
{
    const struct routine *routine = machine->frames[machine->frame_count - 1].routine;
    return routine ? routine->home : NULL;
}

/* The library in which the code that `machine` is running finds what it calls. */
static inline const struct library *machine_library(const struct machine *machine)
{
    const struct library *home = machine_home(machine);
    return home ? home : machine->around.library;
}

/* The globals that the code which `machine` is running can read, or NULL. */
static inline const struct globals *machine_globals(const struct machine *machine)
{
    return machine_home(machine) ? NULL : machine->around.globals;
}

/* Why machine_run returned. It never returns MACHINE_RUNNING, which means that there is more to
 * do. */
enum machine_state { MACHINE_RUNNING, MACHINE_WAITING, MACHINE_DONE, MACHINE_FAILED };

/* Makes `machine` ready to run `code` from its start, and drops whatever it was doing. The machine
 * borrows the code. */
void machine_start(struct machine *machine, const struct code *code);

/* Makes `machine` ready to run `routine`, and drops whatever it was doing. The `count` arguments
 * become the routine's first locals, and the machine takes over their references. */
void machine_start_call(struct machine *machine, const struct routine *routine,
                        const struct operand *arguments, size_t count);

/* The instruction that frame number `frame` is at, where 0 is the outermost frame. That is the
 * instruction that waits, that failed, or that made a call. */
const struct instruction *machine_instruction(const struct machine *machine, size_t frame);

/* The first operand of the instruction that waits. The operands stay the machine's. */
struct operand *machine_operands(const struct machine *machine);

/* Replaces the operands of the `ask` or `fit` that waits by `answer`, and takes over that
 * reference. */
void machine_answer(struct machine *machine, struct value *answer);

/* Looks for a `try` that catches the failure `err`, and makes the machine go on from there. Returns
 * false, with nothing changed, if there is none. An owner calls this when it has failed in the work
 * for which the machine waited. */
bool machine_rescue(struct machine *machine, struct error *err);

/* Makes `copy` a machine in the same state as `machine`, which must have been started. The caller
 * frees the copy. The two share their values, and so must stay on one thread. */
void machine_copy(struct machine *copy, const struct machine *machine);

/* Frees what `machine` holds. It keeps its surroundings, and can be started again. */
void machine_free(struct machine *machine);

#endif
