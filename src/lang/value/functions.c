/* The table of built-in functions, and those that work element by element or make a range. */
#include "lang/value/functions.h"

#include "base/memory.h"
#include "base/work.h"
#include "lang/value/arithmetic.h"
#include "lang/value/draws.h"
#include "lang/value/linear.h"
#include "lang/value/picking.h"
#include "lang/value/summaries.h"
#include "lang/value/tabulate.h"
#include "numeric/stats.h"

#include <math.h>
#include <string.h>

/* Sets out[i] = each(in[i]) for `count` numbers. `out` may be `in`. It goes four at a time, so that
 * the compiler can use vector instructions where it knows `each`. */
INLINED void map_along(double (*each)(double), const double *in, size_t count, double *out)
{
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const double results[4] = {each(in[i]), each(in[i + 1]), each(in[i + 2]), each(in[i + 3])};
        memcpy(out + i, results, sizeof results);
    }
    for (; i < count; i++) {
        out[i] = each(in[i]);
    }
}

VECTORISED(map, (double (*each)(double), const double *in, size_t count, double *out),
           (each, in, count, out))
{
    if (each == sqrt) {
        map_along(sqrt, in, count, out);
    } else if (each == fabs) {
        map_along(fabs, in, count, out);
    } else {
        map_along(each, in, count, out);
    }
}

/* The body of abs, sqrt and their like: applies self->each to every number. */
static struct value *call_each(const struct function *self, struct value *const *arguments,
                               struct error *err)
{
    enum { BETWEEN_POLLS = 1 << 16 };
    struct value *x = arguments[0];
    struct value *result = value_is_own(x) ? value_retain(x) : value_blank(x->count, x->width, err);
    for (size_t i = 0; result && i < x->count && !cancel_requested(); i += BETWEEN_POLLS) {
        map(self->each, x->numbers + i, size_min(BETWEEN_POLLS, x->count - i), result->numbers + i);
    }
    if (result) {
        result->role = ROLE_PLAIN;
    }
    return result;
}

static double sign(double number)
{
    if (number > 0) {
        return 1;
    }
    if (number < 0) {
        return -1;
    }
    return number; /* 0, or a missing number */
}

static double is_missing(double number)
{
    return isnan(number) ? 1 : 0;
}

static struct value *call_missing(const struct function *self, struct value *const *arguments,
                                  struct error *err)
{
    const struct value *x = arguments[0];
    struct value *result =
        x->kind == VALUE_TEXTS ? value_blank(x->count, 0, err) : call_each(self, arguments, err);
    for (size_t i = 0; result && x->kind == VALUE_TEXTS && i < x->count; i++) {
        result->numbers[i] = *x->texts[i] == '\0';
    }
    if (result) {
        result->role = ROLE_TRUTHS;
    }
    return result;
}

static struct value *call_numeric(const struct function *self, struct value *const *arguments,
                                  struct error *err)
{
    (void)self;
    struct value *result = value_blank(1, 0, err);
    if (result) {
        result->numbers[0] = (arguments[0]->kind & VALUE_ARRAY) != 0;
        result->role = ROLE_TRUTHS;
    }
    return result;
}

/* min and max: of the items of one argument, or element by element across several arguments. */
static struct value *call_extreme(const struct function *self, struct value *const *arguments,
                                  struct error *err)
{
    if (!arguments[1]) {
        return call_reduce(self, arguments, err);
    }
    struct shape shape;
    if (!shape_of(arguments, &shape, err)) {
        return NULL;
    }
    struct value *result = shape_blank(shape, err);
    for (size_t i = 0; result && i < result->count; i++) {
        double row[FUNCTION_MAX_ARGUMENTS];
        size_t width = 0;
        for (; arguments[width]; width++) {
            row[width] = arguments[width]->numbers[shape_pair(shape, arguments[width], i)];
        }
        result->numbers[i] = self->reduce(row, width);
    }
    bool of_truths = true;
    for (size_t i = 0; arguments[i]; i++) {
        of_truths = of_truths && arguments[i]->role == ROLE_TRUTHS;
    }
    if (result && of_truths) {
        result->role = ROLE_TRUTHS;
    }
    return result;
}

