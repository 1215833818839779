/* Reading and changing the parts of a value: items, slices, rows, columns and cells.
 *
 * A selector is a position, counted from 1; a list of positions; a slice; or a comparison, which
 * picks the items where it holds. A matrix takes one for its rows, and may take one for its
 * columns. An object takes a name, and a table's column may be followed by a selector of its rows.
 */
#ifndef NLDP_LANG_VALUE_PARTS_H
#define NLDP_LANG_VALUE_PARTS_H

#include "lang/value/value.h"

struct selectors {
    struct value *const *items;
    size_t count;
    bool chained; /* they were written a[i][j] or a.name[i], and not a[i, j] */
};

/* Both give a new reference. */
MUST_CHECK struct value *part_read(const struct value *whole, struct selectors selectors,
                                   struct error *err);

/* `whole` with that part set to `part`, where a single value goes everywhere. One position past the
 * end adds an item or a row. It is changed in place if it is `own`, but never by a failure. `name`
 * is its variable's, for messages. */
MUST_CHECK struct value *part_write(const char *name, struct value *whole, bool own,
                                    struct selectors selectors, const struct value *part,
                                    struct error *err);

#endif
