/* The instructions that make a value from their operands, for every kind of operand. */
#include "lang/machine/operations.h"

#include "base/memory.h"
#include "lang/machine/calls.h"
#include "lang/machine/undo.h"
#include "lang/value/arithmetic.h"
#include "lang/value/fields.h"
#include "lang/value/functions.h"
#include "lang/value/lists.h"
#include "lang/value/parts.h"
#include "lang/value/rules.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Words the error for an unknown `name` in code that cannot see the session. Returns NULL. */
static struct value *refuse_sealed(const struct machine *machine, const char *name,
                                   struct error *err)
{
    const struct routine *routine = machine->frames[machine->frame_count - 1].routine;
    error_set(err, "there is no variable '%.60s' here", name);
    if (routine && routine->definition->kind == ROUTINE_LEARNER) {
        error_append(err, ": a learner sees n, d, eps, public and its options, and none of the "
                          "session's variables");
    } else if (routine && routine->definition->kind == ROUTINE_GENERATOR) {
        error_append(err, ": a generator sees public, direction and its options, and none of the "
                          "session's variables");
    } else if (routine && routine->home) {
        error_append(err, ": a sheet's function sees only its arguments while it is checked");
    } else if (routine) {
        error_append(err,
                     ": for a learner, a randomizer or a generator, %.60s sees its arguments, and "
                     "none of the "
                     "session's variables",
                     routine->name.text);
    } else {
        error_append(err, ": a default is a constant");
    }
    return NULL;
}

/* Returns `value`, unless it is the private rows or labels of a data set and the code is a query.
 * Then it releases the value and fails, since a user must not see the other users' rows. */
static struct value *keep_apart(struct machine *machine, const struct instruction *instruction,
                                struct value *value, struct error *err)
{
    const struct scope *scope = machine->around.scope;
    const struct dataset *data = value && scope && scope->rows_apart ? value->lender : NULL;
    if (data && (value->numbers == data->parts[PART_PRIVATE].x ||
                 value->numbers == data->parts[PART_PRIVATE].y)) {
        machine->uncatchable = true;
        error_set(err, "%.*s looks across rows, but each user knows only their own",
                  span_quoted(instruction->span), instruction->span.start);
        value_release(value);
        return NULL;
    }
    return value;
}

/* The value of the name in `instruction`: a column of the scope, or else a constant, or else a
 * global, or else the missing number. Only the outermost frame sees the scope. A local comes here
 * only if it is not set. */
static struct operand read_name(struct machine *machine, const struct instruction *instruction,
                                struct error *err)
{
    const char *name = instruction->name.text;
    const struct scope *scope = machine->frame_count == 1 ? machine->around.scope : NULL;
    const struct globals *globals = machine_globals(machine);
    struct value *column = NULL;
    if (scope && !scope->find(scope, name, &column, err)) {
        return operand_take(NULL);
    }
    if (column) {
        struct operand operand = operand_take(column);
        operand.of_rows = true;
        return operand;
    }
    if (instruction->opcode == OP_CONSTANT) {
        if (instruction->flag) {
            return operand_truth(instruction->number != 0);
        }
        return operand_number(instruction->number);
    }
    const struct variable *variable =
        globals ? variables_recall(globals->variables, instruction->name) : NULL;
    if (variable && (instruction->opcode != OP_LOCAL || rules_waive())) {
        return operand_take(keep_apart(machine, instruction, value_retain(variable->value), err));
    }
    if (instruction->opcode == OP_GLOBAL && strcmp(name, MISSING_NAME) == 0) {
        return operand_number(NAN);
    }
    if (instruction->opcode == OP_LOCAL) {
        error_set(err, "%.60s has no value yet", name);
        if (variable) {
            error_append(err,
                         "; a function that assigns to %.60s has its own, so pass the session's "
                         "%.60s as an argument",
                         name, name);
        }
    } else if (!globals) {
        refuse_sealed(machine, name, err);
    } else if (scope && scope->hint) {
        error_set(err, "there is no column or variable '%.60s'; %s", name, scope->hint);
    } else {
        globals->refuse_unknown(globals, name, err);
    }
    return operand_take(NULL);
}