/* The positions, from 1, at which `condition` is true. */
static struct value *true_positions(const struct value *condition, struct error *err)
{
    struct value *result = value_blank(condition->count, 0, err);
    size_t count = 0;
    for (size_t i = 0; result && i < condition->count; i++) {
        result->numbers[count] = (double)(i + 1);
        count += number_is_true(condition->numbers[i]);
    }
    if (result) {
        value_shorten(result, count);
    }
    return result;
}

static struct value *call_where(const struct function *self, struct value *const *arguments,
                                struct error *err)
{
    const struct value *condition = arguments[0];
    if (!arguments[1] && condition->kind == VALUE_NUMBERS) {
        return true_positions(condition, err);
    }
    const bool is_text = arguments[1] && arguments[1]->kind == VALUE_TEXTS;
    if (!arguments[1] || !arguments[2] || condition->kind == VALUE_TEXTS ||
        is_text != (arguments[2]->kind == VALUE_TEXTS) || (is_text && condition->width > 0)) {
        error_set(err,
                  "%s takes a condition, and then two numbers or two strings, or lists of them",
                  self->usage);
        return NULL;
    }
    struct shape shape;
    if (!shape_of(arguments, &shape, err)) {
        return NULL;
    }
    struct value *result =
        is_text ? value_list(VALUE_TEXTS, shape.width, err) : shape_blank(shape, err);
    for (size_t i = 0; result && i < result->count; i++) {
        const bool holds = number_is_true(condition->numbers[shape_pair(shape, condition, i)]);
        const struct value *chosen = holds ? arguments[1] : arguments[2];
        if (!value_copy_item(result, i, chosen, shape_pair(shape, chosen, i), err)) {
            value_release(result);
            return NULL;
        }
    }
    if (result && arguments[1]->role == arguments[2]->role) {
        result->role = arguments[1]->role;
    }
    return result;
}

static struct value *call_len(const struct function *self, struct value *const *arguments,
                              struct error *err)
{
    (void)self;
    (void)err;
    const struct value *value = arguments[0];
    return value_number((double)(value->table ? value->table->rows : value_length(value)));
}

static struct value *call_contains(const struct function *self, struct value *const *arguments,
                                   struct error *err)
{
    (void)self;
    const struct value *texts = arguments[0];
    const struct value *parts = arguments[1];
    struct shape shape;
    if (!shape_of(arguments, &shape, err)) {
        return NULL;
    }
    struct value *result = shape_blank(shape, err);
    if (result) {
        result->role = ROLE_TRUTHS;
    }
    for (size_t i = 0; result && i < result->count; i++) {
        const char *text = texts->texts[paired(texts, i)];
        result->numbers[i] = strstr(text, parts->texts[paired(parts, i)]) != NULL;
    }
    return result;
}

/* Reads up to three finite numbers into `bounds`. An argument that is not given keeps its default
 * there. */
static bool read_bounds(const struct function *self, struct value *const *arguments,
                        double bounds[3], struct error *err)
{
    for (size_t i = 0; i < 3 && arguments[i]; i++) {
        if (arguments[i]->count != 1 || !isfinite(arguments[i]->numbers[0])) {
            return error_set(err, "each argument of %s must be one finite number", self->usage);
        }
        bounds[i] = arguments[i]->numbers[0];
    }
    return true;
}

/* A list of `count` unset numbers. A negative count gives an empty list, and a huge one fails. */
static struct value *list_of_length(double count, struct error *err)
{
    return value_blank((size_t)fmin(fmax(count, 0), VALUE_MAX_COUNT + 1.0), 0, err);
}

/* Rounds `number` to 13 significant digits of `scale`, which removes rounding errors from a range.
 * So 0.1 + 2 × 0.1 becomes the same number as 0.3, and 1k × 1000^(1/3) the same as 10k. */
static double snap(double number, double scale)
{
    if (scale == 0) {
        return number;
    }
    const double unit = pow(10, 13 - ceil(log10(scale)));
    return unit >= 1 && unit <= 1e22 ? round(number * unit) / unit : number;
}

