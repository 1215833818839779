/* The figure of tables: a curve for each column drawn, and for each value of the `by` columns. */
#ifndef NLDP_VIEW_FIGURE_TABLE_FIGURE_H
#define NLDP_VIEW_FIGURE_TABLE_FIGURE_H

#include "results/results.h"
#include "view/figure/figure.h"

/* A table to draw, and the name that the user knows it by. */
struct named_table {
    const struct table *table;
    const char *name; /* shown in the plot's key, where there are several tables */
};

/* The columns that the user chose with x=, panel=, y= and by=. Whatever is left 0 comes from a
 * table's hints, and failing those is guessed from its columns. */
struct table_choices {
    const char *x, *panel;
    struct column_names y, by; /* each must be in one of the tables at least */
};

/* Fills `figure`, which starts as {0}, with the curves of `count` tables. Later tables are drawn
 * over the first. The figure is not settled: its scales and ranges are still to be chosen. The
 * caller frees it with figure_free, also after a failure. */
MUST_CHECK bool table_figure(struct figure *figure, const struct named_table *tables, size_t count,
                             const struct table_choices *choices, struct error *err);

#endif
