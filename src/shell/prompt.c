/* The interactive prompt: a reader of typed lines, and a loop that outlives errors. */
#include "shell/prompt.h"

#include "lang/interp/script.h"
#include "lang/session/diagnostics.h"
#include "shell/block.h"
#include "shell/editor.h"
#include "shell/history.h"
#include "shell/record.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What all the prompts of the process share, since a lesson may open one inside another. */
static struct {
    bool open;
    char *history; /* the path of the history file, or NULL */
    struct session_record record;
} shared;

/* An input whose lines are typed at the prompt. */
struct prompt_input {
    struct input input;
    const struct session *session;
    struct typed_block block;
    char *typed;               /* the last text entered; a paste has several lines */
    struct text_input pending; /* the lines of `typed` that have not been read yet */
    struct text held;          /* the rest of a paste, which waits for a line to be typed again */
    size_t depth;              /* the blocks that were open at the last line */
    bool waiting;              /* more input had come when the last line was entered */
    bool ended;                /* Ctrl-D was pressed */
    bool discarded;            /* Ctrl-C was pressed while typing */
};

void prompt_greet(const struct session *session, const char *version)
{
    enum { MEANING_COLUMN = 39 };
    struct printer out = session_printer(session);
    print_text(&out, INK_BOLD, "nldp %s", version);
    print_wrapped(&out, INK_PLAIN, 0, ": a workbench for private learning with public data");
    print_text(&out, INK_PLAIN, "\n");
    print_entry(&out, INK_NAME, "demo coin", MEANING_COLUMN, "a first lesson, in five minutes");
    print_entry(&out, INK_NAME, "generate mixture; learn selftrain", MEANING_COLUMN,
                "a first result, right now");
    print_entry(&out, INK_NAME, "help", MEANING_COLUMN, "the commands; Tab completes them");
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

/* Makes `text`, which the prompt takes over, the lines to be read next. */
static void set_pending(struct prompt_input *prompt, char *text)
{
    free(prompt->typed);
    prompt->typed = text;
    prompt->pending = text_input_for(text, NULL);
}

/* Shows the prompt, and returns what editor_read does. */
static char *ask(struct prompt_input *prompt)
{
    char *text = prompt_text(prompt->depth);
    char *typed = editor_read(text, prompt->depth > 0);
    free(text);
    prompt->waiting = typed && editor_has_waiting();
    return typed;
}

/* The `read` of a prompt_input. It gives the next pending line, and asks for more when none is
 * left. */
static enum read_result read_typed(struct input *self, size_t depth, struct text *out,
                                   struct error *err)
{
    struct prompt_input *prompt = (struct prompt_input *)self;
    session_record_update(&shared.record, prompt->session);
    prompt->depth = depth;
    if (!*prompt->pending.rest) {
        cancel_clear(); /* a Ctrl-C that came too late to stop the last command */
        if (depth == 0) {
            block_close(&prompt->block); /* a comment is no statement, but is worth recalling */
        }
        char *typed = ask(prompt);
        if (!typed) {
            putchar('\n');
            prompt->discarded = !cancel_poll(err);
            prompt->ended = !prompt->discarded;
            return prompt->discarded ? READ_FAILED : READ_END;
        }
        char *line = block_add(&prompt->block, typed, depth);
        if (prompt->held.length > 0) {
            char *rest = block_add(&prompt->block, text_string(&prompt->held), 0);
            set_pending(prompt, text_format("%s\n%s", line, rest));
            text_clear(&prompt->held);
            free(rest);
            free(line);
        } else {
            set_pending(prompt, line);
        }
        free(typed);
    }
    prompt->pending.input.read(&prompt->pending.input, depth, out, err);
    return READ_LINE;
}

/* Sets aside the lines that were pasted after a mistyped one, since none of them is its correction.
 * A terminal without bracketed paste sends them as if they had been typed ahead. */
static void hold_rest_of_paste(struct prompt_input *prompt)
{
    text_add(&prompt->held, prompt->pending.rest);
    while (prompt->waiting) {
        char *typed = ask(prompt);
        text_printf(&prompt->held, "%s%s", prompt->held.length > 0 ? "\n" : "", typed ? typed : "");
        free(typed);
    }
}

/* Reports the mistake `err` in the last line of an open block, and has the parser read the block
 * again up to that line. */
static void ask_again(struct prompt_input *prompt, const struct error *err)
{
    hold_rest_of_paste(prompt);
    struct session *session = prompt->block.session;
    char *kept = block_rewind(&prompt->block, session->fault.line->text);
    report_error(session, err);
    struct printer out = printer_for(stderr);
    print_wrapped(
        &out, INK_FAINT, 0,
        prompt->held.length > 0
            ? "Type that line again, and the rest of your paste will follow it. Ctrl-C "
              "drops the block."
            : "The block is kept. Type that line again (Up recalls it), or Ctrl-C to drop "
              "all.");
    set_pending(prompt, kept);
}

/* Reports the failure `err`, and prepares `prompt` for the next line. */
static void recover(struct prompt_input *prompt, struct error *err)
{
    struct session *session = prompt->block.session;
    const bool in_block = prompt->block.good.length > 0 && !prompt->ended && session->fault.line;
    if (in_block && err->kind != ERROR_INTERRUPTED && isatty(STDIN_FILENO)) {
        ask_again(prompt, err);
        return;
    }
    if (prompt->discarded) {
        session_clear_fault(session);
    } else {
        if (in_block) { /* nobody is there to type the line again */
            error_append(err, "%s The whole block is dropped",
                         err->message[strlen(err->message) - 1] == '?' ? "" : ".");
        }
        report_error(session, err);
    }
    block_close(&prompt->block);
    text_clear(&prompt->held);
    prompt->pending.rest = "";
}

void prompt_run(struct session *session)
{
    if (!shared.open) {
        editor_open(session);
        shared.history = history_open();
        shared.record = session_record_open(session);
        shared.open = true;
    }
    struct prompt_input prompt = {
        .input = {.read = read_typed, .typed = true, .watcher = &prompt.block.watcher},
        .session = session,
        .block = block_open(session, shared.history),
        .pending = text_input_for("", NULL),
    };
    struct error err = {0};
    while (!script_run(session, &prompt.input, &err)) {
        recover(&prompt, &err);
        prompt.discarded = prompt.ended = false;
        clearerr(stdout); /* a write that Ctrl-C interrupted is no failure of the session */
    }
    block_close(&prompt.block);
    text_free(&prompt.held);
    free(prompt.typed);
}

void prompt_close(const struct session *session)
{
    if (shared.open) {
        session_record_close(&shared.record, session);
        free(shared.history);
        shared.open = false;
    }
}
