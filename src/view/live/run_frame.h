/* One frame of a run's live view. */
#ifndef NLDP_VIEW_LIVE_RUN_FRAME_H
#define NLDP_VIEW_LIVE_RUN_FRAME_H

#include "view/figure/scatter.h"
#include "view/text/canvas.h"

/* What the middle of the screen shows. A screen of at least WIDE_SCREEN columns also has the charts
 * beside the listing or the variables. */
enum run_pane { PANE_CHARTS, PANE_LISTING, PANE_VARIABLES };
enum { WIDE_SCREEN = 120 };

/* All that one frame shows. The pointers are borrowed. */
struct run_frame {
    struct run *run;
    struct scatter *scatter; /* NULL for no picture of the rows */
    const char *title;
    const char *state; /* such as "running" or "paused" */
    double elapsed;    /* seconds */
    double stage_left; /* seconds until the stage ends, or NaN if that is unknown */
    double resting;    /* seconds for which the stage that has just ended is still shown, or 0 */
    double closing;    /* seconds until a finished view closes by itself, or NaN if it waits */
    bool paused;
    bool explaining; /* the page that explains the screen is shown in its place */
    enum run_pane pane;
    int page; /* of the variables, from 0 */
};

/* Draws `frame` on a blank `canvas`, and returns how many pages its pane has. */
int run_frame_draw(struct canvas *canvas, const struct run_frame *frame);

#endif
