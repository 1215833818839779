/* The listing and the variables of a run, drawn in a box of the live view. */
#ifndef NLDP_VIEW_LIVE_RUN_PANES_H
#define NLDP_VIEW_LIVE_RUN_PANES_H

#include "run/run.h"
#include "view/text/canvas.h"

/* The lines that ran last are lit, and have their values. A low box leaves out what it must: the
 * notes, then the lines far from those. Returns the rows used. */
int pane_draw_listing(struct canvas *canvas, struct box box, const struct run *run,
                      const struct named_values *values);

/* Draws page `page`, from 0, and returns how many pages there are. */
int pane_draw_variables(struct canvas *canvas, struct box box, const struct run *run,
                        const struct named_values *values, int page);

#endif
