/* Finding the files or the rows that a command reads, and passing on what their readers noticed. */
#include "commands/files.h"

#include "base/bundle.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "lang/command/command.h"
#include "load/load.h"
#include "run/run.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const bundled_data_names[] = {"adult", "shuttle", "wdbc", NULL};

/* Whether `argument` names no file, but is close to the name of a bundled data set. If so, `err`
 * gets a message that suggests that name. */
static bool is_misspelt_bundled_name(const struct argument *argument, struct error *err)
{
    struct suggestion suggestion = {.wrong = argument->text};
    for (const char *const *name = bundled_data_names; *name; name++) {
        suggestion_offer(&suggestion, *name);
    }
    if (!suggestion.best || strcmp(suggestion.best, argument->text) == 0 ||
        strpbrk(argument->path, "*?[") || access(argument->path, F_OK) == 0) {
        return false;
    }
    error_set(err, "cannot open '%s': there is no such file", argument->text);
    suggestion_append(&suggestion, err);
    return true;
}

char *input_path(const struct argument *argument, struct error *err)
{
    if (!argument->is_choice) {
        if (is_misspelt_bundled_name(argument, err)) {
            return NULL;
        }
        return xstrdup(argument->path);
    }
    char *name = text_format("data/%s.csv.gz", bundled_data_names[argument->index]);
    char *path = bundle_path(name, err);
    free(name);
    return path;
}

/* Only shuttle needs an option. It has seven classes, and the usual task is to tell the commonest
 * class from the rest. */
bool complete_bundled(const struct argument *file, struct settings *settings, struct error *err)
{
    const bool labelled = settings_has(settings, &load_option_label) ||
                          settings_has(settings, &load_option_positive) ||
                          settings_has(settings, &load_option_above);
    const bool is_shuttle =
        file->is_choice && strcmp(bundled_data_names[file->index], "shuttle") == 0;
    if (!is_shuttle || labelled) {
        return true;
    }
    return settings_put_word(settings, &load_option_positive, "Rad.Flow", err);
}

struct dataset *load_bundled(const struct call *call, size_t index, struct error *err)
{
    const struct argument file = {.index = index, .is_choice = true};
    struct settings settings = {0};
    char *path = input_path(&file, err);
    const struct load_request request = {.title = bundled_data_names[index],
                                         .paths = {path},
                                         .familiar = true,
                                         .settings = &settings,
                                         .key = call->key,
                                         .progress = session_progress(call->session)};
    struct text warnings = {0};
    struct dataset *data = NULL;
    if (path && complete_bundled(&file, &settings, err)) {
        data = dataset_load(&request, &warnings, err);
    }
    report_warnings(call, &warnings);
    settings_free(&settings);
    free(path);
    return data;
}

void report_warnings(const struct call *call, struct text *warnings)
{
    for (const char *line = text_string(warnings); *line;) {
        const size_t length = strcspn(line, "\n");
        call_warn(call, "%.*s", (int)length, line);
        line += length + (line[length] == '\n');
    }
    text_free(warnings);
}

const struct dataset *choose_test_data(const struct call *call, struct error *err)
{
    for (const struct option_spec *const *option = OPTION_TABLE(READ_DIALECT_OPTIONS); *option;
         option++) {
        if (settings_has(&call->settings, *option)) {
            error_blame(err, (*option)->name, "%s= says how to read a file, and none is named",
                        (*option)->name);
            return NULL;
        }
    }
    const struct run *run = call_argument(call, 0)->value->run;
    const struct argument *named = call_argument(call, 1);
    if (named) {
        return named->value->data;
    }
    if (run->data) {
        return run->data;
    }
    const char *newest = session_newest(call->session, VALUE_DATA);
    if (!newest) {
        error_set(err, "a restored run has no test rows; name a file, as in '%s run test.csv'",
                  call->command->name);
        return NULL;
    }
    return session_get(call->session, newest)->data;
}
