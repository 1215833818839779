/* The figure of a data set: a sample of its rows, and what runs make of them. */
#ifndef NLDP_VIEW_FIGURE_SCATTER_H
#define NLDP_VIEW_FIGURE_SCATTER_H

#include "view/figure/plane.h"
#include "view/figure/run_figure.h"

/* The range of values that a picture covers in one direction, or NaN before any row is drawn. */
struct extent {
    double min, max;
};

/* How a data set is being drawn. It is kept from one frame to the next, so that the picture holds
 * still. It borrows the data, and owns the plane. */
struct scatter {
    const struct dataset *data;
    enum part part; /* the public rows if their labels are known, else the test or private ones */
    struct plane plane;
    struct extent across, up; /* they grow as needed, and seldom shrink */
};

/* Chooses which rows of `data` to draw, and on which plane. The caller frees `scatter` with
 * scatter_free, even after a failure. Fails if the data has no labelled rows, or for lack of
 * memory. */
MUST_CHECK bool scatter_init(struct scatter *scatter, const struct dataset *data,
                             struct error *err);

/* Frees the plane of `scatter`. */
void scatter_free(struct scatter *scatter);

/* Fills an empty `figure` with the first `most` rows, the true rule, and the boundary of each of
 * `count` runs, which must have the data's features. The key gives each run's test error. The first
 * run also shows its +1 side, its committee and the public rows that it labelled wrongly. The
 * figure is not settled, and the caller frees it. Fails only for lack of memory. */
MUST_CHECK bool scatter_figure(struct scatter *scatter, struct figure *figure, size_t most,
                               const struct named_run *runs, size_t count, struct error *err);

/* Gives an empty `figure` the axes that scatter_figure gives it for `run`, but no rows. Fails only
 * for lack of memory. */
MUST_CHECK bool scatter_frame(struct scatter *scatter, struct figure *figure, const struct run *run,
                              struct error *err);

/* Adds the model of a run, as scatter_figure draws it for `most` rows, to a `figure` whose axes
 * scatter_frame has set. Fails only for lack of memory. */
MUST_CHECK bool scatter_add_run(const struct scatter *scatter, struct figure *figure, size_t most,
                                const struct named_run *named, struct error *err);

/* Puts the row `x`, which is number `i` and has this `label`, into `series`. A real label is drawn
 * as the height. With one feature the two classes are two strips, and a label of 0 lies between. */
void scatter_put(struct series *series, const struct scatter *scatter, const double *x,
                 double label, size_t i);

/* Returns the name of the rows that are drawn: "public", "test" or "private". It is a constant. */
const char *scatter_part_name(const struct scatter *scatter);

/* Returns the name of the class +1 if `positive` is set, and otherwise of -1. A loaded file's
 * classes have the file's own words. The name stays the data set's. */
const char *scatter_class_name(const struct scatter *scatter, bool positive);

#endif
