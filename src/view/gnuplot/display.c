/* Finding the display. A child process connects to X, because the call can block for ever. */
#include "view/gnuplot/display.h"

#include "base/work.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 20, LIFE_SECONDS = 20 };

struct xcb_connection_t;

static bool has_value(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

bool display_has_x11(void)
{
    return has_value("DISPLAY");
}

bool display_present(void)
{
#ifdef __APPLE__
    if (!getenv("DISPLAY") && !has_value("SSH_CONNECTION")) {
        return true;
    }
#endif
    return display_has_x11() || has_value("WAYLAND_DISPLAY");
}

/* Runs in the child: connects, closes `pipe` to tell the parent that the call has returned, and
 * waits to be killed. The alarm ends the child if the parent has died. The connection is made by
 * libxcb, which is installed wherever programs draw on X, and which knows the forms of $DISPLAY and
 * how to log in to the server. */
static _Noreturn void connect_and_stay(int pipe)
{
    signal(SIGALRM, SIG_DFL);
    alarm(LIFE_SECONDS);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    void *library = dlopen("libxcb.so.1", RTLD_LAZY | RTLD_LOCAL);
    struct xcb_connection_t *(*connect)(const char *display, int *screen) = NULL;
    *(void **)&connect = library ? dlsym(library, "xcb_connect") : NULL;
    if (connect) {
        connect(NULL, NULL);
    }
    close(pipe);
    pause();
    _exit(EXIT_SUCCESS);
}

bool display_answers(pid_t *caller, double seconds)
{
    const double deadline = clock_seconds() + seconds;
    int ends[2];
    *caller = 0;
    if (!display_has_x11() || has_value("WAYLAND_DISPLAY") || pipe(ends) != 0) {
        return true;
    }
    *caller = fork();
    if (*caller == 0) {
        connect_and_stay(ends[1]);
    }
    close(ends[1]);
    bool answered = false;
    while (!answered && !cancel_requested() && clock_seconds() < deadline) {
        answered = poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, POLL_MILLISECONDS) > 0;
    }
    close(ends[0]);
    return answered;
}

void display_hang_up(pid_t caller)
{
    if (caller > 0) {
        kill(caller, SIGKILL);
        while (waitpid(caller, NULL, 0) < 0 && errno == EINTR) {
        }
    }
}
