/* The functions of vectors and matrices. */
#include "lang/value/linear.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/matrix.h"
#include "numeric/vector.h"

#include <math.h>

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

/* Fails unless all the numbers of `value` are finite. */
static bool check_finite(const struct function *self, const struct value *value, struct error *err)
{
    for (size_t i = 0; i < value->count; i++) {
        if (!isfinite(value->numbers[i])) {
            return error_set(err, "%s needs finite numbers, not %s", self->name,
                             format_number(value->numbers[i], 6).text);
        }
    }
    return true;
}

/* Fails unless `a` is a square matrix of finite numbers. LAPACK cannot be cancelled, so the size is
 * limited to what takes a few seconds. */
static bool check_square(const struct function *self, const struct value *a, struct error *err)
{
    enum { MOST_ROWS = 2000 };
    if (a->width == 0 || a->width != value_length(a)) {
        return error_set(err, "%s needs a square matrix, not %s", self->usage, value_noun(a).text);
    }
    if (a->width > MOST_ROWS) {
        return error_set(err, "%s takes at most %s rows, not %s", self->name,
                         format_count(MOST_ROWS).text, format_count(a->width).text);
    }
    return check_finite(self, a, err);
}

struct value *call_solve(const struct function *self, struct value *const *arguments,
                         struct error *err)
{
    const struct value *a = arguments[0], *b = arguments[1];
    if (!check_square(self, a, err) || !check_finite(self, b, err)) {
        return NULL;
    }
    if (value_length(b) != a->width) {
        error_set(err, "%s needs a b as long as A, and cannot take %s and %s", self->usage,
                  value_noun(a).text, value_noun(b).text);
        return NULL;
    }
    struct value *x = value_blank(b->count, b->width, err);
    const struct matrix right = {b->numbers, a->width, size_max(b->width, 1), false};
    if (x && !matrix_solve_square(x->numbers, a->numbers, right, err)) {
        value_release(x);
        return NULL;
    }
    return x;
}

/* Decomposes `a`, which must be symmetric but for rounding. The caller frees `eigen`. */
static bool decompose(const struct function *self, const struct value *a, enum eigen_parts parts,
                      struct eigen *eigen, struct error *err)
{
    if (!check_square(self, a, err)) {
        return false;
    }
    const size_t d = a->width;
    double largest = 0;
    for (size_t i = 0; i < a->count; i++) {
        largest = fmax(largest, fabs(a->numbers[i]));
    }
    for (size_t i = 0; i < d; i++) {
        for (size_t j = 0; j < i; j++) {
            if (fabs(a->numbers[i * d + j] - a->numbers[j * d + i]) > 1e-9 * largest) {
                return error_set(err,
                                 "%s needs a symmetric matrix, but A[%zu, %zu] is not A[%zu, %zu]",
                                 self->usage, j + 1, i + 1, i + 1, j + 1);
            }
        }
    }
    return eigen_decompose(eigen, a->numbers, d, parts, err);
}

struct value *call_eigenvalues(const struct function *self, struct value *const *arguments,
                               struct error *err)
{
    struct eigen eigen = {0};
    if (!decompose(self, arguments[0], EIGEN_VALUES, &eigen, err)) {
        return NULL;
    }
    struct value *result = value_blank(eigen.d, 0, err);
    for (size_t i = 0; result && i < eigen.d; i++) {
        result->numbers[i] = eigen.values[eigen.d - 1 - i];
    }
    eigen_free(&eigen);
    return result;
}

/* An eigenvector's sign is arbitrary, and builds of LAPACK differ in it. So each is turned to make
 * its first number positive, leaving aside numbers that are 0 but for rounding. */
struct value *call_eigenvectors(const struct function *self, struct value *const *arguments,
                                struct error *err)
{
    struct eigen eigen = {0};
    if (!decompose(self, arguments[0], EIGEN_VECTORS_TOO, &eigen, err)) {
        return NULL;
    }
    const size_t d = eigen.d;
    struct value *result = value_blank(d * d, d, err);
    for (size_t i = 0; result && i < d; i++) {
        const double *vector = eigen.vectors + (d - 1 - i) * d;
        size_t first = 0;
        while (first + 1 < d && fabs(vector[first]) < 1e-8) {
            first++;
        }
        for (size_t j = 0; j < d; j++) {
            result->numbers[i * d + j] = vector[first] < 0 ? 0 - vector[j] : vector[j] + 0.0;
        }
    }
    eigen_free(&eigen);
    return result;
}
