/* The figure of tables: a curve for each column drawn, and for each value of the `by` columns. */
#ifndef NLDP_VIEW_FIGURE_TABLE_FIGURE_H
#define NLDP_VIEW_FIGURE_TABLE_FIGURE_H

#include "results/results.h"
#include "view/figure/figure.h"

struct named_table {
    const struct table *table;
    const char *name; /* for the key, where there are several tables */
};

/* Whatever is left 0 comes from a table's hints, and failing those from its columns. */
struct table_choices {
    const char *x, *panel;
    struct column_names y, by; /* each must be in one of the tables at least */
};

/* Not settled. */
MUST_CHECK bool table_figure(struct figure *figure, const struct named_table *tables, size_t count,
                             const struct table_choices *choices, struct error *err);

#endif
