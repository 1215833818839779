/* Compiling statements and expressions, in one pass over the syntax tree.
 *
 * The add_ functions compile a node of the tree, and the emit functions append instructions. An
 * expression's operands are compiled before its operator, so `a + b` becomes: a, b, OP_BINARY. A
 * forward jump is emitted without a target, and aim_here fills the target in later. Mistakes are
 * left for the machine to find. */
#include "lang/machine/code.h"

#include "base/memory.h"
#include "lang/value/functions.h"

#include <assert.h>
#include <stdlib.h>

/* The innermost loop that is being compiled. */
struct loop {
    uint32_t again; /* where `skip` goes */

    /* The last jump out of the loop, whose target is not known yet. Its `slot` holds the index of
     * the one before it, and so on until 0. */
    uint32_t breaks;
};

/* The state of one compilation. */
struct compiler {
    struct code code;
    const struct owner_hooks *hooks;   /* NULL in a definition */
    const struct statement *statement; /* the one that is being compiled */
    struct loop *loop;
    uint16_t loops, blocks;
    size_t depth;                       /* the operands that will be on the stack at this point */
    const char *globals[QUICK_GLOBALS]; /* the names that have a slot in the machine's cache */
};

/* The index that the next instruction will have. */
static uint32_t here(const struct compiler *compiler)
{
    return (uint32_t)compiler->code.count;
}

/* Appends an instruction that takes `takes` operands, and leaves one if `leaves`. The caller fills
 * in the rest through the result, which is valid until the next instruction is appended. */
static struct instruction *emit(struct compiler *compiler, enum opcode opcode, size_t takes,
                                bool leaves, struct span span)
{
    struct code *code = &compiler->code;
    code->instructions = xgrow(code->instructions, code->count, sizeof *code->instructions);
    compiler->depth = compiler->depth - takes + leaves;
    code->depth = size_max(code->depth, compiler->depth);
    struct instruction *instruction = &code->instructions[code->count++];
    *instruction = (struct instruction){opcode,
                                        .loops = compiler->loops,
                                        .blocks = compiler->blocks,
                                        .takes = (uint32_t)takes,
                                        .span = span,
                                        .statement = compiler->statement};
    return instruction;
}

/* Appends a jump to `target`, and returns the jump's own index. */
static uint32_t emit_jump(struct compiler *compiler, enum opcode opcode, uint32_t target,
                          struct span span)
{
    emit(compiler, opcode, opcode == OP_UNLESS, opcode == OP_NEXT, span)->slot = target;
    return here(compiler) - 1;
}

/* Makes the jump at index `jump` go to the next instruction that is appended. */
static void aim_here(struct compiler *compiler, uint32_t jump)
{
    compiler->code.instructions[jump].slot = here(compiler);
}

static void emit_number(struct compiler *compiler, double number, bool is_truth, struct span span)
{
    struct instruction *instruction = emit(compiler, OP_NUMBER, 0, true, span);
    instruction->number = number;
    instruction->flag = is_truth;
}

static void emit_named(struct compiler *compiler, enum opcode opcode, size_t takes,
                       const char *name, struct span span)
{
    emit(compiler, opcode, takes, true, span)->name = name_of(name);
}

/* Appends an OP_RESCUE that catches the failures of the instructions from `first` on, except those
 * that an inner OP_RESCUE catches already. */
static void emit_rescue(struct compiler *compiler, uint32_t first, bool keeps_message,
                        struct span span)
{
    for (uint32_t i = first; i < here(compiler); i++) {
        struct instruction *guarded = &compiler->code.instructions[i];
        if (guarded->rescue == 0) {
            guarded->rescue = here(compiler);
        }
    }
    struct instruction *rescue = emit(compiler, OP_RESCUE, 0, keeps_message, span);
    rescue->slot = (uint32_t)(compiler->depth - keeps_message);
    rescue->flag = keeps_message;
}

/* The slot of the local called `name`, or local_count if there is none. */
static size_t find_local(const struct code *code, const char *name)
{
    size_t slot = 0;
    while (slot < code->local_count && strcmp(code->locals[slot], name) != 0) {
        slot++;
    }
    return slot;
}

