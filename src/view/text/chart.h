/* A settled figure drawn in character cells, without its title. */
#ifndef NLDP_VIEW_TEXT_CHART_H
#define NLDP_VIEW_TEXT_CHART_H

#include "view/figure/figure.h"
#include "view/text/canvas.h"

/* All of the figure, or nothing if the box is too small. */
void chart_draw(struct canvas *canvas, struct box box, const struct figure *figure);

/* The lines that it needs at this width: `usual`, or more for a long key or for panels. */
int chart_height(const struct figure *figure, int width, int usual);

#endif
