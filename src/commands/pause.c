/* pause: wait for a key, at a terminal only. */
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "view/gnuplot/window.h"
#include "view/print/transcript.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* Waits for a key in the terminal or the plot window, and returns its first byte, or EOF. Ctrl-C
 * and Ctrl-Z arrive as bytes too, so that the terminal gets its `usual` settings back before they
 * take effect. */
static int read_key(const struct termios *usual)
{
    enum { POLL_MILLISECONDS = 50 };
    struct termios raw = *usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    fflush(stdout);

    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    int ready = 0, in_window = 0;
    window_listen(true);
    while (!cancel_requested() && !in_window && (ready == 0 || (ready < 0 && errno == EINTR))) {
        ready = poll(&input, 1, POLL_MILLISECONDS);
        in_window = window_key();
    }
    window_listen(false);
    unsigned char key = 0;
    const bool pressed = ready > 0 && read(STDIN_FILENO, &key, 1) == 1;
    if (key >= 0x80 || key == '\033') {
        tcflush(STDIN_FILENO, TCIFLUSH); /* the rest of an arrow key, or of a wide character */
    }
    tcsetattr(STDIN_FILENO, TCSANOW, usual);
    if (pressed) {
        return key;
    }
    return in_window ? in_window : EOF;
}

/* Shows `prompt`, waits for a key, wipes the prompt, and returns the key. */
static int ask(const char *prompt, const struct termios *usual)
{
    struct printer out = printer_for(stdout);
    out.recorded = false;
    print_text(&out, INK_FAINT, "%s", prompt);
    const int key = read_key(usual);
    printf("\r%*s\r", (int)strlen(prompt), "");
    fflush(stdout);
    return key;
}

static bool wait_for_key(struct call *call, struct error *err)
{
    struct session *session = call->session;
    struct termios usual;
    transcript_add(ENTRY_PAUSE, "", NULL);
    if (session_quiet(session) || !isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &usual) != 0) {
        return true;
    }
    const bool may_stop = !session_at_prompt(session);
    const char *prompt = may_stop ? "[any key goes on; q stops]" : "[any key goes on]";
    int key = ask(prompt, &usual);

    /* Ctrl-Z suspends the program, which asks again when it is resumed. */
    while (key == usual.c_cc[VSUSP]) {
        kill(0, SIGTSTP);
        key = ask(prompt, &usual);
    }
    if (key == usual.c_cc[VINTR]) {
        cancel_request();
    }
    if (may_stop && key == 'q') {
        session->quitting = true;
        call_replay(call, "%s", "");
    }
    return cancel_poll(err);
}

const struct command command_pause = {
    .name = "pause",
    .group = GROUP_SESSION,
    .usage = "pause",
    .summary = "wait for a key",
    .manual = "At a terminal it waits for any key, and q ends the script or the lesson. Anywhere "
              "else, and under --quiet, it does nothing, so a lesson also runs unattended. In a "
              "handout, what follows it is folded away.",
    .example = "say \"Will the error fall if eps doubles? Guess first.\"\n"
               "pause",
    .unrecorded = true,
    .unshown = true,
    .run = wait_for_key,
};
