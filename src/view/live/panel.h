/* The parts of the screen that the views of runs and of studies share, and how often a view may
 * draw. */
#ifndef NLDP_VIEW_LIVE_PANEL_H
#define NLDP_VIEW_LIVE_PANEL_H

#include "view/text/canvas.h"

/* Draws the top line: `title`, and at the right a `status` if there is room for it. */
void panel_top_line(struct canvas *canvas, const char *title, const char *status);

/* Draws a top line whose status is a `state`, such as "running", and the `seconds` taken. */
void panel_title(struct canvas *canvas, const char *title, const char *state, double seconds);

/* Shows the last frame again, with only its top line redrawn. This keeps the clock moving while the
 * work is in the middle of a step, and so cannot be drawn. */
void panel_show_busy(const char *title, double seconds);

/* Draws a bar of `width` cells from (x, y), of which `share` is filled. Returns the column after
 * it. */
int panel_bar(struct canvas *canvas, int x, int y, int width, double share);

/* A fact's name and value, or a key and what it does. */
struct panel_item {
    const char *name;
    char value[96];
};

/* Draws `count` facts, flowing over the lines of `box`. A fact that does not fit is left out. */
void panel_facts(struct canvas *canvas, struct box box, const struct panel_item *facts,
                 size_t count);

/* Draws the bottom line: `count` keys, and what they do. Keys that do not fit are left out, but the
 * last key is always shown. */
void panel_keys(struct canvas *canvas, const struct panel_item *keys, size_t count);

/* Draws the page that the key ? opens, under the top line of a `canvas` that is otherwise blank.
 * `explanation` has a line for each part of the screen: the part's name, a tab, and what it shows.
 */
void panel_explain(struct canvas *canvas, const char *explanation);

/* Reads and drops the other bytes of a key that starts with Escape, as the arrows do, so that they
 * do not land in the next command. */
void panel_skip_rest_of_key(int key);

/* Returns the time for the next frame, given that the last one began at `started` and has just
 * ended. If `work_waits`, frames are spaced so that drawing takes at most about 3% of the time. */
double panel_next_frame(double started, bool work_waits);

/* The seconds for which work that is not paced runs before the view opens, so that quick work does
 * not flash the screen. */
#define PANEL_OPENING_DELAY 0.6

#endif
