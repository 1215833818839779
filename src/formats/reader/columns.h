/* Columns as users name them, and tables from different files brought into one shape. */
#ifndef NLDP_FORMATS_READER_COLUMNS_H
#define NLDP_FORMATS_READER_COLUMNS_H

#include "base/options.h"
#include "data/table.h"

#include <math.h>

/* The position of the column of that name, in exactly that letter case if there is one, else in
 * any; or the table's width. */
size_t column_position(const struct table *table, const char *name);

/* The column that the value of `option` means: a name, or a number from 1. */
MUST_CHECK bool column_choose(const struct table *table, const struct option_spec *option,
                              const char *word, size_t *position, struct error *err);

/* Whether it is what a column of labels is usually called: label, class, target or y. */
bool is_label_name(const char *name, size_t length);
extern const char *const label_names[];

/* Whether it is x1, x2, …, the only columns that a LIBSVM file can leave out as zeros. */
bool is_sparse_name(const char *name);

/* Turns a column of the table into text, if it is not: numbers get their shortest spellings. */
MUST_CHECK bool column_make_text(const struct table *table, struct column *column,
                                 struct error *err);

/* Copies `rows` cells into `into`, from its row `first` on. Numbers may go into a text column. */
MUST_CHECK bool column_copy(struct column *into, size_t first, const struct column *from,
                            size_t rows, struct error *err);

MUST_CHECK bool column_fill_zeros(struct column *column, size_t first, size_t count,
                                  struct error *err);

static inline bool column_is_missing(const struct column *column, size_t row)
{
    return column->type == COLUMN_NUMBER ? isnan(column->numbers[row])
                                         : column->codes[row] == WORD_MISSING;
}

/* Adds the rows of `more` below those of `table`, matching columns by name. A column that one of
 * them lacks is missing there, or zero if they are `sparse`. */
MUST_CHECK bool table_stack(struct table *table, const struct table *more, bool sparse,
                            struct error *err);

#endif
