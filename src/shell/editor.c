/* Editing one line with Readline. Its callback interface lets Ctrl-C end the wait at once. */
#include "shell/editor.h"

#include "base/memory.h"
#include "help/completion.h"
#include "shell/signals.h"
#include "view/print/glyphs.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <readline/readline.h>

/* The editor's state is global, because Readline passes no context to its callbacks. */
static struct {
    const struct session *session;
    char *line;
    bool finished, in_block;
    struct completions offered; /* by the last Tab */
    char **matches;             /* those not yet handed to Readline, NULL-terminated */
} editor;

static char *next_match(const char *text, int state)
{
    (void)text;
    (void)state;
    return *editor.matches ? *editor.matches++ : NULL;
}

/* Turns the completion `item` into the text that Readline should insert, which Readline frees.
 * Readline replaces the text from `word` on, and the completions' stem may start before or after
 * that. Under `quote`, which is for a file with a space in its name, an opening quote is added. */
static char *as_match(const struct completions *completions, const char *item, const char *word,
                      bool quote)
{
    const char *stem = completions->stem.start;
    if (stem < word) {
        return xstrdup(item + (word - stem));
    }
    return text_format("%.*s%s%s", (int)(stem - word), word, quote ? "\"" : "", item);
}

static bool needs_quote(const struct completions *completions)
{
    for (size_t i = 0; completions->are_files && i < completions->count; i++) {
        if (strpbrk(completions->items[i].text, " ;")) {
            return true;
        }
    }
    return false;
}

/* Readline's callback for Tab. `text` is its idea of the word, from `start` to `end` in the
 * line. */
static char **attempt_completion(const char *text, int start, int end)
{
    char *line = xstrndup(rl_line_buffer, (size_t)end);
    struct completions completions = complete(editor.session, line);
    const char *stem = completions.stem.start;
    const bool quoted = completions.are_files && stem > line && strchr("\"'", stem[-1]);
    const bool quote = !quoted && needs_quote(&completions);

    char **matches = xcalloc(completions.count + 1, sizeof *matches);
    for (size_t i = 0; i < completions.count; i++) {
        matches[i] = as_match(&completions, completions.items[i].text, line + start, quote);
    }
    const char *only = completions.count == 1 ? completions.items[0].text : "";
    rl_completion_suppress_append =
        completions.unfinished || !*only || strchr("=/(", only[strlen(only) - 1]);
    rl_completion_append_character = quote ? '"' : ' ';
    if (quoted) {
        rl_completion_append_character = (unsigned char)stem[-1];
    }
    rl_attempted_completion_over = 1;

    editor.matches = matches;
    char **result = rl_completion_matches(text, next_match);
    free(matches);
    completions_free(&editor.offered);
    editor.offered = completions; /* its spans die with the line, and only its items are used */
    free(line);
    return result;
}

/* Prints each candidate on a line of its own, with as much of its meaning as fits. */
static void print_meanings(struct printer *out, const struct completions *offered)
{
    enum { GAP = 2, LEAST_ROOM = 8 };
    size_t column = 0;
    for (size_t i = 0; i < offered->count; i++) {
        column = size_max(column, glyphs_width(offered->items[i].text) + GAP + GAP);
    }
    for (size_t i = 0; i < offered->count; i++) {
        print_text(out, INK_NAME, "  %s", offered->items[i].text);
        if (offered->items[i].meaning && column + LEAST_ROOM < out->width) {
            struct text meaning = {0};
            glyphs_add_line(&meaning, offered->items[i].meaning, out->width - column - 1);
            print_pad(out, column);
            print_text(out, INK_PLAIN, "%s", text_string(&meaning));
            text_free(&meaning);
        }
        print_text(out, INK_PLAIN, "\n");
    }
}

/* Readline's callback for listing the `count` matches. If their meanings do not fit the screen, the
 * names alone are listed, in columns. */
static void list_matches(char **matches, int count, int longest)
{
    struct printer out = printer_for(stdout);
    out.recorded = false;
    bool explained = false;
    for (size_t i = 0; i < editor.offered.count; i++) {
        explained |= editor.offered.items[i].meaning != NULL;
    }
    const int point = rl_point;
    rl_point = rl_end; /* the list goes below the whole of a recalled block */
    rl_redisplay();
    rl_point = point;
    if (explained && editor.offered.count < out.height) {
        rl_crlf();
        print_meanings(&out, &editor.offered);
    } else {
        rl_display_match_list(matches, count, longest);
        if (explained) {
            print_text(&out, INK_FAINT, "Type another letter, and Tab says what each one is.\n");
        }
    }
    fflush(stdout);
    rl_forced_update_display();
}

/* How many bytes of input have come, and are not yet read. */
static int bytes_waiting(void)
{
    int count = 0;
    return ioctl(STDIN_FILENO, FIONREAD, &count) == 0 ? count : 0;
}

bool editor_has_waiting(void)
{
    return bytes_waiting() > 0;
}

/* Whether the Tab that was just read is part of a paste. More text comes with such a Tab, whereas a
 * quick typist gets at most one Enter or one more Tab ahead. */
static bool tab_is_pasted(void)
{
    const int waiting = bytes_waiting();
    if (waiting != 1) {
        return waiting > 1;
    }
    const int next = rl_read_key();
    rl_execute_next(next);
    return next != '\t' && next != '\r' && next != '\n';
}

/* Readline's command for Tab. It inserts a Tab that is pasted or is an indent, and else completes.
 */
static int on_tab(int count, int key)
{
    int start = rl_point;
    while (start > 0 && strchr(" \t", rl_line_buffer[start - 1])) {
        start--;
    }
    const bool indents = start == 0 ? editor.in_block : rl_line_buffer[start - 1] == '\n';
    if (indents || tab_is_pasted()) {
        rl_insert_text("\t");
        return 0;
    }
    return rl_complete(count, key);
}

void editor_open(const struct session *session)
{
    static char word_breaks[] = " \t\n;=,([{\"'";
    editor.session = session;
    rl_change_environment = 0; /* or ncurses would obey LINES and COLUMNS after a resize */
    rl_readline_name = "nldp";
    rl_persistent_signal_handlers = 1;
    rl_completer_word_break_characters = word_breaks;
    rl_attempted_completion_function = attempt_completion;

    /* These are set before rl_initialize reads ~/.inputrc, so that the user can override them. */
    rl_variable_bind("show-all-if-unmodified", "on");
    rl_bind_key_in_map('\t', on_tab, emacs_standard_keymap);
    rl_bind_key_in_map('\t', on_tab, vi_insertion_keymap);
    rl_completion_display_matches_hook = list_matches;
    rl_initialize();
}

static void on_line(char *line)
{
    editor.line = line;
    editor.finished = true;
    rl_callback_handler_remove();
}

char *editor_read(const char *prompt, bool in_block)
{
    /* A signal that goes to another thread does not interrupt poll, so poll has a time limit. */
    enum { POLL_MILLISECONDS = 250 };
    editor.line = NULL;
    editor.finished = false;
    editor.in_block = in_block;
    signals_take_continued();
    rl_reset_screen_size();
    rl_callback_handler_install(prompt, on_line);
    while (!editor.finished) {
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        const bool ready = poll(&input, 1, POLL_MILLISECONDS) > 0;
        rl_check_signals();
        if (cancel_requested()) {
            rl_free_line_state();
            rl_callback_sigcleanup();
            on_line(NULL);
        } else if (signals_take_continued()) {
            rl_forced_update_display();
        } else if (ready) {
            rl_callback_read_char();
        }
    }
    return editor.line;
}
