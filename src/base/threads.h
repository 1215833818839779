/* A pool of helper threads. They take no signals, and never start work of their own. */
#ifndef NLDP_BASE_THREADS_H
#define NLDP_BASE_THREADS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_THREADS = 256 };

/* A job for several threads. The caller makes this the first member of a record that holds what
 * `work` needs. */
struct team_job {
    void (*work)(struct team_job *self, size_t thread);

    /* How many threads are wanted, counting the caller. threads_run lowers it to the number there
     * are. */
    size_t threads;
};

/* Calls the job's `work` on this thread, as thread 0, and on each helper that becomes ready before
 * that call returns. It then waits for those helpers. A helper may come late or never, so each
 * thread should take pieces of work as it goes, and not be given a fixed share. */
void threads_run(struct team_job *job);

/* Returns how many threads a job started here may use. Inside another job that is 1. */
size_t threads_available(void);

/* Lets later jobs use at most `limit` threads. 0 restores the default, which is one thread for each
 * core that the process may use. */
void threads_set_limit(size_t limit);

#endif
