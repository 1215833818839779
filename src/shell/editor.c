/* Editing one line with Readline. Its callback interface lets Ctrl-C end the wait at once. */
#include "shell/editor.h"

#include "base/memory.h"
#include "help/completion.h"
#include "shell/signals.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <readline/readline.h>

/* The editor's state is global, because Readline passes no context to its callbacks. */
static struct {
    const struct session *session;
    char *line;
    bool finished;
    char **matches; /* those not yet handed to Readline, NULL-terminated */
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
        if (strpbrk(completions->items[i], " ;")) {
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
        matches[i] = as_match(&completions, completions.items[i], line + start, quote);
    }
    const char *only = completions.count == 1 ? completions.items[0] : "";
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
    completions_free(&completions);
    free(line);
    return result;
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

    /* This is set before rl_initialize reads ~/.inputrc, so that the user can override it. */
    rl_variable_bind("show-all-if-unmodified", "on");
    rl_initialize();
}

static void on_line(char *line)
{
    editor.line = line;
    editor.finished = true;
    rl_callback_handler_remove();
}

char *editor_read(const char *prompt)
{
    /* A signal that goes to another thread does not interrupt poll, so poll has a time limit. */
    enum { POLL_MILLISECONDS = 250 };
    editor.line = NULL;
    editor.finished = false;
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
