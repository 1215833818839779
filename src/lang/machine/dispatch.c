/* The loop over instructions: variables, calls, jumps, and the quick cases of arithmetic.
 *
 * Start at machine_run and perform, at the end of the file. Most instructions first try a quick
 * case, such as two single numbers, and otherwise call operate, which handles every kind of value
 * and words the errors. The quick cases of arithmetic are not taken under a scope, because they do
 * not track which operands came from its columns. */
#include "lang/machine/dispatch.h"

#include "base/memory.h"
#include "base/work.h"
#include "lang/machine/allowance.h"
#include "lang/machine/calls.h"
#include "lang/machine/operations.h"
#include "lang/machine/stack.h"
#include "lang/value/arithmetic.h"

#include <assert.h>

/* Performs `instruction` in the general way, and replaces its operands by its result. */
static enum machine_state operate(struct machine *machine, const struct instruction *instruction,
                                  struct error *err)
{
    if (machine->around.most_elements > 0 &&
        !allowance_spend(machine, allowance_cost(machine, instruction), err)) {
        return MACHINE_FAILED;
    }
    const struct operand result = operation_result(machine, instruction, err);
    if (result.kind == OPERAND_NONE) {
        return MACHINE_FAILED;
    }
    drop_to(machine, machine->top - instruction->takes);
    return push(machine, result);
}

/* Empties the cache of globals. Variables move in memory when one is added or removed, which the
 * machine's owner may do while the machine waits. */
static void forget_variables(struct machine *machine)
{
    memset(machine->recalled, 0, sizeof machine->recalled);
}

/* Looks up the global that `instruction` names, and caches it. Returns NULL if there is none, or if
 * a scope may have a column of that name. */
static struct variable *find_variable(struct machine *machine,
                                      const struct instruction *instruction)
{
    const struct globals *globals = machine->around.scope ? NULL : machine_globals(machine);
    struct variable *variable = NULL;
    if (globals) {
        variable = variables_recall(globals->variables, instruction->name);
    }
    machine->recalled[instruction->slot] = instruction->slot > 0 ? variable : NULL;
    return variable;
}

/* The global that `instruction` names, from the cache if it is there; or NULL. */
INLINED struct variable *variable_of(struct machine *machine, const struct instruction *instruction)
{
    struct variable *recalled = machine->recalled[instruction->slot];
    return recalled ? recalled : find_variable(machine, instruction);
}

/* Performs OP_GLOBAL in the general way. A name that is no column or variable may be a function. */
static enum machine_state read_unusual(struct machine *machine,
                                       const struct instruction *instruction, struct error *err)
{
    const struct scope *scope = machine->around.scope;
    if (scope && operate(machine, instruction, err) == MACHINE_RUNNING) {
        return MACHINE_RUNNING;
    }
    struct value *bare = machine->uncatchable ? NULL : bare_value(machine, instruction);
    if (bare) {
        return push(machine, operand_take(bare));
    }
    return scope ? MACHINE_FAILED : operate(machine, instruction, err);
}

INLINED enum machine_state read_global(struct machine *machine,
                                       const struct instruction *instruction, struct error *err)
{
    const struct variable *variable = variable_of(machine, instruction);
    if (!variable) {
        return read_unusual(machine, instruction, err);
    }
    struct value *value = variable->value;
    if (value->count == 1 && value->kind == VALUE_NUMBERS && value->role == ROLE_PLAIN) {
        return push(machine, operand_number(value->numbers[0]));
    }
    return push(machine, operand_of(value));
}

/* Moves the operand on top into a global, and notes that in the trail. A single number overwrites
 * the old one in place if nothing else holds the old value. */
