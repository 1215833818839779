/* A later file brought into the shape of the file that a recipe was made for. */
#ifndef NLDP_FORMATS_READER_MATCH_COLUMNS_H
#define NLDP_FORMATS_READER_MATCH_COLUMNS_H

#include "data/recipe.h"
#include "formats/reader/request.h"

/* A new table with the recipe's columns, in its order and of its types. They are matched by name
 * where both sides have names, else by position. A column that gives no feature need not be there.
 * The label is left empty unless it is `labelled`. Warnings are added to those of `contents`. */
MUST_CHECK struct table *match_columns(const struct recipe *recipe, struct contents *contents,
                                       const char *name, bool labelled, struct error *err);

/* Where columns are matched by position, the recipe's column for one of the file's, or the recipe's
 * width if there is none. The file may lack the label. */
size_t match_position(const struct recipe *recipe, const struct contents *contents, size_t column);

#endif
