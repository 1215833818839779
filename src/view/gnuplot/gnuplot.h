/* Drawing with gnuplot: its commands for a figure, and running it. */
#ifndef NLDP_VIEW_GNUPLOT_GNUPLOT_H
#define NLDP_VIEW_GNUPLOT_GNUPLOT_H

#include "base/process.h"
#include "view/figure/figure.h"

/* Takes GNUTERM out of the environment. Every script sets its own terminal, and gnuplot fails if
 * GNUTERM names one that it lacks. `main` calls this before any other thread exists. */
void gnuplot_prepare(void);

/* Adds to `script` the commands that draw a settled `figure`. The script must already have chosen a
 * terminal with `noenhanced`. Users' words go in only as quoted text, and data blocks hold only
 * numbers, so nothing of a user's can run as a command. */
void script_add_figure(struct text *script, const struct figure *figure);

/* Runs `script` in a new gnuplot, and adds what gnuplot draws to `output`. Gnuplot is started
 * without a shell, and is never told the name of a file. Fails on Ctrl-C, if gnuplot is not
 * installed, or with gnuplot's own complaint. */
MUST_CHECK bool gnuplot_run(const struct text *script, struct text *output, struct error *err);

/* What a gnuplot is started for. */
enum gnuplot_use {
    GNUPLOT_CAPTURE, /* to write a picture to its standard output */
    GNUPLOT_WINDOW,  /* to open a window, which stays after gnuplot has ended */
};

/* Starts gnuplot and fills in `process`, which the caller closes with process_close. On failure
 * there is nothing to close. The plot window calls this itself, since its gnuplot stays alive
 * between plots. */
MUST_CHECK bool gnuplot_start(struct process *process, enum gnuplot_use use, struct error *err);

/* Sets `err` to the last complaint of a gnuplot that has ended, and returns false. */
bool gnuplot_blame(const struct process *process, struct error *err);

#endif
