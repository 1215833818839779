/* Drawing a decision tree in character cells. */
#ifndef NLDP_VIEW_TEXT_CHART_TREE_H
#define NLDP_VIEW_TEXT_CHART_TREE_H

#include "view/print/tree_outline.h"
#include "view/text/canvas.h"

/* Draws `tree` in `box`, a line for each node. If the box is too low, its last line says how many
 * lines are left out. */
void chart_tree_draw(struct canvas *canvas, struct box box, const struct tree_outline *tree);

#endif