INLINED enum machine_state set_global(struct machine *machine,
                                      const struct instruction *instruction)
{
    const struct globals *globals = machine->around.globals;
    assert(globals); /* only a session's own statements set its variables */
    const struct operand operand = *--machine->top;
    struct variable *variable = variable_of(machine, instruction);
    struct value *held = variable ? variable->value : NULL;
    if (held && operand_is_number(operand) && held->kind == VALUE_NUMBERS && held->count == 1 &&
        value_is_own(held)) {
        held->numbers[0] = operand.number;
        held->role = operand.kind == OPERAND_TRUTH ? ROLE_TRUTHS : ROLE_PLAIN;
        variable->stamp = ++globals->variables->clock;
    } else {
        if (!variable) {
            forget_variables(machine);
        }
        variable =
            variables_put(globals->variables, instruction->name.text, operand_value(operand));
    }
    if (instruction->loops == 0) {
        variable->warned = false; /* a loop warns only once */
    }
    if (instruction->flag) {
        trail_add_drawn(globals->trail, machine->around.draws->drawn);
        trail_add(globals->trail, NULL, instruction->name.text, operand);
    } else {
        globals->trail->drawn = machine->around.draws->drawn;
        trail_add(globals->trail, instruction->statement, NULL, operand_take(NULL));
    }
    operand_release(operand);
    return MACHINE_RUNNING;
}

/* Notes in the trail how many random numbers have been drawn. The trail leaves out conditions and
 * the lists of loops, so a replay would otherwise miss the draws that they made. */
INLINED void note_draws(const struct machine *machine)
{
    const struct globals *globals = machine->around.globals;
    if (globals && globals->trail && machine->frame_count == 1) {
        trail_add_drawn(globals->trail, machine->around.draws->drawn);
    }
}

static bool is_numbers(const struct operand *operand)
{
    return operand->kind == OPERAND_VALUE && operand->value->kind == VALUE_NUMBERS;
}

/* Whether `operand` is yes or no, or a list of them. */
INLINED bool is_truths(const struct operand *operand)
{
    return operand->kind == OPERAND_TRUTH ||
           (operand->kind == OPERAND_VALUE && operand->value->role == ROLE_TRUTHS);
}

/* The numbers of a list, or a single number repeated. */
static struct strip strip_of(const struct operand *operand)
{
    return operand->kind == OPERAND_VALUE ? (struct strip){operand->value->numbers, 1}
                                          : (struct strip){&operand->number, 0};
}

/* Performs OP_BINARY where an operand is not a single number. A short list, such as a user's row,
 * with a number or a list of its own length is done here, because working out shapes would cost
 * more than the arithmetic. */
static enum machine_state binary_of_lists(struct machine *machine,
                                          const struct instruction *instruction, struct error *err)
{
    enum { SHORT = 4096 };
    const struct operand *left = machine->top - 2, *right = left + 1;
    const struct operand *list = is_numbers(left) ? left : right;
    const struct operand *other = list == left ? right : left;
    const size_t count = is_numbers(list) ? list->value->count : 0;
    if (count == 0 || count > SHORT || machine->around.scope ||
        !(operand_is_number(*other) || (is_numbers(other) && other->value->count == count))) {
        return operate(machine, instruction, err);
    }
    if (!allowance_spend(machine, 2 * count, err)) {
        return MACHINE_FAILED;
    }
    struct value *result =
        value_is_own(list->value) ? value_retain(list->value) : value_blank(count, 0, err);
    if (!result) {
        return MACHINE_FAILED;
    }
    arithmetic_along(instruction->operation, result->numbers, strip_of(left), strip_of(right),
                     count);
    const bool of_truths = is_truths(left) && is_truths(right);
    result->role =
        operation_gives_truth(instruction->operation, of_truths) ? ROLE_TRUTHS : ROLE_PLAIN;
    drop_to(machine, left);
    return push(machine, (struct operand){OPERAND_VALUE, .value = result});
}

/* The operand for the `number` that `operation` gave. `of_truths` is as in operation_gives_truth.
 */
INLINED struct operand result_of(enum operation operation, bool of_truths, double number)
{
    const enum operand_kind kind =
        operation_gives_truth(operation, of_truths) ? OPERAND_TRUTH : OPERAND_NUMBER;
    return (struct operand){kind, .number = number};
}

/* Performs OP_BINARY. A NaN is left to operate, which decides whether it is a mistake. */
INLINED enum machine_state binary(struct machine *machine, const struct instruction *instruction,
                                  struct error *err)
{
    struct operand *left = machine->top - 2;
    if (!operand_is_number(left[0]) || !operand_is_number(left[1])) {
        return binary_of_lists(machine, instruction, err);
    }
    const double number = operation_apply(instruction->operation, left[0].number, left[1].number);
    if (isnan(number) || machine->around.scope) {
        return operate(machine, instruction, err);
    }
    const bool of_truths = left[0].kind == OPERAND_TRUTH && left[1].kind == OPERAND_TRUTH;
    *left = result_of(instruction->operation, of_truths, number);
    machine->top--;
    return MACHINE_RUNNING;
}

