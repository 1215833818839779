/* The functions of vectors and matrices. */
#include "lang/value/linear.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/vector.h"

/* out = Σ weights[i]·rows[i] */
static void weigh_rows(double *out, const double *weights, const struct value *rows)
{
    vector_zero(out, rows->width);
    for (size_t i = 0, count = value_length(rows); i < count; i++) {
        vector_add(out, weights[i], rows->numbers + i * rows->width, rows->width);
    }
}

double dot_of_lists(const double *first, const double *last, size_t count)
{
    return vector_dot(first, last, count);
}

double norm_of_list(const double *first, const double *last, size_t count)
{
    (void)last;
    return vector_norm(first, count);
}

/* A list counts as one row on the left, and as one column on the right. The result is a matrix only
 * if both arguments are. */
struct value *call_dot(const struct function *self, struct value *const *arguments,
                       struct error *err)
{
    (void)self;
    const struct value *a = arguments[0], *b = arguments[1];
    const size_t inner = a->width > 0 ? a->width : a->count;
    if (inner != value_length(b)) {
        error_set(err, "dot cannot take %s and %s", value_noun(a).text, value_noun(b).text);
        if (a->width > 0 || b->width > 0) {
            error_append(
                err, "; dot(A, w) needs a w as long as a row, and dot(s, A) a weight for each row");
        }
        return NULL;
    }
    const size_t rows = a->width > 0 ? value_length(a) : 1, width = size_max(b->width, 1);
    struct value *result = value_blank(rows * width, a->width > 0 ? b->width : 0, err);
    for (size_t i = 0; result && i < rows; i++) {
        if (b->width == 0) {
            result->numbers[i] = vector_dot(a->numbers + i * inner, b->numbers, inner);
        } else if (!cancel_requested()) {
            weigh_rows(result->numbers + i * width, a->numbers + i * inner, b);
        }
    }
    return result;
}

struct value *call_norm(const struct function *self, struct value *const *arguments,
                        struct error *err)
{
    (void)self;
    const struct value *x = arguments[0];
    const size_t d = x->width > 0 ? x->width : x->count;
    struct value *result = value_blank(x->width > 0 ? value_length(x) : 1, 0, err);
    for (size_t i = 0; result && i < result->count; i++) {
        result->numbers[i] = vector_norm(x->numbers + i * d, d);
    }
    return result;
}

static bool need_columns(const struct value *argument, size_t *columns, struct error *err)
{
    if (!value_need_count(argument, "the number of columns", columns, err)) {
        return false;
    }
    if (*columns == 0) {
        return error_set(err, "a matrix has at least one column");
    }
    return true;
}

struct value *call_zeros(const struct function *self, struct value *const *arguments,
                         struct error *err)
{
    (void)self;
    size_t length = 0, columns = 0;
    if (!value_need_count(arguments[0], "the count of zeros", &length, err) ||
        (arguments[1] && !need_columns(arguments[1], &columns, err))) {
        return NULL;
    }
    struct value *result = value_blank(length * size_max(columns, 1), columns, err);
    if (result) {
        vector_zero(result->numbers, result->count);
    }
    return result;
}

struct value *call_matrix(const struct function *self, struct value *const *arguments,
                          struct error *err)
{
    (void)self;
    const struct value *items = arguments[0];
    size_t columns = 1;
    if (!need_columns(arguments[1], &columns, err)) {
        return NULL;
    }
    if (items->count % columns != 0) {
        error_set(err, "%s does not make whole rows of %zu", value_noun(items).text, columns);
        return NULL;
    }
    struct value *result = value_blank(items->count, columns, err);
    if (result) {
        vector_copy(result->numbers, items->numbers, items->count);
    }
    return result;
}

struct value *call_transpose(const struct function *self, struct value *const *arguments,
                             struct error *err)
{
    (void)self;
    const struct value *a = arguments[0];
    const size_t rows = value_length(a);
    if (rows == 0) {
        error_set(err, "a matrix without rows has no transpose");
        return NULL;
    }
    struct value *result = value_blank(a->count, rows, err);
    for (size_t i = 0; result && i < rows && !cancel_requested(); i++) {
        for (size_t j = 0; j < a->width; j++) {
            result->numbers[j * rows + i] = a->numbers[i * a->width + j];
        }
    }
    return result;
}
