/* The full screen: ncurses, keys, and the signals that must not leave the terminal spoilt.
 *
 * A signal handler may not call ncurses. So the bytes that restore the terminal are worked out when
 * the screen opens, and a handler only has to write them. */
#include "view/live/screen.h"

#include "base/memory.h"
#include "base/work.h"
#include "view/print/print.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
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

/* The state of the screen. It is static because signal handlers need it. */
static struct {
    SCREEN *curses;
    TERMINAL *earlier_terminal; /* the terminfo record that Readline uses */
    struct canvas canvas;
    bool colour, takes_keys;

    struct sigaction earlier[COUNT_OF(caught_signals)]; /* the handlers before ours */
    struct termios shell_modes, view_modes;
    char restore_codes[256]; /* what endwin would send, which a handler may not call */
    atomic_bool resized;
    atomic_bool given_back; /* the terminal is as the shell had it, as after Ctrl-Z */
} screen;

/* A lock that is held while drawing and while handling a signal, which may arrive on any thread. It
 * is not a mutex, because a handler may not lock a mutex. */
static atomic_flag in_use = ATOMIC_FLAG_INIT;

static void lock_screen(void)
{
    while (atomic_flag_test_and_set(&in_use)) {
        poll(NULL, 0, 1);
    }
}

static sigset_t caught_set(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(caught_signals); i++) {
        sigaddset(&set, caught_signals[i]);
    }
    return set;
}

/* Blocks the caught signals on this thread and takes the lock. Returns the earlier signal mask, for
 * end_drawing to put back. */
static sigset_t begin_drawing(void)
{
    const sigset_t caught = caught_set();
    sigset_t usual;
    pthread_sigmask(SIG_BLOCK, &caught, &usual);
    lock_screen();
    return usual;
}

static void end_drawing(const sigset_t *usual)
{
    atomic_flag_clear(&in_use);
    pthread_sigmask(SIG_SETMASK, usual, NULL);
}

/* Puts the terminal back as the shell had it. It is safe in a signal handler. */
static void give_back(void)
{
    if (!screen.given_back && screen.restore_codes[0] &&
        write(STDOUT_FILENO, screen.restore_codes, strlen(screen.restore_codes)) >= 0) {
        tcsetattr(STDIN_FILENO, TCSADRAIN, &screen.shell_modes);
    }
    screen.given_back = true;
}

/* Lets signal `number` do what it would have done without the view. This returns if the process
 * goes on, as it does after Ctrl-Z and fg. */
static void raise_as_before(int number)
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
    pthread_sigmask(SIG_BLOCK, &only, NULL);
    sigaction(number, &ours, NULL);
}

static void on_signal(int number)
{
    const int saved_errno = errno;
    lock_screen();
    if (number == SIGWINCH) {
        screen.resized = true;
    } else {
        give_back();
    }
    raise_as_before(number);
    atomic_flag_clear(&in_use);
    errno = saved_errno;
}

/* Installs the handlers. Call it before ncurses starts, because ncurses installs handlers of its
 * own on signals that have none, and never removes them. */