/* Performs the number `literal` and the OP_BINARY after it in one step, as in `x * 2` when x is a
 * single number on top of the stack. Returns false, with nothing done, in any other case. */
INLINED bool with_literal(struct machine *machine, const struct instruction *literal)
{
    struct operand *left = machine->top - (literal[1].opcode == OP_BINARY);
    if (left == machine->top || left->kind != OPERAND_NUMBER || machine->around.scope) {
        return false;
    }
    const enum operation operation = literal[1].operation;
    const double number = operation_apply(operation, left->number, literal->number);
    if (isnan(number)) {
        return false;
    }
    *left = result_of(operation, false, number);
    machine->next++;
    return true;
}

/* The address of xs[i], where list[0] is a list of numbers xs and list[1] is a valid position i.
 * Returns NULL if the two operands are anything else. */
INLINED double *item_at(const struct operand *list)
{
    const bool plain = list[0].kind == OPERAND_VALUE && list[1].kind == OPERAND_NUMBER &&
                       list->value->kind == VALUE_NUMBERS && list->value->role == ROLE_PLAIN;
    const double position = plain ? list[1].number : 0;
    if (position >= 1 && position <= (double)list->value->count &&
        position == (double)(int64_t)position) {
        return list->value->numbers + (int64_t)position - 1;
    }
    return NULL;
}

/* Performs OP_READ. Its quick case is one item of a list of numbers. */
INLINED enum machine_state read_part(struct machine *machine, const struct instruction *instruction,
                                     struct error *err)
{
    const double *item =
        instruction->takes == 2 && !machine->around.scope ? item_at(machine->top - 2) : NULL;
    if (!item) {
        return operate(machine, instruction, err);
    }
    const struct operand number = operand_number(*item);
    drop_to(machine, machine->top - 2);
    return push(machine, number);
}

/* The number that a call of a built-in function gives, in the quick cases: abs(x) and its like of
 * one number, and dot or norm of lists. Returns NaN in any other case. */
static double quick_call(const struct machine *machine, const struct instruction *instruction)
{
    const struct function *function = instruction->function;
    if (!function || instruction->takes != function->least) {
        return NAN;
    }
    const struct operand *first = machine->top - instruction->takes, *last = machine->top - 1;
    if (function->each && first->kind == OPERAND_NUMBER) {
        return function->each(first->number);
    }
    if (function->of_lists && is_numbers(first) && is_numbers(last) &&
        first->value->count == last->value->count) {
        return function->of_lists(first->value->numbers, last->value->numbers, first->value->count);
    }
    return NAN;
}

/* Counts a jump or a call, without which no code runs for long. Fails on a cancel, or if the
 * machine has used up its turns. */
INLINED bool take_turn(struct machine *machine, struct error *err)
{
    const size_t most = machine->around.most_turns;
    if (most > 0 && ++machine->turns > most) {
        machine->uncatchable = true;
        return error_set(err, "this works too long: a user's device allows %s loop turns and calls",
                         format_count(most).text);
    }
    return cancel_poll(err);
}

/* Performs a call of the built-in function that `instruction` has, with its arguments in order. */
INLINED enum machine_state call_in_order(struct machine *machine,
                                         const struct instruction *instruction, struct error *err)
{
    const double number = machine->around.scope ? NAN : quick_call(machine, instruction);
    if (isnan(number)) {
        return operate(machine, instruction, err);
    }
    const struct operand *last = machine->top - 1;
    if (last->kind == OPERAND_VALUE &&
        !allowance_spend(machine, instruction->takes * last->value->count, err)) {
        return MACHINE_FAILED;
    }
    drop_to(machine, machine->top - instruction->takes);
    return push(machine, operand_number(number));
}

