/* Waiting at a pause or a question, going back, and the prompt that a lesson opens. */
#include "help/slides.h"

#include "base/memory.h"
#include "formats/text/script_file.h"
#include "help/deck.h"
#include "help/keyboard.h"
#include "lang/interp/execute.h"
#include "lang/interp/script.h"
#include "lang/session/diagnostics.h"
#include "view/gnuplot/window.h"
#include "view/print/glyphs.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_REPLY = 40 }; /* bytes */

/* One wait, while it lasts. */
struct waiting {
    struct session *session;
    struct deck *deck;  /* NULL outside a lesson */
    const char *prompt; /* of a question, or NULL at a pause */
    struct keyboard keyboard;
    size_t back; /* how many slides the reader has gone back */
    char reply[LONGEST_REPLY + 1];
};

bool slides_are_watched(const struct session *session)
{
    return !session_quiet(session) && keyboard_is_there();
}

/* A printer for what only steers the lesson, and so belongs in no handout. */
static struct printer steering_printer(void)
{
    struct printer out = printer_for(stdout);
    out.recorded = false;
    return out;
}

/* Runs the prompt among the lesson's variables, until the reader leaves it. Unless that was by
 * `demo resume`, this sets session->quitting. `resuming` says what `demo resume` will do. */
static void open_prompt(struct session *session, struct deck *deck, const char *resuming)
{
    struct text *copy = print_copy_into(NULL);
    struct printer out = steering_printer();
    char *advice = text_format("This prompt has the lesson's variables. 'demo resume' %s, and "
                               "'demo stop' ends the lesson.",
                               resuming);
    print_wrapped(&out, INK_FAINT, 0, advice);
    free(advice);

    /* A saved session must hold what is typed here, so `demo` alone cannot stand for the lesson. */
    journal_add_departure(&session->journal, "");
    const bool was_quiet = session->preferences.quiet;
    const size_t loops = session->loops;
    session->preferences.quiet = session->in_lesson = false;
    session->loops = 0;
    deck->at_prompt = true;
    deck->leaving = LEAVING_PROGRAM;
    session->open_prompt(session);
    deck->at_prompt = false;
    session->loops = loops;
    session->in_lesson = true;
    if (session->preferences.quiet != was_quiet) {
        journal_add_line(&session->journal, "set quiet=%s", was_quiet ? "yes" : "no");
    }
    session->preferences.quiet = was_quiet;
    session->quitting = deck->leaving != LEAVING_RESUME;
    session->exiting = deck->leaving == LEAVING_PROGRAM;
    print_copy_into(copy);
}

bool slides_leave_prompt(struct session *session, bool resume, struct error *err)
{
    if (!session->deck || !session->deck->at_prompt || !session_at_prompt(session)) {
        return error_set(err, "no lesson is waiting; ':' at a lesson's pause opens the prompt, and "
                              "this command leaves that prompt");
    }
    session->deck->leaving = resume ? LEAVING_RESUME : LEAVING_STOP;
    session->quitting = true;
    return true;
}

/* Runs `input` to its end. If a reader is there, each error opens the prompt. */
static bool run_past_errors(struct session *session, struct input *input, struct error *err)
{
    while (!script_run(session, input, err)) {
        if (err->kind == ERROR_INTERRUPTED || session->flags.quiet || !session->open_prompt ||
            !keyboard_is_there()) {
            return false;
        }
        report_error(session, err);
        *err = (struct error){0};
        open_prompt(session, session->deck, "goes on after the error");
    }
    return true;
}

bool slides_run(struct session *session, const char *path, struct error *err)
{
    if (!execute_descend(session, err)) {
        return false;
    }
    FILE *stream = script_open(path, err);
    bool succeeded = false;
    if (stream) {
        struct deck deck = {.path = path}, *outer = session->deck;
        struct text *outer_copy =
            print_copy_into(keyboard_is_there() ? &deck.present.output : NULL);
        if (keyboard_is_there()) {
            deck_survey(&deck, session);
        }
        session->deck = &deck;
        struct stream_input input = stream_input_for(stream, path, path);
        succeeded = run_past_errors(session, &input.input, err);
        session->deck = outer;
        print_copy_into(outer_copy);
        deck_free(&deck);
        fclose(stream);
    }
    script_leave(session);
    return succeeded;
}

/* Blanks the line of the cursor, and returns a printer that starts there. */
static struct printer wipe_bar(void)
{
    const struct printer out = steering_printer();
    printf("\r%*s\r", (int)out.width - 1, "");
    return out;
}

/* Shows the line under a slide: where the reader is, and what the keys do. A narrow terminal gets
 * as much as fits, since a line that had wrapped could not be wiped. */
