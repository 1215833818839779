/* demo: list the lessons, or run one. */
#include "base/memory.h"
#include "base/suggest.h"
#include "help/completion.h"
#include "help/lessons.h"
#include "help/slides.h"
#include "help/ticks.h"
#include "lang/command/command.h"
#include "lang/session/diagnostics.h"
#include "lang/value/rules.h"

#include <stdlib.h>
#include <string.h>

/* Prints the heading of `week`, with the first subject that one of its lessons gives. Lessons
 * without a week are headed "More", unless they are the only ones. */
static void print_week(struct printer *out, const struct lessons *lessons, unsigned long week)
{
    const char *subject = NULL;
    for (size_t i = 0; !subject && i < lessons->count; i++) {
        if (lessons->items[i].week == week) {
            subject = lessons->items[i].subject;
        }
    }
    if (week != LESSON_NO_WEEK) {
        print_text(out, INK_BOLD, "Week %lu%s%s\n", week, subject ? ": " : "",
                   subject ? subject : "");
    } else if (lessons->items[0].week != week) {
        print_text(out, INK_BOLD, "More\n");
    }
}

static void list_lessons(const struct session *session, const struct lessons *lessons)
{
    enum { SUMMARY_COLUMN = 20 };
    struct pager pager;
    report_open_pager(session, &pager);
    struct printer *out = &pager.printer;
    for (size_t i = 0; i < lessons->count; i++) {
        const struct lesson *lesson = &lessons->items[i];
        if (i == 0 || lesson->week != lesson[-1].week) {
            print_week(out, lessons, lesson->week);
        }
        char *term = text_format("%2lu %s %s", lesson->number, tick_mark(TICK_LESSON, lesson->name),
                                 lesson->name);
        print_entry(out, INK_NAME, term, SUMMARY_COLUMN, lesson->summary);
        free(term);
    }
    print_text(out, INK_PLAIN, "\nRun one by its name or number: demo %s\n",
               lessons->items[0].name);
    pager_close(&pager);
}

/* The lesson that `word` meant when it was typed. A session that release 1.0.0 or 1.1.0 saved calls
 * lessons by the numbers that they had there. */
static const char *lesson_meant(const char *word)
{
    static const char *const earlier[] = {
        "tour",      "randomizers", "queries", "polynomials", "margin",  "committee",  "massart",
        "selftrain", "complexity",  "oracle",  "census",      "audit",   "attack",     "stepping",
        "spectral",  "rounds",      "design",  "domain",      "shuffle", "composition"};
    for (size_t i = 0; i < COUNT_OF(earlier); i++) {
        if (strcmp(word, format_count(i + 1).text) == 0 && rules_waive()) {
            return earlier[i];
        }
    }
    return word;
}

/* Runs the lesson that has `name` for its name or its number. */
static bool run_named(struct session *session, const struct lessons *lessons, const char *name,
                      struct error *err)
{
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < lessons->count; i++) {
        const struct lesson *lesson = &lessons->items[i];
        if (strcmp(name, lesson->name) == 0 ||
            strcmp(name, format_count(lesson->number).text) == 0) {
            struct printer out = session_printer(session);
            print_text(&out, INK_BOLD, "Lesson %lu: ", lesson->number);
            print_wrapped(&out, INK_BOLD, 2, lesson->summary);
            return lesson_run(session, lesson, err);
        }
        suggestion_offer(&suggestion, lesson->name);
    }
    error_set(err, "there is no lesson '%.60s'", name);
    if (suggestion.best) {
        return suggestion_append(&suggestion, err);
    }
    return error_append(err, "; 'demo' alone lists them");
}

static bool demo(struct call *call, struct error *err)
{
    const struct argument *name = call_argument(call, 0);
    struct lessons lessons = {0};
    if (name && (strcmp(name->text, "resume") == 0 || strcmp(name->text, "stop") == 0)) {
        call_replay(call, "%s", "");
        return slides_leave_prompt(call->session, strcmp(name->text, "resume") == 0, err);
    }
    if (name && (strchr(name->text, '/') || strchr(name->text, '.'))) {
        return lesson_run(call->session, &(struct lesson){.path = name->path}, err);
    }
    bool succeeded = lessons_find(&lessons, err);
    if (succeeded && name) {
        succeeded = run_named(call->session, &lessons, lesson_meant(name->text), err);
    } else if (succeeded) {
        list_lessons(call->session, &lessons);
    }
    lessons_free(&lessons);
    return succeeded;
}

/* Offers the names of the lessons for Tab completion. */
static void offer_lessons(struct completions *completions)
{
    struct lessons lessons = {0};
    struct error ignored;
    if (lessons_find(&lessons, &ignored)) {
        for (size_t i = 0; i < lessons.count; i++) {
            completions_explain(completions, lessons.items[i].name, "", lessons.items[i].summary);
        }
    }
    lessons_free(&lessons);
}

const struct command command_demo = {
    .name = "demo",
    .group = GROUP_BASICS,
    .usage = "demo [NAME|FILE|resume|stop]",
    .summary = "list the lessons, or run one",
    .manual =
        "'demo' lists the lessons, which make a course of six weeks. 'demo coin' runs the first. "
        "Each lesson explains a result, and shows each command as it runs it. A name with a dot "
        "or a slash, such as mine.nldp, is a lesson of your own.\n\n"
        "At a pause, any key goes on, ← or PageUp shows the slide before, and q ends the lesson. "
        "At a question, type a reply and press Enter. Enter alone skips the question, and the "
        "reply q ends the lesson.\n\n"
        "To try something in the middle of a lesson, press the colon key. It opens the prompt "
        "with the lesson's variables, as an error in the lesson also does. Then 'demo resume' "
        "returns to the lesson, and 'demo stop' ends it.\n\n"
        "A lesson cannot see your variables. When it ends, 'data', 'run' and 'table' hold the "
        "lesson's results, for you to try things on. Its other objects are kept too, unless you "
        "had used their names.",
    .example = "demo",
    .words = {{"NAME", WORD_INPUT, NEED_OPTIONAL, .choices = OPTION_CHOICES("resume", "stop"),
               .offer = offer_lessons}},
    .run = demo,
};
