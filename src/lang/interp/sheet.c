/* A child process runs a sheet, and tells its parent the answers as they change.
 *
 * So the answers that were given stand, even if the sheet then runs out of time. */
#include "lang/interp/sheet.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "formats/text/number.h"
#include "lang/interp/execute.h"
#include "lang/interp/script.h"
#include "lang/session/evaluate.h"
#include "lang/syntax/parser.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ERRORS = 5, POLL_MILLISECONDS = 100 };

/* Small enough to pass through a pipe whole. */
struct news {
    size_t answer; /* the request's `count` for an error */
    double number;
    char note[400];
};

struct pupil {
    const struct sheet_request *request;
    struct session *session;
    int pipe;
    bool answering; /* the script that is running is the one whose variables count */
    bool checking;  /* it is the teacher's, so its errors are remarks on the sheet */
    size_t errors;
    struct news told[SHEET_MAX_ANSWERS];
};

static void tell(const struct pupil *pupil, const struct news *news)
{
    if (write(pupil->pipe, news, sizeof *news) != sizeof *news) {
        _exit(EXIT_FAILURE);
    }
}

static void tell_error(struct pupil *pupil, const struct error *err)
{
    const struct line *line = pupil->checking ? NULL : pupil->session->fault.line;
    struct news news = {.answer = pupil->request->count};
    const int length = line ? snprintf(news.note, sizeof news.note, "line %zu: ", line->number) : 0;
    size_t kept = strnlen(err->message, sizeof news.note - 1 - (size_t)length);
    while ((err->message[kept] & 0xc0) == 0x80) {
        kept--; /* to the start of a character */
    }
    memcpy(news.note + length, err->message, kept);
    if (pupil->checking || pupil->errors++ < MOST_ERRORS) {
        tell(pupil, &news);
    }
    session_clear_fault(pupil->session);
}

/* `users = 17,000` makes a list, but means one number. */
static bool reads_as_thousands(const struct statement *statement, const char *name, double *number)
{
    return statement->kind == STATEMENT_ASSIGN && strcmp(statement->name, name) == 0 &&
           statement->expression->kind == EXPRESSION_LIST &&
           number_parse(statement->expression->span.start, statement->expression->span.length, '.',
                        number);
}

/* As people write one, or as a script does: 17k. */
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

static struct news read_answer(struct pupil *pupil, size_t index, const struct statement *statement)
{
    const char *name = pupil->request->names[index];
    const struct value *value = session_get(pupil->session, name);
    struct news news = {index, NAN, ""};
    double number = 0;
    if (!value) {
        snprintf(news.note, sizeof news.note, "%s is not given", name);
    } else if (value->kind == VALUE_NUMBERS && value->count == 1) {
        news.number = value->numbers[0];
    } else if (value->kind == VALUE_TEXTS && value->count == 1 &&
               reads_as_number(pupil->session, value->texts[0], &number)) {
        news.number = number;
    } else if (reads_as_thousands(statement, name, &number)) {
        news.number = number;
        snprintf(news.note, sizeof news.note, "the comma in %s was read as marking thousands",
                 name);
        session_set(pupil->session, name, value_number(number));
    } else {
        snprintf(news.note, sizeof news.note, "%s is %s, and not one number", name,
                 value_noun(value).text);
    }
    return news;
}

static void tell_answers(struct pupil *pupil, const struct statement *statement)
{
    for (size_t i = 0; pupil->answering && i < pupil->request->count; i++) {
        const struct news news = read_answer(pupil, i, statement);
        struct news *told = &pupil->told[i];
        if (isnan(news.number) ? strcmp(news.note, told->note) != 0 || !isnan(told->number)
                               : news.number != told->number) {
            *told = news;
            tell(pupil, told);
        }
    }
}

