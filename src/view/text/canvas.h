/* A screenful of character cells in memory.
 * A cell holds a character, or two by four dots. Whatever
 * falls outside is dropped, so callers need not check that the terminal is large enough. */
#ifndef NLDP_VIEW_TEXT_CANVAS_H
#define NLDP_VIEW_TEXT_CANVAS_H

#include "base/text.h"
#include "view/figure/hue.h"

#include <stdint.h>

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

enum weight { WEIGHT_NORMAL, WEIGHT_BOLD, WEIGHT_BAR /* reversed */ };

struct pen {
    enum hue hue;
    enum weight weight;
};

static const struct pen PEN_PLAIN = {HUE_INK, WEIGHT_NORMAL};
static const struct pen PEN_BOLD = {HUE_INK, WEIGHT_BOLD};
static const struct pen PEN_QUIET = {HUE_GREY, WEIGHT_NORMAL};

struct canvas_cell {
    uint32_t code;   /* 0 for none */
    uint32_t accent; /* a combining mark, or 0 */
    bool covered;    /* by the wide character on its left */
    unsigned dots;   /* in the bit order of braille */
    int layer;       /* of the dots */
    struct pen pen;
};

struct canvas {
    int width, height;
    bool colour; /* whether hues will be seen */
    struct canvas_cell *cells;
};

struct box {
    int left, top, width, height;
};

/* Blanks a canvas that is {0} or was used before, at a new size. */
void canvas_reset(struct canvas *canvas, int width, int height, bool colour);
void canvas_free(struct canvas *canvas);

/* Writes any string as glyphs_add_line makes it, and returns the column after it. */
int canvas_write(struct canvas *canvas, int x, int y, int columns, struct pen pen,
                 const char *string);

/* The columns that canvas_write needs. */
int canvas_measure(const char *string);

/* One character `count` times: the first where the locale is UTF-8, else the second. */
void canvas_repeat(struct canvas *canvas, int x, int y, int count, struct pen pen, uint32_t code,
                   char ascii);

/* Wraps prose into the box, marks a cut if it does not fit, and returns the lines used. */
int canvas_wrap(struct canvas *canvas, struct box box, struct pen pen, const char *prose);

/* Sets the dot at (x, y), counted in dots. The dots of a higher layer have the cell to themselves.
 */
void canvas_dot(struct canvas *canvas, int x, int y, struct pen pen, int layer);

/* Keeps the dots of lower layers from replacing what a cell holds. */
void canvas_raise(struct canvas *canvas, int x, int y, int layer);

bool canvas_is_blank(const struct canvas *canvas, int x, int y);

/* What a cell shows: its character, else its dots as braille or the nearest ASCII, else a space. */
uint32_t canvas_cell_code(const struct canvas_cell *cell);

/* Adds the rows as lines without trailing spaces, with colour codes if the canvas has colour. */
void canvas_add_lines(const struct canvas *canvas, struct text *out);

#endif
