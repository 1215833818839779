/* Watching long work: on the full screen where that is allowed, and otherwise by a line of
 * progress. How the work is watched never changes what it computes. */
#ifndef NLDP_VIEW_LIVE_LIVE_H
#define NLDP_VIEW_LIVE_LIVE_H

#include "base/work.h"
#include "run/run.h"

/* How the user wants to watch. */
struct view_mode {
    bool live;      /* the full-screen view may be used, if the terminal can show it */
    double pace;    /* seconds over which to spread quick work; 0 inside a loop */
    bool at_prompt; /* if so, q stops the work; in a script, q only stops the watching */
};

/* Advances `run` until `stop`, as run_advance does, while showing a line of progress. */
MUST_CHECK bool run_line_advance(struct run *run, struct run_stop stop, struct error *err);

/* Advances `run` to its end while showing it as `mode` asks. At the prompt the user may leave the
 * view early, with the run unfinished, and that is no failure. Fails if a step fails, or with
 * ERROR_INTERRUPTED on Ctrl-C. */
MUST_CHECK bool run_view_finish(struct run *run, struct view_mode mode, struct error *err);

/* Opens the view of a sweep, a search or an audit, which draws the table so far as `plot` would.
 * `title`, such as "sweep moment, hinge on adult", is copied. Hand the result to the work, and
 * print nothing until it has been given to study_view_close. Ctrl-C, and q at the prompt, raise the
 * cancel flag. */
struct progress *study_view_open(const char *title, struct view_mode mode);

/* Gives the terminal back, and frees the `progress` that study_view_open returned. */
void study_view_close(struct progress *progress);

#endif
