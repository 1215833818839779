/* Joining and formatting lists. */
#ifndef NLDP_LANG_VALUE_LISTS_H
#define NLDP_LANG_VALUE_LISTS_H

#include "lang/value/value.h"

/* Joins the items of `count` `parts`, in order, as [a, b] does. The parts must be all of numbers or
 * all of strings. If one is a matrix, the others become rows of the result. The caller releases the
 * result. Under `extends` the first part may be lengthened in place, but a failure leaves it as it
 * was. */
MUST_CHECK struct value *list_join(struct value *const *parts, size_t count, bool extends,
                                   struct error *err);

/* Adds the items of `list` to `out`, with spaces between them. `format` is what follows the colon
 * in {x:.3f}, or NULL. Fails for an object, for a format that does not suit strings, and once `out`
 * is longer than a line may be. */
MUST_CHECK bool list_format(const struct value *list, const char *format, struct text *out,
                            struct error *err);

#endif
