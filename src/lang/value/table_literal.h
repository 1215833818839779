/* A table written out as a row of lists, so that a saved session can bring it back exactly.
 *
 * The row is a series of parts, each of which starts with a word:
 *
 *     "numbers", NAME, ROLE, MEASURE, ASSIGNED, CELLS        a column of numbers
 *     "texts", NAME, ROLE, MEASURE, ASSIGNED, CELLS, GIVEN   a column of text; GIVEN is 0 where
 *                                                            a cell is missing
 *     "hint", NAME, TEXT                                     one of the table's hints
 *     "table", NAME, PARTS..., "end"                         a table that the table holds
 *
 * ASSIGNED is 1 if a script wrote to the column. For a spread that is out of step with its measure,
 * it is a list that goes on with the pace (1 for PACE_LEADS, 2 for PACE_FOLLOWED) and the factor.
 *
 * Users store this format in their sessions, so its words must keep their meanings. */
#ifndef NLDP_LANG_VALUE_TABLE_LITERAL_H
#define NLDP_LANG_VALUE_TABLE_LITERAL_H

#include "lang/value/value.h"

/* Adds the parts of `table` to `out`, as expressions with commas between them. The last is "end".
 * Fails if a column is too long for a list, or if memory runs out. */
MUST_CHECK bool table_write_literal(const struct table *table, struct text *out, struct error *err);

/* Makes the table that the `count` values of those expressions describe. The values stay the
 * caller's, and the caller releases the table. Returns NULL if they describe none. */
MUST_CHECK struct table *table_from_literal(struct value *const *values, size_t count,
                                            struct error *err);

#endif