static void show_bar(const struct waiting *wait)
{
    struct text bar = {0}, fitted = {0};
    const bool asking = wait->prompt && wait->back == 0;
    text_add(&bar, asking ? "" : "[");
    if (wait->deck) {
        text_printf(&bar, "%zu/%zu  ", deck_slide(wait->deck, wait->back)->number,
                    wait->deck->total);
    }
    if (asking) {
        text_add(&bar, wait->prompt);
    } else if (wait->deck) {
        text_add(&bar, "any key goes on; ← goes back; : opens the prompt; q stops]");
    } else {
        text_add(&bar, session_at_prompt(wait->session) ? "any key goes on]"
                                                        : "any key goes on; q stops]");
    }
    struct printer out = wipe_bar();
    const char *reply = asking ? wait->reply : "";
    const size_t room = out.width - 1 - size_min(out.width - 1, strlen(reply));
    glyphs_add_line(&fitted, text_string(&bar), size_max(room, 1));
    print_text(&out, INK_FAINT, "%s", text_string(&fitted));
    print_text(&out, INK_PLAIN, "%s", reply);
    text_free(&bar);
    text_free(&fitted);
}

/* Shows again the slide that lies `back` slides before the present one, on a clear screen. */
static void go_to(struct waiting *wait, size_t back)
{
    const struct slide *slide = deck_slide(wait->deck, back);
    const char *term = getenv("TERM");
    wait->back = back;
    wipe_bar();
    fputs(term && strcmp(term, "dumb") != 0 ? "\033[H\033[2J" : "\n", stdout);
    fputs(text_string(&slide->output), stdout);
    window_redraw(text_string(&slide->picture));
    window_listen(true);
}

/* Edits the reply to a question by `key`, and returns whether the reply is complete. */
static bool edit_reply(struct waiting *wait, int key)
{
    size_t length = strlen(wait->reply);
    if (key == PRESS_ERASE) {
        while (length > 1 && (wait->reply[length - 1] & 0xC0) == 0x80) {
            length--; /* the later bytes of a wide character */
        }
        wait->reply[length - (length > 0)] = '\0';
    } else if (key >= ' ' && key < PRESS_BACK && length < LONGEST_REPLY) {
        wait->reply[length] = (char)key;
        wait->reply[length + 1] = '\0';
    }
    return key == '\n' || key == '\r' || (key == PRESS_FORWARD && length == 0);
}

/* Acts on `key`, and returns whether the wait is over. */
static bool take_key(struct waiting *wait, int key)
{
    struct session *session = wait->session;
    const bool asking = wait->prompt && wait->back == 0;
    const bool typing = asking && *wait->reply;
    if (key == PRESS_END) {
        return true;
    }
    if (key == PRESS_RESUMED) {
        return false;
    }

    /* At a question q needs Enter after it, since a reply may start with that letter. */
    const bool stops = asking ? key == '\n' && strcmp(wait->reply, "q") == 0 : key == 'q';
    if (!session_at_prompt(session) && (stops || key == PRESS_WINDOW_QUIT)) {
        session->quitting = true;
        return true;
    }
    if (key == PRESS_BACK) {
        if (wait->deck && !typing && wait->back < wait->deck->shown_count) {
            go_to(wait, wait->back + 1);
        }
        return false;
    }
    if (key == ':' && wait->deck && !typing && session->open_prompt) {
        wipe_bar();
        keyboard_close(&wait->keyboard);
        open_prompt(session, wait->deck, "returns to the slide");
        wait->keyboard = keyboard_open();
        if (!session->quitting) {
            go_to(wait, wait->back);
        }
        return session->quitting;
    }
    if (wait->back > 0) {
        go_to(wait, wait->back - 1);
        return false;
    }
    return !asking || edit_reply(wait, key);
}

/* Takes keys until `wait`, which is at `statement`, is over. */
static void serve(struct waiting *wait, const struct statement *statement)
{
    struct session *session = wait->session;
    struct text *copy = print_copy_into(NULL);
    if (session->in_lesson && session->deck) {
        wait->deck = session->deck;
        deck_arrive(wait->deck, statement);
    }
    wait->keyboard = keyboard_open();
    do {
        show_bar(wait);
    } while (!take_key(wait, keyboard_read(&wait->keyboard)));
    if (wait->prompt && !session->quitting) {
        putchar('\n');
    } else {
        wipe_bar();
    }
    keyboard_close(&wait->keyboard);
    print_copy_into(copy);
}

void slides_turn(struct session *session)
{
    if (session->in_lesson && session->deck) {
        deck_turn(session->deck);
    }
}

bool slides_pause(struct session *session, const struct statement *statement, struct error *err)
{
    serve(&(struct waiting){.session = session}, statement);
    slides_turn(session);
    return cancel_poll(err);
}

bool slides_ask(struct session *session, const struct statement *statement, const char *prompt,
                struct text *typed, struct error *err)
{
    struct waiting wait = {.session = session, .prompt = prompt};
    serve(&wait, statement);
    if (!session->quitting) {
        text_add(typed, wait.reply);
    }
    return cancel_poll(err);
}
