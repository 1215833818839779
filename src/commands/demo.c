/* demo: list the lessons, or run one. */
#include "base/suggest.h"
#include "help/completion.h"
#include "help/lessons.h"
#include "lang/command/command.h"

#include <stdlib.h>
#include <string.h>

static void print_week(struct printer *out, const struct lessons *lessons, unsigned long week)
{
    const char *subject = NULL;
    for (size_t i = 0; !subject && i < lessons->count; i++) {
        subject = lessons->items[i].week == week ? lessons->items[i].subject : NULL;
    }
    if (week != LESSON_NO_WEEK) {
        print_text(out, INK_BOLD, "Week %lu%s%s\n", week, subject ? ": " : "",
                   subject ? subject : "");
    } else if (lessons->items[0].week != week) {
        print_text(out, INK_BOLD, "More\n");
    }
}

static bool list_lessons(const struct session *session, const struct lessons *lessons)
{
    enum { SUMMARY_COLUMN = 20 };
    struct printer out = session_printer(session);
    for (size_t i = 0; i < lessons->count; i++) {
        const struct lesson *lesson = &lessons->items[i];
        if (i == 0 || lesson->week != lesson[-1].week) {
            print_week(&out, lessons, lesson->week);
        }
        char *term = text_format("%2lu  %s", lesson->number, lesson->name);
        print_entry(&out, INK_NAME, term, SUMMARY_COLUMN, lesson->summary);
        free(term);
    }
    print_text(&out, INK_PLAIN, "\nRun one by its name or number: demo %s\n",
               lessons->items[0].name);
    return true;
}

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
    return suggestion.best ? suggestion_append(&suggestion, err)
                           : error_append(err, "; 'demo' alone lists them");
}

static bool demo(struct call *call, struct error *err)
{
    const struct argument *name = call_argument(call, 0);
    struct lessons lessons = {0};
    if (name && (strchr(name->text, '/') || strchr(name->text, '.'))) {
        return lesson_run(call->session, &(struct lesson){.path = name->path}, err);
    }
    const bool succeeded =
        lessons_find(&lessons, err) && (name ? run_named(call->session, &lessons, name->text, err)
                                             : list_lessons(call->session, &lessons));
    lessons_free(&lessons);
    return succeeded;
}

static void offer_lessons(struct completions *completions)
{
    struct lessons lessons = {0};
    struct error ignored;
    for (size_t i = 0, count = lessons_find(&lessons, &ignored) ? lessons.count : 0; i < count;
         i++) {
        completions_offer(completions, lessons.items[i].name, "");
    }
    lessons_free(&lessons);
}

const struct command command_demo = {
    .name = "demo",
    .group = GROUP_SESSION,
    .usage = "demo [NAME|FILE]",
    .summary = "list the lessons, or run one",
    .manual = "The lessons make a course of six weeks. Each explains a result, and shows each "
              "command as it runs it. At a pause any key goes on, and q ends the lesson. A name "
              "with a dot or a slash, such as mine.nldp, is a lesson of your own.\n\n"
              "It cannot see your variables. Afterwards 'data', 'run' and 'table' are the "
              "lesson's, for you to try things on, and so are its other objects unless you had "
              "used their names.",
    .example = "demo",
    .words = {{"NAME", WORD_INPUT, NEED_OPTIONAL, .offer = offer_lessons}},
    .run = demo,
};
