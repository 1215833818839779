/* A stable sort of numbered keys which, unlike qsort, can be cancelled. */
#ifndef NLDP_NUMERIC_SORT_H
#define NLDP_NUMERIC_SORT_H

#include "base/error.h"

#include <stddef.h>

/* A number to sort by, and the index of the thing that it belongs to. */
struct keyed {
    double key; /* not NaN */
    size_t index;
};

/* Sorts `count` items into increasing order of key, and keeps items with equal keys in their order.
 * Fails on a cancel or for lack of memory, and then the items are garbage. */
MUST_CHECK bool sort_keyed(struct keyed *items, size_t count, struct error *err);

#endif
