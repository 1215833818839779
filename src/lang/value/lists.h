/* Joining and formatting lists. */
#ifndef NLDP_LANG_VALUE_LISTS_H
#define NLDP_LANG_VALUE_LISTS_H

#include "lang/value/value.h"

/* The items of all the parts, in order. The parts are all of numbers or all of strings; if one is a
 * matrix, the others are rows of the result. Under `extends` the first part may be changed. */
MUST_CHECK struct value *list_join(struct value *const *parts, size_t count, bool extends,
                                   struct error *err);

/* Adds the items with spaces between them. `format` is what follows the colon in {x:.3f}, or NULL.
 * Fails once `out` is longer than a line may be. */
MUST_CHECK bool list_format(const struct value *list, const char *format, struct text *out,
                            struct error *err);

#endif
