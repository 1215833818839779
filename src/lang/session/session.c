/* The state of a session, and the rules for its names. */
#include "lang/session/state.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "base/threads.h"
#include "lang/scripted/scripted_class.h"
#include "lang/syntax/habits.h"
#include "lang/value/functions.h"

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct session *session_new(const struct command *const *commands, word_classifier *classify)
{
    struct session *session = xcalloc(1, sizeof *session);
    session->commands = commands;
    session->classify = classify;
    session->preferences = (struct preferences){.live = true, .pace = DEFAULT_PACE};
    session->first_seed = random_system_seed();
    seed_choose(&session->seed, session->first_seed);
    session->seed.chosen = false;
    rules_compile_with(scripted_rule_compile);
    return session;
}

void session_drop_practice(struct session *session)
{
    free(session->practice.path);
    free(session->practice.name);
    variables_free(&session->practice.given);
    library_release(session->practice.defined);
    session->practice = (struct practice){0};
}

void session_free(struct session *session)
{
    session_drop_practice(session);
    session_clear_fault(session);
    variables_free(&session->variables);
    roster_free(&session->roster);
    library_release(session->library);
    journal_free(&session->journal);
    loads_free(&session->loads);
    free(session->preferences.terminal);
    free(session);
}

struct session *session_open_inner(const struct session *outer, uint64_t seed)
{
    struct session *inner = session_new(outer->commands, outer->classify);
    inner->flags = (struct flags){.quiet = true, .plain = true};
    inner->depth = outer->depth;
    inner->preferences.threads = outer->preferences.threads;
    inner->preferences.memory = outer->preferences.memory;
    inner->first_seed = seed;
    seed_choose(&inner->seed, seed);
    roster_update(&inner->roster, NULL);
    return inner;
}

void session_close_inner(struct session *inner, struct session *outer)
{
    session_free(inner);
    session_apply_limits(outer);
    roster_update(&outer->roster, outer->library);
}

struct value *session_get(const struct session *session, const char *name)
{
    const struct variable *variable = variables_find(&session->variables, name);
    return variable ? variable->value : NULL;
}

void session_set(struct session *session, const char *name, struct value *value)
{
    struct variable *variable = variables_put(&session->variables, name, value);
    if (session->loops == 0) { /* a loop would repeat the warning in every round */
        variable->warned = false;
    }
}

const char *session_newest(const struct session *session, unsigned kinds)
{
    const struct variable *variable = variables_newest(&session->variables, kinds);
    return variable ? variable->name : NULL;
}

bool session_quiet(const struct session *session)
{
    return session->flags.quiet || session->preferences.quiet;
}

void session_apply_limits(const struct session *session)
{
    threads_set_limit(session->preferences.threads);
    memory_set_limit(session->preferences.memory);
}

struct printer session_printer(const struct session *session)
{
    return printer_for(session_quiet(session) ? NULL : stdout);
}

struct progress *session_progress(struct session *session)
{
    return &session->progress.progress;
}

bool session_at_prompt(const struct session *session)
{
    return session->input && session->input->typed;
}

struct view_mode session_view_mode(const struct session *session)
{
    const struct preferences *preferences = &session->preferences;
    return (struct view_mode){
        .live = preferences->live && !session->flags.plain && !session_quiet(session) &&
                isatty(STDIN_FILENO) && isatty(STDOUT_FILENO),
        .pace = session->loops > 0 ? 0 : preferences->pace,
        .at_prompt = session_at_prompt(session),
    };
}

const char *session_plot_terminal(const struct session *session)
{
    return session->preferences.terminal;
}

char *path_expand(const char *name)
{
    if (name[0] != '~') {
        return xstrdup(name);
    }
    const size_t length = strcspn(name, "/");
    const char *home = getenv("HOME");
    if (length > 1 || !home) {
        char *user = xstrndup(name + 1, length - 1);
        const struct passwd *account = length > 1 ? getpwnam(user) : getpwuid(getuid());
        home = account ? account->pw_dir : NULL;
        free(user);
    }
    return home ? text_format("%s%s", home, name + length) : xstrdup(name);
}

/* Whether `path` names a file, a member of an archive, or a pattern that matches a file. */
static bool names_a_file(const char *path)
{
    glob_t matches = {0};
    const bool found = access(path, F_OK) == 0 || errno == ENOTDIR /* in an archive */ ||
                       (strpbrk(path, "*?[") && glob(path, GLOB_NOSORT, NULL, &matches) == 0);
    globfree(&matches);
    return found;
}

char *session_find_file(const struct session *session, const char *name)
{
    char *path = path_expand(name);
    const char *script = session->input ? session->input->path : NULL;
    const char *slash = script ? strrchr(script, '/') : NULL;
    if (!slash || path[0] == '/' || path[0] == '\0' || names_a_file(path)) {
        return path;
    }
    char *beside = text_format("%.*s/%s", (int)(slash - script), script, path);
    if (names_a_file(beside)) {
        free(path);
        return beside;
    }
    free(beside);
    return path;
}

void session_write_replay(const struct session *session, struct text *out)
{
    saved_mark_write(out);
    if (session->journal.outputs.length > 0) {
        text_printf(out, "# A replay writes these files, over any that are there:\n%s",
                    text_string(&session->journal.outputs));
    }
    text_printf(out, "seed %" PRIu64 "\n", session->first_seed);
    text_add(out, text_string(&session->journal.text));
}

bool session_check_name(const struct session *session, const char *name, struct error *err)
{
    if (!span_is_name(span_of(name))) {
        return error_set(err,
                         "'%.60s' cannot be a variable: a name is made of letters, digits and '_', "
                         "and does not start with a digit",
                         name);
    }
    /* An older saved session may have left a variable with a keyword's name, to be deleted. */
    if (keyword_is_reserved(span_of(name), session->input) && !session_get(session, name)) {
        return error_set(err, "'%s' is a keyword, and cannot be a variable; choose another name",
                         name);
    }
    if (constant_find(name)) {
        return error_set(err, "'%s' is a constant, and cannot be a variable", name);
    }
    return true;
}

bool session_refuse_unknown(const struct session *session, const char *name, struct error *err)
{
    error_set(err, "there is no variable '%.60s'", name);
    if (habit_for_variable(name)) {
        return error_append(err, "; %s", habit_for_variable(name));
    }
    if (library_find(session->library, name_of(name))) {
        return error_append(err, "; 'help %s' shows the definition of that name", name);
    }
    const struct word_class class = session->classify(session->commands, span_of(name), NULL);
    if (class.is_subject) {
        return error_append(err, "; for the word itself, write \"%s\"", name);
    }
    if (class.command && !class.is_alias) {
        return error_append(err, "; that is a command, which %s",
                            class.gives_result ? "cannot stand in an expression"
                                               : "gives no result");
    }
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < session->variables.count; i++) {
        suggestion_offer(&suggestion, session->variables.items[i].name);
    }
    for (const struct constant *constant = constants; constant->name; constant++) {
        suggestion_offer(&suggestion, constant->name);
    }
    return suggestion_append(&suggestion, err);
}

bool session_blame(struct session *session, struct span place)
{
    if (!session->fault.span.start && !session->fault.line) {
        session->fault.span = place;
    }
    return false;
}

void session_clear_fault(struct session *session)
{
    line_release(session->fault.line);
    session->fault = (struct fault){0};
}
