/* How a series is told from the others in a text chart. */
#ifndef NLDP_VIEW_TEXT_CHART_KEY_H
#define NLDP_VIEW_TEXT_CHART_KEY_H

#include "view/figure/figure.h"
#include "view/text/canvas.h"

enum { KEY_GAP = 3 }; /* between two entries */

/* Points and bands mingle in a cell; a line keeps the cell for itself. */
enum layer { LAYER_MINGLED, LAYER_THIN_LINE, LAYER_LINE, LAYER_MARKER };

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

struct pen series_pen(const struct series *series);
void series_put_marker(struct canvas *canvas, int x, int y, const struct series *series);

/* Whether its points are braille dots, which tell clouds apart by colour alone. */
bool series_is_dotted(const struct canvas *canvas, const struct series *series);

/* Without colour, one line among several is known by markers along it. */
bool series_needs_markers(const struct canvas *canvas, const struct figure *figure,
                          const struct series *series);

/* Flows the key into the box, drawing it if there is a canvas, and returns the lines that it takes.
 * `end` is the column after its last entry. */
int chart_key_flow(struct canvas *canvas, const struct figure *figure, struct box box, int *end);
int chart_key_lines(const struct figure *figure, int width);

#endif