static struct value *call_seq(const struct function *self, struct value *const *arguments,
                              struct error *err)
{
    const double slack = 1e-9; /* lets rounding reach the last value */
    double bounds[3] = {0, 0, 1};
    if (!read_bounds(self, arguments, bounds, err)) {
        return NULL;
    }
    const double first = bounds[0], last = bounds[1], stride = bounds[2];
    if (stride == 0) {
        error_set(err, "the stride of seq cannot be 0");
        return NULL;
    }
    const double scale = fmax(fabs(first), fabs(last));
    const bool whole = first == floor(first) && stride == floor(stride);
    const bool coarse = !whole && fabs(stride) > slack * scale;
    struct value *list = list_of_length(floor((last - first) / stride + slack) + 1, err);
    for (size_t i = 0; list && i < list->count && (whole || !cancel_requested()); i++) {
        const double number = first + (double)i * stride;
        list->numbers[i] = i > 0 && coarse ? snap(number, scale) : number;
    }
    return list;
}

static struct value *call_geom(const struct function *self, struct value *const *arguments,
                               struct error *err)
{
    double bounds[3] = {0};
    if (!read_bounds(self, arguments, bounds, err)) {
        return NULL;
    }
    const double first = bounds[0], last = bounds[1], count = round(bounds[2]);
    if (first <= 0 || last <= 0 || count < 1) {
        error_set(err, "%s needs ends above 0, and a count of 1 or more", self->usage);
        return NULL;
    }
    struct value *list = list_of_length(count, err);
    for (size_t i = 0; list && i < list->count && !cancel_requested(); i++) {
        const double share = (double)i / (count - 1);
        const double number = exp((1 - share) * log(first) + share * log(last));
        if (i == 0) {
            list->numbers[i] = first;
        } else if (i + 1 == list->count) {
            list->numbers[i] = last;
        } else {
            list->numbers[i] = snap(number, number);
        }
    }
    return list;
}

/* The table's entry for a function of each number, and for a function of a whole list. */
#define EACH(name, function, help)                                                                 \
    {                                                                                              \
        name, name "(x)", help, 1, 1, VALUE_ARRAY, 1, call_each, .each = (function)                \
    }
#define REDUCE(name, function, help)                                                               \
    {                                                                                              \
        name, name "(xs)", help, 1, 1, VALUE_ARRAY, 0, call_reduce, .reduce = (function)           \
    }

