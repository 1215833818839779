/* The plot window: one gnuplot that lives as long as the program, and draws each plot in turn. */
#ifndef NLDP_VIEW_GNUPLOT_WINDOW_H
#define NLDP_VIEW_GNUPLOT_WINDOW_H

#include "view/figure/figure.h"

/* Gnuplot's terminals that are windows, the best first; NULL-terminated. */
extern const char *const window_terminals[];

/* How an attempt to draw in a window ended. */
enum window_result {
    WINDOW_DRAWN,
    WINDOW_NONE,        /* there is no display, or gnuplot has no windows; `err` is not set */
    WINDOW_UNREACHABLE, /* the display would not answer */
    WINDOW_FAILED,      /* gnuplot could not draw, or the user pressed Ctrl-C */
};

/* Draws a settled `figure` in the window, with gnuplot's `terminal`, which must start with one of
 * window_terminals. If `terminal` is NULL, it uses the first of those that works. Once that has
 * failed, later calls with NULL return WINDOW_NONE at once. */
enum window_result window_show(const struct figure *figure, const char *terminal,
                               struct error *err);

/* The commands that drew what the window holds, or "". They last until the next drawing. */
const char *window_picture(void);

/* Draws again a `picture`, which is a copy of what window_picture gave. It does nothing if that is
 * empty, or is in the window already, and gives up silently if the window fails. */
void window_redraw(const char *picture);

/* Starts or stops collecting the keys that are pressed in the window. A new window takes the
 * keyboard from the terminal, so a program that waits for a key must listen there too. */
void window_listen(bool listening);

/* Returns the key that was pressed in the window since the last call, while listening: 'q' for q,
 * a backspace for a key that goes back, a space for any other key, or 0 for none. */
int window_key(void);

/* Closes the connection to the window's gnuplot. The window stays open. */
void window_leave(void);

#endif
