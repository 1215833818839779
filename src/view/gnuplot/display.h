/* Whether there is a display for windows, and finding out quickly that an X display is silent, as
 * that of a dead ssh connection is. */
#ifndef NLDP_VIEW_GNUPLOT_DISPLAY_H
#define NLDP_VIEW_GNUPLOT_DISPLAY_H

#include <stdbool.h>
#include <sys/types.h>

/* Whether $DISPLAY names an X display. */
bool display_has_x11(void);

/* Whether there is a desktop on which a window could open: that of X, of Wayland or of macOS. No
 * variable names the desktop of macOS, so it counts unless the user came by ssh or made $DISPLAY
 * empty. */
bool display_present(void);

/* Tries to connect to the X display, and returns whether it answered within `seconds`. A refusal
 * counts as an answer. So does a display that cannot be asked, or one beside Wayland. Ctrl-C ends
 * the wait, with false.
 *
 * Sets `*caller` to a child process that keeps the connection open, or to 0. An X server that loses
 * its last client may restart or end, so pass the child to display_hang_up only once the window is
 * open or has been given up. */
bool display_answers(pid_t *caller, double seconds);

/* Ends the child process `caller` that display_answers started, if there is one. */
void display_hang_up(pid_t caller);

#endif
