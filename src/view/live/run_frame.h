/* One frame of a run's live view. */
#ifndef NLDP_VIEW_LIVE_RUN_FRAME_H
#define NLDP_VIEW_LIVE_RUN_FRAME_H

#include "view/figure/scatter.h"
#include "view/text/canvas.h"

/* What the middle of the screen shows. A wide one has the charts beside the other two. */
enum run_pane { PANE_CHARTS, PANE_LISTING, PANE_VARIABLES };
enum { WIDE_SCREEN = 150 };

struct run_frame {
    struct run *run;
    struct scatter *scatter; /* NULL for no picture of the rows */
    const char *title;
    const char *state; /* "running" */
    double elapsed;    /* seconds */
    double stage_left; /* seconds, or NaN */
    double resting;    /* seconds for which the stage that has just ended is still shown, or 0 */
    bool paused;
    enum run_pane pane;
    int page; /* of the variables, from 0 */
};

/* Returns how many pages the pane has. */
int run_frame_draw(struct canvas *canvas, const struct run_frame *frame);

#endif