/* The slot, from 1, of the global `name` in the machine's cache. Returns 0 if the cache is full, or
 * if the code is not a statement of the session. */
static size_t number_global(struct compiler *compiler, const char *name)
{
    for (size_t i = 0; compiler->hooks && i < QUICK_GLOBALS; i++) {
        if (!compiler->globals[i] || strcmp(compiler->globals[i], name) == 0) {
            compiler->globals[i] = name;
            return i + 1;
        }
    }
    return 0;
}

/* Appends the instruction that reads the variable or constant `name`, or under `sets` sets it. */
static struct instruction *emit_variable(struct compiler *compiler, const char *name, bool sets,
                                         struct span span)
{
    const size_t slot = find_local(&compiler->code, name);
    const bool local = slot < compiler->code.local_count;
    const struct constant *constant = sets || local ? NULL : constant_find(name);
    enum opcode opcode = local ? OP_LOCAL : OP_GLOBAL;
    if (sets) {
        opcode = local ? OP_SET_LOCAL : OP_SET_GLOBAL;
    } else if (constant) {
        opcode = OP_CONSTANT;
    }
    struct instruction *instruction = emit(compiler, opcode, sets, !sets, span);
    instruction->name = name_of(name);
    instruction->slot = (uint32_t)(local ? slot : number_global(compiler, name));
    instruction->number = constant ? constant->number : 0;
    instruction->flag = constant && constant->role == ROLE_TRUTHS;
    return instruction;
}

static void add_expression(struct compiler *compiler, const struct expression *expression);

static void add_children(struct compiler *compiler, const struct expression *parent, size_t first)
{
    for (size_t i = first; i < parent->count; i++) {
        add_expression(compiler, parent->children[i]);
    }
}

/* Compiles `expression`, which may be a `bare` name that is no variable. */
static void add_whole(struct compiler *compiler, const struct expression *expression,
                      enum bare_name bare)
{
    add_expression(compiler, expression);
    if (expression->kind == EXPRESSION_NAME) {
        compiler->code.instructions[here(compiler) - 1].bare = bare;
    }
}

/* Compiles the arguments of `call` from number `first` on, and then an instruction that takes them
 * and calls `name`. Returns that instruction, as emit does. */
static struct instruction *emit_call(struct compiler *compiler, enum opcode opcode,
                                     const char *name, const struct expression *call, size_t first)
{
    const enum bare_name bare = strcmp(call->text, "fit") == 0 ? BARE_WORD : BARE_FUNCTION;
    for (size_t i = first; i < call->count; i++) {
        add_whole(compiler, call->children[i], bare);
    }
    const size_t slot = find_local(&compiler->code, name);
    struct instruction *instruction = emit(compiler, opcode, call->count - first, true, call->span);
    instruction->name = name_of(name);
    instruction->function = function_find(name);
    instruction->through = slot < compiler->code.local_count ? (uint32_t)slot + 1 : 0;
    if (call->count > 0 && call->children[call->count - 1]->label) {
        instruction->named = call;
    }
    return instruction;
}

/* Compiles defined(x), which tries to read x, and gives yes if that works and no if it fails. */
static void add_defined(struct compiler *compiler, const struct expression *call)
{
    const struct expression *target = call->children[0];
    if (target->kind != EXPRESSION_NAME && target->kind != EXPRESSION_FIELD &&
        target->kind != EXPRESSION_INDEX) {
        emit_named(compiler, OP_REFUSE, 0,
                   "defined takes a name without quotes, as in defined(run)", call->span);
        return;
    }
    const uint32_t first = here(compiler);
    add_expression(compiler, target);
    emit(compiler, OP_DROP, 1, false, call->span);
    emit_number(compiler, 1, true, call->span);
    const uint32_t found = emit_jump(compiler, OP_JUMP, 0, call->span);
    compiler->depth--; /* the path of a failure starts without the "yes" */
    emit_rescue(compiler, first, false, call->span);
    emit_number(compiler, 0, true, call->span);
    aim_here(compiler, found);
}