static void catch_signals(void)
{
    const struct sigaction ours = {
        .sa_handler = on_signal, .sa_mask = caught_set(), .sa_flags = SA_RESTART};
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

/* Takes one byte from tputs, and keeps it in place of sending it. */
static int add_restore_byte(int byte)
{
    const size_t length = strlen(screen.restore_codes);
    if (length + 1 < sizeof screen.restore_codes) {
        screen.restore_codes[length] = (char)byte;
    }
    return byte;
}

static void compose_restore_codes(void)
{
    const char *const parts[] = {exit_attribute_mode, cursor_normal,
                                 exit_ca_mode ? exit_ca_mode : clear_screen};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) {
            tputs(parts[i], 1, add_restore_byte);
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

/* Fails unless the terminal can move its cursor to any cell. This is asked before ncurses starts,
 * because on a dumb terminal ncurses would start and then draw rubbish. */
static bool check_terminal(struct error *err)
{
    static const char advice[] = "on most terminals, 'TERM=xterm-256color nldp' works";
    const char *name = getenv("TERM");
    if (!name || !*name) {
        return error_set(err, "TERM is not set; %s", advice);
    }
    int status = 0;
    if (setupterm(NULL, STDOUT_FILENO, &status) != OK) {
        return error_set(err,
                         "'%.60s' was not found in terminfo, the database of terminals; %s, and "
                         "TERMINFO can name the database's folder",
                         name, advice);
    }
    const bool can_move = cursor_address != NULL;
    if (cur_term != screen.earlier_terminal) {
        del_curterm(set_curterm(screen.earlier_terminal));
    }
    if (!can_move) {
        return error_set(err, "TERM is '%.60s', a terminal that cannot move its cursor", name);
    }
    return true;
}

static void start_curses(void)
{
    cbreak();
    noecho();
    typeahead(-1);
    curs_set(0);
    choose_colours();
    compose_restore_codes();
    tcgetattr(STDIN_FILENO, &screen.view_modes);
    /* One waiting byte is a key that was pressed early, or a second Enter. More bytes are a command
     * that was typed ahead. */
    int waiting = 0;
    screen.takes_keys = ioctl(STDIN_FILENO, FIONREAD, &waiting) != 0 || waiting <= 1;
}

static bool take_over(struct error *err)
{
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &screen.shell_modes) != 0) {
        return error_set(err, "there is no terminal");
    }
    if (!in_foreground()) {
        return error_set(err, "nldp is running in the background");
    }
    if (!check_terminal(err)) {
        return false;
    }
    fflush(stdout);
    const sigset_t usual = begin_drawing();
    catch_signals();
    screen.curses = newterm(NULL, stdout, stdin);
    if (screen.curses) {
        start_curses();
    } else {
        release_signals();
    }
    end_drawing(&usual);
    if (!screen.curses) {
        return error_set(err, "ncurses failed to start");
    }
    return true;
}

bool screen_open(void)
{
    static bool warned;
    memset(&screen, 0, sizeof screen);
    screen.earlier_terminal = cur_term;
    struct error why = {0};
    if (take_over(&why)) {
        return true;
    }
    if (!warned) {
        warned = true;
        fflush(stdout);
        struct printer out = printer_for(stderr);
        char *message = text_format("the live view cannot start, because %s", why.message);
        print_text(&out, INK_WARNING, "warning: ");
        print_wrapped(&out, INK_PLAIN, 2, message);
        free(message);
    }
    return false;
}

void screen_close(void)
{
    const sigset_t usual = begin_drawing();
    if (!screen.given_back) {
        if (!exit_ca_mode) {
            erase(); /* there is no other screen to go back to */
            refresh();
        }
        endwin();
    }
    screen.given_back = true;
    delscreen(screen.curses);
    set_curterm(screen.earlier_terminal);
    canvas_free(&screen.canvas);
    release_signals();
    end_drawing(&usual);
}

static struct box present_size(void)
{
    const struct printer size = printer_for(stdout);
    return (struct box){.width = (int)size_min(size.width, LARGEST_SIDE),
                        .height = (int)size_min(size.height, LARGEST_SIDE)};
}

struct canvas *screen_canvas(void)
{
    const struct box size = present_size();
    canvas_reset(&screen.canvas, size.width, size.height, screen.colour);
    return &screen.canvas;
}

struct canvas *screen_last_canvas(void)
{
    const struct box size = present_size();
    const bool fits = size.width == screen.canvas.width && size.height == screen.canvas.height;
    return fits ? &screen.canvas : screen_canvas();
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

/* Takes over the terminal again, after Ctrl-Z and fg. */
static void take_back(void)
{
    tcsetattr(STDIN_FILENO, TCSADRAIN, &screen.view_modes);
    putp(enter_ca_mode ? enter_ca_mode : "");
    putp(cursor_invisible ? cursor_invisible : "");
    fflush(stdout);
    clearok(curscr, TRUE);
    screen.given_back = false;
}

void screen_show(void)
{
    const struct canvas *canvas = &screen.canvas;
    if (screen.given_back && (!in_foreground() || cancel_requested())) {
        return;
    }
    const sigset_t usual = begin_drawing();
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
    end_drawing(&usual);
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
        screen.resized = false;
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
