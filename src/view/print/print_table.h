/* Tables printed in aligned columns, with the title and the note of their hints. */
#ifndef NLDP_VIEW_PRINT_PRINT_TABLE_H
#define NLDP_VIEW_PRINT_PRINT_TABLE_H

#include "data/table.h"
#include "view/print/print.h"

/* What to print of a table. {0} means the columns that fit on a line, four significant digits, and
 * only the first 20 rows of a table that has more than 60. */
struct table_layout {
    const char *const *columns; /* names, in the order to print them */
    size_t column_count;
    int digits;
    size_t rows; /* the most to print */
};

/* Prints `table` as `layout` asks, and says what it left out. Fails, having printed nothing, if the
 * layout names a column that the table lacks. */
MUST_CHECK bool print_table_as(struct printer *out, const struct table *table,
                               const struct table_layout *layout, struct error *err);

/* Prints `table` with the layout {0}. */
void print_table(struct printer *out, const struct table *table);

#endif