/* Tells how the first of the two arguments of `call` is written. */
static enum first_argument first_argument_of(const struct expression *call)
{
    const struct expression *first = call->children[0], *second = call->children[1];
    if (first->kind != EXPRESSION_NAME) {
        return first->kind == EXPRESSION_NUMBER ? FIRST_LIKE_A_MEAN : FIRST_COMPUTED;
    }
    const bool names_a_mean = strcmp(first->text, "mu") == 0 || strcmp(first->text, "mean") == 0 ||
                              strcmp(first->text, "loc") == 0;
    const bool before_quotient = second->kind == EXPRESSION_CHAIN &&
                                 second->children[second->count - 1]->joint == OPERATION_DIVIDE;
    return names_a_mean || before_quotient ? FIRST_LIKE_A_MEAN : FIRST_VARIABLE;
}

/* Compiles a call. `defined` and `ask` are special, as their first argument is no plain value. */
static void add_call(struct compiler *compiler, const struct expression *call)
{
    const bool asks = strcmp(call->text, "ask") == 0 && call->count >= 2;
    if (strcmp(call->text, "defined") == 0 && call->count == 1) {
        add_defined(compiler, call);
    } else if (asks && call->children[0]->kind != EXPRESSION_NAME) {
        emit_named(compiler, OP_REFUSE, 0,
                   "ask takes the bare name of a function first, as in ask(pull, 100, w)",
                   call->children[0]->span);
    } else if (asks && call->children[1]->label) {
        emit_named(compiler, OP_REFUSE, 0,
                   "ask takes its function and its count without names, as in ask(pull, 100, w=w)",
                   call->span);
    } else if (asks) {
        emit_call(compiler, OP_ASK, call->children[0]->text, call, 1);
    } else {
        struct instruction *instruction = emit_call(compiler, OP_CALL, call->text, call, 0);
        if (call->count == 2 && !instruction->named) {
            instruction->slot = first_argument_of(call);
        }
    }
}

/* Compiles operands that are joined by binary operators, as in a + b - c, from left to right. */
static void add_chain(struct compiler *compiler, const struct expression *chain)
{
    add_expression(compiler, chain->children[0]);
    for (size_t i = 1; i < chain->count; i++) {
        const enum operation joint = chain->children[i]->joint;
        const bool may_settle = joint == OPERATION_AND || joint == OPERATION_OR;
        const uint32_t settle = here(compiler);
        if (may_settle) {
            emit(compiler, OP_SETTLE, 0, false, chain->span)->operation = joint;
        }
        add_expression(compiler, chain->children[i]);
        emit(compiler, OP_BINARY, 2, true, chain->span)->operation = joint;
        if (may_settle) {
            aim_here(compiler, settle);
        }
    }
}

/* The source of a field's name alone: `error` in run.error. */
static struct span field_span(const struct expression *field)
{
    const char *end = span_end(field->span);
    while (!is_name_byte(end[-1])) {
        end--; /* past the parentheses around it */
    }
    return span_between(end - strlen(field->text), end);
}

/* Compiles the selectors of one step into a value, [i, j] or .name, and returns their number. */
static size_t add_selectors(struct compiler *compiler, const struct expression *part)
{
    if (part->kind == EXPRESSION_FIELD) {
        emit_named(compiler, OP_TEXT, 0, part->text, part->span);
        return 1;
    }
    add_children(compiler, part, 1);
    return part->count - 1;
}

/* Compiles the reading of `part`, such as xs[i], or if `written` is not NULL the writing of that
 * value there. The two steps of t.column[i] become one instruction, so that the column is not
 * copied. */
static void add_part(struct compiler *compiler, const struct expression *part,
                     const struct expression *written)
{
    const struct expression *inner = part->children[0];
    const bool reads_cell = inner->kind == EXPRESSION_FIELD && part->count == 2;
    const bool chained = written ? inner->kind != EXPRESSION_NAME : reads_cell;
    add_expression(compiler, chained ? inner->children[0] : inner);
    size_t takes = 1;
    if (chained) {
        takes += add_selectors(compiler, inner);
    }
    takes += add_selectors(compiler, part);
    if (written) {
        add_expression(compiler, written);
        emit(compiler, OP_WRITE, takes + 1, true, compiler->statement->span)->flag = chained;
    } else {
        emit(compiler, OP_READ, takes, true, part->span)->flag = chained;
    }
}

