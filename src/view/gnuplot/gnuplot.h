/* Drawing with gnuplot: its commands for a figure, and running it. */
#ifndef NLDP_VIEW_GNUPLOT_GNUPLOT_H
#define NLDP_VIEW_GNUPLOT_GNUPLOT_H

#include "view/figure/figure.h"

#include <stdio.h>
#include <sys/types.h>

/* Adds to `script` the commands that draw a settled `figure`. The script must already have chosen a
 * terminal with `noenhanced`. Users' words go in only as quoted text, and data blocks hold only
 * numbers, so nothing of a user's can run as a command. */
void script_add_figure(struct text *script, const struct figure *figure);

/* Runs `script` in a new gnuplot, and adds what gnuplot draws to `output`. Gnuplot is started
 * without a shell, and is never told the name of a file. Fails on Ctrl-C, if gnuplot is not
 * installed, or with gnuplot's own complaint. */
MUST_CHECK bool gnuplot_run(const struct text *script, struct text *output, struct error *err);

/* A running gnuplot. The functions below are the steps of gnuplot_run, which the plot window needs
 * one by one, since its gnuplot stays alive between plots. */
struct gnuplot {
    pid_t pid;
    int input, output; /* our ends of its pipes, or -1 */
    FILE *log;         /* its standard error: a file, as a window outlives us and any pipe to us */
    bool ended;
    int status; /* from waitpid, once it has ended */
};

/* What a gnuplot is started for. */
enum gnuplot_use {
    GNUPLOT_CAPTURE, /* to write a picture to its standard output */
    GNUPLOT_WINDOW,  /* to open a window, which stays after gnuplot has ended */
};

/* Starts gnuplot and fills in `process`, which the caller closes with gnuplot_close. On failure
 * `process` is closed already. */
MUST_CHECK bool gnuplot_start(struct gnuplot *process, enum gnuplot_use use, struct error *err);

/* Sends as much of `script`, from byte `*sent` on, as gnuplot takes without waiting, and advances
 * `*sent`. */
void gnuplot_feed(struct gnuplot *process, const struct text *script, size_t *sent);

/* Whether `process` has ended. It does not wait. */
bool gnuplot_ended(struct gnuplot *process);

/* Sets `err` to the last complaint of a gnuplot that has ended, and returns false. */
bool gnuplot_blame(const struct gnuplot *process, struct error *err);

/* Ends `process` and the programs that it started, unless it has ended already. */
void gnuplot_kill(struct gnuplot *process);

/* Closes the pipes and the log of `process`. A gnuplot that is still running then reaches the end
 * of its input. Closing twice does no harm. */
void gnuplot_close(struct gnuplot *process);

#endif
