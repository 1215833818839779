/* What long work shares: the cancel flag, progress reports and the clock. */
#ifndef NLDP_BASE_WORK_H
#define NLDP_BASE_WORK_H

#include "base/error.h"
#include "base/threads.h"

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

#endif
