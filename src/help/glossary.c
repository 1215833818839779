/* Reading the glossary's file, and finding and writing its terms. */
#include "help/glossary.h"

#include "base/ascii.h"
#include "base/bundle.h"
#include "base/memory.h"
#include "formats/text/script_file.h"

#include <stdlib.h>
#include <string.h>

/* Adds the term whose heading is "NAME, NAME: SUMMARY", where `colon` points into `heading`. */
static void add_term(struct glossary *glossary, const char *heading, const char *colon)
{
    struct term term = {.summary = xstrdup(colon + strlen(": "))};
    for (const char *name = heading; name < colon;) {
        const size_t length = strcspn(name, ",:");
        term.names = xrealloc(term.names, term.name_count + 1, sizeof *term.names);
        term.names[term.name_count++] = xstrndup(name, length);
        name += length + 1;
        name += strspn(name, " ");
    }
    glossary->terms = xrealloc(glossary->terms, glossary->count + 1, sizeof term);
    glossary->terms[glossary->count++] = term;
}

/* Adds one line of a definition to `prose`. The place to go next is a paragraph of its own. */
static void add_prose(struct text *prose, const char *line)
{
    if (prose->length > 0) {
        text_add(prose, strncmp(line, "Next:", strlen("Next:")) == 0 ? "\n\n" : " ");
    }
    text_add(prose, line);
}

/* Adds what `line` of the file says to `glossary`. */
static void read_line(struct glossary *glossary, const char *line)
{
    const size_t indent = strspn(line, " ");
    const char *colon = strstr(line, ": ");
    if (indent > 0 && glossary->count > 0) {
        add_prose(&glossary->terms[glossary->count - 1].prose, line + indent);
    } else if (*line != '#' && colon && colon > line) {
        add_term(glossary, line, colon);
    }
}

struct glossary glossary_open(void)
{
    struct glossary glossary = {0};
    struct error ignored;
    char *path = bundle_path("scripts/glossary.txt", &ignored);
    FILE *stream = path ? script_open(path, &ignored) : NULL;
    free(path);
    if (!stream) {
        return glossary;
    }
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stream) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        read_line(&glossary, line);
    }
    free(line);
    fclose(stream);
    return glossary;
}

void glossary_free(struct glossary *glossary)
{
    for (size_t i = 0; i < glossary->count; i++) {
        struct term *term = &glossary->terms[i];
        for (size_t j = 0; j < term->name_count; j++) {
            free(term->names[j]);
        }
        free(term->names);
        free(term->summary);
        text_free(&term->prose);
    }
    free(glossary->terms);
}

/* The form of `byte` in which names are compared. */
static char folded(char byte)
{
    if (byte == '-') {
        return ' ';
    }
    return ascii_lower(byte);
}

/* Whether `asked` is `name`, or its plural. A symbol of one letter has no plural. */
static bool is_form_of(const char *asked, const char *name)
{
    size_t i = 0;
    while (name[i] && folded(asked[i]) == folded(name[i])) {
        i++;
    }
    return !name[i] && (!asked[i] || (i > 1 && ascii_same(asked + i, "s")));
}

const struct term *glossary_find(const struct glossary *glossary, const char *name)
{
    for (size_t i = 0; i < glossary->count; i++) {
        const struct term *term = &glossary->terms[i];
        for (size_t j = 0; j < term->name_count; j++) {
            if (is_form_of(name, term->names[j])) {
                return term;
            }
        }
    }
    return NULL;
}

void glossary_write_index(const struct glossary *glossary, struct page *page)
{
    page->part(page, PAGE_HEADING, "Each of these terms has a page, as in 'help halfspace'");
    for (size_t i = 0; i < glossary->count; i++) {
        page->entry(page, glossary->terms[i].names[0], glossary->terms[i].summary);
    }
}

void term_write(const struct term *term, struct page *page)
{
    page->title(page, term->names[0], term->summary);
    page->part(page, PAGE_PROSE, text_string(&term->prose));
}

char *term_text(const struct term *term, bool whole)
{
    struct text text = {0};
    for (size_t i = 0; i < term->name_count; i++) {
        text_printf(&text, "%s\n", term->names[i]);
    }
    text_printf(&text, "%s\n%s", term->summary, whole ? text_string(&term->prose) : "");
    return text_take(&text);
}
