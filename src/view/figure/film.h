/* The film of a run: its boundary on the data, step after step. */
#ifndef NLDP_VIEW_FIGURE_FILM_H
#define NLDP_VIEW_FIGURE_FILM_H

#include "view/figure/scatter.h"

/* Fills an empty `film` with frames that `scatter` draws, and does not settle it. There is a frame
 * for each of a few dozen checkpoints of the first of `runs`, which must have a model; the other
 * runs stand still. Fails if the first run has had only one model, on Ctrl-C, or for lack of
 * memory. The caller frees the film in either case. */
MUST_CHECK bool film_figure(struct scatter *scatter, struct figure *film,
                            const struct named_run *runs, size_t count, struct progress *progress,
                            struct error *err);

#endif
