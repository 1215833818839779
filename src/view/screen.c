/* The full screen: ncurses, keys, and the signals that must not leave the terminal spoilt. */
#include "view/screen.h"

#include "base/memory.h"
#include "base/work.h"
#include "view/print.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

enum { CONTROL_L = 12, LARGEST_SIDE = 1000 };

static const int caught_signals[] = {SIGWINCH, SIGTSTP, SIGTERM, SIGHUP, SIGQUIT};

/* Static, because signal handlers need it. */
static struct {
    SCREEN *curses;
    TERMINAL *earlier_terminal; /* Readline's */
    struct canvas canvas;
    bool colour, takes_keys;

    pthread_t owner;
    struct sigaction earlier[COUNT_OF(caught_signals)];
    struct termios shell_modes, view_modes;
    char farewell[256]; /* what endwin would send, which a handler may not call */
    volatile sig_atomic_t resized, given_back;
} screen;

static void give_back(void)
{
    if (!screen.given_back && screen.farewell[0] &&
        write(STDOUT_FILENO, screen.farewell, strlen(screen.farewell)) >= 0) {
        tcsetattr(STDIN_FILENO, TCSADRAIN, &screen.shell_modes);
    }
    screen.given_back = 1;
}

/* Lets the signal do what it would have done without the view, which may return. */
static void pass_on(int number)
{
    size_t index = 0;
    while (caught_signals[index] != number) {
        index++;
    }
    struct sigaction ours;
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigaction(number, &screen.earlier[index], &ours);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    sigaction(number, &ours, NULL);
}

static void on_signal(int number)
{
    const int saved_errno = errno;
    if (!pthread_equal(pthread_self(), screen.owner)) {
        pthread_kill(screen.owner, number); /* which may be drawing, and then has it blocked */
    } else if (number == SIGWINCH) {
        screen.resized = 1;
        pass_on(number);
    } else {
        give_back();
        pass_on(number);
    }
    errno = saved_errno;
}

static void mask_signals(int how)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(caught_signals); i++) {
        sigaddset(&set, caught_signals[i]);
    }
    pthread_sigmask(how, &set, NULL);
}

/* Ncurses installs its own handlers, for good, on signals that have none. So these come first. */
static void catch_signals(void)
{
    const struct sigaction ours = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(caught_signals); i++) {
        sigaction(caught_signals[i], NULL, &screen.earlier[i]);
        if (screen.earlier[i].sa_handler != SIG_IGN || caught_signals[i] == SIGWINCH) {
            sigaction(caught_signals[i], &ours, NULL);
        }
    }
}

static void release_signals(void)
{
    for (size_t i = 0; i < COUNT_OF(caught_signals); i++) {
        sigaction(caught_signals[i], &screen.earlier[i], NULL);
    }
}

static bool in_foreground(void)
{
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

static int add_to_farewell(int byte)
{
    const size_t length = strlen(screen.farewell);
    if (length + 1 < sizeof screen.farewell) {
        screen.farewell[length] = (char)byte;
    }
    return byte;
}

static void compose_farewell(void)
{
    const char *const parts[] = {exit_attribute_mode, cursor_normal,
                                 exit_ca_mode ? exit_ca_mode : clear_screen};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) {
            tputs(parts[i], 1, add_to_farewell);
        }
    }
}

static void choose_colours(void)
{
    screen.colour =
        print_colour_allowed() && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (short hue = HUE_GREY; hue < HUE_COUNT && screen.colour; hue++) {
        init_pair(hue, (short)(COLORS >= 256 ? hue_codes[hue].of_256 : hue_codes[hue].of_8), -1);
    }
}

/* Asked before ncurses starts, which on a dumb terminal would succeed and then draw rubbish. */
static bool can_address_cursor(void)
{
    int status = 0;
    if (setupterm(NULL, STDOUT_FILENO, &status) != OK) {
        return false;
    }
    const bool can = cursor_address != NULL;
    if (cur_term != screen.earlier_terminal) {
        del_curterm(set_curterm(screen.earlier_terminal));
    }
    return can;
}

