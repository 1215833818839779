/* What each kind of instruction costs, in elements. */
#include "lang/machine/allowance.h"

#include "base/memory.h"

#include <math.h>

/* The numbers in `operand`, or the characters of its strings. */
static size_t elements_of(const struct operand *operand)
{
    if (operand->kind != OPERAND_VALUE) {
        return 1;
    }
    const struct value *value = operand->value;
    size_t elements = value->count;
    for (size_t i = 0; value->kind == VALUE_TEXTS && i < value->count; i++) {
        elements += strlen(value->texts[i]);
    }
    return elements;
}

static size_t elements_among(const struct operand *first, const struct operand *end)
{
    size_t elements = 0;
    for (; first < end; first++) {
        elements += elements_of(first);
    }
    return elements;
}

/* The most positions that `selector` picks among `length`. */
static size_t positions_of(const struct operand *selector, size_t length)
{
    if (selector->kind != OPERAND_VALUE || selector->value->role != ROLE_SLICE) {
        return elements_of(selector);
    }
    const double *ends = selector->value->numbers;
    return (size_t)fmax(1, fmin(ends[1], (double)length) - fmax(ends[0], 1) + 1);
}

/* The most elements in the part of `whole` that the `count` selectors after it pick. */
static size_t part_size(const struct operand *whole, size_t count)
{
    if (whole->kind != OPERAND_VALUE) {
        return 1;
    }
    const struct value *value = whole->value;
    const size_t rows = positions_of(whole + 1, value_length(value));
    const size_t columns = count > 1 ? positions_of(whole + 2, value->width) : value->width;
    return rows * size_max(1, columns);
}

static bool is_matrix(const struct operand *operand)
{
    return operand->kind == OPERAND_VALUE && operand->value->kind == VALUE_MATRIX;
}

/* The cost of a call of a built-in function with `count` arguments. Most go through their arguments
 * once. One that multiplies or decomposes a matrix goes through it once for each column. */
static size_t call_cost(const char *name, const struct operand *arguments, size_t count)
{
    static const char *const cubic[] = {"solve", "eigenvalues", "eigenvectors"};
    if (strcmp(name, "len") == 0) {
        return 1;
    }
    if (strcmp(name, "dot") == 0 && count == 2 && is_matrix(arguments) &&
        is_matrix(arguments + 1)) {
        return arguments[0].value->count * arguments[1].value->width;
    }
    for (size_t i = 0; count > 0 && is_matrix(arguments) && i < COUNT_OF(cubic); i++) {
        if (strcmp(name, cubic[i]) == 0) {
            return elements_among(arguments, arguments + count) * arguments->value->width;
        }
    }
    return elements_among(arguments, arguments + count);
}

size_t allowance_cost(const struct machine *machine, const struct instruction *instruction)
{
    const size_t count = instruction->takes;
    const struct operand *first = machine->top - count;
    switch (instruction->opcode) {
    case OP_CALL:
        return call_cost(instruction->name.text, first, count);
    case OP_READ:
        return part_size(first, count - 1);
    case OP_WRITE:
        return part_size(first, count - 2) + elements_of(machine->top - 1);
    case OP_LIST: /* the first list grows where it is, or else is copied to a new list */
        return count > 0 ? elements_among(first + 1, machine->top) : 0;
    default:
        return elements_among(first, machine->top);
    }
}

bool allowance_refuse(struct machine *machine, struct error *err)
{
    machine->uncatchable = true;
    return error_set(err,
                     "this works too long: on a user's device, operators and built-in functions "
                     "may go through %s elements in all",
                     format_count(machine->around.most_elements).text);
}
