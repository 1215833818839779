/* Sending a settled figure to a file, a window or the terminal. Text needs no gnuplot. */
#ifndef NLDP_VIEW_PLOT_PLOT_H
#define NLDP_VIEW_PLOT_PLOT_H

#include "view/figure/figure.h"
#include "view/print/print.h"

/* What takes plots in place of their usual destination. Its owner embeds it in a larger record. */
struct plot_catcher {
    /* Takes over a settled `figure`, and leaves it as {0}. */
    void (*take)(struct plot_catcher *self, struct figure *figure);
};

/* Has `catcher`, which is borrowed, take the figure of every later `plot`. NULL ends that. */
void plot_divert(struct plot_catcher *catcher);

/* Hands `figure` to the catcher, if there is one, and returns whether there is. */
bool plot_offer(struct figure *figure);

/* Fails unless the extension of `path` names a format of plots. It lets a command refuse a bad name
 * before any work is done. */
MUST_CHECK bool plot_check_path(const char *path, struct error *err);

/* Writes `figure` to `path`, in the format that the extension names. The file is written whole or
 * not at all. Fails if the format is unknown, if gnuplot fails, or if the file cannot be
 * written. */
MUST_CHECK bool plot_to_file(const struct figure *figure, const char *path, struct error *err);

/* Adds `figure`, or a film's last frame, to the transcript as a gnuplot script for SVG. The script
 * is run only if a handout is made. */
void plot_record(const struct figure *figure);

/* Runs the gnuplot `script`, and adds the bytes of the picture to `picture`, which starts empty.
 * Fails if gnuplot fails or draws nothing. */
MUST_CHECK bool plot_render(const struct text *script, struct text *picture, struct error *err);

/* Fails unless `terminal` names a gnuplot terminal that draws on a screen. Options may follow the
 * name, but only as words and numbers, since they are pasted into a script. */
MUST_CHECK bool plot_check_terminal(const char *terminal, struct error *err);

/* Shows `figure` on gnuplot's `terminal`, which has passed plot_check_terminal. If `terminal` is
 * NULL, it uses a window if one can be opened, and otherwise prints text on `out`. When it falls
 * back to text because a window would not open, it adds the reason to the figure's remarks. Fails
 * on Ctrl-C, or if gnuplot cannot draw on the terminal that was named. */
MUST_CHECK bool plot_show(struct figure *figure, const char *terminal, struct printer *out,
                          struct error *err);

#endif
