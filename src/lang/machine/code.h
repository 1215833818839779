/* Statements and expressions, compiled to instructions for a stack machine.
 * Code does not change once it is made, so threads can share it. It borrows its syntax tree. */
#ifndef NLDP_LANG_MACHINE_CODE_H
#define NLDP_LANG_MACHINE_CODE_H

#include "lang/syntax/statement.h"
#include "lang/value/builtin.h"
#include "lang/value/variables.h"

/* Each takes `takes` operands from the stack, and some leave one. */
enum opcode {
    OP_NUMBER,
    OP_CONSTANT, /* a number too, unless a scope has a column of its name */
    OP_LOCAL,    /* the local in `slot`, or while that is not set, as OP_GLOBAL */
    OP_GLOBAL, /* `slot` numbers it among the first QUICK_GLOBALS of a statement, from 1; or is 0 */
    OP_SET_LOCAL,
    OP_SET_GLOBAL,
    OP_BINARY,
    OP_CALL,
    OP_RETURN,
    OP_DROP,
    OP_JUMP,   /* to `slot`, like the next three */
    OP_UNLESS, /* jumps if a condition fails */
    OP_SETTLE, /* jumps if the number on top settles an `and` or an `or` */
    OP_NEXT,   /* leaves the next item of the list and position on top, or jumps after the last */
    OP_LOOP,   /* checks that the operand is something to loop over */
    OP_RESCUE, /* where a failure lands, with `slot` operands kept; under `flag`, leaves its message
                */

    /* These leave a value that is made from their operands. */
    OP_TEXT,
    OP_TEMPLATE,
    OP_LIST,
    OP_NEGATE,
    OP_NOT,
    OP_FIELD,
    OP_SLICE,
    OP_READ,   /* a whole and its selectors, which under `flag` are chained */
    OP_WRITE,  /* the same, and then the part to put there */
    OP_REFUSE, /* fails, with its name for a message */

    /* The machine waits at these for its owner. */
    OP_ASK,
    OP_ANNOUNCE,  /* a statement is about to run */
    OP_HAND_OVER, /* a statement that is the owner's to run */
    OP_END,
};

struct instruction {
    enum opcode opcode;
    enum operation operation;
    bool flag; /* of a number: it is a truth. Of a setting: no statement's text would repeat it */
    bool leaves;
    uint16_t loops, blocks; /* that it stands in */
    uint32_t takes, slot;
    uint32_t rescue; /* where a failure goes, or 0 */
    struct name name;
    union {
        double number;
        const struct function *function; /* the built-in one of that name, or NULL */
        const struct expression *template;
    };
    struct span span;
    const struct statement *statement; /* NULL in an expression on its own */
};

enum { MOST_LOCALS = 1000, QUICK_GLOBALS = 31 };

struct code {
    struct instruction *instructions;
    size_t count;
    const char **locals; /* their names: the parameters, then all that is assigned */
    size_t local_count;
    size_t depth; /* the most operands that lie above the locals */
};

/* What the owner of a machine wants to do itself. It embeds this in a record of its own. */
struct front {
    bool (*runs)(const struct front *self, const struct statement *statement);
    bool (*announces)(const struct front *self, const struct statement *statement, size_t loops);
};

struct code compile_expression(const struct expression *expression);
struct code compile_statement(const struct statement *statement, const struct front *front);

/* `given` names further locals, which come after the parameters; it is NULL-terminated. Code
 * with more than MOST_LOCALS must not be run. */
struct code compile_definition(const struct definition *definition, const char *const *given);

void code_free(struct code *code);

#endif
