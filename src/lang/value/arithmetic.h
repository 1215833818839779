/* The operators, element by element. */
#ifndef NLDP_LANG_VALUE_ARITHMETIC_H
#define NLDP_LANG_VALUE_ARITHMETIC_H

#include "lang/syntax/expression.h"
#include "lang/value/value.h"
#include "numeric/cpu.h"

#include <math.h>

/* A missing number is not true. */
static inline bool number_is_true(double number)
{
    return number != 0 && !isnan(number);
}

/* It has the sign of the divisor, so that i % 2 is 0 or 1 for any whole i. */
double remainder_of(double a, double b);

static inline bool operation_gives_truth(enum operation operation)
{
    return operation < OPERATION_ADD;
}

KERNEL double operation_apply(enum operation operation, double a, double b)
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

/* Numbers one after another, or with a stride of 0 the same one each time. */
struct strip {
    const double *numbers;
    size_t stride;
};

/* `out` may be either of them. */
void arithmetic_along(enum operation operation, double *out, struct strip a, struct strip b,
                      size_t count);

/* A new reference. Strings can be compared, and no more. Under `spends` the caller has no further
 * use for the operands, and the result takes the place of one that it alone holds. */
MUST_CHECK struct value *arithmetic_apply(enum operation operation, struct value *left,
                                          struct value *right, bool spends, struct error *err);

/* The shape of a result that goes element by element. Values of one shape go together. A single
 * value goes with every element, a list with every row of a matrix, and a matrix of one column with
 * every column. */
struct shape {
    size_t rows, width; /* a list is one row */
    bool is_matrix;
};

/* `values` is NULL-terminated. */
MUST_CHECK bool shape_of(struct value *const *values, struct shape *shape, struct error *err);
MUST_CHECK struct value *shape_blank(struct shape shape, struct error *err);

/* The position in `value` that goes with position `index` of such a result. */
size_t shape_pair(struct shape shape, const struct value *value, size_t index);

/* The same, for lists alone. */
static inline size_t paired(const struct value *list, size_t index)
{
    return list->count == 1 ? 0 : index;
}

#endif
