/* A handout as HTML: one page, with no script and nothing to fetch. */
#include "view/handout/markup.h"

#include <string.h>

static const char style[] =
    "body { max-width: 48rem; margin: 2.5rem auto; padding: 0 1rem; color: #1c1c1c;\n"
    "  background: #fff; font: 1.0625rem/1.55 Georgia, serif; }\n"
    "h1, summary, table, footer, .note, .warning { font-family: system-ui, sans-serif; }\n"
    "h1 { font-size: 1.65rem; line-height: 1.25; text-wrap: balance; }\n"
    "p { white-space: pre-line; }\n"
    "h1, p, kbd, figcaption { overflow-wrap: anywhere; }\n"
    "pre { padding: .6rem .8rem; overflow-x: auto; background: #f5f5f3; border-radius: 4px; }\n"
    "pre, kbd { font: .84rem/1.4 ui-monospace, Menlo, 'DejaVu Sans Mono', monospace; }\n"
    "kbd { display: inline-block; vertical-align: top; padding-left: 6ch; white-space: pre-wrap;\n"
    "  font-weight: bold; color: #00517f; }\n"
    "kbd::before { content: 'nldp> '; margin-left: -6ch; font-weight: normal; color: #707070; }\n"
    "figure { margin: 1.1rem 0; overflow-x: auto; }\n"
    "svg { display: block; width: 100%; max-width: 42rem; height: auto; margin: auto; }\n"
    "table { margin: auto; border-collapse: collapse; font-size: .85rem;\n"
    "  font-variant-numeric: tabular-nums; border-block: 1.5px solid; }\n"
    "figcaption { margin-bottom: .4rem; text-align: center; font: .85rem system-ui, sans-serif; }\n"
    "th, td { padding: .12rem .45rem; text-align: left; white-space: nowrap; }\n"
    "th { border-bottom: 1px solid; }\n"
    ".r { text-align: right; }\n"
    ".note, .warning, footer { font-size: .85rem; color: #555; }\n"
    ".warning { padding-left: .6rem; border-left: 3px solid #e69f00; }\n"
    "summary { width: fit-content; margin: 1rem 0; padding: .25rem .8rem; cursor: pointer;\n"
    "  color: #00517f; border: 1px solid; border-radius: 4px; font-size: .9rem; }\n"
    "details[open] > summary { color: #707070; border-color: transparent; padding: 0; }\n"
    "footer { margin-top: 2.5rem; }\n"
    "@media screen { details:not([open]) ~ details { display: none; } }\n"
    "@media screen and (max-width: 40rem) { body { margin-top: 1rem; padding: 0 .6rem; }\n"
    "  pre, kbd, table { font-size: .7rem; } th, td { padding: .1rem .25rem; } }\n"
    /* Paper cannot scroll: a browser shrinks the page to fit what overflows, if it is visible. */
    "@media print { html { font-size: 10pt; } body { margin: 0 auto; } summary { display: none; }\n"
    "  figure, pre { break-inside: avoid; overflow: visible; } pre { white-space: pre-wrap; }\n"
    "  pre:has(+ figure) { break-after: avoid; }\n"
    "  details::details-content { content-visibility: visible; } }\n";

static const char *escape(char byte)
{
    switch (byte) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    default:
        return NULL;
    }
}

/* Adds an element that holds `length` bytes of `words`, escaped. `tag` may include attributes. */
static void add_element(struct text *page, const char *tag, const char *words, size_t length)
{
    text_printf(page, "<%s>", tag);
    markup_add(page, words, length, escape);
    text_printf(page, "</%.*s>", (int)strcspn(tag, " "), tag);
}

static void head(struct text *page, const char *title)
{
    text_add(page, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" "
                   "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    add_element(page, "title", title, strlen(title));
    text_printf(page, "\n<style>\n%s</style>\n", style);
    add_element(page, "h1", title, strlen(title));
    text_add_char(page, '\n');
}

static void foot(struct text *page, const char *footer)
{
    add_element(page, "footer", footer, strlen(footer));
    text_add(page, "\n</html>\n");
}

static void session(struct text *page, const struct entry *entries, size_t count)
{
    text_add(page, "<pre>");
    for (const struct entry *entry = entries; entry < entries + count; entry++) {
        size_t length = 0;
        const char *words = markup_trim(&entry->text, &length);
        if (entry->kind == ENTRY_COMMAND) {
            add_element(page, "kbd", words, length);
        } else {
            markup_add(page, words, length, escape);
        }
        text_add(page, entry->cut ? " …\n" : "\n");
    }
    text_add(page, "</pre>\n");
}

static void paragraph(struct text *page, enum entry_kind kind, const char *words)
{
    const char *tag = "p class=\"warning\"";
    if (kind == ENTRY_PROSE) {
        tag = "p";
    } else if (kind == ENTRY_NOTE) {
        tag = "p class=\"note\"";
    }
    add_element(page, tag, words, strlen(words));
    text_add_char(page, '\n');
}

/* Adds one cell of a table. The spaces after a number line up its decimal point, so each becomes a
 * space as wide as the digit, or the point, that it stands for. */
static void add_cell(struct text *page, const char *tag, bool number, const char *cell,
                     size_t length)
{
    const size_t shown = number && strcmp(tag, "td") == 0 ? strcspn(cell, " \t\n") : length;
    text_printf(page, number ? "<%s class=\"r\">" : "<%s>", tag);
    markup_add(page, cell, shown, escape);
    for (size_t i = shown; i < length; i++) {
        text_add(page, i == shown && !memchr(cell, '.', shown) ? "&puncsp;" : "&numsp;");
    }
    text_printf(page, "</%s>", tag);
}

static void table(struct text *page, const struct entry *entry)
{
    const char *sides = text_string(&entry->text), *names = strchr(sides, '\n') + 1;
    text_add(page, "<figure>");
    if (entry->caption) {
        add_element(page, "figcaption", entry->caption, strlen(entry->caption));
    }
    text_add(page, "<table>\n");
    for (const char *at = names; *at;) {
        const bool heading = at == names;
        text_add(page, "<tr>");
        for (const char *side = sides; *side != '\n'; side++) {
            const size_t length = strcspn(at, "\t\n");
            add_cell(page, heading ? "th" : "td", *side == 'r', at, length);
            at += length + 1;
        }
        text_add(page, "</tr>\n");
    }
    text_add(page, "</table></figure>\n");
}

/* Adds the SVG without its <title> elements. Gnuplot gives each curve one, and a browser would show
 * it as a tooltip. */
static void figure(struct text *page, const char *picture, const char *caption)
{
    text_add(page, "<figure role=\"img\" aria-label=\"");
    markup_add(page, caption, strlen(caption), escape);
    text_add(page, "\">\n");
    const char *rest = strstr(picture, "<svg");
    while (rest) {
        const char *start = strstr(rest, "<title>");
        const char *end = start ? strstr(start, "</title>") : NULL;
        if (!end) {
            break;
        }
        text_add_bytes(page, rest, (size_t)(start - rest));
        rest = end + strlen("</title>");
    }
    text_printf(page, "%s</figure>\n", rest ? rest : "");
}

const struct markup markup_html = {".html", false, head, foot, session, paragraph, table, figure};
