/* The signals that the whole program handles. */
#include "shell/signals.h"

#include "base/outfile.h"
#include "base/process.h"
#include "base/work.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool continued;

static void on_interrupt(int number)
{
    (void)number;
    cancel_request();
}

static void on_continue(int number)
{
    (void)number;
    atomic_store(&continued, true);
}

/* The handler is reset on entry, so the signal ends the program once this returns. */
static void on_fatal(int number)
{
    outfile_remove_unfinished();
    process_kill_busy();
    raise(number);
}

static void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void signals_install(void)
{
    handle(SIGINT, on_interrupt, 0);
    handle(SIGCONT, on_continue, SA_RESTART);

    static const int fatal[] = {SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction inherited;
        if (sigaction(fatal[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
            handle(fatal[i], on_fatal, (int)SA_RESETHAND);
        }
    }

    /* With this signal ignored, a write past `ulimit -f` fails as it would on a full disk. */
    handle(SIGXFSZ, SIG_IGN, 0);
}

bool signals_take_continued(void)
{
    return atomic_exchange(&continued, false);
}
