/* The figure of runs: test error, or what they watch, by step. */
#ifndef NLDP_VIEW_FIGURE_RUN_FIGURE_H
#define NLDP_VIEW_FIGURE_RUN_FIGURE_H

#include "results/results.h"
#include "run/run.h"
#include "view/figure/figure.h"

struct named_run {
    struct run *run;
    const char *label; /* for the key */
};

/* For `plot`: a curve for each run, after measuring all of its checkpoints. Not settled. */
MUST_CHECK bool run_figure_whole(struct figure *figure, const struct named_run *runs, size_t count,
                                 struct progress *progress, struct error *err);

/* For `plot y=`: a curve for each run and each name of run_checkpoint_value. Not settled. */
MUST_CHECK bool run_figure_of(struct figure *figure, const struct named_run *runs, size_t count,
                              struct column_names names, struct progress *progress,
                              struct error *err);

/* For the live view: the checkpoints that are measured so far, on axes that hold still while the
 * run goes on. Not settled. */
MUST_CHECK bool run_figure_so_far(struct figure *figure, struct run *run, struct error *err);

#endif
