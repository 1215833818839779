/* practice: list the exercises, set one, and give its hints, its verdict and its answer. */
#include "base/suggest.h"
#include "help/completion.h"
#include "help/ticks.h"
#include "help/tutor.h"
#include "lang/command/command.h"
#include "lang/session/diagnostics.h"

#include <stdlib.h>
#include <string.h>

enum verb { VERB_CHECK, VERB_HINT, VERB_ANSWER, VERB_TASK };
static const char *const verbs[] = {"check", "hint", "answer", NULL};

/* Whether `name` is that of a file of the user's, and not of a bundled exercise. */
static bool names_a_file(const char *name)
{
    return strpbrk(name, "/.") != NULL;
}

static bool list_one(struct printer *out, const char *name, struct error *err)
{
    enum { SUMMARY_COLUMN = 17 };
    struct exercise exercise = {0};
    char *path = exercise_path(name, err);
    const bool read = path && exercise_read(&exercise, path, err);
    if (read) {
        char *term = text_format("%s %s", tick_mark(TICK_EXERCISE, name), name);
        print_entry(out, INK_NAME, term, SUMMARY_COLUMN, exercise.summary);
        free(term);
    }
    exercise_free(&exercise);
    free(path);
    return read;
}

/* The first of `names` that has no tick, or else the very first. It stays theirs. */
static const char *first_undone(const struct words *names)
{
    for (uint32_t i = 0; i < names->count; i++) {
        if (!tick_has(TICK_EXERCISE, words_at(names, i))) {
            return words_at(names, i);
        }
    }
    return words_at(names, 0);
}

static bool list_exercises(const struct session *session, struct error *err)
{
    struct words names = {0};
    struct pager pager;
    report_open_pager(session, &pager);
    struct printer *out = &pager.printer;
    bool listed = exercise_names_find(&names, err);
    for (uint32_t i = 0; listed && i < names.count; i++) {
        listed = list_one(out, words_at(&names, i), err);
    }

    if (listed && session->practice.path) {
        print_text(out, INK_PLAIN, "You are on '%s'. 'practice NAME' sets another.\n",
                   session->practice.name);
    } else if (listed) {
        print_text(out, INK_PLAIN, "Each goes with the lesson of its name. Set one: practice %s\n",
                   first_undone(&names));
    }
    pager_close(&pager);
    words_free(&names);
    return listed;
}

/* The path of the bundled exercise `name`, which the caller frees. Fails if there is none. */
static char *find_bundled(const char *name, struct error *err)
{
    struct words names = {0};
    struct suggestion suggestion = {.wrong = name};
    const bool listed = exercise_names_find(&names, err);
    bool found = false;
    for (uint32_t i = 0; i < names.count; i++) {
        found |= suggestion_offer(&suggestion, words_at(&names, i));
    }
    for (const char *const *verb = verbs; *verb; verb++) {
        suggestion_offer(&suggestion, *verb);
    }
    if (listed && !found) {
        error_set(err, "there is no exercise '%.60s'", name);
        suggestion_append(&suggestion, err);
        error_append(err, "%s", suggestion.best ? "" : "; 'practice' alone lists them");
    }
    words_free(&names);
    return found ? exercise_path(name, err) : NULL;
}

static bool set_task(struct session *session, const struct exercise *exercise, const char *name,
                     struct error *err)
{
    struct printer out = session_printer(session);
    print_text(&out, INK_BOLD, "Exercise: ");
    print_wrapped(&out, INK_BOLD, 2, exercise->summary);
    if (!tutor_set(session, exercise, name, err)) {
        return false;
    }
    print_wrapped(&out, INK_FAINT, 0,
                  "Then type 'practice check'. For help: 'practice hint' or 'practice answer'.");
    return true;
}

/* Gives the next hint, and after the last one starts again from the first. */
static bool give_hint(struct session *session, const struct exercise *exercise, struct error *err)
{
    size_t count = 0;
    while (exercise_part(exercise, EXERCISE_HINT, count)) {
        count++;
    }
    struct printer out = session_printer(session);
    if (count == 0) {
        print_text(&out, INK_PLAIN, "This exercise has no hint. 'practice answer' solves it.\n");
        return true;
    }
    const size_t index = session->practice.hints++ % count;
    print_text(&out, INK_BOLD, "Hint %zu of %zu\n", index + 1, count);
    return tutor_hint(session, exercise, exercise_part(exercise, EXERCISE_HINT, index), err);
}

