/* Finding and running the bundled lessons. */
#include "help/lessons.h"

#include "base/bundle.h"
#include "base/memory.h"
#include "base/outfile.h"
#include "formats/script_header.h"
#include "formats/text/script_file.h"
#include "lang/interp/define.h"
#include "lang/interp/script.h"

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
    for (uint64_t after = 0;;) {
        const struct variable *oldest = NULL;
        for (size_t i = 0; i < left->count; i++) {
            const struct variable *variable = &left->items[i];
            if (variable->stamp > after && (!oldest || variable->stamp < oldest->stamp)) {
                oldest = variable;
            }
        }
        if (!oldest) {
            return;
        }
        after = oldest->stamp;
        const enum value_kind kind = oldest->value->kind;
        if ((kind & VALUE_OBJECT) && (!session_get(session, oldest->name) ||
                                      strcmp(oldest->name, value_default_name(kind)) == 0)) {
            session_set(session, oldest->name, value_retain(oldest->value));
        }
    }
}

/* Adds to the journal the user's value of each list whose name the lesson also used. A lesson that
 * is cut short is recorded line by line, so its replay overwrites the user's variables, and these
 * assignments restore them. If the lesson ran to its end, the `demo` command replaces its whole
 * record, these assignments included. */
static void record_shadowed(const struct variables *left, struct session *session)
{
    for (size_t i = 0; i < left->count; i++) {
        const struct value *own = session_get(session, left->items[i].name);
        if (own && !(own->kind & VALUE_OBJECT)) {
            journal_add_assignment(&session->journal, left->items[i].name, own);
        }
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
    const struct session before = *session;
    session->variables = (struct variables){0};
    session->library = NULL;
    roster_update(&session->roster, NULL);
    if (before.preferences.terminal) {
        session->preferences.terminal = xstrdup(before.preferences.terminal);
    }
    session->in_lesson = true;
    session->after_prose = true;
    const bool succeeded = script_source(session, lesson->path, err);

    struct variables left = session->variables;
    session->variables = before.variables;
    session->in_lesson = before.in_lesson;
    free(session->preferences.terminal);
    session->preferences = before.preferences;
    session_apply_limits(session);
    hand_over(&left, session);
    record_shadowed(&left, session);
    restore_library(before.library, session);
    variables_free(&left);
    return succeeded;
}
