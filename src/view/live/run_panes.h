/* The listing and the variables of a run, drawn in a box of the live view. */
#ifndef NLDP_VIEW_LIVE_RUN_PANES_H
#define NLDP_VIEW_LIVE_RUN_PANES_H

#include "run/run.h"
#include "view/text/canvas.h"

/* Draws the listing of `run` in `box`. The lines that ran last are
 * highlighted, and show their `values`. A low box leaves out the notes first, and then the lines
 * that are far from the highlighted ones. */
void pane_draw_listing(struct canvas *canvas, struct box box, const struct run *run,
                       const struct named_values *values);

/* Draws page number `page`, from 0, of the `values` of `run`, grouped by who knows them. Returns
 * how many pages there are. */
int pane_draw_variables(struct canvas *canvas, struct box box, const struct run *run,
                        const struct named_values *values, int page);

#endif