static void show_answer(const struct session *session, const struct exercise *exercise)
{
    struct printer out = session_printer(session);
    print_text(&out, INK_BOLD, "One solution, for you to type and check:\n");
    const char *rest = text_string(&exercise_part(exercise, EXERCISE_ANSWER, 0)->lines);
    while (*rest) {
        const size_t length = strcspn(rest, "\n");
        if (length > 0) {
            print_text(&out, *rest == '#' ? INK_FAINT : INK_PLAIN, "  %.*s\n", (int)length, rest);
        }
        rest += length + 1;
    }
}

/* Judges the student's work. At the prompt wrong work is no error, while in a script it is one, so
 * that the exit status gives the verdict. */
static bool judge(struct session *session, const struct exercise *exercise, struct error *err)
{
    if (tutor_check(session, exercise, err)) {
        if (!names_a_file(session->practice.name)) {
            tick_add(session, TICK_EXERCISE, session->practice.name);
        }
        return true;
    }
    if (err->kind != ERROR_FAILED) {
        return false;
    }
    if (!session_at_prompt(session) || session_quiet(session) || *err->trace) {
        return error_prefix(err, "not yet: ");
    }
    struct printer out = session_printer(session);
    const char *last = err->message + strlen(err->message) - (*err->message != '\0');
    error_append(err, "%s", strchr(".?!", *last) ? "" : ".");
    print_text(&out, INK_WARNING, "Not yet: ");
    print_wrapped(&out, INK_PLAIN, 0, err->message);
    *err = (struct error){0};
    return true;
}

/* Does what `verb` says with the exercise at `path`. `name` is for a task that is being set. */
static bool obey(struct session *session, enum verb verb, const char *path, const char *name,
                 struct error *err)
{
    struct exercise exercise = {0};
    bool done = exercise_read(&exercise, path, err);
    if (done && verb == VERB_TASK) {
        done = set_task(session, &exercise, name, err);
    } else if (done && verb == VERB_HINT) {
        done = give_hint(session, &exercise, err);
    } else if (done && verb == VERB_CHECK) {
        done = judge(session, &exercise, err);
    } else if (done) {
        show_answer(session, &exercise);
    }
    exercise_free(&exercise);
    return done;
}

static bool practice(struct call *call, struct error *err)
{
    struct session *session = call->session;
    const struct argument *word = call_argument(call, 0);
    if (!word || word->is_choice) {
        call_replay(call, "%s", ""); /* these change nothing that a replay needs */
    }
    if (!word) {
        return list_exercises(session, err);
    }
    if (word->is_choice && !session->practice.path) {
        return error_set(err, "no exercise is set; 'practice' lists them, and 'practice NAME' "
                              "sets one");
    }
    if (word->is_choice) {
        return obey(session, (enum verb)word->index, session->practice.path, NULL, err);
    }
    if (names_a_file(word->text)) {
        return obey(session, VERB_TASK, word->path, word->text, err);
    }
    char *path = find_bundled(word->text, err);
    const bool set = path && obey(session, VERB_TASK, path, word->text, err);
    free(path);
    return set;
}

/* Offers the names of the exercises for Tab completion. */
static void offer_exercises(struct completions *completions)
{
    struct words names = {0};
    struct error ignored;
    if (exercise_names_find(&names, &ignored)) {
        for (uint32_t i = 0; i < names.count; i++) {
            completions_offer(completions, words_at(&names, i), "");
        }
    }
    words_free(&names);
}

const struct command command_practice = {
    .name = "practice",
    .group = GROUP_BASICS,
    .usage = "practice [NAME|FILE|check|hint|answer]",
    .summary = "list the exercises, set one, or check your work",
    .manual =
        "'practice' lists the exercises, with a tick beside each that you have solved. 'practice "
        "tour' sets the task that goes with the lesson 'tour', and you do it at the ordinary "
        "prompt. 'practice check' then judges your results, however you got them, and says what "
        "is wrong. 'practice hint' gives the next hint, and 'practice answer' shows a "
        "solution.\n\n"
        "A task makes variables, such as 'data'. If you already have a 'data', yours is kept as "
        "'old_data', and 'data = old_data' brings it back. In a script, 'practice check' fails if "
        "the work is wrong.\n\n"
        "To set an exercise of your own, give a file name with a dot or a slash, such as "
        "mine.nldp. The file is a script whose first line is '# summary'. Its parts start with "
        "the lines '## task', '## hint', '## answer', '## check' and '## why', and only the hint "
        "and the why may be left out. The check sees the student's variables and definitions, and "
        "judges them with 'assert', 'require' and 'claim'. The why runs after a right answer.",
    .example = "practice tour\npractice hint\nlearn selftrain eps=0.5\npractice check",
    .words = {{"NAME", WORD_INPUT, NEED_OPTIONAL, .choices = verbs, .offer = offer_exercises}},
    .run = practice,
};
