/* Which columns of a table go where in a plot. */
#ifndef NLDP_VIEW_FIGURE_TABLE_MAPPING_H
#define NLDP_VIEW_FIGURE_TABLE_MAPPING_H

#include "view/figure/table_figure.h"

/* The columns of one table, by their places in a plot. */
struct table_mapping {
    const struct column *x;      /* NULL for the row's number */
    struct column_set y;         /* each is drawn */
    struct column_set by;        /* their values tell curves apart */
    const struct column *panel;  /* each of its values gets a panel; may be NULL */
    const struct column *banded; /* the column whose interval is drawn as a band, or NULL */
    bool x_hinted, y_hinted; /* x, or y, is what the table's maker named, so its label applies */
};

/* Fills `mapping` for `table`: from the user's `choices`, then from the table's hints, and then by
 * guessing. `under` is the mapping of the table that this one is drawn over, or NULL. Columns named
 * as its columns are preferred, so that a theory's curve lands on the axes of a measured curve.
 * Fails if a chosen column is not there, or if there are no numbers to draw. */
MUST_CHECK bool table_mapping_choose(struct table_mapping *mapping, const struct table *table,
                                     const struct table_choices *choices,
                                     const struct table_mapping *under, struct error *err);

#endif
