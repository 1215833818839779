/* The operators, element by element. */
#ifndef NLDP_LANG_VALUE_ARITHMETIC_H
#define NLDP_LANG_VALUE_ARITHMETIC_H

#include "lang/syntax/expression.h"
#include "lang/value/value.h"
#include "numeric/cpu.h"

#include <math.h>

/* Whether `number` counts as true in a condition. 0 and a missing number do not. */
static inline bool number_is_true(double number)
{
    return number != 0 && !isnan(number);
}

/* Computes a % b. The result has the sign of `b`, so that i % 2 is 0 or 1 for any whole i. */
double remainder_of(double a, double b);

/* Whether `operation` gives yes or no. A comparison, `and` and `or` always do. So does `*` if it is
 * `of_truths`, that is, if both its sides are yes or no, since it then means `and`. */
static inline bool operation_gives_truth(enum operation operation, bool of_truths)
{
    return operation < OPERATION_ADD || (of_truths && operation == OPERATION_MULTIPLY);
}

/* Applies `operation` to the numbers `a` and `b`. A truth comes out as 1 or 0. */
INLINED double operation_apply(enum operation operation, double a, double b)
{
    switch (operation) {
    case OPERATION_OR:
        return number_is_true(a) || number_is_true(b);
    case OPERATION_AND:
        return number_is_true(a) && number_is_true(b);
    case OPERATION_EQUAL:
        return a == b;
    case OPERATION_UNEQUAL:
        return a != b;
    case OPERATION_AT_MOST:
        return a <= b;
    case OPERATION_AT_LEAST:
        return a >= b;
    case OPERATION_LESS:
        return a < b;
    case OPERATION_GREATER:
        return a > b;
    case OPERATION_ADD:
        return a + b;
    case OPERATION_SUBTRACT:
        return a - b;
    case OPERATION_MULTIPLY:
        return a * b;
    case OPERATION_DIVIDE:
        return a / b;
    case OPERATION_REMAINDER:
        return remainder_of(a, b);
    case OPERATION_POWER:
        break;
    }
    return b == 2 ? a * a : pow(a, b);
}

/* One side of an operation on many numbers. With a stride of 1 it is an array, and with a stride of
 * 0 it is one number, used again and again. */
struct strip {
    const double *numbers;
    size_t stride;
};

/* Sets out[i] to `operation` of item i of `a` and of `b`, for `count` items. `out` may be the
 * numbers of either strip. */
void arithmetic_along(enum operation operation, double *out, struct strip a, struct strip b,
                      size_t count);

/* Applies `operation` to `left` and `right`, element by element. The caller releases the result.
 * Fails if their kinds or shapes do not go together; strings can only be compared. Under
 * `may_overwrite`, an operand that only the caller holds may be reused for the result. */
MUST_CHECK struct value *arithmetic_apply(enum operation operation, struct value *left,
                                          struct value *right, bool may_overwrite,
                                          struct error *err);

/* The shape of a result that is computed element by element. Values of one shape are paired item by
 * item. Otherwise a single value is paired with every element, a list with every row of a matrix,
 * and a matrix of one column with every column. */
struct shape {
    size_t rows, width; /* a list is one row */
    bool is_matrix;
};

/* Finds the `shape` of a result that is computed element by element from `values`, which is
 * NULL-terminated. Fails if their shapes do not go together. */
MUST_CHECK bool shape_of(struct value *const *values, struct shape *shape, struct error *err);

/* Makes a value of `shape` whose numbers are not set yet. The caller releases it. */
MUST_CHECK struct value *shape_blank(struct shape shape, struct error *err);

/* The position in `value` that is paired with position `index` in a result of `shape`. */
size_t shape_pair(struct shape shape, const struct value *value, size_t index);

/* The position in `list` that is paired with position `index` in a result that is a list too. */
static inline size_t paired(const struct value *list, size_t index)
{
    return list->count == 1 ? 0 : index;
}

#endif
