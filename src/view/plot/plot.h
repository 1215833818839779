/* Sending a settled figure to a file, a window or the terminal. Text needs no gnuplot. */
#ifndef NLDP_VIEW_PLOT_PLOT_H
#define NLDP_VIEW_PLOT_PLOT_H

#include "view/figure/figure.h"
#include "view/print/print.h"

/* Whether the extension of `path` names a format, for refusing before any work is done. */
MUST_CHECK bool plot_check_path(const char *path, struct error *err);

/* The file is written whole or not at all. */
MUST_CHECK bool plot_to_file(const struct figure *figure, const char *path, struct error *err);

/* Adds the figure, or a film's last frame, to the transcript as a script, and runs such a script.
 */
void plot_record(const struct figure *figure);
MUST_CHECK bool plot_render(const struct text *script, struct text *picture, struct error *err);

/* Whether `terminal` is one of gnuplot's that draw on a screen, with harmless options if any. */
MUST_CHECK bool plot_check_terminal(const char *terminal, struct error *err);

/* On that terminal, which has passed the check. If it is NULL: in a window if one can be opened,
 * and else as text on `out`. If a window would not open, the figure's remarks say why. */
MUST_CHECK bool plot_show(struct figure *figure, const char *terminal, struct printer *out,
                          struct error *err);

#endif
