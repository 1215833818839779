/* Merge sort, with insertion sort for short runs. */
#include "numeric/sort.h"

#include "base/memory.h"
#include "base/work.h"

#include <string.h>

enum { SHORT_RUN = 12, UNPOLLED_RUN = 1 << 16 };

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
    return count < UNPOLLED_RUN || cancel_poll(err);
}

bool sort_keyed(struct keyed *items, size_t count, struct error *err)
{
    if (count <= SHORT_RUN) {
        insertion_sort(items, count);
        return true;
    }
    struct keyed *spare = memory_alloc(count / 2, sizeof *spare, "sorting the rows", err);
    const bool ok = spare && merge_sort(items, count, spare, err);
    memory_free(spare);
    return ok;
}
