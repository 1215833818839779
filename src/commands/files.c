/* Finding input files, and passing on what their readers noticed. */
#include "commands/files.h"

#include "base/bundle.h"
#include "base/memory.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const bundled_data_names[] = {"adult", "shuttle", "wdbc", NULL};

/* If so, it sets the error. */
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

void report_warnings(const struct call *call, struct text *warnings)
{
    for (const char *line = text_string(warnings); *line;) {
        const size_t length = strcspn(line, "\n");
        call_warn(call, "%.*s", (int)length, line);
        line += length + (line[length] == '\n');
    }
    text_free(warnings);
}
