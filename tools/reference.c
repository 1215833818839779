/* Writes nldp-language(5): copies its template from standard input, and puts the pages that `help`
 * shows in place of the line @REFERENCE@. Its argument is the folder of the results' scripts. */
#include "base/ascii.h"
#include "base/memory.h"
#include "commands/commands.h"
#include "help/manual.h"
#include "help/sigm_topic.h"
#include "study/verify/paper_result.h"
#include "view/print/glyphs.h"

#include <stdlib.h>
#include <string.h>

static void add_escaped(struct text *out, struct span span)
{
    static const char *const escapes[128] = {
        ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['"'] = "\\(dq",
        ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti",
    };
    for (const char *at = span.start; at < span_end(span);) {
        const uint32_t code = glyphs_next(&at);
        if (code >= 128) {
            text_printf(out, "\\[u%04X]", code);
        } else if (escapes[code]) {
            text_add(out, escapes[code]);
        } else {
            text_add_char(out, (char)code);
        }
    }
}

/* `request` starts the line; without one, a leading full stop must not be taken for one. */
static void put_line(const char *request, struct span span)
{
    struct text line = {0};
    add_escaped(&line, span);
    printf("%s%s\n", !*request && *span.start == '.' ? "\\&" : request, text_string(&line));
    text_free(&line);
}

/* Text to be filled, on source lines short enough for mandoc's lint. */
static void put_filled(struct span span)
{
    enum { WIDTH = 76 };
    struct text line = {0};
    struct text word = {0};
    for (const char *at = span.start; at < span_end(span); at++) {
        const char *end = memchr(at, ' ', (size_t)(span_end(span) - at));
        end = end ? end : span_end(span);
        text_clear(&word);
        add_escaped(&word, span_between(at, end));
        if (line.length > 0 && line.length + word.length >= WIDTH) {
            puts(text_string(&line));
            text_clear(&line);
        }
        if (word.length > 0) {
            text_add(&line, line.length > 0 ? " " : *at == '.' ? "\\&" : "");
            text_add(&line, text_string(&word));
        }
        at = end;
    }
    puts(text_string(&line));
    text_free(&word);
    text_free(&line);
}

/* In prose, an empty line starts a paragraph, and an indented line is a formula. */
static void put_prose_line(struct span line, bool starts_paragraph)
{
    puts(starts_paragraph ? ".PP" : ".br");
    if (*line.start == ' ') {
        fputs("\\ \\ \\ \\ \\c\n", stdout);
    }
    put_filled(line);
}

static void write_part(struct page *page, enum page_part part, const char *text)
{
    (void)page;
    if (part == PAGE_HEADING) {
        put_line(".PP\n.I ", span_of(text));
        return;
    }
    fputs(part == PAGE_PROSE ? "" : ".IP \"\" 4\n.EX\n", stdout);
    for (bool starts_paragraph = true; *text;) {
        const struct span line = {text, strcspn(text, "\n")};
        if (part != PAGE_PROSE) {
            put_line("", line);
        } else if (line.length > 0) {
            put_prose_line(line, starts_paragraph);
        }
        starts_paragraph = line.length == 0;
        text = span_end(line) + (*span_end(line) == '\n');
    }
    fputs(part == PAGE_PROSE ? "" : ".EE\n", stdout);
}

static void write_title(struct page *page, const char *name, const char *summary)
{
    (void)page;
    char *sentence = text_format("%c%s.", ascii_upper(*summary), summary + 1);
    put_line(".SS ", span_of(name));
    put_filled(span_of(sentence));
    free(sentence);
}

static void write_entry(struct page *page, const char *term, const char *meaning)
{
    (void)page;
    put_line(".TP\n.B ", span_of(term));
    put_filled(span_of(meaning));
}

static char *section_of(const struct chapter *chapter)
{
    char *section = NULL;
    if (chapter->topic == &topic_sigm) {
        section = xstrdup("the optimiser");
    } else if (chapter->topic) {
        section = xstrdup("the language");
    } else if (chapter->catalog) {
        section = text_format("%ss for \"%s\"", chapter->catalog->noun, chapter->command->name);
    } else {
        section = text_format("commands: %s", group_title(chapter->command->group));
    }
    for (char *letter = section; *letter; letter++) {
        *letter = (char)ascii_upper(*letter);
    }
    return section;
}

static void write_reference(void)
{
    struct page page = {write_title, write_part, write_entry};
    struct manual manual = manual_open(all_commands);
    char *current = NULL;
    for (size_t i = 0; i < manual.count; i++) {
        char *section = section_of(&manual.chapters[i]);
        if (!current || strcmp(current, section) != 0) {
            put_line(".SH ", span_of(section));
        }
        free(current);
        current = section;
        chapter_write(&manual.chapters[i], &page);
    }
    free(current);
    manual_free(&manual);
}

int main(int argc, char **argv)
{
    struct error err = {0};
    if (!paper_results_get(argc > 1 ? argv[1] : NULL, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return EXIT_FAILURE;
    }
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        if (strcmp(line, "@REFERENCE@\n") == 0) {
            write_reference();
        } else {
            fputs(line, stdout);
        }
    }
    free(line);
    return ferror(stdin) || fflush(stdout) != 0 || ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