/* Compiles instructions that leave the value of `expression` on the stack. */
static void add_expression(struct compiler *compiler, const struct expression *expression)
{
    static const enum opcode plain[] = {
        [EXPRESSION_TEMPLATE] = OP_TEMPLATE, [EXPRESSION_LIST] = OP_LIST,
        [EXPRESSION_SLICE] = OP_SLICE,       [EXPRESSION_NEGATE] = OP_NEGATE,
        [EXPRESSION_NOT] = OP_NOT,
    };
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        emit_number(compiler, expression->number, false, expression->span);
        break;
    case EXPRESSION_TEXT:
        emit_named(compiler, OP_TEXT, 0, expression->text, expression->span);
        break;
    case EXPRESSION_NAME:
        emit_variable(compiler, expression->text, false, expression->span);
        break;
    case EXPRESSION_FILL:
        add_children(compiler, expression, 0);
        break;
    case EXPRESSION_CALL:
        add_call(compiler, expression);
        break;
    case EXPRESSION_FIELD:
        add_children(compiler, expression, 0);
        emit_named(compiler, OP_FIELD, 1, expression->text, field_span(expression));
        break;
    case EXPRESSION_INDEX:
        add_part(compiler, expression, NULL);
        break;
    case EXPRESSION_CHAIN:
        add_chain(compiler, expression);
        break;
    default:
        add_children(compiler, expression, 0);
        emit(compiler, plain[expression->kind], expression->count, true, expression->span)
            ->template = expression;
    }
}

static void add_statements(struct compiler *compiler, const struct statement *first);

/* Compiles `for` or `while`. A `for` keeps its list and its position on the stack until it ends. */
static void add_loop(struct compiler *compiler, const struct statement *statement)
{
    const bool is_for = statement->kind == STATEMENT_FOR;
    const struct span head = statement->expression->span;
    struct loop *outer = compiler->loop;
    struct loop loop = {.again = here(compiler)};
    add_expression(compiler, statement->expression);
    if (is_for) {
        emit(compiler, OP_LOOP, 1, true, head);
        emit_number(compiler, 0, false, head);
        loop.again = here(compiler);
    }
    compiler->loop = &loop;
    compiler->loops++;
    loop.breaks = emit_jump(compiler, is_for ? OP_NEXT : OP_UNLESS, 0, head);
    if (is_for) {
        emit_variable(compiler, statement->name, true, statement->name_span)->flag = true;
    }
    add_statements(compiler, statement->body);
    emit_jump(compiler, OP_JUMP, loop.again, statement->span);
    while (loop.breaks > 0) {
        const uint32_t jump = loop.breaks;
        loop.breaks = compiler->code.instructions[jump].slot;
        aim_here(compiler, jump);
    }
    compiler->loops--;
    compiler->loop = outer;
    if (is_for) {
        emit(compiler, OP_DROP, 2, false, head);
    }
}

/* Compiles `if` or `try`: the body, and then the branch that runs if the condition is false or the
 * body fails. */
static void add_branches(struct compiler *compiler, const struct statement *statement)
{
    uint32_t first = here(compiler);
    if (statement->kind == STATEMENT_IF) {
        add_expression(compiler, statement->expression);
        first = emit_jump(compiler, OP_UNLESS, 0, statement->expression->span);
    }
    add_statements(compiler, statement->body);
    if (statement->kind == STATEMENT_IF && !statement->otherwise) {
        aim_here(compiler, first);
        return;
    }
    const uint32_t done = emit_jump(compiler, OP_JUMP, 0, statement->span);
    if (statement->kind == STATEMENT_IF) {
        aim_here(compiler, first);
    } else {
        emit_rescue(compiler, first, true, statement->span);
        emit_variable(compiler, "failure", true, statement->span)->flag = true;
    }
    add_statements(compiler, statement->otherwise);
    aim_here(compiler, done);
}