/* Performs a call of `routine`, by starting a frame for it. */
static enum machine_state call_routine(struct machine *machine,
                                       const struct instruction *instruction,
                                       const struct routine *routine, struct error *err)
{
    if (!take_turn(machine, err)) {
        return MACHINE_FAILED;
    }
    if (machine->frame_count > NESTING_LIMIT) {
        error_set(err, "calls are nested too deeply: the limit is %d", NESTING_LIMIT);
        return MACHINE_FAILED;
    }
    if (instruction->named) {
        return enter_by_names(machine, instruction, routine, err) ? MACHINE_RUNNING
                                                                  : MACHINE_FAILED;
    }
    if (!routine_check_count(routine, instruction->takes, err)) {
        return MACHINE_FAILED;
    }
    machine_enter(machine, routine, &routine->code, instruction->takes);
    return MACHINE_RUNNING;
}

/* Performs OP_CALL. */
static enum machine_state call(struct machine *machine, const struct instruction *instruction,
                               struct error *err)
{
    const struct callee callee = callee_of(machine, instruction);
    if (callee.routine) {
        return call_routine(machine, instruction, callee.routine, err);
    }
    if (callee.function && callee.function->waits) {
        if (!machine->around.may_ask) {
            error_set(err, "only a learner can fit, while 'learn' runs it");
            return MACHINE_FAILED;
        }
        return MACHINE_WAITING;
    }
    if (callee.name.text == instruction->name.text && !instruction->named) {
        return call_in_order(machine, instruction, err);
    }
    struct instruction direct = *instruction;
    direct.name = callee.name;
    direct.function = callee.function;
    const struct scope *scope = machine->around.scope;
    if (scope && scope->rows_apart && !operation_keeps_rows_apart(machine, &direct, err)) {
        return MACHINE_FAILED;
    }
    const bool by_names = callee.function && instruction->named && !callee.function->any_names;
    if (by_names && !order_by_names(machine, &direct, err)) {
        return MACHINE_FAILED;
    }
    return call_in_order(machine, &direct, err);
}

static enum machine_state jump(struct machine *machine, const struct instruction *instruction)
{
    machine->next = machine->first + instruction->slot;
    return MACHINE_RUNNING;
}

/* Performs OP_UNLESS. */
INLINED enum machine_state branch(struct machine *machine, const struct instruction *instruction,
                                  struct error *err)
{
    const struct operand condition = machine->top[-1];
    if (!operand_is_number(condition)) {
        error_set(err, "a condition must be one number, not %s", value_noun(condition.value).text);
        if (condition.value->kind == VALUE_NUMBERS) {
            error_append(err, "; min() of it asks whether all hold, and max() whether any does");
        }
        return MACHINE_FAILED;
    }
    machine->top--;
    note_draws(machine);
    if (number_is_true(condition.number)) {
        return MACHINE_RUNNING;
    }
    return jump(machine, instruction);
}

/* Performs OP_SETTLE: skips the right side of `and` after a false number, or of `or` after a true
 * one. A number that came from a scope's columns never skips it. */
static enum machine_state settle(struct machine *machine, const struct instruction *instruction)
{
    struct operand *left = machine->top - 1;
    const bool is_or = instruction->operation == OPERATION_OR;
    if (!operand_is_number(*left) || left->of_rows || number_is_true(left->number) != is_or) {
        return MACHINE_RUNNING;
    }
    *left = operand_truth(is_or);
    return jump(machine, instruction);
}

static enum machine_state start_loop(struct machine *machine, struct error *err)
{
    const struct operand list = machine->top[-1];
    note_draws(machine);
    if (list.kind == OPERAND_VALUE && (list.value->kind & VALUE_ITEMLESS)) {
        error_set(err, "'for' needs a list, not %s", value_noun(list.value).text);
        return MACHINE_FAILED;
    }
    return MACHINE_RUNNING;
}

