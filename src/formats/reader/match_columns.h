/* A later file brought into the shape of the file that a recipe was made for. */
#ifndef NLDP_FORMATS_READER_MATCH_COLUMNS_H
#define NLDP_FORMATS_READER_MATCH_COLUMNS_H

#include "data/recipe.h"
#include "formats/reader/request.h"

/* Returns a new table with the rows of `contents` and the columns of `recipe`, in the recipe's
 * order and of its types. The caller releases the table. Columns are matched by name if both sides
 * have names, and otherwise by position.
 * The file, which messages call `name`, may lack a column that gives no feature. The label column
 * is left empty unless `labelled` is set. Warnings are added to those of `contents`. Returns NULL
 * if a needed column is absent, or has words where numbers belong. */
MUST_CHECK struct table *match_columns(const struct recipe *recipe, struct contents *contents,
                                       const char *name, bool labelled, struct error *err);

/* Ends the refusal of test rows that have no labels, as those of a contest have none. */
extern const char unlabelled_advice[];

/* Matches by position: returns the recipe's column for the file's `column`, or the recipe's width
 * if there is none. A file that is one column short is taken to lack the label. */
size_t match_position(const struct recipe *recipe, const struct contents *contents, size_t column);

#endif
