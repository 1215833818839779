/* Finding input files, and passing on what their readers noticed. */
#include "commands/files.h"

#include "base/bundle.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

const char *const bundled_data_names[] = {"adult", "shuttle", "wdbc", NULL};

char *input_path(const struct argument *argument, struct error *err)
{
    if (!argument->is_choice) {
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
