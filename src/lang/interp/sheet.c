/* Running a sheet, which is a student's script of answers, in a child process.
 *
 * After each statement the child sends its parent the answers that have changed. So the answers
 * that were given stand, even if the sheet then runs out of time. */
#include "lang/interp/sheet.h"

#include "base/bundle.h"
#include "base/confine.h"
#include "base/memory.h"
#include "formats/text/number.h"
#include "formats/text/script_file.h"
#include "lang/interp/execute.h"
#include "lang/interp/script.h"
#include "lang/session/evaluate.h"
#include "lang/syntax/parser.h"
#include "lang/value/functions.h"
#include "view/print/glyphs.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ERRORS = 5, POLL_MILLISECONDS = 100 };

/* What the child sends to its parent: an answer, or an error. It is small enough to pass through a
 * pipe in one piece. */
struct update {
    size_t answer; /* the answer's index, or the request's `count` for an error */
    double number;
    char note[400];
};

/* The state of the child process. */
struct child {
    const struct sheet_request *request;
    struct session *session;
    int pipe;
    int lifeline;   /* a pipe that closes when the parent ends */
    bool answering; /* the script that is running is the one whose variables count */
    bool checking;  /* the teacher's script is running, whose errors are remarks on the sheet */
    size_t errors;
    struct update sent[SHEET_MAX_ANSWERS]; /* the last update about each answer */
};

static void send_update(const struct child *child, const struct update *update)
{
    if (write(child->pipe, update, sizeof *update) != sizeof *update) {
        _exit(EXIT_FAILURE);
    }
}

/* Sends `err` as a note. Only a sheet's first few errors are sent, each with its line. */
static void send_error(struct child *child, const struct error *err)
{
    const struct line *line = child->checking ? NULL : child->session->fault.line;
    struct update update = {.answer = child->request->count};
    const int length =
        line ? snprintf(update.note, sizeof update.note, "line %zu: ", line->number) : 0;
    size_t kept = strnlen(err->message, sizeof update.note - 1 - (size_t)length);
    while ((err->message[kept] & 0xc0) == 0x80) {
        kept--; /* to the start of a character */
    }
    memcpy(update.note + length, err->message, kept);
    if (child->checking || child->errors++ < MOST_ERRORS) {
        send_update(child, &update);
    }
    session_clear_fault(child->session);
}

/* Whether `statement` sets `name` to one number written with commas, as in `users = 17,000`, which
 * the language reads as a list. If so, the number goes into `number`. */
static bool reads_as_thousands(const struct statement *statement, const char *name, double *number)
{
    return statement->kind == STATEMENT_ASSIGN && strcmp(statement->name, name) == 0 &&
           statement->expression->kind == EXPRESSION_LIST &&
           number_parse(statement->expression->span.start, statement->expression->span.length, '.',
                        number);
}

/* Whether `text` is one number, as people write it (17,000) or as a script does (17k). */
static bool reads_as_number(struct session *session, const char *text, double *number)
{
    if (number_parse(text, strlen(text), '.', number)) {
        return true;
    }
    struct error ignored;
    struct expression *expression = parse_text(session, span_of(text), &ignored);
    const bool plain = expression && expression->kind == EXPRESSION_NUMBER;
    *number = plain ? expression->number : NAN;
    expression_free(expression);
    session_clear_fault(session);
    return plain;
}

/* The update for answer number `index`, as it stands after `statement` has run. */
static struct update read_answer(struct child *child, size_t index,
                                 const struct statement *statement)
{
    const char *name = child->request->names[index];
    const struct value *value = session_get(child->session, name);
    struct update update = {index, NAN, ""};
    double number = 0;
    if (!value) {
        snprintf(update.note, sizeof update.note, "%s is not given", name);
    } else if (value->kind == VALUE_NUMBERS && value->count == 1) {
        update.number = value->numbers[0];
    } else if (value->kind == VALUE_TEXTS && value->count == 1 &&
               reads_as_number(child->session, value->texts[0], &number)) {
        update.number = number;
    } else if (reads_as_thousands(statement, name, &number)) {
        update.number = number;
        snprintf(update.note, sizeof update.note, "the comma in %s was read as marking thousands",
                 name);
        session_set(child->session, name, value_number(number));
    } else {
        snprintf(update.note, sizeof update.note, "%s is %s, and not one number", name,
                 value_noun(value).text);
    }
    return update;
}

