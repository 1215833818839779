/* The pulse's thread. It is made once and kept, since a loop may start a million pulses. */
#include "view/live/pulse.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

static const double SILENCE = 0.2; /* seconds before the first beat */
enum { PERIOD_NANOSECONDS = 100000000, STACK_BYTES = 1 << 20 };

/* What the two threads share. The lock is held throughout a beat. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t started;
    struct progress *progress; /* NULL while the pulse is stopped */
    double since;              /* when it was started */
} pulse = {.lock = PTHREAD_MUTEX_INITIALIZER, .started = PTHREAD_COND_INITIALIZER};

static void *keep_beating(void *unused)
{
    for (;;) {
        pthread_mutex_lock(&pulse.lock);
        while (!pulse.progress) {
            pthread_cond_wait(&pulse.started, &pulse.lock);
        }
        if (clock_seconds() - pulse.since >= SILENCE) {
            pulse.progress->show(pulse.progress, NULL);
        }
        pthread_mutex_unlock(&pulse.lock);
        nanosleep(&(struct timespec){.tv_nsec = PERIOD_NANOSECONDS}, NULL);
    }
    return unused;
}

/* Makes the thread, with signals blocked so that they go to the main thread and interrupt its
 * waits. SIGPIPE and SIGTTOU stay unblocked, because the thread's own writes can raise them. */
static void make_thread(void)
{
    sigset_t blocked, usual;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGPIPE);
    sigdelset(&blocked, SIGTTOU);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &blocked, &usual);
    pthread_create(&thread, &attributes, keep_beating, NULL);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    pthread_attr_destroy(&attributes);
}

void pulse_start(struct progress *progress)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_thread);
    pthread_mutex_lock(&pulse.lock);
    pulse.progress = progress;
    pulse.since = clock_seconds();
    pthread_cond_signal(&pulse.started);
    pthread_mutex_unlock(&pulse.lock);
}

void pulse_stop(void)
{
    pthread_mutex_lock(&pulse.lock);
    pulse.progress = NULL;
    pthread_mutex_unlock(&pulse.lock);
}
