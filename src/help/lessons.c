/* Finding and running the bundled lessons. */
#include "help/lessons.h"

#include "base/bundle.h"
#include "base/memory.h"
#include "base/outfile.h"
#include "lang/interp/define.h"
#include "lang/interp/script.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static const char EXTENSION[] = ".nldp";

/* What follows `prefix` and a number at the start of the next line, or NULL. The caller frees it.
 */
static char *read_numbered(FILE *stream, const char *prefix, unsigned long *number)
{
    char line[256];
    const size_t length = strlen(prefix);
    if (!fgets(line, sizeof line, stream) || strncmp(line, prefix, length) != 0 ||
        strspn(line + length, "0123456789") == 0) {
        return NULL;
    }
    char *rest;
    *number = strtoul(line + length, &rest, 10);
    return xstrndup(rest, strcspn(rest, "\r\n"));
}

static bool read_heading(const char *path, struct lesson *lesson)
{
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return false;
    }
    char *first = read_numbered(stream, "# ", &lesson->number);
    char *second = read_numbered(stream, "# Week ", &lesson->week);
    const bool is_lesson = first && strncmp(first, ". ", 2) == 0;
    if (is_lesson) {
        lesson->summary = xstrdup(first + 2);
        lesson->subject = second && strncmp(second, ": ", 2) == 0 ? xstrdup(second + 2) : NULL;
    }
    free(first);
    free(second);
    fclose(stream);
    return is_lesson;
}

static bool comes_after(const struct lesson *a, const struct lesson *b)
{
    return a->week != b->week ? a->week > b->week : a->number > b->number;
}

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
    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        add_lesson(lessons, folder, entry->d_name);
    }
    if (directory) {
        closedir(directory);
    }
    const bool found = lessons->count > 0 || error_set(err, "there are no lessons in %s", folder);
    free(folder);
    return found;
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

/* From the oldest to the newest, so that the newest is still that afterwards. */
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

/* A lesson that is cut short is recorded line by line, and its replay shares the user's variables.
 * The record of one that runs to its end is replaced by the `demo` command, and this with it. */
static void record_shadowed(const struct variables *left, struct session *session)
{
    for (size_t i = 0; i < left->count; i++) {
        const struct value *own = session_get(session, left->items[i].name);
        if (own && !(own->kind & VALUE_OBJECT)) {
            journal_add_assignment(&session->journal, left->items[i].name, own);
        }
    }
}

/* What the lesson defined stays, unless the user had something of that name. */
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
