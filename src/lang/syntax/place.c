/* A place in a script, as a message shows it. */
#include "lang/syntax/place.h"

#include "base/memory.h"
#include "view/print/glyphs.h"

#include <stdlib.h>
#include <string.h>

/* Whether `byte` is a later byte of a UTF-8 character. */
static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

struct place place_of(const struct line *line, struct span span)
{
    struct place place = {.number = line->number, .column = 1};
    const char *start = line->text;
    for (const char *at = start; at < span.start; at++) {
        place.column += !continues_character(*at);
        if (*at == '\n') {
            place = (struct place){.number = place.number + 1, .column = 1};
            start = at + 1;
        }
    }
    const char *end = span.start + strcspn(span.start, "\n");
    place.before = span_between(start, span.start);
    place.marked = (struct span){span.start, size_min(span.length, (size_t)(end - span.start))};
    place.after = span_between(span_end(place.marked), end);
    return place;
}

/* Adds `span` to `out`, or if it is long only its first bytes (its last, under `from_end`) and an
 * ellipsis. Returns the number of columns added. */
static size_t add_excerpt(struct text *out, struct span span, bool from_end)
{
    enum { MOST_BYTES = 100 };
    const bool cut = span.length > MOST_BYTES;
    if (cut) {
        const char *edge = from_end ? span_end(span) - MOST_BYTES : span.start + MOST_BYTES;
        while (edge > span.start && continues_character(*edge)) {
            edge--;
        }
        span = from_end ? span_between(edge, span_end(span)) : span_between(span.start, edge);
    }
    char *kept = span_copy(span);
    const size_t length = out->length;
    text_add(out, cut && from_end ? "..." : "");
    glyphs_add(out, kept);
    text_add(out, cut && !from_end ? "..." : "");
    free(kept);
    return glyphs_width(text_string(out) + length);
}

void place_draw(const struct place *place, struct text *source, struct text *caret)
{
    const size_t indent = add_excerpt(source, place->before, true);
    const size_t width = add_excerpt(source, place->marked, false);
    add_excerpt(source, place->after, false);
    text_printf(caret, "%*s^", (int)indent, "");
    for (size_t i = 1; i < width; i++) {
        text_add_char(caret, '~');
    }
}
