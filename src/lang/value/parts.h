/* Reading and changing the parts of a value: items, slices, rows, columns and cells.
 *
 * A selector is a position, counted from 1; a list of positions; a slice; or a comparison, which
 * picks the items where it holds. A matrix takes one for its rows, and may take one for its
 * columns. An object takes a name, and a table's column may be followed by a selector of its rows.
 */
#ifndef NLDP_LANG_VALUE_PARTS_H
#define NLDP_LANG_VALUE_PARTS_H

#include "lang/value/value.h"

/* The selectors that follow a value, in order. They are borrowed. */
struct selectors {
    struct value *const *items;
    size_t count;
    bool chained; /* they were written a[i][j] or a.name[i], and not a[i, j] */
};

/* Reads the part of `whole` that `selectors` pick. The caller releases the result. Fails if they do
 * not suit the value, or pick something that is not there. */
MUST_CHECK struct value *part_read(const struct value *whole, struct selectors selectors,
                                   struct error *err);

/* Returns `whole` with the part that `selectors` pick set to `part`. The caller releases the
 * result. A single value goes in every place that is picked, and one position past the end adds an
 * item or a row. Under `own`, `whole` may be changed in place, but a failure never changes it.
 * Messages call it `name`. */
MUST_CHECK struct value *part_write(const char *name, struct value *whole, bool own,
                                    struct selectors selectors, const struct value *part,
                                    struct error *err);

/* The numbers that part_write would overwrite in a list or a matrix, each with its index there. */
struct overwritten {
    struct overwritten_item {
        size_t index;
        double number;
    } * items;
    size_t count;
};

/* Fills in `old` for a write to the part of `whole` that `selectors` pick. The caller frees its
 * items with memory_free. Returns false, with nothing to free, if the selectors do not suit the
 * value, if they pick anything but numbers or a new last item, or if memory runs out. */
bool part_remember(const struct value *whole, struct selectors selectors, struct overwritten *old);

#endif
