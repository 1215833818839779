/* Radix sort on the leading bits of many keys, merge sort on fewer, and insertion sort on few. */
#include "numeric/sort.h"

#include "base/memory.h"
#include "base/work.h"

#include <stdint.h>
#include <string.h>

enum { SHORT_RUN = 12, UNPOLLED_RUN = 1 << 16, LEAST_FOR_RADIX = 2000 };
enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS, DIGITS = 3 };

static void insertion_sort(struct keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const struct keyed item = items[i];
        size_t place = i;
        for (; place > 0 && item.key < items[place - 1].key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

/* Merges the sorted runs before and from `half`. The loop picks by arithmetic, since a branch on
 * random keys is mispredicted half the time. */
static void merge(struct keyed *items, size_t half, size_t count, struct keyed *spare)
{
    memcpy(spare, items, half * sizeof *items);
    size_t left = 0, right = half, out = 0;
    while (left < half && right < count) {
        const bool from_right = items[right].key < spare[left].key;
        const struct keyed *const heads[] = {&spare[left], &items[right]};
        items[out++] = *heads[from_right];
        right += from_right;
        left += !from_right;
    }
    memcpy(items + out, spare + left, (half - left) * sizeof *items);
}

static bool merge_sort(struct keyed *items, size_t count, struct keyed *spare, struct error *err)
{
    if (count <= SHORT_RUN) {
        insertion_sort(items, count);
        return true;
    }
    const size_t half = count / 2;
    if (!merge_sort(items, half, spare, err) ||
        !merge_sort(items + half, count - half, spare, err)) {
        return false;
    }
    if (items[half].key < items[half - 1].key) {
        merge(items, half, count, spare);
    }
    if (count >= UNPOLLED_RUN) {
        return cancel_poll(err);
    }
    return true;
}

/* Returns the sign, the exponent and the next 21 bits of `key`, as an integer that sorts as the key
 * does. For that, a negative key has all its bits flipped, and any other key its sign bit. Adding 0
 * first turns -0 into 0. */
static uint64_t leading_bits(double key)
{
    uint64_t bits;
    key += 0;
    memcpy(&bits, &key, sizeof bits);
    return (bits ^ (-(bits >> 63) | UINT64_C(1) << 63)) >> (64 - DIGITS * DIGIT_BITS);
}

static size_t digit(double key, size_t place)
{
    return leading_bits(key) >> place * DIGIT_BITS & (DIGIT_VALUES - 1);
}

/* Sorts by the leading bits, with one counting pass for each digit from the lowest. The passes go
 * back and forth between `spare` and `items`. Merge sort then orders each run of items whose
 * leading bits are equal. */
static bool radix_sort(struct keyed *items, size_t count, struct keyed *spare, struct error *err)
{
    size_t starts[DIGITS][DIGIT_VALUES] = {{0}};
    for (size_t i = 0; i < count; i++) {
        spare[i] = items[i];
        for (size_t place = 0; place < DIGITS; place++) {
            starts[place][digit(items[i].key, place)]++;
        }
    }
    for (size_t place = 0; place < DIGITS; place++) {
        const struct keyed *from = place % 2 ? items : spare;
        struct keyed *to = place % 2 ? spare : items;
        for (size_t value = 0, start = 0; value < DIGIT_VALUES; value++) {
            const size_t size = starts[place][value];
            starts[place][value] = start;
            start += size;
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[place][digit(from[i].key, place)]++] = from[i];
        }
        if (!cancel_poll(err)) {
            return false;
        }
    }
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && leading_bits(items[end].key) == leading_bits(items[first].key)) {
            end++;
        }
        if (end - first > 1 && !merge_sort(items + first, end - first, spare, err)) {
            return false;
        }
    }
    return true;
}

bool sort_keyed(struct keyed *items, size_t count, struct error *err)
{
    if (count <= SHORT_RUN) {
        insertion_sort(items, count);
        return true;
    }
    struct keyed *spare = memory_alloc(count, sizeof *spare, "sorting the rows", err);
    if (!spare) {
        return false;
    }
    bool ok;
    if (count < LEAST_FOR_RADIX) {
        ok = merge_sort(items, count, spare, err);
    } else {
        ok = radix_sort(items, count, spare, err);
    }
    memory_free(spare);
    return ok;
}
