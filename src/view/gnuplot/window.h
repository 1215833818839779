/* The plot window: one gnuplot that lives as long as the program, and draws each plot in turn. */
#ifndef NLDP_VIEW_GNUPLOT_WINDOW_H
#define NLDP_VIEW_GNUPLOT_WINDOW_H

#include "view/figure/figure.h"

/* Gnuplot's terminals that are windows, the best first; NULL-terminated. */
extern const char *const window_terminals[];

enum window_result {
    WINDOW_DRAWN,
    WINDOW_NONE,        /* there is no display, or gnuplot has no windows; `err` is not set */
    WINDOW_UNREACHABLE, /* the display would not answer */
    WINDOW_FAILED,
};

/* Draws a settled figure with that terminal. With NULL it takes the first that gnuplot has, and
 * after one failure it does not try again. */
enum window_result window_show(const struct figure *figure, const char *terminal,
                               struct error *err);

/* A new window takes the keyboard. Between these calls, with true and with false, window_key gives
 * what is pressed there: 'q', ' ' for another key, or 0 for none so far. */
void window_listen(bool listening);
int window_key(void);

/* Lets gnuplot go. Its window stays open. */
void window_leave(void);

#endif