static void run_statements(struct pupil *pupil, const char *path, FILE *stream)
{
    struct session *session = pupil->session;
    struct stream_input input = stream_input_for(stream, path, path);
    struct parser parser = {.input = &input.input, .commands = session->commands};
    session->input = &input.input;
    for (enum read_result result = READ_LINE;
         result != READ_END && !session->quitting && !ferror(stream);) {
        struct error err = {0};
        struct statement *statement = NULL;
        result = script_read(session, &parser, &statement, &err);
        if (result == READ_FAILED) {
            tell_error(pupil, &err);
            parser_reset(&parser);
        } else if (result == READ_LINE) {
            if (!execute(session, statement, &err)) {
                tell_error(pupil, &err);
            }
            tell_answers(pupil, statement);
        }
        statement_free(statement);
    }
}

/* In a new session, which starts with these definitions. The process ends without freeing it. */
static void run_script(struct pupil *pupil, const char *path, struct library *library)
{
    const struct sheet_request *request = pupil->request;
    struct session *session = pupil->session = session_new(request->session->commands);
    session->flags = (struct flags){.quiet = true, .plain = true};
    session->preferences.threads = request->session->preferences.threads;
    session->preferences.memory = request->session->preferences.memory;
    session->first_seed = request->seed;
    seed_choose(&session->seed, request->seed);
    session->library = library_retain(library);
    roster_update(&session->roster, library);
    tell_answers(pupil, &(struct statement){.kind = STATEMENT_BARE});

    struct error err = {0};
    FILE *stream = script_open(path, &err);
    if (stream) {
        run_statements(pupil, path, stream);
        fclose(stream);
    } else {
        tell_error(pupil, &err);
    }
}

static _Noreturn void be_pupil(const struct sheet_request *request, int pipe)
{
    const int nowhere = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(nowhere, stream);
    }
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    outfile_forbid();
    signal(SIGALRM, SIG_DFL);
    alarm(request->seconds);

    struct pupil *pupil = xcalloc(1, sizeof *pupil);
    *pupil = (struct pupil){request, .pipe = pipe, .answering = !request->check};
    for (size_t i = 0; i < request->count; i++) {
        pupil->told[i].number = NAN;
    }
    run_script(pupil, request->path, NULL);
    if (request->check) {
        pupil->answering = pupil->checking = true;
        run_script(pupil, request->check, pupil->session->library);
    }
    _exit(EXIT_SUCCESS);
}

static void add_note(struct text *notes, const char *note)
{
    text_printf(notes, "%s%s", notes->length > 0 && *note ? "; " : "", note);
}

/* Up to the end of the pipe, or a cancel. */
static void listen_to(int pipe, size_t count, struct news *latest, struct text *notes)
{
    struct news news, error = {0};
    while (!cancel_requested()) {
        if (poll(&(struct pollfd){pipe, POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0) {
            continue;
        }
        if (read(pipe, &news, sizeof news) != sizeof news) {
            return;
        }
        if (news.answer < count) {
            latest[news.answer] = news;
        } else if (strcmp(news.note, error.note) != 0) {
            error = news;
            add_note(notes, news.note);
        }
    }
}

bool sheet_run(const struct sheet_request *request, double *answers, struct text *notes,
               struct error *err)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return error_set(err, "cannot run '%s': %s", request->path, strerror(errno));
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fflush(NULL);
    const pid_t child = fork();
    const int cause = errno;
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0) {
        be_pupil(request, ends[1]);
    }
    struct news *latest = xcalloc(request->count, sizeof *latest);
    for (size_t i = 0; i < request->count; i++) {
        latest[i].number = NAN;
    }
    listen_to(ends[0], request->count, latest, notes);
    close(ends[0]);
    int status = 0;
    if (child > 0 && cancel_requested()) {
        kill(child, SIGKILL);
    }
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
        kill(child, SIGKILL);
    }
    if (WIFSIGNALED(status)) {
        char *note = WTERMSIG(status) == SIGALRM
                         ? text_format("stopped after %u s", request->seconds)
                         : text_format("ended by signal %d", WTERMSIG(status));
        add_note(notes, note);
        free(note);
    }
    for (size_t i = 0; i < request->count; i++) {
        answers[i] = latest[i].number;
        add_note(notes, latest[i].note);
    }
    free(latest);
    return child > 0 ? cancel_poll(err)
                     : error_set(err, "cannot run '%s': %s", request->path, strerror(cause));
}
