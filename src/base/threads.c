/* The pool of helper threads.
 *
 * The main thread posts a job, works on it, withdraws it, and waits for the helpers that joined in
 * the meantime. Between jobs a helper spins for a moment, and then sleeps.
 *
 * OpenMP is not used because its parallel loop waits for every thread, even one that has no work
 * and no core. A learner runs a thousand loops of under a millisecond, and two OpenMP threads that
 * share a core take twice as long as one. Here a helper that is not ready costs nothing. */
#include "base/threads.h"

#include "base/memory.h"
#include "base/work.h"
#include "config.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#ifdef HAVE_MALLOPT
#include <malloc.h>
#endif

#if defined HAVE_SCHED_GETCPU && defined HAVE_PTHREAD_SETAFFINITY_NP
#define CAN_PLACE_THREADS
#endif

/* A waiting thread stays awake this long, since the next job is usually microseconds away. */
static const double AWAKE_SECONDS = 0.0005;

enum { STACK_BYTES = 1 << 20, MEMORY_PER_ARENA = 1 << 28 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t posted;
    struct team_job *job;   /* NULL once it takes no more helpers */
    size_t joined;          /* helpers that have joined the present job */
    atomic_size_t postings; /* jobs posted so far */
    atomic_size_t working;  /* helpers that are inside a job's `work` */

    /* Only the main thread uses these. */
    size_t limit;
    pthread_t helpers[MAX_THREADS];
    size_t helper_count;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .posted = PTHREAD_COND_INITIALIZER};

static _Thread_local bool in_job;

/* Waits until more than `seen` jobs have been posted, and returns with the lock held. */
static void await_posting(size_t seen)
{
    const double began = clock_seconds();
    while (pool.postings == seen && clock_seconds() - began < AWAKE_SECONDS) {
        sched_yield();
    }
    pthread_mutex_lock(&pool.lock);
    while (pool.postings == seen) {
        pthread_cond_wait(&pool.posted, &pool.lock);
    }
}

/* The life of a helper: it waits for a job, joins if the job wants more threads, and waits
 * again. */
static void *helper_main(void *unused)
{
    (void)unused;
    in_job = true;
    for (size_t seen = 0;;) {
        await_posting(seen);
        seen = pool.postings;
        struct team_job *job = NULL;
        size_t thread = 0;
        if (pool.job && pool.joined + 1 < pool.job->threads) {
            job = pool.job;
            pool.joined++;
            pool.working++;
            thread = pool.joined;
        }
        pthread_mutex_unlock(&pool.lock);
        if (job) {
            job->work(job, thread);
            pool.working--;
        }
    }
    return NULL;
}

#ifdef CAN_PLACE_THREADS
static cpu_set_t cores;

static size_t core_count(void)
{
    if (CPU_COUNT(&cores) == 0) {
        sched_getaffinity(0, sizeof cores, &cores);
    }
    return size_max(1, (size_t)CPU_COUNT(&cores));
}

/* Keeps the helpers off the calling thread's core, as long as there are cores enough for `threads`.
 * The scheduler tends to wake a thread on its waker's core, and to leave it there. */
static void place_helpers(size_t threads, bool any_new)
{
    static int avoided_core;
    const int core = threads <= core_count() ? sched_getcpu() : -1;
    if (core == avoided_core && !any_new) {
        return;
    }
    avoided_core = core;
    cpu_set_t others = cores;
    if (core >= 0) {
        CPU_CLR((size_t)core, &others);
    }
    for (size_t i = 0; i < pool.helper_count; i++) {
        pthread_setaffinity_np(pool.helpers[i], sizeof others, &others);
    }
}
#else
static size_t core_count(void)
{
    static long count;
    if (count == 0) {
        count = sysconf(_SC_NPROCESSORS_ONLN);
    }
    return count > 0 ? (size_t)count : 1;
}

#define place_helpers(threads, any_new) ((void)(any_new))
#endif

/* Resets the pool after a fork. The child process has none of its parent's helpers, and one of them
 * may have held the lock. */
static void forget_helpers(void)
{
    pool.helper_count = 0;
    pthread_mutex_init(&pool.lock, NULL);
    pthread_cond_init(&pool.posted, NULL);
}

/* Starts threads until the pool has `helpers` of them, or the system allows no more. Their stacks
 * are kept small and their malloc arenas few, since both count against a limit on the address
 * space. A new thread inherits its creator's blocked signals, so all signals are blocked
 * meanwhile. */
static void start_helpers(size_t helpers)
{
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, (int)size_min(1 + memory_limit() / MEMORY_PER_ARENA, MAX_THREADS));
#endif
    if (pool.helper_count == 0) {
        pthread_atfork(NULL, NULL, forget_helpers);
    }
    helpers = size_min(helpers, memory_limit() / 4 / STACK_BYTES);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    while (pool.helper_count < helpers &&
           pthread_create(&pool.helpers[pool.helper_count], &attributes, helper_main, NULL) == 0) {
        pool.helper_count++;
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    pthread_attr_destroy(&attributes);
}

/* Offers `job` to the helpers. NULL withdraws the present job, so that no more of them join it. */
static void post(struct team_job *job)
{
    pthread_mutex_lock(&pool.lock);
    pool.job = job;
    if (job) {
        pool.joined = 0;
        pool.postings++;
        pthread_cond_broadcast(&pool.posted);
    }
    pthread_mutex_unlock(&pool.lock);
}

static void await_helpers(void)
{
    const double began = clock_seconds();
    while (pool.working > 0) {
        if (clock_seconds() - began < AWAKE_SECONDS) {
            sched_yield();
        } else {
            nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
        }
    }
}

void threads_run(struct team_job *job)
{
    if (in_job || job->threads <= 1) {
        job->threads = 1;
        job->work(job, 0);
        return;
    }
    const size_t helpers_before = pool.helper_count;
    if (helpers_before + 1 < job->threads) {
        start_helpers(size_min(job->threads - 1, MAX_THREADS));
    }
    job->threads = size_min(job->threads, pool.helper_count + 1);
    place_helpers(job->threads, pool.helper_count > helpers_before);

    in_job = true;
    post(job);
    job->work(job, 0);
    post(NULL);
    await_helpers();
    in_job = false;
}

size_t threads_available(void)
{
    if (in_job || cancel_is_put_off()) {
        return 1;
    }
    return size_min(pool.limit > 0 ? pool.limit : core_count(), MAX_THREADS);
}

void threads_set_limit(size_t limit)
{
    pool.limit = limit;
}
