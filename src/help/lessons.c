/* Finding and running the bundled lessons. */
#include "help/lessons.h"

#include "base/bundle.h"
#include "base/confine.h"
#include "base/memory.h"
#include "base/outfile.h"
#include "formats/script_header.h"
#include "formats/text/script_file.h"
#include "help/slides.h"
#include "help/ticks.h"
#include "lang/interp/define.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static const char EXTENSION[] = ".nldp";

/* Fills in `lesson` from the header of the script `path`. Returns whether the script is a lesson.
 */
static bool read_heading(const char *path, struct lesson *lesson)
{
    struct error ignored;
    FILE *stream = script_open(path, &ignored);
    if (!stream) {
        return false;
    }
    struct script_header header = script_header_read(stream);
    fclose(stream);
    const char *summary = script_header_numbered(&header, 0, "# ", &lesson->number);
    const char *subject = script_header_numbered(&header, 1, "# Week ", &lesson->week);
    const bool is_lesson = summary && strncmp(summary, ". ", 2) == 0;
    if (is_lesson) {
        lesson->summary = xstrdup(summary + 2);
    }
    if (is_lesson && subject && strncmp(subject, ": ", 2) == 0) {
        lesson->subject = xstrdup(subject + 2);
    }
    script_header_free(&header);
    return is_lesson;
}

static bool comes_after(const struct lesson *a, const struct lesson *b)
{
    return a->week != b->week ? a->week > b->week : a->number > b->number;
}

/* Adds the script `file` of `folder` to `lessons` in its place, if the script is a lesson. */
static void add_lesson(struct lessons *lessons, const char *folder, const char *file)
{
    struct lesson lesson = {.week = LESSON_NO_WEEK, .path = text_format("%s/%s", folder, file)};
    if (!path_has_extension(file, EXTENSION) || !read_heading(lesson.path, &lesson)) {
        free(lesson.path);
        return;
    }
    lesson.name = xstrndup(file, strlen(file) - strlen(EXTENSION));
    lessons->items = xrealloc(lessons->items, lessons->count + 1, sizeof lesson);
    size_t i = lessons->count++;
    for (; i > 0 && comes_after(&lessons->items[i - 1], &lesson); i--) {
        lessons->items[i] = lessons->items[i - 1];
    }
    lessons->items[i] = lesson;
}

bool lessons_find(struct lessons *lessons, struct error *err)
{
    if (!confine_check("run lessons or exercises", err)) {
        return false;
    }
    char *folder = bundle_path("scripts", err);
    if (!folder) {
        return false;
    }
    DIR *directory = opendir(folder);
    if (directory) {
        for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory)) {
            add_lesson(lessons, folder, entry->d_name);
        }
        closedir(directory);
    }
    if (lessons->count == 0) {
        error_set(err, "there are no lessons in %s", folder);
    }
    free(folder);
    return lessons->count > 0;
}

void lessons_free(struct lessons *lessons)
{
    for (size_t i = 0; i < lessons->count; i++) {
        free(lessons->items[i].name);
        free(lessons->items[i].summary);
        free(lessons->items[i].path);
        free(lessons->items[i].subject);
    }
    free(lessons->items);
}

/* Gives the user the objects among the variables that a lesson has `left`. They are set from the
 * oldest to the newest, so that the lesson's newest object is the session's newest afterwards. */
static void hand_over(const struct variables *left, struct session *session)
{
    for (const struct variable *oldest = variables_set_after(left, 0); oldest;
         oldest = variables_set_after(left, oldest->stamp)) {
        const enum value_kind kind = oldest->value->kind;
        if ((kind & VALUE_OBJECT) && (!session_get(session, oldest->name) ||
                                      strcmp(oldest->name, value_default_name(kind)) == 0)) {
            session_set(session, oldest->name, value_retain(oldest->value));
        }
    }
}

/* A lesson that is cut short, or has a `try`, is recorded line by line, and its replay runs among
 * the user's variables. So the journal first moves each of those to a name that starts with this
 * prefix and a number, and later moves it back. If the lesson can be folded, the `demo` command
 * replaces its whole record, these lines included. */
