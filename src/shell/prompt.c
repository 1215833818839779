/* The interactive prompt: a reader of typed lines, and a loop that outlives errors. */
#include "shell/prompt.h"

#include "lang/interp/script.h"
#include "lang/session/diagnostics.h"
#include "shell/editor.h"
#include "shell/history.h"
#include "shell/record.h"

#include <stdlib.h>
#include <unistd.h>

/* An input whose lines are typed at the prompt. */
struct prompt_input {
    struct input input;
    const struct session *session;
    struct session_record record;
    char *history;             /* the path of the history file, or NULL */
    char *typed;               /* the last text entered; a paste has several lines */
    struct text_input pending; /* the lines of `typed` that have not been read yet */
    bool discarded;            /* Ctrl-C was pressed while typing */
};

void prompt_greet(const struct session *session, const char *version)
{
    enum { MEANING_COLUMN = 39 };
    struct printer out = session_printer(session);
    print_text(&out, INK_BOLD, "nldp %s", version);
    print_wrapped(&out, INK_PLAIN, 0, ": a workbench for private learning with public data");
    print_text(&out, INK_PLAIN, "\n");
    print_entry(&out, INK_NAME, "demo tour", MEANING_COLUMN, "a first lesson, in five minutes");
    print_entry(&out, INK_NAME, "generate mixture; learn selftrain", MEANING_COLUMN,
                "a first result, right now");
    print_entry(&out, INK_NAME, "help", MEANING_COLUMN, "every command; Tab completes them");
    print_text(&out, INK_PLAIN, "\n");
}

void prompt_read_init(struct session *session)
{
    char *path = user_file("XDG_CONFIG_HOME", ".config", "init.nldp");
    struct error err = {0};
    if (path && access(path, F_OK) == 0 && !script_source(session, path, &err)) {
        report_error(session, &err);
        cancel_clear();
    }
    free(path);
}

/* The prompt to show inside `depth` open blocks. The caller frees it. The bytes \001 and \002 tell
 * Readline that the escape codes between them take no room on the screen. */
static char *prompt_text(size_t depth)
{
    const bool bold = printer_for(stdout).colour;
    const int indent = depth < 8 ? 4 * (int)depth : 32;
    return text_format("%s%s%s %*s", bold ? "\001\033[1m\002" : "", depth > 0 ? "  ..." : "nldp>",
                       bold ? "\001\033[0m\002" : "", indent, "");
}

/* The `read` of a prompt_input. It gives the next pending line, and asks for more when none is
 * left. */
static enum read_result read_typed(struct input *self, size_t depth, struct text *out,
                                   struct error *err)
{
    struct prompt_input *prompt = (struct prompt_input *)self;
    session_record_update(&prompt->record, prompt->session);
    if (!*prompt->pending.rest) {
        cancel_clear(); /* a Ctrl-C that came too late to stop the last command */
        char *text = prompt_text(depth);
        char *typed = editor_read(text);
        free(text);
        if (!typed) {
            putchar('\n');
            prompt->discarded = !cancel_poll(err);
            return prompt->discarded ? READ_FAILED : READ_END;
        }
        free(prompt->typed);
        prompt->typed = typed;
        prompt->pending = text_input_for(typed, NULL);
        history_remember(prompt->history, typed);
    }
    prompt->pending.input.read(&prompt->pending.input, depth, out, err);
    return READ_LINE;
}

void prompt_run(struct session *session)
{
    editor_open(session);
    struct prompt_input prompt = {
        .input = {.read = read_typed, .typed = true},
        .session = session,
        .record = session_record_open(session),
        .history = history_open(),
        .pending = text_input_for("", NULL),
    };
    struct error err = {0};
    while (!script_run(session, &prompt.input, &err)) {
        if (prompt.discarded) {
            session_clear_fault(session);
        } else {
            report_error(session, &err);
        }
        prompt.discarded = false;
        prompt.pending.rest = "";
        clearerr(stdout); /* a write that Ctrl-C interrupted is no failure of the session */
    }
    session_record_close(&prompt.record, session);
    free(prompt.typed);
    free(prompt.history);
}
