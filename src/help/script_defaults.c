/* Finding a script's `default` lines. They are only scanned, so a mistake elsewhere in the script
 * does not hide them. */
#include "help/script_defaults.h"

#include "base/memory.h"
#include "formats/text/script_file.h"
#include "lang/syntax/scanner.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Tab must answer at once, so a larger file is taken to be no script. */
enum { MOST_BYTES = 1 << 20 };

/* Adds each `default` among the statements of `line`. */
static void add_defaults(struct script_defaults *defaults, const char *line)
{
    struct scanner scanner = scanner_over(span_of(line));
    do {
        const bool is_default = scanner_take_keyword(&scanner, "default");
        const struct span name = scanner_name(&scanner);
        while (!scanner_at_end(&scanner)) {
            scanner_word(&scanner, false);
        }
        if (is_default && name.length > 0) {
            const char *comment = scanner.at + strspn(scanner.at, "# \t");
            defaults->specs =
                xrealloc(defaults->specs, defaults->count + 1, sizeof *defaults->specs);
            defaults->specs[defaults->count++] =
                (struct option_spec){span_copy(name), .type = OPTION_NUMBERS,
                                     .help = *scanner.at == '#' ? xstrdup(comment) : NULL};
        }
    } while (scanner_take(&scanner, ";"));
}

struct script_defaults script_defaults_read(const char *path)
{
    struct script_defaults defaults = {0};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > MOST_BYTES) {
        return defaults;
    }
    struct error ignored;
    FILE *stream = script_open(path, &ignored);
    if (!stream) {
        return defaults;
    }
    struct stream_input input = stream_input_for(stream, path, path);
    enum read_result result = READ_LINE;
    while (result == READ_LINE) {
        struct line *line = NULL;
        result = input_next(&input.input, 0, &line, &ignored);
        if (result == READ_LINE) {
            add_defaults(&defaults, line->text);
        }
        line_release(line);
    }
    fclose(stream);
    return defaults;
}

void script_defaults_free(struct script_defaults *defaults)
{
    for (size_t i = 0; i < defaults->count; i++) {
        free((char *)defaults->specs[i].name);
        free((char *)defaults->specs[i].help);
    }
    free(defaults->specs);
}
