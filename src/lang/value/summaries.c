/* The functions that summarise or order a list, or each column of a matrix. */
#include "lang/value/summaries.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/sort.h"
#include "numeric/stats.h"

#include <math.h>

/* Combines the numbers with `pick`, which is fmin or fmax and so skips NaN. */
static double fold(const double *numbers, size_t count, double (*pick)(double, double))
{
    double picked = NAN;
    for (size_t i = 0; i < count; i++) {
        picked = pick(picked, numbers[i]);
    }
    return picked;
}

double reduce_min(const double *numbers, size_t count)
{
    return fold(numbers, count, fmin);
}

double reduce_max(const double *numbers, size_t count)
{
    return fold(numbers, count, fmax);
}

/* A long list has several running totals, so that each addition need not wait for the last. */
double reduce_sum(const double *numbers, size_t count)
{
    enum { LONG = 1024 };
    double sums[4] = {0};
    size_t i = 0;
    for (; count >= LONG && i + 4 <= count; i += 4) {
        sums[0] += numbers[i];
        sums[1] += numbers[i + 1];
        sums[2] += numbers[i + 2];
        sums[3] += numbers[i + 3];
    }
    double sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; i < count; i++) {
        sum += numbers[i];
    }
    return sum;
}

double reduce_mean(const double *numbers, size_t count)
{
    return reduce_sum(numbers, count) / (double)count;
}

double reduce_var(const double *numbers, size_t count)
{
    const double mean = reduce_mean(numbers, count);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (numbers[i] - mean) * (numbers[i] - mean);
    }
    return count > 1 ? squares / (double)(count - 1) : NAN;
}

/* Copies the numbers of `column` that are not missing to `known`, and returns their count. A list
 * has only column 0. */
static size_t gather_known(const struct value *value, size_t column, double *known)
{
    size_t count = 0;
    for (size_t i = column; i < value->count; i += size_max(value->width, 1)) {
        known[count] = value->numbers[i];
        count += isnan(known[count]) ? 0 : 1;
    }
    return count;
}

/* Missing values are left out. Most lists have none, so it first tries the list as it is. A NaN
 * from that, a matrix, or a median, which reorders its numbers, takes the slower way through a
 * copy. */
struct value *call_reduce(const struct function *self, struct value *const *arguments,
                          struct error *err)
{
    const struct value *value = arguments[0];
    if (value->width == 0 && self->reduce) {
        const double direct = self->reduce(value->numbers, value->count);
        if (!isnan(direct)) {
            return value_number(direct);
        }
    }
    struct value *known = value_blank(value_length(value), 1, err);
    if (!known) {
        return NULL;
    }
    struct value *result = value_blank(size_max(value->width, 1), 0, err);
    for (size_t column = 0; result && column < result->count && !cancel_requested(); column++) {
        const size_t count = gather_known(value, column, known->numbers);
        if (self->reduce) {
            result->numbers[column] = self->reduce(known->numbers, count);
        } else {
            result->numbers[column] = stats_median(known->numbers, count);
        }
        if (isnan(result->numbers[column]) && (value->width > 0 ? known->count : count) < 2) {
            error_set(err, "%s needs more values, and has %s", self->name,
                      count == 0 ? "none" : "only one");
            value_release(result);
            result = NULL;
        }
    }
    value_release(known);
    return result;
}

/* The items of `list` with their positions: the `*known` ones in increasing order, and then the
 * missing ones. The caller frees them with memory_free. */
static struct keyed *in_order(const struct value *list, size_t *known, struct error *err)
{
    struct keyed *items = memory_alloc(list->count, sizeof *items, "sorting", err);
    size_t filled = 0;
    for (size_t pass = 0; items && pass < 2; pass++) {
        *known = filled;
        for (size_t i = 0; i < list->count; i++) {
            if ((isnan(list->numbers[i]) != 0) == (pass == 1)) {
                items[filled++] = (struct keyed){list->numbers[i], i};
            }
        }
    }
    if (items && !sort_keyed(items, *known, err)) {
        memory_free(items);
        return NULL;
    }
    return items;
}

