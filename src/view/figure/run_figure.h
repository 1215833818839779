/* Figures of runs: their test error, or the variables that they watch, step by step.
 *
 * Each function fills an empty figure and does not settle it. The caller frees the figure, even
 * after a failure. */
#ifndef NLDP_VIEW_FIGURE_RUN_FIGURE_H
#define NLDP_VIEW_FIGURE_RUN_FIGURE_H

#include "results/results.h"
#include "run/run.h"
#include "view/figure/figure.h"

/* A run to draw, and its name in the key. Both are borrowed. */
struct named_run {
    struct run *run;
    const char *label;
};

/* Draws the test error of each of `count` runs, for `plot`, after measuring all their checkpoints.
 * Fails if a run has no history, no test rows or no model yet, or on Ctrl-C. */
MUST_CHECK bool run_figure_whole(struct figure *figure, const struct named_run *runs, size_t count,
                                 struct progress *progress, struct error *err);

/* Whether `run` is better shown by a picture than by a curve, since its model comes at the end. */
bool run_has_picture(const struct run *run);

/* Draws that picture with at most `most` rows: the run's tree, what the run's stage does, or else
 * the rows with its model. The test error is in the key or the title. Fails only for lack of
 * memory. */
MUST_CHECK bool run_figure_picture(struct figure *figure, const struct named_run *named,
                                   size_t most, struct error *err);

/* Draws a curve for each run and each of `names`, for `plot y=`. The names are those that
 * run_checkpoint_value knows. Fails if a run has no history of one of them, or on Ctrl-C. */
MUST_CHECK bool run_figure_of(struct figure *figure, const struct named_run *runs, size_t count,
                              struct column_names names, struct progress *progress,
                              struct error *err);

/* Draws the test error at those checkpoints of `run` that are already measured, for the live view.
 * The axes are chosen to hold still while the run goes on. */
void run_figure_so_far(struct figure *figure, struct run *run);

#endif
