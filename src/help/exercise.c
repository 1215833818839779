/* Finding exercises, and reading one into its parts. */
#include "help/exercise.h"

#include "base/ascii.h"
#include "base/bundle.h"
#include "base/memory.h"
#include "base/outfile.h"
#include "formats/text/script_file.h"
#include "help/lessons.h"
#include "lang/interp/script.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static const char FOLDER[] = "scripts/practice";
static const char EXTENSION[] = ".nldp";
static const char *const role_names[EXERCISE_ROLES] = {"task", "hint", "answer", "check", "why"};

const struct exercise_part *exercise_part(const struct exercise *exercise, enum exercise_role role,
                                          size_t index)
{
    size_t seen = 0;
    for (size_t i = 0; i < exercise->count; i++) {
        if (exercise->parts[i].role == role && seen++ == index) {
            return &exercise->parts[i];
        }
    }
    return NULL;
}

/* Starts the part whose heading is `line`, which begins with "##". */
static bool add_part(struct exercise *exercise, const struct line *line, struct error *err)
{
    const char *word = line->text + strspn(line->text, "# \t");
    const size_t length = strcspn(word, " \t:");
    for (enum exercise_role role = 0; role < EXERCISE_ROLES; role++) {
        if (length != strlen(role_names[role]) || !ascii_same_n(word, role_names[role], length)) {
            continue;
        }
        if (role != EXERCISE_HINT && exercise_part(exercise, role, 0)) {
            return error_set(err, "this is a second '## %s'; only hints may repeat",
                             role_names[role]);
        }
        exercise->parts = xrealloc(exercise->parts, exercise->count + 1, sizeof *exercise->parts);
        exercise->parts[exercise->count++] = (struct exercise_part){role, .heading = line->number};
        return true;
    }
    return error_set(err, "'%.60s' is no heading; after ## comes task, hint, answer, check or why",
                     line->text);
}

/* Files `line` as a heading, as a line of the present part, or as the summary. */
static bool add_line(struct exercise *exercise, const struct line *line, struct error *err)
{
    const char *text = line->text;
    const char *words = text + strspn(text, "# \t");
    if (strncmp(text, "##", 2) == 0 && *words) {
        return add_part(exercise, line, err);
    }
    if (exercise->count > 0) {
        text_printf(&exercise->parts[exercise->count - 1].lines, "%s\n", text);
        return true;
    }
    if (*words && text[strspn(text, " \t")] != '#') {
        return error_set(err, "an exercise has only comments above its first heading, '## task'");
    }
    if (*words && *words != '!' && !exercise->summary) {
        exercise->summary = xstrdup(words);
    }
    return true;
}

bool exercise_read(struct exercise *exercise, const char *path, struct error *err)
{
    FILE *stream = script_open(path, err);
    if (!stream) {
        return false;
    }
    exercise->path = xstrdup(path);
    struct stream_input input = stream_input_for(stream, path, path);
    enum read_result result = READ_LINE;
    while (result == READ_LINE) {
        struct line *line = NULL;
        result = input_next(&input.input, 0, &line, err);
        if (result == READ_LINE && !add_line(exercise, line, err)) {
            result = READ_FAILED;
            error_prefix(err, "%s:%zu: ", path, line->number);
        }
        line_release(line);
    }
    fclose(stream);
    if (result == READ_FAILED) {
        return false;
    }
    static const enum exercise_role needed[] = {EXERCISE_TASK, EXERCISE_ANSWER, EXERCISE_CHECK};
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (!exercise_part(exercise, needed[i], 0)) {
            return error_set(err, "'%.200s' is no exercise, since it has no line '## %s'", path,
                             role_names[needed[i]]);
        }
    }
    if (!exercise->summary) {
        exercise->summary = xstrdup("");
    }
    return true;
}

void exercise_free(struct exercise *exercise)
{
    for (size_t i = 0; i < exercise->count; i++) {
        text_free(&exercise->parts[i].lines);
    }
    free(exercise->parts);
    free(exercise->summary);
    free(exercise->path);
}

bool exercise_run(const struct exercise *exercise, const struct exercise_part *part,
                  struct session *session, struct error *err)
{
    struct text_input input = text_input_for(text_string(&part->lines), exercise->path);
    input.input.path = exercise->path;
    input.input.lines_read = part->heading;
    const bool succeeded = script_run(session, &input.input, err);
    session->quitting = false;
    return succeeded;
}

char *exercise_path(const char *name, struct error *err)
{
    char *folder = bundle_path(FOLDER, err);
    char *path = folder ? text_format("%s/%s%s", folder, name, EXTENSION) : NULL;
    free(folder);
    return path;
}

/* The filter for scandir. */
static int is_script(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && path_has_extension(entry->d_name, EXTENSION);
}

/* The place in `lessons` of the lesson that the exercise in `file` goes with, or else their
 * count. */
static size_t lesson_of(const struct lessons *lessons, const char *file)
{
    const struct span stem = {file, strcspn(file, "-.")};
    size_t i = 0;
    while (i < lessons->count && !span_is(stem, lessons->items[i].name)) {
        i++;
    }
    return i;
}

bool exercise_names_find(struct words *names, struct error *err)
{
    struct lessons lessons = {0};
    char *folder = lessons_find(&lessons, err) ? bundle_path(FOLDER, err) : NULL;
    struct dirent **entries = NULL;
    const int count = folder ? scandir(folder, &entries, is_script, alphasort) : 0;
    bool ok = folder != NULL;
    for (size_t place = 0; place <= lessons.count; place++) {
        for (int i = 0; ok && i < count; i++) {
            const char *file = entries[i]->d_name;
            if (lesson_of(&lessons, file) == place) {
                uint32_t code;
                ok = words_add(names, file, strlen(file) - strlen(EXTENSION), &code, err);
            }
        }
    }
    if (ok && names->count == 0) {
        ok = error_set(err, "there are no exercises in %s", folder);
    }
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    free(folder);
    lessons_free(&lessons);
    return ok;
}
