/* The charts of a run's live view, and the words that explain them. */
#ifndef NLDP_VIEW_LIVE_RUN_CHARTS_H
#define NLDP_VIEW_LIVE_RUN_CHARTS_H

#include "view/live/run_frame.h"

/* Draws the charts of `frame` in `box`: one above the other beside a tall pane, or else side by
 * side. A chart that cannot be made for want of memory is left out, since the run matters more. */
void run_charts_draw(struct canvas *canvas, struct box box, const struct run_frame *frame);

/* Adds to `out` a line for each chart, in the form that panel_explain takes. */
void run_charts_explain(struct text *out, const struct run_frame *frame);

#endif