/* The numbers of `list` in increasing order, or under `positions` where they stood, from 1. */
static struct value *arrange(const struct value *list, bool positions, struct error *err)
{
    size_t known = 0;
    struct keyed *items = in_order(list, &known, err);
    if (!items) {
        return NULL;
    }
    struct value *result = value_blank(list->count, 0, err);
    for (size_t i = 0; result && i < list->count; i++) {
        result->numbers[i] = positions ? (double)(items[i].index + 1) : items[i].key;
    }
    memory_free(items);
    return result;
}

struct value *call_sort(const struct function *self, struct value *const *arguments,
                        struct error *err)
{
    (void)self;
    return arrange(arguments[0], false, err);
}

struct value *call_order(const struct function *self, struct value *const *arguments,
                         struct error *err)
{
    (void)self;
    return arrange(arguments[0], true, err);
}

/* A quantile that falls between two items is interpolated, as R and NumPy do by default. */
struct value *call_quantile(const struct function *self, struct value *const *arguments,
                            struct error *err)
{
    const struct value *shares = arguments[1];
    for (size_t i = 0; i < shares->count; i++) {
        if (!(shares->numbers[i] >= 0 && shares->numbers[i] <= 1)) {
            error_set(err, "in %s, p is from 0 to 1, not %s", self->usage,
                      format_number(shares->numbers[i], 10).text);
            return NULL;
        }
    }
    size_t known = 0;
    struct keyed *items = in_order(arguments[0], &known, err);
    if (!items) {
        return NULL;
    }
    if (known == 0) {
        error_set(err, "quantile needs more values, and has none");
        memory_free(items);
        return NULL;
    }
    struct value *result = value_blank(shares->count, 0, err);
    for (size_t i = 0; result && i < shares->count; i++) {
        const double place = shares->numbers[i] * (double)(known - 1), past = place - floor(place);
        const struct keyed *below = &items[(size_t)place];
        const bool exact = past == 0 || below[0].key == below[1].key;
        result->numbers[i] = exact ? below->key : (1 - past) * below[0].key + past * below[1].key;
    }
    memory_free(items);
    return result;
}

struct value *call_cumsum(const struct function *self, struct value *const *arguments,
                          struct error *err)
{
    (void)self;
    const struct value *value = arguments[0];
    const size_t width = size_max(value->width, 1);
    struct value *result = value_blank(value->count, value->width, err);
    for (size_t i = 0; result && i < value->count; i++) {
        result->numbers[i] = value->numbers[i] + (i < width ? 0 : result->numbers[i - width]);
    }
    return result;
}

struct value *call_slope(const struct function *self, struct value *const *arguments,
                         struct error *err)
{
    (void)self;
    const size_t count = arguments[0]->count;
    if (arguments[1]->count != count) {
        error_set(err, "slope needs lists of one length, not %zu and %zu", count,
                  arguments[1]->count);
        return NULL;
    }
    /* Welford's updates of the means, and of the sums of squares and products about them. */
    double mean_x = 0, mean_y = 0, sum_xx = 0, sum_xy = 0;
    for (size_t i = 0; i < count; i++) {
        const double x = log(arguments[0]->numbers[i]);
        const double y = log(arguments[1]->numbers[i]);
        if (!isfinite(x) || !isfinite(y)) {
            error_set(err, "slope takes logarithms, so it needs finite values above 0, not %s",
                      format_number(arguments[isfinite(x) ? 1 : 0]->numbers[i], 6).text);
            return NULL;
        }
        const double shift = x - mean_x;
        mean_x += shift / (double)(i + 1);
        mean_y += (y - mean_y) / (double)(i + 1);
        sum_xx += shift * (x - mean_x);
        sum_xy += shift * (y - mean_y);
    }
    if (sum_xx == 0) {
        error_set(err, "slope needs at least two different values of x");
        return NULL;
    }
    return value_number(sum_xy / sum_xx);
}