/* Whether `now` tells the parent anything that the update `before` did not. */
static bool has_changed(const struct update *now, const struct update *before)
{
    if (isnan(now->number)) {
        return !isnan(before->number) || strcmp(now->note, before->note) != 0;
    }
    return now->number != before->number;
}

/* Sends the answers that have changed, after `statement` has run. */
static void send_answers(struct child *child, const struct statement *statement)
{
    for (size_t i = 0; child->answering && i < child->request->count; i++) {
        const struct update update = read_answer(child, i, statement);
        if (has_changed(&update, &child->sent[i])) {
            child->sent[i] = update;
            send_update(child, &update);
        }
    }
}

/* Runs every statement in `stream`, and goes on after errors. */
static void run_statements(struct child *child, const char *path, FILE *stream)
{
    struct session *session = child->session;
    struct stream_input input = stream_input_for(stream, path, path);
    struct parser parser = script_parser(session, &input.input);
    session->input = &input.input;
    for (enum read_result result = READ_LINE;
         result != READ_END && !session->quitting && !ferror(stream);) {
        struct error err = {0};
        struct statement *statement = NULL;
        result = script_read(session, &parser, &statement, &err);
        if (result == READ_FAILED) {
            send_error(child, &err);
            parser_reset(&parser);
        } else if (result == READ_LINE) {
            if (!execute(session, statement, &err)) {
                send_error(child, &err);
            }
            send_answers(child, statement);
        }
        statement_free(statement);
    }
}

/* Runs the script `path` in a new session, which starts with the definitions in `library`. The
 * process ends without closing the session. */
static void run_script(struct child *child, const char *path, struct library *library)
{
    const struct sheet_request *request = child->request;
    struct session *session = session_open_inner(request->session, request->seed);
    child->session = session;
    session_apply_limits(session);
    session->library = library_retain(library);
    roster_update(&session->roster, library);
    send_answers(child, &(struct statement){.kind = STATEMENT_BARE});

    struct error err = {0};
    FILE *stream = script_open(path, &err);
    if (stream) {
        run_statements(child, path, stream);
        fclose(stream);
    } else {
        send_error(child, &err);
    }
}

/* Puts into `library` a function `name` whose every call fails, for the reason `why`. */
static void withhold(struct library **library, const char *name, const char *why)
{
    struct routine *routine = routine_new_refusing(name, why);
    library_put(library, name, routine);
    routine_release(routine);
}

/* Returns the definitions of the sheet that has just run, for the teacher's check. They keep
 * calling one another, whatever the check defines, and see none of its variables.
 *
 * A call of a built-in name in the check means the sheet's definition if the teacher asked for that
 * name, and otherwise the built-in. If the teacher gave no names, and the sheet has defined this
 * one, either could be meant. A guess would give marks for wrong work, so the call fails. */
static struct library *hand_in(const struct child *child)
{
    const struct sheet_request *request = child->request;
    struct library *own = child->session->library, *handed = NULL;
    for (size_t i = 0; own && i < own->count; i++) {
        struct routine *routine = own->routines[i];
        routine->home = own;
        if (!function_find(routine->name.text)) {
            library_put(&handed, routine->name.text, routine);
        } else if (request->asked_count == 0) {
            withhold(&handed, routine->name.text,
                     "is both built in and defined by the sheet; give collect the names that the "
                     "homework asks for, in defines=");
        }
    }
    for (size_t i = 0; i < request->asked_count; i++) {
        const char *name = request->asked[i];
        struct routine *routine = library_find(own, name_of(name));
        if (routine) {
            library_put(&handed, name, routine);
        } else if (function_find(name)) {
            withhold(&handed, name, "is not defined by the sheet");
        }
    }
    return handed;
}

/* A thread that ends the child as soon as its parent has ended, in whatever way. */
static void *follow_parent(void *context)
{
    const struct child *child = context;
    char byte;
    while (read(child->lifeline, &byte, 1) < 0 && errno == EINTR) {
    }
    _exit(EXIT_FAILURE);
}

/* Gives up the terminal, and the right to write files and to read any but those of `request`. The
 * scripts of `verify` are allowed beside the bundled data, and the bundled homework is not. */
