/* Picking items of a list, or rows of a matrix: the extreme ones, the distinct ones, or at random.
 */
#include "lang/value/picking.h"

#include "base/memory.h"
#include "base/work.h"

#include <math.h>
#include <string.h>

/* For each column of `value`, the first position at which `sign` times the number is greatest. A
 * list has one column. Missing numbers are left out. */
static struct value *extreme_positions(const struct function *self, const struct value *value,
                                       double sign, struct error *err)
{
    const size_t width = size_max(value->width, 1), rows = value_length(value);
    struct value *result = value_blank(width, 0, err);
    for (size_t column = 0; result && column < width; column++) {
        size_t position = 0;
        double greatest = 0;
        for (size_t row = 0; row < rows; row++) {
            const double number = sign * value->numbers[row * width + column];
            if (!isnan(number) && (position == 0 || number > greatest)) {
                greatest = number;
                position = row + 1;
            }
        }
        if (position == 0) {
            error_set(err, "%s needs more values, and has none", self->name);
            value_release(result);
            return NULL;
        }
        result->numbers[column] = (double)position;
    }
    return result;
}

struct value *call_argmax(const struct function *self, struct value *const *arguments,
                          struct error *err)
{
    return extreme_positions(self, arguments[0], 1, err);
}

struct value *call_argmin(const struct function *self, struct value *const *arguments,
                          struct error *err)
{
    return extreme_positions(self, arguments[0], -1, err);
}

/* The items of the list `from`, or the rows of that matrix, at the `count` `indices`, which count
 * from 0. */
static struct value *gather(const struct value *from, const double *indices, size_t count,
                            struct error *err)
{
    const size_t width = size_max(from->width, 1);
    struct value *result = from->kind == VALUE_TEXTS ? value_list(VALUE_TEXTS, count, err)
                                                     : value_blank(count * width, from->width, err);
    for (size_t i = 0; result && i < result->count; i++) {
        if (!value_copy_item(result, i, from, (size_t)indices[i / width] * width + i % width,
                             err)) {
            value_release(result);
            return NULL;
        }
    }
    if (result) {
        result->role = from->role;
    }
    return result;
}

/* Adds item `index` of `list` to the set `seen`, unless the item is a missing number. */
static bool note_item(struct words *seen, const struct value *list, size_t index, struct error *err)
{
    uint32_t code = 0;
    if (list->kind == VALUE_TEXTS) {
        return words_add(seen, list->texts[index], strlen(list->texts[index]), &code, err);
    }
    if (isnan(list->numbers[index])) {
        return true;
    }
    /* A word has no NUL in it, so a number's bits are spelt with one letter for every four. Adding
     * 0 turns -0 into 0. */
    const double number = list->numbers[index] + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    char letters[2 * sizeof bits];
    for (size_t i = 0; i < sizeof letters; i++) {
        letters[i] = (char)('a' + (bits >> 4 * i & 15));
    }
    return words_add(seen, letters, sizeof letters, &code, err);
}

struct value *call_unique(const struct function *self, struct value *const *arguments,
                          struct error *err)
{
    (void)self;
    const struct value *list = arguments[0];
    struct value *firsts = value_blank(list->count, 0, err);
    struct words seen = {0};
    bool ok = firsts != NULL;
    for (size_t i = 0; ok && i < list->count && !cancel_requested(); i++) {
        firsts->numbers[seen.count] = (double)i;
        ok = note_item(&seen, list, i, err);
    }
    struct value *result = ok ? gather(list, firsts->numbers, seen.count, err) : NULL;
    words_free(&seen);
    value_release(firsts);
    return result;
}

/* Returns the running totals of the `weights` of `count` items, scaled so that the greatest weight
 * is 1. The caller releases them. */
static struct value *running_totals(const struct value *weights, size_t count, struct error *err)
{
    if (weights->kind != VALUE_NUMBERS || weights->count != count) {
        error_set(err, "choice needs a weight for each of its %s item%s, not %s",
                  format_count(count).text, plural(count), value_noun(weights).text);
        return NULL;
    }
    double greatest = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(weights->numbers[i]) || weights->numbers[i] < 0) {
            error_set(err, "a weight of choice is finite and 0 or more, not %s",
                      format_number(weights->numbers[i], 10).text);
            return NULL;
        }
        greatest = fmax(greatest, weights->numbers[i]);
    }
    if (greatest == 0) {
        error_set(err, "choice needs a weight above 0");
        return NULL;
    }
    struct value *totals = value_blank(count, 0, err);
    for (size_t i = 0; totals && i < count; i++) {
        totals->numbers[i] = (i > 0 ? totals->numbers[i - 1] : 0) + weights->numbers[i] / greatest;
    }
    return totals;
}

/* The index, from 0, of the first of the `totals` that reaches `share` of the last. `share` is
 * above 0, so an item of weight 0 is never found. */
static size_t index_at_share(const struct value *totals, double share)
{
    const double wanted = share * totals->numbers[totals->count - 1];
    size_t low = 0, high = totals->count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (totals->numbers[middle] < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

struct value *draw_choice(struct draws *draws, struct value *const *arguments, struct error *err)
{
    const struct value *from = arguments[0], *weights = arguments[1] ? arguments[2] : NULL;
    const size_t length = value_length(from);
    size_t count = 1;
    if (length == 0) {
        error_set(err, "choice needs more values, and has none");
        return NULL;
    }
    if (arguments[1] &&
        !value_need_count(arguments[1], "the count of choice(xs, count, weights)", &count, err)) {
        return NULL;
    }
    struct value *totals = weights ? running_totals(weights, length, err) : NULL;
    if (weights && !totals) {
        return NULL;
    }
    struct value *picks = draws_uniforms(draws, count, err);
    for (size_t i = 0; picks && i < count; i++) {
        const double share = picks->numbers[i];
        picks->numbers[i] = totals ? (double)index_at_share(totals, share)
                                   : fmin(floor(share * (double)length), (double)length - 1);
    }
    struct value *result = NULL;
    if (picks && from->width > 0 && !arguments[1]) {
        result = value_numbers(from->numbers + (size_t)picks->numbers[0] * from->width, from->width,
                               err);
    } else if (picks) {
        result = gather(from, picks->numbers, count, err);
    }
    value_release(picks);
    value_release(totals);
    return result;
}

/* This is Fisher and Yates's shuffle. Each uniform is replaced by an index once it is used. */
struct value *draw_shuffle(struct draws *draws, struct value *const *arguments, struct error *err)
{
    const size_t count = value_length(arguments[0]);
    struct value *order = draws_uniforms(draws, count, err);
    if (!order) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t other = size_min((size_t)(order->numbers[i] * (double)(i + 1)), i);
        order->numbers[i] = order->numbers[other];
        order->numbers[other] = (double)i;
    }
    struct value *result = gather(arguments[0], order->numbers, count, err);
    value_release(order);
    return result;
}