const struct function functions[] = {
    EACH("abs", fabs, "the absolute value"),
    EACH("sqrt", sqrt, "the square root"),
    EACH("exp", exp, "e to the power x"),
    EACH("log", log, "the natural logarithm"),
    EACH("log10", log10, "the logarithm to base 10"),
    EACH("sin", sin, "the sine, of radians"),
    EACH("cos", cos, "the cosine"),
    EACH("asin", asin, "the angle, in radians, whose sine is x"),
    EACH("acos", acos, "the angle, in radians, whose cosine is x"),
    EACH("atan", atan, "the angle, in radians, whose tangent is x"),
    EACH("tanh", tanh, "the hyperbolic tangent"),
    EACH("floor", floor, "x rounded down"),
    EACH("ceil", ceil, "x rounded up"),
    EACH("round", round, "the nearest whole number; halves go away from 0"),
    EACH("sign", sign, "-1, 0 or 1"),
    EACH("normcdf", normal_cdf, "the standard normal distribution function"),
    {"missing", "missing(x)", "1 where a number is nan, or a string is empty, else 0", 1, 1,
     VALUE_LIST | VALUE_MATRIX, 1, call_missing, .each = is_missing},
    {"numeric", "numeric(x)", "1 if x is a number, a list of numbers or a matrix, else 0", 1, 1,
     VALUE_ANY, .call = call_numeric},
    {"where", "where(condition, a, b)",
     "a where the condition holds, else b; where(condition) gives the positions", 1, 3,
     VALUE_LIST | VALUE_MATRIX, 3, .call = call_where},
    {"min", "min(xs)", "the least of a list; min(a, b) picks element by element", 1,
     FUNCTION_MAX_ARGUMENTS, VALUE_ARRAY, 2, call_extreme, .reduce = reduce_min},
    {"max", "max(xs)", "the greatest of a list; max(a, b) picks element by element", 1,
     FUNCTION_MAX_ARGUMENTS, VALUE_ARRAY, 2, call_extreme, .reduce = reduce_max},
    {"argmin", "argmin(xs)", "the position of the least value; of several, the first", 1, 1,
     VALUE_ARRAY, .call = call_argmin},
    {"argmax", "argmax(xs)", "the position of the greatest value; of several, the first", 1, 1,
     VALUE_ARRAY, .call = call_argmax},
    REDUCE("sum", reduce_sum, "the total"),
    REDUCE("mean", reduce_mean, "the average"),
    REDUCE("median", NULL, "the middle value"),
    REDUCE("sd", stats_sd, "the sample standard deviation"),
    REDUCE("var", reduce_var, "the sample variance"),
    {"quantile", "quantile(xs, p)",
     "the value with a share p of the list below it, by interpolation", 2, 2, VALUE_NUMBERS,
     .call = call_quantile},
    {"cumsum", "cumsum(xs)", "the running totals", 1, 1, VALUE_ARRAY, .call = call_cumsum},
    {"sort", "sort(xs)", "the numbers in increasing order, with the missing ones last", 1, 1,
     VALUE_NUMBERS, .call = call_sort},
    {"order", "order(xs)", "the positions that sort a list: xs[order(xs)] is sort(xs)", 1, 1,
     VALUE_NUMBERS, .call = call_order},
    {"unique", "unique(xs)", "each value once, in the order of their first appearance, without nan",
     1, 1, VALUE_LIST, .call = call_unique},
    {"len", "len(xs)", "the number of values in a list, or of rows in a matrix or a table", 1, 1,
     VALUE_LIST | VALUE_MATRIX | VALUE_TABLE, .call = call_len},
    {"slope", "slope(xs, ys)", "the least-squares slope on log-log axes: p, if y grows as x^p", 2,
     2, VALUE_NUMBERS, .call = call_slope},
    {"seq", "seq(first, last, stride)", "evenly spaced numbers; the stride is 1 if left out", 2, 3,
     VALUE_NUMBERS, .call = call_seq},
    {"geom", "geom(first, last, count)", "numbers evenly spaced on a log axis", 3, 3, VALUE_NUMBERS,
     .call = call_geom},
    {"zeros", "zeros(count)", "a list of zeros; zeros(rows, columns) is a matrix", 1, 2,
     VALUE_NUMBERS, .call = call_zeros},
    {"matrix", "matrix(xs, columns)", "a matrix of those numbers, row by row", 2, 2, VALUE_ARRAY,
     .call = call_matrix},
    {"transpose", "transpose(A)", "the matrix whose rows are A's columns", 1, 1, VALUE_MATRIX,
     .call = call_transpose},
    {"dot", "dot(a, b)",
     "the inner product; dot(A, w) scores each row, dot(s, A) is a weighted sum of rows, and "
     "dot(A, B) a product of matrices",
     2, 2, VALUE_ARRAY, .call = call_dot, .of_lists = dot_of_lists},
    {"norm", "norm(x)", "the Euclidean length of a list, or of each row of a matrix", 1, 1,
     VALUE_ARRAY, .call = call_norm, .of_lists = norm_of_list},
    {"solve", "solve(A, b)",
     "the x for which dot(A, x) is b; A is square, and b is a list or a matrix", 2, 2, VALUE_ARRAY,
     .call = call_solve},
    {"eigenvalues", "eigenvalues(A)", "the eigenvalues of a symmetric matrix, the greatest first",
     1, 1, VALUE_MATRIX, .call = call_eigenvalues},
    {"eigenvectors", "eigenvectors(A)",
     "a matrix whose rows are the eigenvectors, of length 1, in the order of eigenvalues(A)", 1, 1,
     VALUE_MATRIX, .call = call_eigenvectors},
    {"table", "table(name=xs, ...)",
     "a table with a column for each list, as in table(n=ns, error=errors); table(names, A) names "
     "the columns of a matrix",
     1, SIZE_MAX, VALUE_LIST | VALUE_MATRIX, .call = call_table, .any_names = true},
    {"normal", "normal(sd, count)",
     "normal draws with mean 0; in each draw, the count is 1 if left out", 1, 2, VALUE_NUMBERS,
     .draw = draw_normal, .scale_first = true},
    {"laplace", "laplace(scale, count)", "Laplace draws with mean 0 and variance 2·scale²", 1, 2,
     VALUE_NUMBERS, .draw = draw_laplace, .scale_first = true},
    {"exponential", "exponential(mean, count)", "exponential draws", 1, 2, VALUE_NUMBERS,
     .draw = draw_exponential},
    {"uniform", "uniform(low, high, count)", "uniform draws", 2, 3, VALUE_NUMBERS,
     .draw = draw_uniform},
    {"bernoulli", "bernoulli(p, count)", "draws that are 1 with probability p, else 0", 1, 2,
     VALUE_NUMBERS, .draw = draw_bernoulli},
    {"choice", "choice(xs, count, weights)",
     "items, or rows, drawn with replacement; the chances are equal, or in proportion to weights",
     1, 3, VALUE_LIST | VALUE_MATRIX, .draw = draw_choice},
    {"shuffle", "shuffle(xs)", "the items, or the rows, in a random order", 1, 1,
     VALUE_LIST | VALUE_MATRIX, .draw = draw_shuffle},
    {"contains", "contains(text, part)", "1 where the text holds that part, else 0", 2, 2,
     VALUE_TEXTS, 2, .call = call_contains},
    {"defined", "defined(NAME)", "1 if the variable, or a field such as run.angle, is there", 1, 1,
     .call = NULL},
    {"fit", "fit(METHOD, count, ...)",
     "in a learner: the weights that METHOD learns from the next count users, with options by name",
     2, SIZE_MAX, .waits = true},
    {"ask", "ask(F, count, ...)",
     "in a learner: the mean report of F(x, y, ...) from the next count users", 2, SIZE_MAX,
     .call = NULL},
    {0},
};

