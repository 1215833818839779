/* The plot window, and the gnuplot behind it.
 *
 * Commands go to gnuplot through a pipe, and gnuplot answers in its log. A figure goes in a
 * temporary file, since the x11 terminal loses bytes from the pipe while it draws panels. Each
 * script ends by printing "nldp drew" and whether there was an error. While nldp listens for keys,
 * pressing one in the window prints "nldp key". */
#include "view/gnuplot/window.h"

#include "base/memory.h"
#include "base/temporary.h"
#include "base/work.h"
#include "view/gnuplot/display.h"
#include "view/gnuplot/gnuplot.h"
#include "view/gnuplot/gnuplot_curves.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const char *const window_terminals[] = {"qt", "wxt", "x11", "aqua", NULL};

/* The options for each of window_terminals. They give the window a title, and keep gnuplot from
 * taking q and the space bar for its own commands. */
static const char *const window_options[] = {"title 'nldp' noraise", "title 'nldp' noraise ctrl",
                                             "title 'nldp' noraise ctrlq", "title 'nldp'"};

/* How many seconds to wait for the display, and for the drawing. A working display answers at once,
 * but the first window may have to index the fonts. */
static const double DISPLAY_PATIENCE = 1.5, PATIENCE = 15;

/* What gnuplot writes in its log when it cannot open a window. These words are the only sign of
 * failure: without a display gnuplot still exits with status 0, and with qt only after a minute. */
static const struct {
    const char *words;
    enum window_result result;
} complaints[] = {
    {"could not connect to display", WINDOW_UNREACHABLE},
    {"unable to open display", WINDOW_UNREACHABLE},
    {"Failed to initialize wxWidgets", WINDOW_UNREACHABLE},
    {"no Qt platform plugin", WINDOW_UNREACHABLE},
    {"Could not start gnuplot_qt", WINDOW_FAILED},
    {"unknown or ambiguous terminal", WINDOW_FAILED},
};

/* The one window of the process. */
static struct {
    struct process process; /* its pid is 0 while there is none */
    off_t log_read;         /* how much of its log has been read */
    const char *usual;      /* the terminal to use unless one is named */
    bool chosen;            /* `usual` is settled, and NULL means none */
    struct text picture;    /* the commands that draw the last figure */
    double width, height;   /* of that figure, in inches */
    struct text terminal;   /* on which it was drawn, or empty if it was not */
} window;

/* Adds to `log_text` what gnuplot has written in its log since the last call. */
static void read_log(struct text *log_text)
{
    char bytes[512];
    for (;;) {
        const ssize_t count =
            pread(fileno(window.process.log), bytes, sizeof bytes, window.log_read);
        if (count <= 0) {
            return;
        }
        text_add_bytes(log_text, bytes, (size_t)count);
        window.log_read += count;
    }
}

/* Decides from `log_text` how the drawing went, after `waited` seconds. Here WINDOW_NONE means that
 * it is too early to say. */
static enum window_result result_from_log(const char *log_text, double waited, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(complaints); i++) {
        const char *display = getenv("DISPLAY");
        if (strstr(log_text, complaints[i].words)) {
            if (complaints[i].result == WINDOW_UNREACHABLE) {
                error_set(err, "gnuplot cannot reach the display '%.100s'", display ? display : "");
            } else {
                error_set(err, "gnuplot cannot open a window: %s", complaints[i].words);
            }
            return complaints[i].result;
        }
    }
    if (strstr(log_text, "nldp drew 0\n")) {
        return WINDOW_DRAWN;
    }
    const char *message = strstr(log_text, "nldp drew 1 ");
    if (message && strchr(message, '\n')) {
        message += strlen("nldp drew 1 ");
        error_set(err, "gnuplot failed: %.*s", (int)strcspn(message, "\n"), message);
        return WINDOW_FAILED;
    }
    if (waited > PATIENCE) {
        error_set(err, "gnuplot's window did not answer in %.0f seconds", PATIENCE);
        return WINDOW_UNREACHABLE;
    }
    return cancel_poll(err) ? WINDOW_NONE : WINDOW_FAILED;
}

/* Sends `script` to the window's gnuplot, and waits until it has drawn or failed. */
static enum window_result send_and_wait(const struct text *script, struct error *err)
{
    const double started = clock_seconds();
    struct text log_text = {0};
    read_log(&log_text);
    text_clear(&log_text);
    enum window_result result = WINDOW_NONE;
    for (size_t sent = 0; result == WINDOW_NONE;) {
        process_feed(&window.process, script, &sent);
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        const bool ended = process_ended(&window.process);
        read_log(&log_text);
        result = result_from_log(text_string(&log_text), clock_seconds() - started, err);
        if (ended && result == WINDOW_NONE) {
            gnuplot_blame(&window.process, err);
            result = WINDOW_FAILED;
        }
    }
    text_free(&log_text);
    return result;
}

/* Draws the picture with `terminal`, starting gnuplot if none is running. After a failure that
 * gnuplot is ended, so that the next plot starts afresh. */
