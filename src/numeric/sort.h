/* A stable sort of numbered keys which, unlike qsort, can be cancelled. */
#ifndef NLDP_NUMERIC_SORT_H
#define NLDP_NUMERIC_SORT_H

#include "base/error.h"

#include <stddef.h>

struct keyed {
    double key; /* not NaN */
    size_t index;
};

/* Into increasing order of key. After a failure the items are garbage. */
MUST_CHECK bool sort_keyed(struct keyed *items, size_t count, struct error *err);

#endif
