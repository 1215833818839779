/* A handout as Markdown, in the dialect that has tables. */
#include "view/handout/markup.h"

#include <string.h>

static const char *escape(char byte)
{
    static const char marks[][3] = {"\\\\", "\\`", "\\*", "\\_", "\\[", "\\]", "\\<",
                                    "\\>",  "\\|", "\\~", "\\&", "\\$", "\\#", ""};
    for (size_t i = 0; marks[i][0]; i++) {
        if (marks[i][1] == byte) {
            return marks[i];
        }
    }
    return byte == '\n' ? "<br>" : NULL;
}

/* A web address is kept from becoming a link, in which the backslashes would show. */
static void add_words(struct text *page, const char *words, size_t length)
{
    size_t start = 0;
    for (size_t at = 0; at < length; at++) {
        if (strncmp(words + at, "://", 3) == 0 ||
            (at >= 3 && strncmp(words + at - 3, "www.", 4) == 0)) {
            markup_add(page, words + start, at - start, escape);
            text_add_char(page, '\\');
            start = at;
        }
    }
    markup_add(page, words + start, length - start, escape);
}

/* At the start of a line, a dash or a number with a stop would begin a list, and spaces code. */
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
    page->bytes[--page->length] = '\0';
}

/* Indented, since no text can end such a block early. */
static void session(struct text *page, const struct entry *entries, size_t count)
{
    for (const struct entry *entry = entries; entry < entries + count; entry++) {
        size_t length = 0;
        const char *first = markup_trim(&entry->text, &length);
        for (const char *line = first; line < first + length; line += strcspn(line, "\n") + 1) {
            text_add(page, entry->kind != ENTRY_COMMAND ? "    "
                           : line == first              ? "    nldp> "
                                                        : "      ... ");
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
            text_add(page, "| ");
            add_words(page, at, length);
            text_add_char(page, ' ');
            at += length + 1;
        }
        text_add(page, "|\n");
        for (const char *side = sides; heading && side < names; side++) {
            text_add(page, *side == '\n' ? "|\n" : *side == 'r' ? "|---:" : "|---");
        }
    }
    text_add_char(page, '\n');
}

static void figure(struct text *page, const char *picture, const char *caption)
{
    text_add(page, "![");
    markup_add(page, caption, strlen(caption), escape);
    text_add(page, "](");
    for (; *picture; picture++) {
        const bool plain =
            strchr("-._0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", *picture);
        text_printf(page, plain ? "%c" : "%%%02X", (unsigned char)*picture);
    }
    text_add(page, ")\n\n");
}

const struct markup markup_markdown = {".md", true, head, foot, session, paragraph, table, figure};
