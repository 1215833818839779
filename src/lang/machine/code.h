/* Statements and expressions, compiled to instructions for a stack machine.
 *
 * Code does not change once it is made, so threads can share it. It points into the syntax tree
 * from which it was compiled, and that tree must outlive it. */
#ifndef NLDP_LANG_MACHINE_CODE_H
#define NLDP_LANG_MACHINE_CODE_H

#include "lang/syntax/statement.h"
#include "lang/value/builtin.h"
#include "lang/value/variables.h"

/* What an instruction does. Each takes `takes` operands from the stack, and some leave one there. A
 * local is a variable of a user's function, and a global is a variable of the session. */
enum opcode {
    OP_NUMBER,   /* leaves `number` */
    OP_CONSTANT, /* leaves a constant such as pi, unless a scope has a column of that name */
    OP_LOCAL,    /* leaves the local in `slot`, and fails if that local is not set */
    OP_GLOBAL,   /* leaves the column or the global called `name` */
    OP_SET_LOCAL,
    OP_SET_GLOBAL,
    OP_BINARY, /* applies `operation` to two operands */
    OP_CALL,   /* calls what `name` stands for; see calls.h */
    OP_RETURN,
    OP_DROP,   /* throws its operands away */
    OP_JUMP,   /* jumps to the instruction at `slot`, as the next three may do */
    OP_UNLESS, /* jumps if its condition is false */
    OP_SETTLE, /* jumps past the right side of `and` or `or`, if the left side decides the result */
    OP_NEXT, /* leaves a loop's next item, by the list and position on top; jumps after the last */
    OP_LOOP, /* checks that the operand is something to loop over */
    OP_RESCUE, /* marks where the machine goes on after a failure that is caught */

    /* These leave a value that is made from their operands. */
    OP_TEXT,
    OP_TEMPLATE, /* a string with {…} filled in */
    OP_LIST,
    OP_NEGATE,
    OP_NOT,
    OP_FIELD,
    OP_SLICE,
    OP_READ,   /* reads a part of a value: it takes the value, and then the selectors */
    OP_WRITE,  /* replaces a part: it takes the value, the selectors and the new part */
    OP_REFUSE, /* fails, with `name` for the message */

    /* The machine waits at the next four, and at a call of `fit`, for its owner to act. */
    OP_STAGE,     /* a learner goes on in the stage called `name` */
    OP_ASK,       /* a learner puts the function called `name` to its users */
    OP_ANNOUNCE,  /* a statement is about to run */
    OP_HAND_OVER, /* a statement that is the owner's to run */
    OP_END,       /* the statement has finished */
};

/* How the first of a call's two arguments is written. It tells normal(mean, sd), as other languages
 * have it, from normal(sd, count). */
enum first_argument {
    FIRST_COMPUTED,
    FIRST_VARIABLE,
    FIRST_LIKE_A_MEAN, /* a number, a variable with a mean's name, or a variable before a quotient
                        */
};

/* What a name that is no variable may stand for, at the place where it is written. */
enum bare_name {
    BARE_NOTHING,
    BARE_FUNCTION, /* a whole argument, or all that is assigned or returned */
    BARE_WORD,     /* an argument of `fit`, where a word such as `paper` needs no quotes */
};

/* One step of a machine. Its opcode decides which of the other members are used. */
struct instruction {
    enum opcode opcode;
    enum operation operation;

    /* OP_NUMBER and OP_CONSTANT: the number is a truth value, yes or no.
     * OP_SET_GLOBAL: no assignment in the source does this, as for a loop's variable.
     * OP_READ and OP_WRITE: the selectors are chained, as in a[i][j].
     * OP_RESCUE: the error's message is left on the stack. */
    bool flag;

    uint16_t loops, blocks; /* how many loops, and blocks of any kind, it stands in */
    uint32_t takes;

    enum bare_name bare; /* OP_GLOBAL */
    uint32_t through;    /* OP_CALL and OP_ASK: 1 + the index of the local called `name`, or 0 */

    /* OP_CALL and OP_ASK: the call, if it has named arguments. Its last `takes` children are the
     * operands. */
    const struct expression *named;

    /* For a local, its index. For a jump, the index of its target. For OP_RESCUE, how many operands
     * stay on the stack. For a global, its index in the machine's cache, or 0 if it has none.
     * For OP_CALL, the enum first_argument of the call. */
    uint32_t slot;

    uint32_t rescue; /* the index of the OP_RESCUE that catches its failure, or 0 */
    struct name name;
    union {
        double number;
        const struct function *function; /* the built-in one of that name, or NULL */
        const struct expression *template;
    };
    struct span span;                  /* its source, which an error points to */
    const struct statement *statement; /* NULL in an expression on its own */
};

/* The machine caches where it found the first QUICK_GLOBALS globals that a statement names. */
enum { MOST_LOCALS = 1000, QUICK_GLOBALS = 31 };

/* The instructions of one expression, statement or definition. */
struct code {
    struct instruction *instructions;
    size_t count;
    const char **locals; /* their names: the parameters, then all that is assigned */
    size_t local_count;
    size_t depth; /* the most operands that lie above the locals */
};

/* Tells the compiler at which statements the machine must wait for its owner. The owner embeds this
 * in a record of its own. */
struct owner_hooks {
    /* Whether the owner runs `statement` itself, as a session does with a command. */
    bool (*runs)(const struct owner_hooks *self, const struct statement *statement);

    /* Whether the owner is to be told before `statement` runs. It stands in `loops` loops. */
    bool (*announces)(const struct owner_hooks *self, const struct statement *statement,
                      size_t loops);
};

/* Compiles code that returns the value of `expression`. The caller frees it with code_free.
 * Compiling never fails: a mistake is reported when the machine reaches it. */
struct code compile_expression(const struct expression *expression);

/* Compiles a statement of the session, with all the statements inside it. `hooks` says at which of
 * them the machine waits. The caller frees the result with code_free. */
struct code compile_statement(const struct statement *statement, const struct owner_hooks *hooks);

/* Compiles the body of a function, a randomizer or a learner. `given` is NULL, or a NULL-terminated
 * list of further locals, which come after the parameters. The caller frees the result with
 * code_free, and must not run it if it has more than MOST_LOCALS locals. */
struct code compile_definition(const struct definition *definition, const char *const *given);

/* Frees the arrays of `code`, and leaves its syntax tree alone. */
void code_free(struct code *code);

#endif
