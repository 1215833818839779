/* Finding out quickly that an X display is silent, as that of a dead ssh connection is. */
#ifndef NLDP_VIEW_GNUPLOT_DISPLAY_H
#define NLDP_VIEW_GNUPLOT_DISPLAY_H

#include <stdbool.h>
#include <sys/types.h>

/* False only if $DISPLAY neither accepts nor refuses within `seconds`, or on a cancel. Where it
 * cannot be asked, or Wayland is there too, it is taken to answer.
 *
 * `*caller` keeps the connection, since a server that loses its last client may start afresh, or
 * end. Hang up once the window is there, or given up. */
bool display_answers(pid_t *caller, double seconds);
void display_hang_up(pid_t caller);

#endif
