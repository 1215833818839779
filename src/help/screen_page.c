/* Pages of the manual, printed for the terminal. */
#include "help/screen_page.h"

#include "base/memory.h"
#include "view/print/glyphs.h"

#include <stdlib.h>
#include <string.h>

/* Prints the empty line before a part, unless the part opens the page or follows a heading. */
static void separate(struct screen_page *screen)
{
    print_text(screen->out, INK_PLAIN, "%s", screen->open_line ? "" : "\n");
    screen->open_line = false;
}

void screen_page_close(struct screen_page *screen)
{
    enum { WIDEST_TERM = 20, MARGINS = 4 };
    size_t width = 0;
    for (size_t i = 0; i < screen->entry_count; i += 2) {
        const size_t term = glyphs_width(screen->entries[i]);
        width = term <= WIDEST_TERM ? size_max(width, term) : width;
    }
    if (screen->entry_count > 0) {
        separate(screen);
    }
    for (size_t i = 0; i < screen->entry_count; i += 2) {
        print_entry(screen->out, INK_NAME, screen->entries[i], width + MARGINS,
                    screen->entries[i + 1]);
        free(screen->entries[i]);
        free(screen->entries[i + 1]);
    }
    free(screen->entries);
    screen->entries = NULL;
    screen->entry_count = 0;
}

static struct screen_page *begin_part(struct page *page)
{
    struct screen_page *screen = (struct screen_page *)page;
    screen_page_close(screen);
    separate(screen);
    return screen;
}

static void write_title(struct page *page, const char *name, const char *summary)
{
    struct printer *out = begin_part(page)->out;
    print_text(out, INK_BOLD, "%s", name);
    print_text(out, INK_PLAIN, ": ");
    print_wrapped(out, INK_PLAIN, 2, summary);
}

static void write_part(struct page *page, enum page_part part, const char *text)
{
    struct screen_page *screen = begin_part(page);
    if (part == PAGE_HEADING || part == PAGE_PROSE) {
        print_wrapped(screen->out, part == PAGE_HEADING ? INK_BOLD : INK_PLAIN, 0, text);
        screen->open_line = part == PAGE_HEADING;
        return;
    }
    while (*text) {
        const size_t length = strcspn(text, "\n");
        print_text(screen->out, INK_NAME, "  %.*s", (int)length, text);
        print_text(screen->out, INK_PLAIN, "\n");
        text += length + (text[length] == '\n');
    }
}

static void write_entry(struct page *page, const char *term, const char *meaning)
{
    struct screen_page *screen = (struct screen_page *)page;
    screen->entries = xrealloc(screen->entries, screen->entry_count + 2, sizeof *screen->entries);
    screen->entries[screen->entry_count++] = xstrdup(term);
    screen->entries[screen->entry_count++] = xstrdup(meaning);
}

struct screen_page screen_page_for(struct printer *out)
{
    return (struct screen_page){{write_title, write_part, write_entry}, out, .open_line = true};
}
