/* The cells and the colour bar of a heat map, in character cells. */
#ifndef NLDP_VIEW_TEXT_CHART_HEAT_H
#define NLDP_VIEW_TEXT_CHART_HEAT_H

#include "view/figure/figure.h"
#include "view/text/canvas.h"

/* Draws the cells of `heat` over `area`, with their values where there is room for them. The
 * shading keeps clear of the contours that are there already. */
void chart_heat_draw(struct canvas *canvas, struct box area, const struct heat *heat);

/* Draws the colour bar of `heat` on the first line of `box`: the shades in order, with the values
 * at which one gives way to the next. */
void chart_heat_bar(struct canvas *canvas, struct box box, const struct heat *heat);

#endif
