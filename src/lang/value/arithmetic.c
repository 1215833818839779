/* The operators, element by element. */
#include "lang/value/arithmetic.h"

#include "base/memory.h"
#include "base/work.h"

#include <string.h>

double remainder_of(double a, double b)
{
    /* Dividing integers is many times quicker than fmod. */
    const bool small = fabs(a) < 0x1p62 && fabs(b) < 0x1p62 && b != 0;
    const bool whole = small && a == (double)(int64_t)a && b == (double)(int64_t)b;
    const double rest = whole ? (double)((int64_t)a % (int64_t)b) : fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static struct shape own_shape(const struct value *value)
{
    return value->width > 0 ? (struct shape){value_length(value), value->width, true}
                            : (struct shape){1, value->count, false};
}

/* Whether values of shapes `a` and `b` can be paired element by element. */
static bool shapes_go_together(struct shape a, struct shape b)
{
    if (a.is_matrix && b.is_matrix && a.rows != b.rows) {
        return false;
    }
    if (a.width == b.width) {
        return true;
    }
    if (a.is_matrix != b.is_matrix) {
        const size_t list_length = a.is_matrix ? b.width : a.width;
        return list_length == 1;
    }
    return a.width == 1 || b.width == 1;
}

bool shape_of(struct value *const *values, struct shape *shape, struct error *err)
{
    const struct value *largest = values[0];
    *shape = own_shape(largest);
    for (values++; *values; values++) {
        const struct shape other = own_shape(*values);
        const bool fits = shapes_go_together(*shape, other);
        if (!fits && !shape->is_matrix && !other.is_matrix) {
            return error_set(err, "these lists differ in length: %s and %s",
                             format_count(shape->width).text, format_count(other.width).text);
        }
        if (!fits) {
            return error_set(err,
                             "%s does not go with %s; a list goes with each row of a matrix, and "
                             "matrix(xs, 1) with each column",
                             value_noun(largest).text, value_noun(*values).text);
        }
        largest = (*values)->count > largest->count ? *values : largest;
        *shape = (struct shape){other.is_matrix ? other.rows : shape->rows,
                                shape->width == 1 ? other.width : shape->width,
                                shape->is_matrix || other.is_matrix};
    }
    return true;
}

struct value *shape_blank(struct shape shape, struct error *err)
{
    return value_blank(shape.rows * shape.width, shape.is_matrix ? shape.width : 0, err);
}

size_t shape_pair(struct shape shape, const struct value *value, size_t index)
{
    if (value->count == 1) {
        return 0;
    }
    if (value->count == shape.rows * shape.width) {
        return index;
    }
    if (value->width == 1) {
        return index / size_max(shape.width, 1); /* a column has one item for each row */
    }
    return index % size_max(shape.width, 1); /* a list has one item for each column */
}

static bool check_kinds(enum operation operation, const struct value *left,
                        const struct value *right, struct error *err)
{
    const unsigned kinds = left->kind | right->kind;
    if ((kinds | VALUE_ARRAY) == VALUE_ARRAY ||
        (kinds == VALUE_TEXTS && operation_compares(operation))) {
        return true;
    }
    error_set(err, "'%s' cannot take %s and %s", operation_symbol(operation), value_noun(left).text,
              value_noun(right).text);
    if (kinds & VALUE_OBJECT) {
        return error_append(err, "; use one of its fields, as in run.error");
    }
    if (operation == OPERATION_ADD) {
        error_append(err, "; to join text, write \"{a}{b}\"");
    }
    return false;
}

/* The loop of arithmetic_along. It computes four results before it writes any, so that the compiler
 * can make one vector instruction of them even though `out` may overlap an operand. */
INLINED void apply_along(enum operation operation, double *out, struct strip a, struct strip b,
                         size_t count)
{
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const double *left = a.numbers + i * a.stride, *right = b.numbers + i * b.stride;
        const double first = operation_apply(operation, left[0], right[0]);
        const double second = operation_apply(operation, left[a.stride], right[b.stride]);
        const double third = operation_apply(operation, left[2 * a.stride], right[2 * b.stride]);
        const double fourth = operation_apply(operation, left[3 * a.stride], right[3 * b.stride]);
        out[i] = first;
        out[i + 1] = second;
        out[i + 2] = third;
        out[i + 3] = fourth;
    }
    for (; i < count; i++) {
        out[i] = operation_apply(operation, a.numbers[i * a.stride], b.numbers[i * b.stride]);
    }
}

