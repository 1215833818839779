/* The plane through the origin onto which rows are projected, in order to draw them.
 *
 * Above two dimensions, the horizontal direction is fixed along the true rule, or else along the
 * difference of the class means. The vertical direction is kept while the plane holds the model's
 * normal, and is turned toward the normal when it does not. So a boundary is drawn at its true
 * angle, with rows on their true sides. In a plane chosen beforehand, a poor model in 50 dimensions
 * would look almost perfect. */
#ifndef NLDP_VIEW_FIGURE_PLANE_H
#define NLDP_VIEW_FIGURE_PLANE_H

#include "data/dataset.h"

/* A plane in the space of `d` features. It owns its vectors. */
struct plane {
    size_t d;
    double *across, *up; /* orthonormal; `up` is 0 in one dimension */
    double *scratch;     /* working room for d numbers */
    bool along_truth;    /* `across` started as the normal of the generator's true rule */
    bool turned;         /* `up` has followed a model */
    size_t feature;      /* the feature along which `across` points, or d if there is none */
};

/* Chooses a plane for `data`. `rows` is a sample of the data, and must not be empty. Fails only for
 * lack of memory. The caller frees the plane with plane_free. */
MUST_CHECK bool plane_init(struct plane *plane, const struct dataset *data, const struct rows *rows,
                           struct error *err);

/* Frees the vectors of `plane`, and leaves it as {0}. */
void plane_free(struct plane *plane);

/* Turns `plane`, if need be, so that it shows `model` at its true angle. Returns true if the
 * horizontal direction changed, which happens only for a rule on one feature. */
bool plane_follow(struct plane *plane, const struct model *model);

#endif