/* Makes the string that `template` stands for, from the values of its `parts`. */
static struct value *fill_template(struct machine *machine, const struct expression *template,
                                   struct value *const *parts, struct error *err)
{
    struct text text = {0};
    for (size_t i = 0; i < template->count; i++) {
        const struct expression *part = template->children[i];
        const char *format = part->kind == EXPRESSION_FILL ? part->text : NULL;
        if (!list_format(parts[i], format, &text, err)) {
            machine->fault = part->span;
            text_free(&text);
            return NULL;
        }
    }
    struct value *string = value_text(text_string(&text));
    text_free(&text);
    return string;
}

/* Applies `-` to each number of `operand` if `negates`, and otherwise `not`. */
static struct value *apply_prefix(bool negates, const struct value *operand, struct error *err)
{
    assert(operand);
    if (!(operand->kind & VALUE_ARRAY)) {
        error_set(err, "'%s' cannot take %s", negates ? "-" : "not", value_noun(operand).text);
        return NULL;
    }
    struct value *result = value_blank(operand->count, operand->width, err);
    for (size_t i = 0; result && i < result->count; i++) {
        const double number = operand->numbers[i];
        result->numbers[i] = negates ? 0 - number : !number_is_true(number);
    }
    if (result && !negates) {
        result->role = ROLE_TRUTHS;
    }
    return result;
}

static struct value *make_slice(struct value *const *ends, struct error *err)
{
    double numbers[2] = {0};
    if (!value_need_number(ends[0], "the start of a slice", &numbers[0], err) ||
        !value_need_number(ends[1], "the end of a slice", &numbers[1], err)) {
        return NULL;
    }
    struct value *slice = value_numbers(numbers, 2, err);
    if (slice) {
        slice->role = ROLE_SLICE;
    }
    return slice;
}

/* Whether `value` is in the variable that the instruction after `instruction` sets. */
static bool is_to_be_replaced(const struct machine *machine, const struct instruction *instruction,
                              const struct value *value)
{
    const struct instruction *next = instruction + 1;
    if (next->opcode == OP_SET_LOCAL) {
        const struct operand *local = &machine->locals[next->slot];
        return local->kind == OPERAND_VALUE && local->value == value;
    }
    if (next->opcode != OP_SET_GLOBAL) {
        return false;
    }
    const struct variable *variable =
        variables_recall(machine->around.globals->variables, next->name);
    return variable && variable->value == value;
}

/* Whether `value` may be changed in place: in the part that `selectors` pick, as in `xs[i] = 1`, or
 * with no selectors at its end, as in `xs = [xs, 1]`. It may if its only holders are the stack and
 * the variable that is about to be set, and perhaps an original that can have it back as it was. */
static bool may_change(const struct machine *machine, const struct instruction *instruction,
                       struct value *value, struct selectors selectors)
{
    if (!value || value->storage == STORAGE_LENT ||
        !is_to_be_replaced(machine, instruction, value)) {
        return false;
    }
    if (value->references == 2) {
        return true;
    }
    return value->references == 2 + undo_holders(machine->undo, value) &&
           undo_note(machine->undo, value, selectors);
}

/* Performs OP_WRITE. */
static struct value *write_selected(const struct machine *machine,
                                    const struct instruction *instruction,
                                    struct value *const *values, struct error *err)
{
    const size_t count = instruction->takes;
    const struct selectors selectors = {values + 1, count - 2, instruction->flag};
    const bool own = may_change(machine, instruction, values[0], selectors);
    return part_write(instruction[1].name.text, values[0], own, selectors, values[count - 1], err);
}

/* Fails if a call of normal or laplace gives a mean and a scale, as in NumPy, in place of a scale
 * and a count. The mean is nearly always 0, and a scale of 0 would add no noise. A 0 that was
 * computed, as 2 / eps is at eps=inf, is a scale. So is a variable in normal(sd, 100), but not in
 * normal(m, 1), since one draw needs no count. */
