/* The cancel flag, progress reports and the clock. */
#include "base/work.h"

#include <stdatomic.h>
#include <time.h>

static atomic_bool cancelled;
static _Thread_local bool is_put_off;

void cancel_request(void)
{
    cancelled = true;
}

void cancel_clear(void)
{
    cancelled = false;
}

bool cancel_requested(void)
{
    return cancelled && !is_put_off;
}

void cancel_put_off(bool put_off)
{
    is_put_off = put_off;
}

bool cancel_is_put_off(void)
{
    return is_put_off;
}

bool cancel_poll(struct error *err)
{
    if (!cancel_requested()) {
        return true;
    }
    error_set(err, "interrupted");
    err->kind = ERROR_INTERRUPTED;
    return false;
}

bool progress_report(struct progress *progress, const char *what, double done, double total,
                     struct error *err)
{
    if (progress) {
        progress->show(progress, &(struct progress_state){what, done, total, .describe = NULL});
    }
    return cancel_poll(err);
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
