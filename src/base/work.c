#include "base/work.h"

#include <stdatomic.h>
#include <time.h>

#ifdef _OPENMP
#include <omp.h>
#endif

static atomic_bool cancelled;
static size_t thread_limit;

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
    return cancelled;
}

bool cancel_poll(struct error *err)
{
    if (!cancelled) {
        return true;
    }
    error_set(err, "interrupted");
    err->kind = ERROR_INTERRUPTED;
    return false;
}

static bool on_main_thread(void)
{
#ifdef _OPENMP
    for (int level = omp_get_level(); level > 0; level--) {
        if (omp_get_ancestor_thread_num(level) != 0) {
            return false;
        }
    }
#endif
    return true;
}

bool progress_report(struct progress *progress, const char *what, double done, double total,
                     struct error *err)
{
    if (progress && on_main_thread()) {
        progress->show(progress, what, done, total);
    }
    return cancel_poll(err);
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int threads_available(void)
{
#ifdef _OPENMP
    if (!omp_in_parallel()) {
        return thread_limit > 0 ? (int)thread_limit : omp_get_max_threads();
    }
#endif
    return 1;
}

size_t threads_index(void)
{
#ifdef _OPENMP
    return (size_t)omp_get_thread_num();
#else
    return 0;
#endif
}

void threads_set_limit(size_t limit)
{
    thread_limit = limit < MAX_THREADS ? limit : MAX_THREADS;
}