static const char ASIDE[] = "before_lesson";

/* Records that the user's variables are set aside under the number `id`. */
static void record_setting_aside(struct session *session, size_t id)
{
    const struct variables *own = &session->variables;
    for (const struct variable *variable = variables_set_after(own, 0); variable;
         variable = variables_set_after(own, variable->stamp)) {
        journal_add_line(&session->journal, "%s%zu_%s = (%s); delete %s", ASIDE, id, variable->name,
                         variable->name, variable->name);
    }
}

/* Records that the variables which a lesson has `left` give way to the session's, oldest first.
 * Those that were set after the clock read `since` came from the lesson. */
static void record_bringing_back(struct session *session, const struct variables *left, size_t id,
                                 uint64_t since)
{
    struct journal *journal = &session->journal;
    const struct variables *own = &session->variables;
    for (size_t i = 0; i < left->count; i++) {
        if (!session_get(session, left->items[i].name)) {
            journal_add_line(journal, "delete %s", left->items[i].name);
        }
    }
    for (const struct variable *variable = variables_set_after(own, 0); variable;
         variable = variables_set_after(own, variable->stamp)) {
        const char *name = variable->name;
        if (variable->stamp > since) {
            journal_add_line(journal, "%s = (%s)", name, name);
        } else {
            journal_add_line(journal, "%s = %s%zu_%s", name, ASIDE, id, name);
        }
    }
}

/* Records that the preferences which lessons set go back from `left` to the session's. */
static void record_preferences(struct session *session, struct preferences left)
{
    const struct preferences *own = &session->preferences;
    if (left.quiet != own->quiet || left.live != own->live || left.pace != own->pace) {
        journal_add_line(&session->journal, "set quiet=%s live=%s pace=%s",
                         own->quiet ? "yes" : "no", own->live ? "yes" : "no",
                         format_exact(own->pace).text);
    }
}

/* Brings back the user's definitions, `own`, and releases that library. What the lesson defined
 * stays, unless the user had a definition of the same name. */
static void restore_library(struct library *own, struct session *session)
{
    for (size_t i = 0; own && i < own->count; i++) {
        struct routine *routine = own->routines[i];
        if (library_find(session->library, routine->name)) {
            text_printf(&session->journal.text, "%s\n", routine->definition->source);
        }
        session_put_routine(session, routine->name.text, routine);
    }
    library_release(own);
}

/* A lesson does not run in an inner session, as an experiment of `verify` does. It draws from the
 * user's seed, adds to the user's journal and leaves objects behind, so it runs in the user's own
 * session, with only the names and the preferences set aside. */
bool lesson_run(struct session *session, const struct lesson *lesson, struct error *err)
{
    const size_t id = session->depth;
    record_setting_aside(session, id);
    const struct session before = *session;
    session->variables = (struct variables){0};
    session->library = NULL;
    roster_update(&session->roster, NULL);
    if (before.preferences.terminal) {
        session->preferences.terminal = xstrdup(before.preferences.terminal);
    }
    session->in_lesson = true;
    session->after_prose = true;
    const bool succeeded = slides_run(session, lesson->path, err);

    struct variables left = session->variables;
    session->variables = before.variables;
    session->in_lesson = before.in_lesson;
    free(session->preferences.terminal);
    const struct preferences left_preferences = session->preferences;
    session->preferences = before.preferences;
    record_preferences(session, left_preferences);
    session_apply_limits(session);

    struct text cleanup = {0};
    for (size_t i = 0; i < session->variables.count; i++) {
        text_printf(&cleanup, " %s%zu_%s", ASIDE, id, session->variables.items[i].name);
    }
    hand_over(&left, session);
    record_bringing_back(session, &left, id, before.variables.clock);
    if (cleanup.length > 0) {
        journal_add_line(&session->journal, "delete%s", cleanup.bytes);
    }
    text_free(&cleanup);
    restore_library(before.library, session);
    variables_free(&left);
    if (succeeded && !session->source_quit && lesson->name) {
        tick_add(session, TICK_LESSON, lesson->name);
    }
    return succeeded;
}
