/* What long work shares: the cancel flag, progress reports and the clock. */
#ifndef NLDP_BASE_WORK_H
#define NLDP_BASE_WORK_H

#include "base/error.h"

#include <stddef.h>

/* Raises the cancel flag, which asks all running work to stop. The process has one such flag. This
 * function and the next two are safe in a signal handler and on any thread. */
void cancel_request(void);

/* Lowers the cancel flag, so that new work can run. */
void cancel_clear(void);

/* Whether the cancel flag is raised. */
bool cancel_requested(void);

/* While `put_off` is set, this thread sees no cancel, and shares no work with other threads. It is
 * for short work that must not be left half done. */
void cancel_put_off(bool put_off);

/* Whether this thread has put cancels off. */
bool cancel_is_put_off(void);

/* Returns true if work may go on, and fails with ERROR_INTERRUPTED if the cancel flag is raised.
 * Long work calls this at least ten times a second, so that Ctrl-C feels instant. */
MUST_CHECK bool cancel_poll(struct error *err);

struct table;
struct text;

/* How far some work has come. */
struct progress_state {
    const char *what;
    double done, total; /* `total` may be an estimate, and is 0 where it is unknown */
    size_t failed;      /* how many of the `done` items have failed */

    /* NULL, unless the work has results to show on the way; such work embeds this record in its
     * own. The display calls it only when it draws. It appends a sentence on what is going on to
     * `remark`, and returns the results so far as a table that the caller releases, or NULL. */
    struct table *(*describe)(struct progress_state *self, struct text *remark);
};

/* A display of progress. The code that shows progress embeds this in a record of its own, and can
 * stop the work through the cancel flag. Only the thread that was handed the display may report to
 * it. */
struct progress {
    /* Shows `state`, and is cheap unless it is time to redraw. A NULL state means that the work is
     * no further, but time has passed. */
    void (*show)(struct progress *self, struct progress_state *state);
};

/* Tells `progress`, which may be NULL, that `done` out of `total` of the work called `what` is
 * finished. It then polls the cancel flag, and fails as cancel_poll does. */
MUST_CHECK bool progress_report(struct progress *progress, const char *what, double done,
                                double total, struct error *err);

/* Returns the time in seconds on a clock that never goes back. Only differences have a meaning. */
double clock_seconds(void);

#endif
