/* A canvas: a screenful of character cells in memory.
 *
 * A cell holds either a character or a block of dots, two across and four down, which is shown as a
 * braille character. Whatever is drawn outside the canvas is dropped, so callers need not check
 * that the terminal is large enough. Column x and row y count from 0 at the top left. */
#ifndef NLDP_VIEW_TEXT_CANVAS_H
#define NLDP_VIEW_TEXT_CANVAS_H

#include "base/text.h"
#include "view/figure/hue.h"

#include <stdint.h>

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* How heavily text is drawn. WEIGHT_BAR swaps the colours of text and background, for a title
 * bar. */
enum weight { WEIGHT_NORMAL, WEIGHT_BOLD, WEIGHT_BAR };

/* The colour and weight in which something is drawn. */
struct pen {
    enum hue hue;
    enum weight weight;
};

static const struct pen PEN_PLAIN = {HUE_INK, WEIGHT_NORMAL};
static const struct pen PEN_BOLD = {HUE_INK, WEIGHT_BOLD};
static const struct pen PEN_QUIET = {HUE_GREY, WEIGHT_NORMAL};

/* What one cell holds. */
struct canvas_cell {
    uint32_t code;   /* the character, or 0 for none */
    uint32_t accent; /* a combining mark, or 0 */
    bool covered;    /* the wide character on its left spills over this cell */
    unsigned dots;   /* in the bit order of braille */
    int layer;       /* dots of a lower layer than this are not drawn in the cell */
    struct pen pen;
};

/* A canvas, which owns its cells and keeps them row by row. Starts as {0}. */
struct canvas {
    int width, height;
    bool colour; /* whether hues will be seen */
    struct canvas_cell *cells;
};

/* A rectangle of cells. */
struct box {
    int left, top, width, height;
};

/* Makes `canvas` blank, at a new size. It must be {0} or have been reset before. The caller frees
 * it with canvas_free. */
void canvas_reset(struct canvas *canvas, int width, int height, bool colour);

/* Frees the cells of `canvas`, and leaves it as {0}. */
void canvas_free(struct canvas *canvas);

/* Writes `string` from (x, y) in at most `columns`, made safe and cut by glyphs_add_line. Returns
 * the column after the last character. */
int canvas_write(struct canvas *canvas, int x, int y, int columns, struct pen pen,
                 const char *string);

/* Returns the columns that canvas_write needs to show all of `string`. */
int canvas_measure(const char *string);

/* Writes one character `count` times, rightward from (x, y). The character is `code` if the locale
 * is UTF-8, and otherwise `ascii`. */
void canvas_repeat(struct canvas *canvas, int x, int y, int count, struct pen pen, uint32_t code,
                   char ascii);

/* Wraps `prose` into `box`, and returns the lines used. A last line that is too long is cut and
 * ends in "…". */
int canvas_wrap(struct canvas *canvas, struct box box, struct pen pen, const char *prose);

/* Sets the dot at (x, y), which are counted in dots and not in cells. Dots of one `layer` share a
 * cell. A dot of a higher layer clears the cell first, and a dot of a lower layer is dropped. */
void canvas_dot(struct canvas *canvas, int x, int y, struct pen pen, int layer);

/* Sets the layer of the cell at (x, y), so that dots of lower layers cannot replace what it
 * holds. */
void canvas_raise(struct canvas *canvas, int x, int y, int layer);

/* Whether the cell at (x, y) is on the canvas, and nothing has been drawn in it. */
bool canvas_is_blank(const struct canvas *canvas, int x, int y);

/* Returns the character that shows `cell`: its own character, or its dots as braille or as the
 * nearest ASCII, or else a space. */
uint32_t canvas_cell_code(const struct canvas_cell *cell);

/* Adds the rows of `canvas` to `out` as lines without trailing spaces. They have ANSI colour codes
 * if the canvas has colour. */
void canvas_add_lines(const struct canvas *canvas, struct text *out);

#endif