/* Performs OP_NEXT. A single number counts as a list of one, and a matrix as a list of its rows. */
INLINED enum machine_state next_item(struct machine *machine, const struct instruction *instruction,
                                     struct error *err)
{
    const struct operand list = machine->top[-2];
    const size_t index = (size_t)(int64_t)machine->top[-1].number++;
    if (list.kind != OPERAND_VALUE) {
        if (index == 0) {
            return push(machine, list);
        }
        return jump(machine, instruction);
    }
    const struct value *items = list.value;
    if (index * size_max(items->width, 1) >= items->count) {
        return jump(machine, instruction);
    }
    if (items->kind == VALUE_NUMBERS && items->role == ROLE_PLAIN) {
        return push(machine, operand_number(items->numbers[index]));
    }
    if (items->width == 0) {
        return push(machine, operand_take(value_item(items, index)));
    }
    if (!allowance_spend(machine, items->width, err)) {
        return MACHINE_FAILED;
    }
    struct value *row = value_numbers(items->numbers + index * items->width, items->width, err);
    if (!row) {
        return MACHINE_FAILED;
    }
    row->role = items->role;
    return push(machine, operand_take(row));
}

/* Copies an operand one member at a time, for speed. A number's members were often stored
 * separately a moment ago, and a processor that loads all of them at once must wait until those
 * stores reach the cache. `volatile` stops the compiler from joining the loads. */
INLINED struct operand read_in_pieces(const struct operand *operand)
{
    const volatile struct operand *pieces = operand;
    if (operand->kind == OPERAND_VALUE) {
        return *operand;
    }
    return (struct operand){pieces->kind, pieces->of_rows, .number = pieces->number};
}

/* Performs one instruction. machine->next has moved past it already. */
INLINED enum machine_state perform(struct machine *machine, const struct instruction *instruction,
                                   struct error *err)
{
    switch (instruction->opcode) {
    case OP_CONSTANT:
        if (machine->around.scope) {
            return operate(machine, instruction, err);
        }
        /* fall through */
    case OP_NUMBER:
        if (with_literal(machine, instruction)) {
            return MACHINE_RUNNING;
        }
        return push(machine, (struct operand){instruction->flag ? OPERAND_TRUTH : OPERAND_NUMBER,
                                              .number = instruction->number});
    case OP_LOCAL:
        if (machine->locals[instruction->slot].kind == OPERAND_NONE) {
            return operate(machine, instruction, err);
        }
        return push(machine, operand_retain(read_in_pieces(&machine->locals[instruction->slot])));
    case OP_GLOBAL:
        return read_global(machine, instruction, err);
    case OP_SET_LOCAL:
        operand_release(machine->locals[instruction->slot]);
        machine->locals[instruction->slot] = read_in_pieces(--machine->top);
        return MACHINE_RUNNING;
    case OP_SET_GLOBAL:
        return set_global(machine, instruction);
    case OP_BINARY:
        return binary(machine, instruction, err);
    case OP_READ:
        return read_part(machine, instruction, err);
    case OP_CALL:
        return call(machine, instruction, err);
    case OP_RETURN:
        return machine_leave(machine);
    case OP_DROP:
        drop_to(machine, machine->top - instruction->takes);
        return MACHINE_RUNNING;
    case OP_JUMP:
        if (!take_turn(machine, err)) {
            return MACHINE_FAILED;
        }
        return jump(machine, instruction);
    case OP_UNLESS:
        return branch(machine, instruction, err);
    case OP_SETTLE:
        return settle(machine, instruction);
    case OP_LOOP:
        return start_loop(machine, err);
    case OP_NEXT:
        return next_item(machine, instruction, err);
    case OP_ASK:
        if (!machine->around.may_ask) {
            error_set(err, "only a learner can ask, while 'learn' runs it");
            return MACHINE_FAILED;
        }
        return MACHINE_WAITING;
    case OP_STAGE:
    case OP_ANNOUNCE:
    case OP_HAND_OVER:
        return MACHINE_WAITING;
    case OP_END:
        return MACHINE_DONE;
    default:
        return operate(machine, instruction, err);
    }
}

enum machine_state machine_run(struct machine *machine, struct error *err)
{
    const bool rows_apart = machine->around.scope && machine->around.scope->rows_apart;
    if (machine->around.globals) {
        forget_variables(machine);
    }
    for (;;) {
        const struct instruction *instruction = machine->next++;
        enum machine_state state = MACHINE_FAILED;
        if (!rows_apart || operation_keeps_rows_apart(machine, instruction, err)) {
            state = perform(machine, instruction, err);
        }
        if (state == MACHINE_RUNNING) {
            continue;
        }
        if (state != MACHINE_FAILED || !machine_rescue(machine, err)) {
            return state;
        }
    }
}