static bool check_scale_is_first(const struct instruction *call, struct value *const *arguments,
                                 struct error *err)
{
    const struct value *scale = arguments[0], *count = arguments[1];
    if (!count || scale->kind != VALUE_NUMBERS || count->kind != VALUE_NUMBERS ||
        count->count != 1) {
        return true;
    }
    const bool is_zero = scale->count == 1 && scale->numbers[0] == 0;
    const bool is_mean =
        call->slot == FIRST_LIKE_A_MEAN || (call->slot == FIRST_VARIABLE && count->numbers[0] == 1);
    const bool is_fraction = count->numbers[0] > floor(count->numbers[0]);
    if (!is_fraction && (!is_zero || !is_mean || rules_waive())) {
        return true;
    }
    error_set(err, "%s takes no mean, so %.*s ", call->function->usage, span_quoted(call->span),
              call->span.start);
    if (is_fraction) {
        error_append(err, "has a count of draws that is not a whole number");
    } else {
        error_append(err, "would add no noise");
    }
    return error_append(err, "; for one draw with mean 0 and scale %s, write %s(%s)",
                        format_number(count->numbers[0], 6).text, call->function->name,
                        format_number(count->numbers[0], 6).text);
}

/* Calls a function that takes any names, with each name as a string before its argument. */
static struct value *call_with_names(const struct instruction *call, struct value *const *arguments,
                                     struct error *err)
{
    const struct arguments given = {.count = call->takes, .named = call->named};
    struct value **all =
        memory_alloc(2 * given.count + 1, sizeof(struct value *), "the arguments", err);
    if (!all) {
        return NULL;
    }
    size_t count = 0;
    for (size_t i = 0; i < given.count; i++) {
        const char *name = arguments_label(given, i);
        if (name) {
            all[count++] = value_text(name);
        }
        all[count++] = value_retain(arguments[i]);
    }
    all[count] = NULL;
    struct value *result = function_call(call->function, all, NULL, err);
    for (size_t i = 0; i < count; i++) {
        value_release(all[i]);
    }
    memory_free(all);
    return result;
}

static struct value *call_builtin(const struct machine *machine, const struct instruction *call,
                                  struct value *const *arguments, struct error *err)
{
    const struct function *function = call->function;
    if (!function || call->takes < function->least || call->takes > function->most) {
        /* The call is wrong, and library_check_call words the error. */
        const bool valid =
            library_check_call(machine_library(machine), call->name.text, call->takes, err);
        (void)valid;
        return NULL;
    }
    if (function->draw && !machine->around.draws) {
        error_set(err, "%s, and draws nothing",
                  machine->frames[0].routine ? "a rule always gives a row the same label"
                                             : "a default is a constant");
        return NULL;
    }
    if (function->scale_first && !check_scale_is_first(call, arguments, err)) {
        return NULL;
    }
    if (function->any_names && call->named) {
        return call_with_names(call, arguments, err);
    }
    return function_call(function, arguments, machine->around.draws, err);
}

/* Performs OP_READ. Under a scope, data["private"] must pass the same check as data.private. */
static struct value *read_selected(struct machine *machine, const struct instruction *instruction,
                                   struct value *const *values, struct error *err)
{
    assert(values[0]);
    if (machine->around.scope && values[0]->kind == VALUE_DATA) {
        struct value *field = part_read(values[0], (struct selectors){values + 1, 1, false}, err);
        field = keep_apart(machine, instruction, field, err);
        if (!field) {
            return NULL;
        }
        value_release(field);
    }
    return part_read(
        values[0], (struct selectors){values + 1, instruction->takes - 1, instruction->flag}, err);
}

/* Computes the result of `instruction` from its operands, `values`. The caller releases it. */
static struct value *make_value(struct machine *machine, const struct instruction *instruction,
                                struct value *const *values, struct error *err)
{
    const size_t count = instruction->takes;
    switch (instruction->opcode) {
    case OP_BINARY:
        return arithmetic_apply(instruction->operation, values[0], values[1], true, err);
    case OP_CALL:
        return call_builtin(machine, instruction, values, err);
    case OP_TEXT:
        return value_text(instruction->name.text);
    case OP_TEMPLATE:
        return fill_template(machine, instruction->template, values, err);
    case OP_LIST:
        return list_join(values, count,
                         may_change(machine, instruction, values[0], (struct selectors){0}), err);
    case OP_NEGATE:
    case OP_NOT:
        return apply_prefix(instruction->opcode == OP_NEGATE, values[0], err);
    case OP_FIELD:
        return keep_apart(machine, instruction, field_read(values[0], instruction->name.text, err),
                          err);
    case OP_SLICE:
        return make_slice(values, err);
    case OP_READ:
        return read_selected(machine, instruction, values, err);
    case OP_WRITE:
        return write_selected(machine, instruction, values, err);
    default: /* OP_REFUSE */
        error_set(err, "%s", instruction->name.text);
        return NULL;
    }
}

