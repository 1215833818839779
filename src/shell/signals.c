/* The signals that the whole program handles. */
#include "shell/signals.h"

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

    /* Passing `ulimit -f` is then a failed write, like a full disk. */
    handle(SIGXFSZ, SIG_IGN, 0);
}

bool signals_take_continued(void)
{
    return atomic_exchange(&continued, false);
}
