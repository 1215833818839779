/* Drawing characters and dots on a canvas, and turning it into lines of text. */
#include "view/text/canvas.h"

#include "base/memory.h"
#include "view/print/glyphs.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* The braille character for a block of dots is BRAILLE plus the bits of those dots. */
enum { BRAILLE = 0x2800 };

static const unsigned dot_bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};

void canvas_reset(struct canvas *canvas, int width, int height, bool colour)
{
    free(canvas->cells);
    *canvas = (struct canvas){width, height, colour,
                              xcalloc((size_t)width * (size_t)height + 1, sizeof *canvas->cells)};
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

static struct canvas_cell *cell_at(const struct canvas *canvas, int x, int y)
{
    const bool inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
    return inside ? &canvas->cells[y * canvas->width + x] : NULL;
}

static void put(struct canvas *canvas, int x, int y, struct canvas_cell content)
{
    struct canvas_cell *cell = cell_at(canvas, x, y);
    if (cell) {
        *cell = content;
    }
}

int canvas_write(struct canvas *canvas, int x, int y, int columns, struct pen pen,
                 const char *string)
{
    columns = columns < canvas->width - x ? columns : canvas->width - x;
    struct text safe = {0};
    glyphs_add_line(&safe, string, columns > 0 ? (size_t)columns : 0);
    const bool utf8 = glyphs_utf8();
    for (const char *at = text_string(&safe); *at;) {
        const uint32_t code = glyphs_next(&at);
        const size_t width = glyph_width(code);
        if (width > 0) {
            put(canvas, x++, y, (struct canvas_cell){code < 0x80 || utf8 ? code : '?', .pen = pen});
        } else if (cell_at(canvas, x - 1, y)) {
            cell_at(canvas, x - 1, y)->accent = code;
        }
        if (width > 1) {
            put(canvas, x++, y, (struct canvas_cell){.covered = true, .pen = pen});
        }
    }
    text_free(&safe);
    return x;
}

int canvas_measure(const char *string)
{
    struct text safe = {0};
    glyphs_add_line(&safe, string, SHRT_MAX);
    const size_t width = glyphs_width(text_string(&safe));
    text_free(&safe);
    return (int)width;
}

void canvas_repeat(struct canvas *canvas, int x, int y, int count, struct pen pen, uint32_t code,
                   char ascii)
{
    const struct canvas_cell content = {glyphs_utf8() ? code : (uint32_t)ascii, .pen = pen};
    for (int i = 0; i < count; i++) {
        put(canvas, x + i, y, content);
    }
}

int canvas_wrap(struct canvas *canvas, struct box box, struct pen pen, const char *prose)
{
    struct text safe = {0};
    glyphs_add(&safe, prose);
    const char *rest = text_string(&safe);
    int lines = 0;
    for (; *rest && lines < box.height && box.width > 0; lines++) {
        const char *start = rest;
        const size_t length = glyphs_break(start, (size_t)box.width, &rest);
        char *line = xstrndup(start, lines + 1 < box.height ? length : strcspn(start, "\n"));
        canvas_write(canvas, box.left, box.top + lines, box.width, pen, line);
        free(line);
    }
    text_free(&safe);
    return lines;
}

void canvas_dot(struct canvas *canvas, int x, int y, struct pen pen, int layer)
{
    struct canvas_cell *cell =
        x >= 0 && y >= 0 ? cell_at(canvas, x / DOTS_ACROSS, y / DOTS_DOWN) : NULL;
    if (!cell || layer < cell->layer) {
        return;
    }
    const unsigned kept = layer == cell->layer ? cell->dots : 0;
    *cell = (struct canvas_cell){
        .dots = kept | dot_bits[y % DOTS_DOWN][x % DOTS_ACROSS], .layer = layer, .pen = pen};
}

void canvas_raise(struct canvas *canvas, int x, int y, int layer)
{
    struct canvas_cell *cell = cell_at(canvas, x, y);
    if (cell) {
        cell->layer = layer;
    }
}

bool canvas_is_blank(const struct canvas *canvas, int x, int y)
{
    const struct canvas_cell *cell = cell_at(canvas, x, y);
    return cell && !cell->code && !cell->dots && !cell->covered;
}

/* Returns the ASCII character that looks most like `dots`: a flat stroke at their height if they
 * cover at most two neighbouring rows, and otherwise a stroke that leans as they do. */
static uint32_t nearest_ascii(unsigned dots)
{
    int top = DOTS_DOWN, bottom = 0, lean = 0;
    for (int y = 0; y < DOTS_DOWN; y++) {
        if (dots & (dot_bits[y][0] | dot_bits[y][1])) {
            top = y < top ? y : top;
            bottom = y;
        }
    }
    if (bottom - top < 2) {
        return (uint32_t) "''---._"[top + bottom];
    }
    lean += (dots & dot_bits[top][1] ? 1 : 0) - (dots & dot_bits[top][0] ? 1 : 0);
    lean -= (dots & dot_bits[bottom][1] ? 1 : 0) - (dots & dot_bits[bottom][0] ? 1 : 0);
    if (lean == 0) {
        return '|';
    }
    return lean > 0 ? '/' : '\\';
}

uint32_t canvas_cell_code(const struct canvas_cell *cell)
{
    if (cell->code) {
        return cell->code;
    }
    if (!cell->dots) {
        return ' ';
    }
    return glyphs_utf8() ? BRAILLE + cell->dots : nearest_ascii(cell->dots);
}

/* Adds the ANSI code that switches to `pen`. A terminal of 8 colours shows grey as faint text. */
static void add_pen(struct text *out, struct pen pen)
{
    const char *term = getenv("TERM");
    const bool many_colours = getenv("COLORTERM") || (term && strstr(term, "256"));
    const struct hue_codes *codes = &hue_codes[pen.hue];
    text_add(out, pen.weight == WEIGHT_BOLD ? "\033[0;1" : "\033[0");
    if (codes->of_256 >= 0 && many_colours) {
        text_printf(out, ";38;5;%d", codes->of_256);
    } else if (codes->of_8 >= 0) {
        text_printf(out, ";3%d", codes->of_8);
    }
    text_add(out, pen.hue == HUE_GREY && !many_colours ? ";2m" : "m");
}

/* Adds the character `code` in the locale's encoding, or nothing if the locale lacks it. */
static void add_code(struct text *out, uint32_t code)
{
    char bytes[MB_LEN_MAX];
    const size_t length = wcrtomb(bytes, (wchar_t)code, &(mbstate_t){0});
    text_add_bytes(out, bytes, length <= sizeof bytes ? length : 0);
}

void canvas_add_lines(const struct canvas *canvas, struct text *out)
{
    for (int y = 0; y < canvas->height; y++) {
        int end = canvas->width;
        while (end > 0 && canvas_cell_code(cell_at(canvas, end - 1, y)) == ' ') {
            end--;
        }
        struct pen pen = {0};
        for (int x = 0; x < end; x++) {
            const struct canvas_cell *cell = cell_at(canvas, x, y);
            const uint32_t code = canvas_cell_code(cell);
            if (canvas->colour && code != ' ' &&
                (cell->pen.hue != pen.hue || cell->pen.weight != pen.weight)) {
                pen = cell->pen;
                add_pen(out, pen);
            }
            if (!cell->covered) {
                add_code(out, code);
            }
            if (cell->accent) {
                add_code(out, cell->accent);
            }
        }
        text_add(out, pen.hue != HUE_INK || pen.weight != WEIGHT_NORMAL ? "\033[0m\n" : "\n");
    }
}
