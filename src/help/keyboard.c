/* Taking keys one at a time from the terminal, and naming those that are escape sequences. */
#include "help/keyboard.h"

#include "base/work.h"
#include "view/gnuplot/window.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 50, NO_BYTE = -2, ESCAPE = 27, DELETE = 127 };

bool keyboard_is_there(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

/* Ctrl-C and Ctrl-Z arrive as bytes too, so that the terminal can get its usual settings back
 * before they take effect. */
static void take_keys(const struct keyboard *keyboard)
{
    struct termios raw = keyboard->usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    window_listen(true);
}

struct keyboard keyboard_open(void)
{
    struct keyboard keyboard = {0};
    tcgetattr(STDIN_FILENO, &keyboard.usual);
    take_keys(&keyboard);
    return keyboard;
}

void keyboard_close(const struct keyboard *keyboard)
{
    fflush(stdout);
    window_listen(false);
    tcsetattr(STDIN_FILENO, TCSANOW, &keyboard->usual);
}

/* The terminal's next byte, NO_BYTE if none comes soon, or PRESS_END. */
static int next_byte(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, POLL_MILLISECONDS) <= 0) {
        return NO_BYTE;
    }
    unsigned char byte = 0;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : PRESS_END;
}

/* Reads what follows an escape. An arrow sends "[D" or "OD", and PageUp sends "[5~". */
static enum press read_sequence(void)
{
    const int opener = next_byte();
    if (opener != '[' && opener != 'O') {
        return PRESS_OTHER;
    }
    const int first = next_byte();
    int last = first;
    while (last >= '0' && last < '@') {
        last = next_byte();
    }
    if (last == 'D' || last == 'A' || (first == '5' && last == '~')) {
        return PRESS_BACK;
    }
    if (last == 'C' || last == 'B' || (first == '6' && last == '~')) {
        return PRESS_FORWARD;
    }
    return PRESS_OTHER;
}

int keyboard_read(const struct keyboard *keyboard)
{
    fflush(stdout);
    int byte = NO_BYTE;
    while (byte == NO_BYTE) {
        if (cancel_requested()) {
            return PRESS_END;
        }
        const int in_window = window_key();
        if (in_window == '\b') {
            return PRESS_BACK;
        }
        if (in_window) {
            return in_window == 'q' ? PRESS_WINDOW_QUIT : PRESS_FORWARD;
        }
        byte = next_byte();
    }
    const cc_t *special = keyboard->usual.c_cc;
    if (byte == special[VINTR]) {
        cancel_request();
        return PRESS_END;
    }
    if (byte == special[VSUSP]) {
        keyboard_close(keyboard);
        kill(0, SIGTSTP);
        take_keys(keyboard);
        return PRESS_RESUMED;
    }
    if (byte == special[VERASE] || byte == DELETE || byte == '\b') {
        return PRESS_ERASE;
    }
    return byte == ESCAPE ? (int)read_sequence() : byte;
}