/* Decides whether a single NaN that `instruction` gave is an error. In a list or a column, 0/0 is a
 * missing value. Alone it is a mistake, which is best reported where it is made. A NaN that was
 * read from somewhere, or was computed from another NaN, is no error. */
static bool check_defined(const struct machine *machine, const struct instruction *instruction,
                          struct error *err)
{
    if (machine->around.lenient ||
        (instruction->opcode != OP_BINARY && instruction->opcode != OP_CALL)) {
        return true;
    }
    for (const struct operand *operand = machine->top - instruction->takes; operand < machine->top;
         operand++) {
        if (operand_is_number(*operand) && isnan(operand->number)) {
            return true;
        }
    }
    return error_set(err, "%.*s is not a number", span_quoted(instruction->span),
                     instruction->span.start);
}

struct operand operation_result(struct machine *machine, const struct instruction *instruction,
                                struct error *err)
{
    enum { FEW = 4 };
    const enum opcode opcode = instruction->opcode;
    if (opcode == OP_CONSTANT || opcode == OP_LOCAL || opcode == OP_GLOBAL) {
        return read_name(machine, instruction, err);
    }
    const size_t count = instruction->takes;
    struct operand *operands = machine->top - count;

    /* View the operands as a NULL-terminated array of values. A few need no allocation. */
    struct value few_rooms[FEW], *few_values[FEW + 1] = {0};
    struct value *rooms = few_rooms, **values = few_values;
    if (count > FEW) {
        rooms = xcalloc(count, sizeof *rooms);
        values = xcalloc(count + 1, sizeof *values);
    }
    bool of_rows = false;
    for (size_t i = 0; i < count; i++) {
        values[i] = operand_view(&operands[i], &rooms[i]);
        of_rows = of_rows || operands[i].of_rows;
    }
    struct operand result = operand_take(make_value(machine, instruction, values, err));
    if (count > FEW) {
        free(values);
        free(rooms);
    }
    result.of_rows = of_rows;
    const bool missing = result.kind == OPERAND_NUMBER && isnan(result.number);
    if (missing && !check_defined(machine, instruction, err)) {
        return operand_take(NULL);
    }
    return result;
}

/* Whether `instruction` treats each row on its own. A call of a user's function passes, because its
 * own instructions are checked as they run. So does an unknown function, which will fail. */
static bool goes_by_element(const struct machine *machine, const struct instruction *instruction)
{
    const enum opcode opcode = instruction->opcode;
    if (opcode == OP_CALL) {
        const struct function *function = instruction->function;
        return library_find(machine_library(machine), instruction->name) || !function ||
               (function->by_element > 0 && instruction->takes >= function->by_element);
    }
    return opcode == OP_BINARY || opcode == OP_NEGATE || opcode == OP_NOT ||
           opcode == OP_SET_LOCAL || opcode == OP_RETURN || opcode == OP_DROP;
}

bool operation_keeps_rows_apart(struct machine *machine, const struct instruction *instruction,
                                struct error *err)
{
    bool of_rows = false;
    for (const struct operand *operand = machine->top - instruction->takes; operand < machine->top;
         operand++) {
        of_rows = of_rows || operand->of_rows;
    }
    if (!of_rows || goes_by_element(machine, instruction)) {
        return true;
    }
    machine->uncatchable = true;
    error_set(err, "%.*s looks across rows, but each user knows only their own",
              span_quoted(instruction->span), instruction->span.start);
    if (instruction->opcode == OP_UNLESS) {
        error_append(err, "; a query takes whole columns, so choose with where(condition, a, b)");
    }
    return false;
}