static enum window_result draw(const char *terminal, struct error *err)
{
    if (window.process.pid && process_ended(&window.process)) {
        window_leave();
    }
    if (!window.process.pid && !gnuplot_start(&window.process, GNUPLOT_WINDOW, err)) {
        return WINDOW_FAILED;
    }
    char *path = temporary_write("nldp-plot", "gp", text_string(&window.picture), err);
    if (!path) {
        return WINDOW_FAILED;
    }
    size_t kind = 0;
    while (strncmp(terminal, window_terminals[kind], strlen(window_terminals[kind])) != 0) {
        kind++;
    }
    struct text script = {0};
    text_printf(&script,
                "reset session\nreset errors\nset encoding utf8\nset terminal %s noenhanced %s",
                terminal, window_options[kind]);
    if (window.width > 0 && !strstr(terminal, "size")) {
        text_printf(&script, " size %.0f, %.0f", 120 * window.width, 120 * window.height);
    }
    text_add(&script, "\nset mouse\nload ");
    script_add_quoted(&script, path, strlen(path), false);
    text_add(&script, "\nprint 'nldp drew ' . (GPVAL_ERRNO ? '1 ' . GPVAL_ERRMSG : '0')\n");
    pid_t caller = 0;
    enum window_result result = WINDOW_UNREACHABLE;
    if (display_answers(&caller, DISPLAY_PATIENCE)) {
        result = send_and_wait(&script, err);
    } else if (cancel_poll(err)) {
        error_set(err, "the display '%.100s' does not answer", getenv("DISPLAY"));
    }
    display_hang_up(caller);
    unlink(path);
    free(path);
    text_free(&script);
    if (result != WINDOW_DRAWN) {
        process_kill(&window.process);
        window_leave();
    }
    return result;
}

/* Asks gnuplot which terminals it has, and tries those that are windows in turn. It stops at the
 * first that draws, or once the display proves unreachable. */
static enum window_result draw_on_first(struct error *err)
{
    struct text question = {0}, known = {0};
    struct error ignored;
    text_add(&question, "set print '-'\nprint ' ' . GPVAL_TERMINALS . ' '\n");
    const bool asked = gnuplot_run(&question, &known, &ignored);
    enum window_result result = WINDOW_NONE;
    for (const char *const *name = window_terminals;
         asked && *name && (result == WINDOW_NONE || result == WINDOW_FAILED) &&
         !cancel_requested();
         name++) {
        char *word = text_format(" %s ", *name);
        const bool lacks_display = strcmp(*name, "x11") == 0 && !display_has_x11();
        if (strstr(text_string(&known), word) && !lacks_display) {
            window.usual = *name;
            result = draw(*name, err);
        }
        free(word);
    }
    text_free(&question);
    text_free(&known);
    return result;
}

/* Draws the picture on the usual terminal, which the first call chooses. */
static enum window_result draw_on_usual(struct error *err)
{
    const enum window_result result = window.chosen ? draw(window.usual, err) : draw_on_first(err);
    if (!cancel_requested()) {
        window.chosen = true;
        window.usual = result == WINDOW_DRAWN ? window.usual : NULL;
    }
    return result;
}

enum window_result window_show(const struct figure *figure, const char *terminal, struct error *err)
{
    if (!terminal && (!display_present() || (window.chosen && !window.usual))) {
        return WINDOW_NONE;
    }
    text_clear(&window.picture);
    text_clear(&window.terminal);
    script_add_figure(&window.picture, figure);
    window.width = figure->width;
    window.height = figure->height;
    const enum window_result result = terminal ? draw(terminal, err) : draw_on_usual(err);
    if (result == WINDOW_DRAWN) {
        text_add(&window.terminal, terminal ? terminal : window.usual);
    }
    return result;
}

const char *window_picture(void)
{
    return window.terminal.length > 0 ? text_string(&window.picture) : "";
}

void window_redraw(const char *picture)
{
    if (!*picture || window.terminal.length == 0 || strcmp(picture, window_picture()) == 0) {
        return;
    }
    struct error ignored;
    text_clear(&window.picture);
    text_add(&window.picture, picture);
    if (draw(text_string(&window.terminal), &ignored) != WINDOW_DRAWN) {
        text_clear(&window.terminal);
    }
}

void window_listen(bool listening)
{
    static const char *const keys[] = {" ", "Return", "Escape", "Right", "Down", "PageDown"};
    static const char *const back_keys[] = {"Left", "Up", "PageUp"};
    if (!window.process.pid) {
        return;
    }
    struct text script = {0};
    read_log(&script);
    text_clear(&script);
    text_add(&script, "reset bind\n");
    for (size_t i = 0; listening && i < COUNT_OF(keys); i++) {
        text_printf(&script, "bind allwindows '%s' 'print \"nldp key\"'\n", keys[i]);
    }
    for (size_t i = 0; listening && i < COUNT_OF(back_keys); i++) {
        text_printf(&script, "bind allwindows '%s' 'print \"nldp key back\"'\n", back_keys[i]);
    }
    for (char key = 'a'; listening && key <= 'z'; key++) {
        text_printf(&script, "bind allwindows '%c' 'print \"nldp key%s\"'\n", key,
                    key == 'q' ? " q" : "");
    }
    process_feed(&window.process, &script, &(size_t){0});
    text_free(&script);
}

int window_key(void)
{
    struct text log_text = {0};
    if (window.process.pid) {
        read_log(&log_text);
    }
    int key = 0;
    if (strstr(text_string(&log_text), "nldp key q")) {
        key = 'q';
    } else if (strstr(text_string(&log_text), "nldp key back")) {
        key = '\b';
    } else if (strstr(text_string(&log_text), "nldp key")) {
        key = ' ';
    }
    text_free(&log_text);
    return key;
}

void window_leave(void)
{
    if (window.process.pid) {
        process_close(&window.process);
    }
    window.log_read = 0;
}
