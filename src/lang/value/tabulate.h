/* Making the columns of a table from lists and matrices. */
#ifndef NLDP_LANG_VALUE_TABULATE_H
#define NLDP_LANG_VALUE_TABULATE_H

#include "lang/value/builtin.h"

/* Sets the column `name` of `table` from `list`, which has one item or one for each row. An empty
 * string becomes a missing cell. Fails if memory runs out. */
MUST_CHECK bool table_fill_column(struct table *table, const char *name, const struct value *list,
                                  struct error *err);

/* Makes a table of a list, in the column `value`, or of a matrix, in the columns x1, x2 and so on.
 * The caller releases it. Returns NULL if memory runs out. */
MUST_CHECK struct table *table_of_array(const struct value *array, struct error *err);

/* The body of `table`, which the table in functions.c describes. */
function_body call_table;

#endif
