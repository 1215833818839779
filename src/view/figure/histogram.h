/* Histograms of lists of numbers, laid over one another. */
#ifndef NLDP_VIEW_FIGURE_HISTOGRAM_H
#define NLDP_VIEW_FIGURE_HISTOGRAM_H

#include "view/figure/figure.h"

/* A list of numbers, and its name for the key. Both are borrowed. */
struct named_list {
    const double *numbers;
    size_t count;
    const char *name;
};

/* Fills an empty `figure` with a histogram of each of `count` lists, and does not settle it. All
 * the lists share the same `bins` bars, whose heights are densities; with `bins` 0 it chooses how
 * many. Fails if no value can be drawn. The caller frees the figure in
 * either case. */
MUST_CHECK bool histogram_figure(struct figure *figure, const struct named_list *lists,
                                 size_t count, size_t bins, struct error *err);

#endif
