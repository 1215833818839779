/* What long work shares: the cancel flag, progress reports, the clock and the thread count. */
#ifndef NLDP_BASE_WORK_H
#define NLDP_BASE_WORK_H

#include "base/error.h"

#include <stddef.h>

/* The flag is one for the process. These three are safe in a signal handler and on any thread. */
void cancel_request(void);
void cancel_clear(void);
bool cancel_requested(void);

/* True to go on; false, with an ERROR_INTERRUPTED, once a cancel was requested. Work polls it at
 * least ten times a second. */
MUST_CHECK bool cancel_poll(struct error *err);

/* Whoever shows progress embeds this in a record of its own. */
struct progress {
    /* `total` is 0 where it is unknown. The callee limits how often it draws. */
    void (*show)(struct progress *self, const char *what, double done, double total);
};

/* Reports to `progress`, which may be NULL, and then polls the cancel flag. Any thread may call it;
 * only the main thread's reports are shown. */
MUST_CHECK bool progress_report(struct progress *progress, const char *what, double done,
                                double total, struct error *err);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

/* How many threads a parallel loop started here may use: 1 inside another such loop. */
int threads_available(void);

/* The calling thread's number in its loop, from 0, which is the thread that started the loop. */
size_t threads_index(void);

enum { MAX_THREADS = 256 };

/* 0 restores the default, which is every core. */
void threads_set_limit(size_t limit);

#endif