/* Compiles a statement that the machine runs itself, and does not hand to its owner. */
static void add_machine_statement(struct compiler *compiler, const struct statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_FOR:
    case STATEMENT_WHILE:
        add_loop(compiler, statement);
        break;
    case STATEMENT_IF:
    case STATEMENT_TRY:
        add_branches(compiler, statement);
        break;
    case STATEMENT_SKIP:
        assert(compiler->loop);
        emit_jump(compiler, OP_JUMP, compiler->loop->again, statement->span);
        break;
    case STATEMENT_BREAK:
        assert(compiler->loop);
        compiler->loop->breaks =
            emit_jump(compiler, OP_JUMP, compiler->loop->breaks, statement->span);
        break;
    case STATEMENT_STAGE:
        emit(compiler, OP_STAGE, 0, false, statement->span)->name =
            name_of(statement->expression->text);
        break;
    case STATEMENT_RETURN:
        add_whole(compiler, statement->expression, BARE_FUNCTION);
        emit(compiler, OP_RETURN, 1, false, statement->span);
        break;
    case STATEMENT_PART:
        add_part(compiler, statement->target, statement->expression);
        emit_variable(compiler, statement->name, true, statement->name_span);
        break;
    default:
        add_whole(compiler, statement->expression, BARE_FUNCTION);
        emit_variable(compiler, statement->name, true, statement->name_span);
    }
}

static void add_statement(struct compiler *compiler, const struct statement *statement)
{
    const struct statement *outer = compiler->statement;
    const struct owner_hooks *hooks = compiler->hooks;
    compiler->statement = statement;
    if (hooks && hooks->announces(hooks, statement, compiler->loops)) {
        emit(compiler, OP_ANNOUNCE, 0, false, statement->span);
    }
    if (hooks && hooks->runs(hooks, statement)) {
        emit(compiler, OP_HAND_OVER, 0, false, statement->span);
    } else {
        compiler->blocks += statement_is_block(statement);
        add_machine_statement(compiler, statement);
        compiler->blocks -= statement_is_block(statement);
    }
    compiler->statement = outer;
}

static void add_statements(struct compiler *compiler, const struct statement *first)
{
    for (; first; first = first->next) {
        add_statement(compiler, first);
    }
}

struct code compile_expression(const struct expression *expression)
{
    struct compiler compiler = {0};
    add_expression(&compiler, expression);
    emit(&compiler, OP_RETURN, 1, false, expression->span);
    return compiler.code;
}

struct code compile_statement(const struct statement *statement, const struct owner_hooks *hooks)
{
    struct compiler compiler = {.hooks = hooks};
    add_statement(&compiler, statement);
    emit(&compiler, OP_END, 0, false, statement->span);
    return compiler.code;
}

/* Gives `name` a slot, if it has none. It stops at one past MOST_LOCALS, which shows that there
 * were too many. */
static void add_local(struct code *code, const char *name)
{
    if (code->local_count <= MOST_LOCALS && find_local(code, name) == code->local_count) {
        code->locals = xrealloc(code->locals, code->local_count + 1, sizeof name);
        code->locals[code->local_count++] = name;
    }
}

/* Makes a local of every name that is assigned in the statements from `first` on, at any depth. */
static void add_locals(struct code *code, const struct statement *first)
{
    for (; first; first = first->next) {
        if (first->name || first->kind == STATEMENT_TRY) {
            add_local(code, first->name ? first->name : "failure");
        }
        add_locals(code, first->body);
        add_locals(code, first->otherwise);
    }
}

struct code compile_definition(const struct definition *definition, const char *const *given)
{
    struct compiler compiler = {0};
    for (size_t i = 0; i < definition->parameter_count; i++) {
        add_local(&compiler.code, definition->parameters[i].name);
    }
    for (; given && *given; given++) {
        add_local(&compiler.code, *given);
    }
    add_locals(&compiler.code, definition->body);
    add_statements(&compiler, definition->body);
    emit_named(&compiler, OP_REFUSE, 0, "it came to its end without a 'return'",
               definition->name_span);
    return compiler.code;
}

void code_free(struct code *code)
{
    free(code->instructions);
    free(code->locals);
}
