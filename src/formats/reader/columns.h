/* Finding columns by the names that users give, changing their type, and stacking tables. */
#ifndef NLDP_FORMATS_READER_COLUMNS_H
#define NLDP_FORMATS_READER_COLUMNS_H

#include "base/options.h"
#include "base/settings.h"
#include "data/table.h"

#include <math.h>

/* Returns the position of the column called `name`, or the table's width if there is none. A name
 * in the same letter case is preferred to one that differs in case. */
size_t column_position(const struct table *table, const char *name);

/* Sets `*position` to the column that `word` means, by its name or by its number from 1. If there
 * is none, the error blames `option` and suggests names. */
MUST_CHECK bool column_choose(const struct table *table, const struct option_spec *option,
                              const char *word, size_t *position, struct error *err);

/* Whether the option `listed`, which is NULL if it was not given, names the column at `position`.
 */
bool column_is_listed(const struct setting *listed, const struct table *table, size_t position);

/* Whether `name` is one of label_names, in any letter case. */
bool is_label_name(const char *name, size_t length);

/* What a column of labels is usually called: label, class, target or y. The list ends with NULL. */
extern const char *const label_names[];

/* Whether `name` is x1, x2 and so on. A LIBSVM file leaves out such a column if it is all zeros. */
bool is_sparse_name(const char *name);

/* Turns `column` of `table` into text, unless it is text already. Numbers get their shortest exact
 * spellings. After a failure the column may have lost its values. */
MUST_CHECK bool column_make_text(const struct table *table, struct column *column,
                                 struct error *err);

/* Copies the first `rows` cells of `from` to `into`, from row `first` of `into` on. Numbers may go
 * into a column of text, but text may not go into a column of numbers. */
MUST_CHECK bool column_copy(struct column *into, size_t first, const struct column *from,
                            size_t rows, struct error *err);

/* Sets `count` cells from row `first` on to 0, or to "0" in a column of text. */
MUST_CHECK bool column_fill_zeros(struct column *column, size_t first, size_t count,
                                  struct error *err);

/* Copies the rows of `more` below those of `table`, matching columns by name. Where one of the
 * tables lacks a column, its rows get missing cells there, or zeros if `sparse` is set. After a
 * failure `table` may have some of the new cells. */
MUST_CHECK bool table_stack(struct table *table, const struct table *more, bool sparse,
                            struct error *err);

#endif
