/* A model on the plane where rows are drawn: the boundary between its two labels, and its +1 side.
 *
 * Each function adds to a figure whose ranges are set. */
#ifndef NLDP_VIEW_FIGURE_BOUNDARY_H
#define NLDP_VIEW_FIGURE_BOUNDARY_H

#include "view/figure/figure.h"
#include "view/figure/plane.h"

/* How to draw a model. Everything is borrowed. */
struct boundary {
    const struct model *model;
    const char *label; /* in the key; NULL keeps it out */
    struct series_look look;
    const char *side_label; /* if it is set, the +1 side is shaded, under this name in the key */
};

/* Adds `boundary` to `figure`, which shows `rows` on `plane`. Cuts on one feature and vectors of
 * weights give straight lines. Any other boundary is traced from the scores around the rows.
 * Fails only for lack of memory. */
MUST_CHECK bool boundary_add(struct figure *figure, const struct plane *plane,
                             const struct rows *rows, struct boundary boundary, struct error *err);

/* Adds one series of thin lines, with those boundaries of `count` `models` that are straight. */
void boundary_add_several(struct figure *figure, const struct plane *plane,
                          const struct model *models, size_t count, const char *label);

#endif