static void give_up_rights(const struct sheet_request *request)
{
    const int nowhere = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(nowhere, stream);
    }
    setenv("DISPLAY", "", 1); /* on macOS, windows open unless it is empty */
    unsetenv("WAYLAND_DISPLAY");
    confine_start();
    confine_allow(request->path);
    for (size_t i = 0; i < request->file_count; i++) {
        confine_allow(request->files[i]);
    }
    static const char *const bundled[] = {"data", "scripts/results"};
    for (size_t i = 0; i < COUNT_OF(bundled); i++) {
        struct error ignored;
        char *path = bundle_path(bundled[i], &ignored);
        if (path) {
            confine_allow(path);
        }
        free(path);
    }
}

/* The child process. It sets an alarm for the time limit, and runs the sheet and then the teacher's
 * check. The check may read any file, since the sheet's definitions can run no command. */
static _Noreturn void run_child(const struct sheet_request *request, int pipe, int lifeline)
{
    give_up_rights(request);
    signal(SIGALRM, SIG_DFL);
    alarm(request->seconds);

    struct child *child = xcalloc(1, sizeof *child);
    *child =
        (struct child){request, .pipe = pipe, .lifeline = lifeline, .answering = !request->check};
    pthread_t follower;
    if (pthread_create(&follower, NULL, follow_parent, child) != 0) {
        abort();
    }
    for (size_t i = 0; i < request->count; i++) {
        child->sent[i].number = NAN;
    }
    run_script(child, request->path, NULL);
    if (request->check) {
        child->answering = child->checking = true;
        confine_allow("/");
        run_script(child, request->check, hand_in(child));
    }
    _exit(EXIT_SUCCESS);
}

/* Adds `note`, whose words a sheet may have chosen, as one line that is safe on a terminal. */
static void add_note(struct text *notes, const char *note)
{
    if (notes->length > 0 && *note) {
        text_add(notes, "; ");
    }
    glyphs_add_escaped(notes, note);
}

/* Reads the child's updates until the pipe closes or the user cancels. `latest` gets the last
 * update about each of the `count` answers, and `notes` gets the errors. */
static void read_updates(int pipe, size_t count, struct update *latest, struct text *notes)
{
    struct update update, error = {0};
    while (!cancel_requested()) {
        if (poll(&(struct pollfd){pipe, POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0) {
            continue;
        }
        if (read(pipe, &update, sizeof update) != sizeof update) {
            return;
        }
        if (update.answer < count) {
            latest[update.answer] = update;
        } else if (strcmp(update.note, error.note) != 0) {
            error = update;
            add_note(notes, update.note);
        }
    }
}

bool sheet_run(const struct sheet_request *request, double *answers, struct text *notes,
               struct error *err)
{
    int ends[2], lifeline[2];
    if (pipe(ends) != 0) {
        return error_set(err, "cannot run '%s': %s", request->path, strerror(errno));
    }
    if (pipe(lifeline) != 0) {
        error_set(err, "cannot run '%s': %s", request->path, strerror(errno));
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    fflush(NULL);
    const pid_t child = fork();
    const int cause = errno;
    close(ends[child == 0 ? 0 : 1]);
    close(lifeline[child == 0 ? 1 : 0]);
    if (child == 0) {
        run_child(request, ends[1], lifeline[0]);
    }
    struct update *latest = xcalloc(request->count, sizeof *latest);
    for (size_t i = 0; i < request->count; i++) {
        latest[i].number = NAN;
    }
    read_updates(ends[0], request->count, latest, notes);
    close(ends[0]);
    int status = 0;
    if (child > 0 && cancel_requested()) {
        kill(child, SIGKILL);
    }
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
        kill(child, SIGKILL);
    }
    close(lifeline[1]);
    if (WIFSIGNALED(status)) {
        char note[64];
        if (WTERMSIG(status) == SIGALRM) {
            snprintf(note, sizeof note, "stopped after %u s", request->seconds);
        } else {
            snprintf(note, sizeof note, "ended by signal %d", WTERMSIG(status));
        }
        add_note(notes, note);
    }
    for (size_t i = 0; i < request->count; i++) {
        answers[i] = latest[i].number;
        add_note(notes, latest[i].note);
    }
    free(latest);
    if (child < 0) {
        return error_set(err, "cannot run '%s': %s", request->path, strerror(cause));
    }
    return cancel_poll(err);
}
