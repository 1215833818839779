/* The full screen, through ncurses. There is one, and it belongs to the main thread. While it is
 * open, a signal that stops or ends the process gives the terminal back first. */
#ifndef NLDP_VIEW_SCREEN_H
#define NLDP_VIEW_SCREEN_H

#include "view/canvas.h"

/* False where the terminal cannot show it: one that is dumb, unknown, or in use by another job. */
bool screen_open(void);
void screen_close(void);

/* A blank canvas of the terminal's present size, and showing what was drawn on it. */
struct canvas *screen_canvas(void);
void screen_show(void);

/* False if commands had been typed ahead when it opened. They are left for the prompt to read, so
 * no key reaches the view. */
bool screen_takes_keys(void);

/* A resize, a return from Ctrl-Z and Ctrl-L all come as SCREEN_REDRAW. */
enum { SCREEN_NO_KEY = -1, SCREEN_REDRAW = -2 };

/* The next key, waiting at most so long. A signal ends the wait. */
int screen_key(double seconds);

#endif