/* Calls apply_along with constant strides, so that each case is compiled to a loop of its own. Both
 * strides are 0 only when `count` is 1. */
INLINED void apply_quickly(enum operation operation, double *out, struct strip a, struct strip b,
                           size_t count)
{
    const double left = *a.numbers, right = *b.numbers;
    if (a.stride == 0) {
        apply_along(operation, out, (struct strip){&left, 0}, (struct strip){b.numbers, 1}, count);
    } else if (b.stride == 0) {
        apply_along(operation, out, (struct strip){a.numbers, 1}, (struct strip){&right, 0}, count);
    } else {
        apply_along(operation, out, (struct strip){a.numbers, 1}, (struct strip){b.numbers, 1},
                    count);
    }
}

/* Gives each of the four common operations loops of its own, with no switch inside them. */
VECTORISED(apply,
           (enum operation operation, double *out, struct strip a, struct strip b, size_t count),
           (operation, out, a, b, count))
{
    switch (operation) {
    case OPERATION_ADD:
        apply_quickly(OPERATION_ADD, out, a, b, count);
        break;
    case OPERATION_SUBTRACT:
        apply_quickly(OPERATION_SUBTRACT, out, a, b, count);
        break;
    case OPERATION_MULTIPLY:
        apply_quickly(OPERATION_MULTIPLY, out, a, b, count);
        break;
    case OPERATION_DIVIDE:
        apply_quickly(OPERATION_DIVIDE, out, a, b, count);
        break;
    default:
        apply_along(operation, out, a, b, count);
    }
}

void arithmetic_along(enum operation operation, double *out, struct strip a, struct strip b,
                      size_t count)
{
    apply(operation, out, a, b, count);
}

/* The numbers of `value` that are paired with a result of `shape`, from position `index` on. */
static struct strip strip_from(struct shape shape, const struct value *value, size_t index)
{
    const bool repeats = value->count == 1 || (value->width == 1 && shape.width > 1);
    return (struct strip){value->numbers + shape_pair(shape, value, index), !repeats};
}

/* Whether a result of `shape` may be written over `value`. */
static bool can_hold(const struct value *value, struct shape shape)
{
    return value_is_own(value) && value->kind != VALUE_TEXTS &&
           value->count == shape.rows * shape.width &&
           value->width == (shape.is_matrix ? shape.width : 0);
}

struct value *arithmetic_apply(enum operation operation, struct value *left, struct value *right,
                               bool may_overwrite, struct error *err)
{
    enum { BETWEEN_POLLS = 1 << 16 };
    struct shape shape;
    if (!check_kinds(operation, left, right, err) ||
        !shape_of((struct value *[]){left, right, NULL}, &shape, err)) {
        return NULL;
    }
    struct value *result;
    if (may_overwrite && can_hold(left, shape)) {
        result = value_retain(left);
    } else if (may_overwrite && can_hold(right, shape)) {
        result = value_retain(right);
    } else {
        result = shape_blank(shape, err);
    }
    if (!result) {
        return NULL;
    }
    const bool of_truths = left->role == ROLE_TRUTHS && right->role == ROLE_TRUTHS;
    result->role = operation_gives_truth(operation, of_truths) ? ROLE_TRUTHS : ROLE_PLAIN;
    const size_t count = result->count;

    /* The work goes in pieces, with a check for Ctrl-C between them. Where a list or a column is
     * repeated across a matrix, a piece is one row. */
    const bool flat =
        (left->count == 1 || left->count == count) && (right->count == 1 || right->count == count);
    size_t piece = flat ? BETWEEN_POLLS : shape.width;
    if (left->kind == VALUE_TEXTS) {
        piece = 1;
    }
    for (size_t i = 0; i < count; i += piece) {
        if (i > 0 && !cancel_poll(err)) {
            value_release(result);
            return NULL;
        }
        if (left->kind == VALUE_TEXTS) {
            const int order = strcmp(left->texts[paired(left, i)], right->texts[paired(right, i)]);
            result->numbers[i] = operation_apply(operation, order, 0);
        } else {
            arithmetic_along(operation, result->numbers + i, strip_from(shape, left, i),
                             strip_from(shape, right, i), size_min(piece, count - i));
        }
    }
    return result;
}
