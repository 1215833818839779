/* Drawing with gnuplot: its commands for a figure, and running it. */
#ifndef NLDP_VIEW_GNUPLOT_GNUPLOT_H
#define NLDP_VIEW_GNUPLOT_GNUPLOT_H

#include "view/figure/figure.h"

#include <stdio.h>
#include <sys/types.h>

/* A settled figure's commands, to follow the choice of a terminal with `noenhanced`. Users' words
 * go in as quoted text and nowhere else, and data blocks hold only numbers. */
void script_add_figure(struct text *script, const struct figure *figure);

/* Runs one script, and adds what it draws to `output`. Gnuplot is started without a shell, and is
 * never told the name of a file. Fails with how to install it, or with what it complained of.
 * Ctrl-C ends it. */
MUST_CHECK bool gnuplot_run(const struct text *script, struct text *output, struct error *err);

/* The parts of that, for a gnuplot that stays. */
struct gnuplot {
    pid_t pid;
    int input, output; /* our ends of its pipes, or -1 */
    FILE *log;         /* a file, since a window would die writing to a pipe that we had closed */
    bool ended;
    int status;
};

enum gnuplot_use { GNUPLOT_CAPTURE, GNUPLOT_WINDOW /* which outlives it */ };

MUST_CHECK bool gnuplot_start(struct gnuplot *process, enum gnuplot_use use, struct error *err);

/* Writes as much of the script after `*sent` as it can without waiting. */
void gnuplot_feed(struct gnuplot *process, const struct text *script, size_t *sent);
bool gnuplot_ended(struct gnuplot *process);

/* Fails with the last complaint of one that has ended. */
bool gnuplot_blame(const struct gnuplot *process, struct error *err);
void gnuplot_kill(struct gnuplot *process);
void gnuplot_close(struct gnuplot *process);

#endif