const struct constant constants[] = {{"pi", M_PI, ROLE_PLAIN},
                                     {"inf", INFINITY, ROLE_PLAIN},
                                     {"yes", 1, ROLE_TRUTHS},
                                     {"no", 0, ROLE_TRUTHS},
                                     {0}};

const struct constant *constant_find(const char *name)
{
    for (const struct constant *constant = constants; constant->name; constant++) {
        if (strcmp(constant->name, name) == 0) {
            return constant;
        }
    }
    return NULL;
}

const struct function *function_find(const char *name)
{
    for (const struct function *function = functions; function->name; function++) {
        if (strcmp(function->name, name) == 0) {
            return function;
        }
    }
    return NULL;
}

bool function_check_count(const struct function *function, size_t count, struct error *err)
{
    if (count >= function->least && count <= function->most) {
        return true;
    }
    error_set(err, "%s cannot take %zu argument%s", function->usage, count, plural(count));
    if (count == 2 && function->each == round) {
        error_append(err, "; to print two decimals, write \"{x:.2f}\"");
    } else if (count == 3 && function->scale_first) {
        error_append(err, "; it takes no mean, so write mean + %s", function->usage);
    } else if (count > 1 && function->least == 1 && function->call) {
        error_append(err, "; in a call a list keeps its brackets, as in %s([1, 2])",
                     function->name);
    }
    return false;
}

struct value *function_call(const struct function *function, struct value *const *arguments,
                            struct draws *draws, struct error *err)
{
    for (size_t i = 0; arguments[i]; i++) {
        if (!(arguments[i]->kind & function->kinds)) {
            error_set(err, "%s cannot take %s", function->name, value_noun(arguments[i]).text);
            if (arguments[i]->kind == VALUE_TABLE) {
                error_append(err, "; use one of its columns, or len() for the number of its rows");
            }
            return NULL;
        }
    }
    struct value *result;
    if (function->draw) {
        result = function->draw(draws, arguments, err);
    } else {
        result = function->call(function, arguments, err);
    }

    /* The slower functions stop short when the work is cancelled, and leave the result unfinished.
     */
    if (result && !cancel_poll(err)) {
        value_release(result);
        return NULL;
    }
    return result;
}
