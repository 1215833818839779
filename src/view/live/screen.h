/* The full screen, through ncurses.
 *
 * There is one screen, and one thread at a time uses it. While it is open, a signal that stops or
 * ends the process first puts the terminal back as the shell had it. */
#ifndef NLDP_VIEW_LIVE_SCREEN_H
#define NLDP_VIEW_LIVE_SCREEN_H

#include "view/text/canvas.h"

/* Takes over the terminal. Returns false, with nothing changed, if there is no terminal or it is
 * dumb, unknown or in use by another job. The first such failure prints a warning that says why. */
bool screen_open(void);

/* Gives the terminal back as it was before screen_open. */
void screen_close(void);

/* Returns a blank canvas of the terminal's present size. The canvas stays the screen's. */
struct canvas *screen_canvas(void);

/* Shows on the terminal what has been drawn on the screen's canvas. */
void screen_show(void);

/* Returns the screen's canvas as it was last shown, so that a part of it can be changed. After a
 * resize the canvas is blank. */
struct canvas *screen_last_canvas(void);

/* Whether keys reach the view. They do not if commands had been typed ahead when the screen opened,
 * because those commands are left for the prompt to read. */
bool screen_takes_keys(void);

/* What screen_key returns in place of a key. A resize, a return from Ctrl-Z and Ctrl-L all come as
 * SCREEN_REDRAW. */
enum { SCREEN_NO_KEY = -1, SCREEN_REDRAW = -2 };

/* Returns the next key, waiting for at most `seconds`. A signal ends the wait early. */
int screen_key(double seconds);

#endif
