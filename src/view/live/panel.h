/* The furniture that the views of runs and of studies share, and how often they may draw. */
#ifndef NLDP_VIEW_LIVE_PANEL_H
#define NLDP_VIEW_LIVE_PANEL_H

#include "view/text/canvas.h"

/* The top line: a title, and at the right a state, such as "running", and the time taken. */
void panel_title(struct canvas *canvas, const char *title, const char *state, double seconds);

/* Shows the last frame again with its clock moved on, while the work is in no state to be drawn. */
void panel_show_busy(const char *title, double seconds);

/* A bar of `width` cells. Returns the column after it. */
int panel_bar(struct canvas *canvas, int x, int y, int width, double share);

/* A name and what stands beside it, one of the two in bold. */
struct panel_item {
    const char *name;
    char value[96];
};

/* Facts, flowing over the lines of the box while they fit. */
void panel_facts(struct canvas *canvas, struct box box, const struct panel_item *facts,
                 size_t count);

/* The bottom line: keys and what they do. Where they do not all fit, the first and the last stay.
 */
void panel_keys(struct canvas *canvas, const struct panel_item *keys, size_t count);

/* When to draw again after a frame that began at `started` and has just ended. While work is
 * waiting, drawing gets a few hundredths of the time. */
double panel_next_frame(double started, bool work_waits);

/* How long work that is not paced goes unwatched, so that quick work does not flash the screen. */
#define PANEL_OPENING_DELAY 0.6

#endif
