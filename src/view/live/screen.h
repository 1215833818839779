/* The full screen, through ncurses.
 * There is one, and one thread at a time uses it. While it is
 * open, a signal that stops or ends the process gives the terminal back first. */
#ifndef NLDP_VIEW_LIVE_SCREEN_H
#define NLDP_VIEW_LIVE_SCREEN_H

#include "view/text/canvas.h"

/* False where the terminal cannot show it: one that is dumb, unknown, or in use by another job. */
bool screen_open(void);
void screen_close(void);

/* A blank canvas of the terminal's present size, and showing what was drawn on it. */
struct canvas *screen_canvas(void);
void screen_show(void);

/* The canvas as it was last shown, to change a part of it. After a resize it is blank. */
struct canvas *screen_last_canvas(void);

/* False if commands had been typed ahead when it opened. They are left for the prompt to read, so
 * no key reaches the view. */
bool screen_takes_keys(void);

/* A resize, a return from Ctrl-Z and Ctrl-L all come as SCREEN_REDRAW. */
enum { SCREEN_NO_KEY = -1, SCREEN_REDRAW = -2 };

/* The next key, waiting at most so long. A signal ends the wait. */
int screen_key(double seconds);

#endif
