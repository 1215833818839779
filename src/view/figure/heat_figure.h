/* The heat map of a table: a cell for each pair of values of two columns, coloured by a third. */
#ifndef NLDP_VIEW_FIGURE_HEAT_FIGURE_H
#define NLDP_VIEW_FIGURE_HEAT_FIGURE_H

#include "data/table.h"
#include "view/figure/figure.h"

enum { HEAT_MOST_CONTOURS = 4 };

/* What the user chose. All is borrowed. */
struct heat_choices {
    const char *z;
    const char *x, *y, *panel; /* one that is NULL is taken from the keys that vary */
    const char *label;         /* of the colour bar; NULL for the column's */
    enum scale scale;          /* of the colours */
    const double *range;       /* the two ends of the colour bar, the lower first; or NULL */
    const double *levels;      /* the values of z at which to draw a contour */
    size_t level_count;
};

/* Fills `figure`, which starts as {0}, with the heat map of `table`. All its panels have the same
 * cells and the same colours. Only trials are averaged: it fails if other rows would share a cell.
 * The caller frees the figure with figure_free, also after a failure. */
MUST_CHECK bool heat_figure(struct figure *figure, const struct table *table,
                            const struct heat_choices *choices, struct error *err);

#endif
