/* Reading the pages and the options of the results' scripts. */
#include "study/verify/paper_result.h"

#include "base/bundle.h"
#include "base/memory.h"
#include "base/outfile.h"
#include "base/text.h"
#include "formats/script_header.h"
#include "formats/text/script_file.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char EXTENSION[] = ".nldp", EXAMPLE[] = "\n\nExample: ";

/* A spec, and the strings that it points to. */
struct script_option {
    struct option_spec spec;
    char name[32], value[64], help[160];
};

/* Takes the result's place, source and summary from a first line "# N. SOURCE: summary". */
static void read_heading(struct paper_result *result, const struct script_header *header)
{
    const char *rest = script_header_numbered(header, 0, "# ", &result->place);
    const char *colon = rest ? strstr(rest, ": ") : NULL;
    if (colon && strncmp(rest, ". ", 2) == 0) {
        result->source = xstrndup(rest + 2, (size_t)(colon - rest - 2));
        result->summary = xstrdup(colon + 2);
        result->is_own = strncmp(result->source, "nldp", strlen("nldp")) == 0;
    }
}

/* Appends one line of the opening `comment` to `page`. Lines are joined into paragraphs, except
 * that an indented line, such as a formula, starts a line of its own. */
static void add_to_page(struct text *page, const char *comment)
{
    const char *words = comment + 1 + (comment[1] == ' ');
    if (page->length > 0) {
        const bool at_line_start = page->bytes[page->length - 1] == '\n';
        if (*words == '\0') {
            text_add(page, "\n\n");
        } else if (!at_line_start) {
            text_add(page, *words == ' ' ? "\n" : " ");
        }
    }
    text_add(page, words);
}

/* Adds an option to `result` if `line` has the form `default NAME = VALUE # help`. */
static void read_option(struct paper_result *result, const char *line)
{
    size_t count = 0;
    while (result->options[count]) {
        count++;
    }
    struct script_option *option = xcalloc(1, sizeof *option);
    if (count == PAPER_RESULT_MOST_OPTIONS ||
        sscanf(line, "default %31[^ =] = %63[^ #] # %159[^\n]", option->name, option->value,
               option->help) < 3) {
        free(option);
        return;
    }
    const bool is_text = option->value[0] == '"';
    option->spec = (struct option_spec){
        option->name, .type = is_text ? OPTION_WORDS : OPTION_NUMBER, .max = is_text ? 0 : INFINITY,
        .computed = option->value + is_text, .help = option->help};
    if (is_text) {
        option->value[strlen(option->value) - 1] = '\0';
    }
    result->options[count] = &option->spec;
}

/* Splits the text of `page` into the result's page, its example, and its claim. */
static void divide_page(struct paper_result *result, struct text *page)
{
    result->page = xstrdup(text_string(page));
    char *example = strstr(result->page, EXAMPLE);
    if (example) {
        result->example = xstrdup(example + strlen(EXAMPLE));
        *example = '\0';
    }
    const char *first = strstr(result->page, "\n\n");
    const char *second = first ? strstr(first + 2, "\n\n") : NULL;
    result->claim =
        xstrndup(result->page, second ? (size_t)(second - result->page) : strlen(result->page));
}

/* Reads the result's page from the script's header, and its options from the lines after that. */
static void read_lines(struct paper_result *result, FILE *stream)
{
    struct script_header header = script_header_read(stream);
    read_heading(result, &header);
    struct text page = {0};
    for (size_t i = result->summary ? 1 : 0; i < header.count; i++) {
        add_to_page(&page, header.lines[i]);
    }
    divide_page(result, &page);
    text_free(&page);
    script_header_free(&header);

    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stream) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        if (line[0] != '#' && line[0] != '\0') {
            result->has_experiment = true;
            read_option(result, line);
        }
    }
    free(line);
}

bool paper_result_read(struct paper_result *result, const char *path, struct error *err)
{
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    const size_t extension = path_has_extension(file, EXTENSION) ? strlen(EXTENSION) : 0;
    *result = (struct paper_result){.name = xstrndup(file, strlen(file) - extension),
                                    .path = xstrdup(path)};
    FILE *stream = script_open(path, err);
    bool read = stream != NULL;
    if (stream) {
        read_lines(result, stream);
        if (ferror(stream)) {
            read = error_set(err, "cannot read '%.200s': %s", path, strerror(errno));
        }
        fclose(stream);
    }
    if (!result->summary) {
        result->source = xstrdup("");
        result->summary = xstrdup("");
    }
    return read;
}

void paper_result_free(struct paper_result *result)
{
    char *strings[] = {result->name,  result->path, result->source, result->summary,
                       result->claim, result->page, result->example};
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        free(strings[i]);
    }
    for (size_t i = 0; result->options[i]; i++) {
        free((struct script_option *)result->options[i]);
    }
}

static bool comes_before(const struct paper_result *a, const struct paper_result *b)
{
    if (a->place != b->place) {
        return a->place < b->place;
    }
    return strcmp(a->name, b->name) < 0;
}

static void add_result(struct paper_results *results, const char *folder, const char *file)
{
    char *path = text_format("%s/%s", folder, file);
    struct paper_result result;
    struct error ignored;
    if (paper_result_read(&result, path, &ignored) && *result.summary) {
        results->items = xrealloc(results->items, results->count + 1, sizeof result);
        size_t i = results->count++;
        for (; i > 0 && comes_before(&result, &results->items[i - 1]); i--) {
            results->items[i] = results->items[i - 1];
        }
        results->items[i] = result;
    } else {
        paper_result_free(&result);
    }
    free(path);
}

static bool read_folder(struct paper_results *results, const char *folder, struct error *err)
{
    DIR *directory = opendir(folder);
    if (directory) {
        for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory)) {
            if (path_has_extension(entry->d_name, EXTENSION)) {
                add_result(results, folder, entry->d_name);
            }
        }
        closedir(directory);
    }
    if (results->count == 0) {
        return error_set(err, "there are no results in %s", folder);
    }
    return true;
}

const struct paper_results *paper_results_get(const char *folder, struct error *err)
{
    static struct paper_results results;
    if (results.count > 0) {
        return &results;
    }
    char *path = folder ? xstrdup(folder) : bundle_path("scripts/results", err);
    if (!path) {
        return NULL;
    }
    const bool found = read_folder(&results, path, err);
    free(path);
    return found ? &results : NULL;
}
