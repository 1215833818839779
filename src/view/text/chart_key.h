/* How a series is told from the others in a text chart. */
#ifndef NLDP_VIEW_TEXT_CHART_KEY_H
#define NLDP_VIEW_TEXT_CHART_KEY_H

#include "view/figure/figure.h"
#include "view/text/canvas.h"

/* The columns between two entries of the key. */
enum { KEY_GAP = 3 };

/* The layers of canvas_dot, lowest first. The dots of clouds and bands mingle in a cell, but a line
 * takes the cell for itself, and a marker covers a line. Of thin lines, a grey one gives way. */
enum layer { LAYER_MINGLED, LAYER_GREY_LINE, LAYER_THIN_LINE, LAYER_LINE, LAYER_MARKER };

/* Returns the smaller of `a` and `b`. */
static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

/* Returns the pen in which `series` is drawn. */
struct pen series_pen(const struct series *series);

/* Draws the marker of `series` in the cell (x, y). */
void series_put_marker(struct canvas *canvas, int x, int y, const struct series *series);

/* Whether the points of `series` are drawn as braille dots and not as markers. Only colour tells
 * two clouds of dots apart, so this is false on a canvas without colour. */
bool series_is_dotted(const struct canvas *canvas, const struct series *series);

/* Whether `series` needs markers along its line, because `figure` has several plain lines and
 * `canvas` has no colour to tell them apart. */
bool series_needs_markers(const struct canvas *canvas, const struct figure *figure,
                          const struct series *series);

/* Lays out the key of `figure` in `box`, entry after entry, and draws it unless `canvas` is NULL.
 * Returns the lines that the whole key needs, and sets `*end` to the column after its last
 * entry. */
int chart_key_flow(struct canvas *canvas, const struct figure *figure, struct box box, int *end);

/* Returns the lines that the key of `figure` needs in `width` columns. */
int chart_key_lines(const struct figure *figure, int width);

#endif
