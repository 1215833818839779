/* The figure of what a run's present stage does, for a learner that has no curve of errors to show
 * because it makes its model at the end. It draws only what the learner publishes, so a secret
 * appears only under reveal=yes. */
#ifndef NLDP_VIEW_FIGURE_STAGE_FIGURE_H
#define NLDP_VIEW_FIGURE_STAGE_FIGURE_H

#include "view/figure/scatter.h"

/* What such a figure shows. */
enum stage_picture {
    STAGE_PICTURE_NONE,
    STAGE_PICTURE_ROWS,    /* the public rows in use, with their labels or the candidates */
    STAGE_PICTURE_NUMBERS, /* a number for each of those rows, such as its noisy votes */
    STAGE_PICTURE_LOSSES,  /* the loss of each candidate */
    STAGE_PICTURE_CURVES,  /* a table of the learner's own, such as its objective */
};

/* Returns what the figure of `run` would show now. */
enum stage_picture stage_picture_of(const struct run *run);

/* Fills an empty `figure` for a `run` that has a picture, with at most `most` points in a series.
 * `scatter` is that of the run's data. The figure is not settled, and the caller frees it. Fails
 * only for lack of memory. */
MUST_CHECK bool stage_figure(struct figure *figure, struct scatter *scatter, const struct run *run,
                             size_t most, struct error *err);

#endif