static void start_curses(void)
{
    cbreak();
    noecho();
    typeahead(-1);
    curs_set(0);
    choose_colours();
    compose_farewell();
    tcgetattr(STDIN_FILENO, &screen.view_modes);
    /* One byte is a key pressed early, or a second Enter. More is a command. */
    int waiting = 0;
    screen.takes_keys = ioctl(STDIN_FILENO, FIONREAD, &waiting) != 0 || waiting <= 1;
}

bool screen_open(void)
{
    memset(&screen, 0, sizeof screen);
    screen.owner = pthread_self();
    screen.earlier_terminal = cur_term;
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &screen.shell_modes) != 0 ||
        !in_foreground() || !can_address_cursor()) {
        return false;
    }
    fflush(stdout);
    mask_signals(SIG_BLOCK);
    catch_signals();
    screen.curses = newterm(NULL, stdout, stdin);
    if (screen.curses) {
        start_curses();
    } else {
        release_signals();
    }
    mask_signals(SIG_UNBLOCK);
    return screen.curses != NULL;
}

void screen_close(void)
{
    mask_signals(SIG_BLOCK);
    if (!screen.given_back) {
        if (!exit_ca_mode) {
            erase(); /* there is no other screen to go back to */
            refresh();
        }
        endwin();
    }
    delscreen(screen.curses);
    set_curterm(screen.earlier_terminal);
    canvas_free(&screen.canvas);
    release_signals();
    mask_signals(SIG_UNBLOCK);
}

struct canvas *screen_canvas(void)
{
    const struct printer size = printer_for(stdout);
    canvas_reset(&screen.canvas, (int)size_min(size.width, LARGEST_SIDE),
                 (int)size_min(size.height, LARGEST_SIDE), screen.colour);
    return &screen.canvas;
}

static void draw_cell(int x, int y, const struct canvas_cell *cell)
{
    static const attr_t weights[] = {[WEIGHT_BOLD] = A_BOLD, [WEIGHT_BAR] = A_REVERSE};
    const wchar_t codes[] = {(wchar_t)canvas_cell_code(cell), (wchar_t)cell->accent, 0};
    const bool dim = cell->pen.hue == HUE_GREY && screen.colour && COLORS < 256;
    cchar_t glyph;
    setcchar(&glyph, codes, weights[cell->pen.weight] | (dim ? A_DIM : 0),
             (short)(screen.colour ? cell->pen.hue : 0), NULL);
    mvadd_wch(y, x, &glyph);
}

/* After Ctrl-Z and fg. */
static void take_back(void)
{
    tcsetattr(STDIN_FILENO, TCSADRAIN, &screen.view_modes);
    putp(enter_ca_mode ? enter_ca_mode : "");
    putp(cursor_invisible ? cursor_invisible : "");
    fflush(stdout);
    clearok(curscr, TRUE);
    screen.given_back = 0;
}

void screen_show(void)
{
    const struct canvas *canvas = &screen.canvas;
    if (screen.given_back && (!in_foreground() || cancel_requested())) {
        return;
    }
    mask_signals(SIG_BLOCK);
    if (screen.given_back) {
        take_back();
    }
    if (is_term_resized(canvas->height, canvas->width)) {
        resize_term(canvas->height, canvas->width);
        clearok(curscr, TRUE);
    }
    erase();
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const struct canvas_cell *cell = &canvas->cells[y * canvas->width + x];
            if (cell->code || cell->dots) {
                draw_cell(x, y, cell);
            }
        }
    }
    refresh();
    mask_signals(SIG_UNBLOCK);
}

bool screen_takes_keys(void)
{
    return screen.takes_keys;
}

int screen_key(double seconds)
{
    struct pollfd input = {screen.takes_keys && !screen.given_back ? STDIN_FILENO : -1, POLLIN, 0};
    const int ready = poll(&input, 1, (int)ceil(1000 * fmax(seconds, 0)));
    if (screen.resized || (screen.given_back && in_foreground())) {
        screen.resized = 0;
        clearok(curscr, TRUE);
        return SCREEN_REDRAW;
    }
    unsigned char key = 0;
    if (ready <= 0 || screen.given_back) {
        return SCREEN_NO_KEY;
    }
    if (read(STDIN_FILENO, &key, 1) != 1) {
        cancel_request(); /* the terminal has gone */
        return SCREEN_NO_KEY;
    }
    if (key == CONTROL_L) {
        clearok(curscr, TRUE);
        return SCREEN_REDRAW;
    }
    return key;
}
