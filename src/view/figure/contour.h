/* The curved boundary of a model, on the plane where rows are drawn.
 *
 * If the rows lie in the plane, the curve is the model's own boundary. Otherwise two rows that are
 * drawn at one spot can get different labels, and the curve is drawn where the model calls half of
 * the nearby rows +1. Slicing the model along the plane would mislead: the slice could pass far
 * from every row, and show a rule that no row meets. */
#ifndef NLDP_VIEW_FIGURE_CONTOUR_H
#define NLDP_VIEW_FIGURE_CONTOUR_H

#include "view/figure/boundary.h"

/* Puts the curved boundary of `model` into `line`, and its +1 side into `side`, which may be NULL.
 * `figure` shows `rows` on `plane`, and its ranges are set. Fails only for lack of memory. */
MUST_CHECK bool contour_put(struct series *line, struct series *side, const struct figure *figure,
                            const struct plane *plane, const struct rows *rows,
                            const struct model *model, struct error *err);

#endif
