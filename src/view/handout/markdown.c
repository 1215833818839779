/* A handout as Markdown, in the dialect that has tables. */
#include "view/handout/markup.h"

#include "formats/markdown.h"

#include <string.h>

/* Adds `length` bytes of plain text, made valid UTF-8 and then escaped. */
static void add_words(struct text *page, const char *words, size_t length)
{
    struct text valid = {0};
    markup_add(&valid, words, length, NULL);
    markdown_add_text(page, text_string(&valid));
    text_free(&valid);
}

/* Adds a paragraph: the markup `lead`, and then `words` as plain text. At the start of a line, a
 * dash or "1." would begin a list and spaces would begin code, so those are escaped or dropped. */
static void add_line(struct text *page, const char *lead, const char *words)
{
    text_add(page, lead);
    words += strspn(words, " \t");
    const size_t digits = strspn(words, "0123456789");
    if (!*lead && words[digits] && strchr(digits > 0 ? ".)" : "-+=", words[digits])) {
        text_printf(page, "%.*s\\", (int)digits, words);
        words += digits;
    }
    add_words(page, words, strlen(words));
    text_add(page, "\n\n");
}

static void head(struct text *page, const char *title)
{
    add_line(page, "# ", title);
}

static void foot(struct text *page, const char *footer)
{
    add_line(page, "---\n\n", footer);
    page->bytes[--page->length] = '\0'; /* no blank line at the end of the file */
}

/* Adds commands and their output as an indented block of code. A fenced block would not do, since
 * the output could contain the fence. */
static void session(struct text *page, const struct entry *entries, size_t count)
{
    for (const struct entry *entry = entries; entry < entries + count; entry++) {
        size_t length = 0;
        const char *first = markup_trim(&entry->text, &length);
        for (const char *line = first; line < first + length; line += strcspn(line, "\n") + 1) {
            text_add(page, "    ");
            if (entry->kind == ENTRY_COMMAND) {
                text_add(page, line == first ? "nldp> " : "  ... ");
            }
            markup_add(page, line, strcspn(line, "\n"), NULL);
            text_add_char(page, '\n');
        }
        text_add(page, entry->cut ? "    …\n" : "");
    }
    text_add_char(page, '\n');
}

static void paragraph(struct text *page, enum entry_kind kind, const char *words)
{
    add_line(page, kind == ENTRY_WARNING ? "> " : "", words);
}

static void table(struct text *page, const struct entry *entry)
{
    const char *sides = text_string(&entry->text), *names = strchr(sides, '\n') + 1;
    if (entry->caption) {
        add_line(page, "", entry->caption);
    }
    for (const char *at = names; *at;) {
        const bool heading = at == names;
        for (const char *side = sides; *side != '\n'; side++) {
            const size_t length = strcspn(at, "\t\n");
            text_add(page, side == sides ? MARKDOWN_ROW_START : MARKDOWN_BETWEEN_CELLS);
            add_words(page, at, length);
            at += length + 1;
        }
        text_add(page, MARKDOWN_ROW_END);
        if (heading) {
            markdown_add_rule(page, sides, strcspn(sides, "\n"));
        }
    }
    text_add_char(page, '\n');
}

/* Adds a link to the file `picture`, whose name is percent-encoded as in a web address. */
static void figure(struct text *page, const char *picture, const char *caption)
{
    text_add(page, "![");
    add_words(page, caption, strlen(caption));
    text_add(page, "](");
    for (; *picture; picture++) {
        const bool plain =
            strchr("-._0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", *picture);
        text_printf(page, plain ? "%c" : "%%%02X", (unsigned char)*picture);
    }
    text_add(page, ")\n\n");
}

const struct markup markup_markdown = {".md", true, head, foot, session, paragraph, table, figure};
