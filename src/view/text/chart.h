/* The text renderer: it draws a settled figure in character cells. The caller draws the title. */
#ifndef NLDP_VIEW_TEXT_CHART_H
#define NLDP_VIEW_TEXT_CHART_H

#include "view/figure/figure.h"
#include "view/text/canvas.h"

/* Draws `figure` in `box` on `canvas`. If the box is too small, it draws nothing. */
void chart_draw(struct canvas *canvas, struct box box, const struct figure *figure);

/* Returns the lines that `figure` needs in `width` columns: `usual`, or more if it has a long key
 * or panels. */
int chart_height(const struct figure *figure, int width, int usual);

#endif
