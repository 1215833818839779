/* The gnuplot commands that draw a decision tree. */
#ifndef NLDP_VIEW_GNUPLOT_GNUPLOT_TREE_H
#define NLDP_VIEW_GNUPLOT_GNUPLOT_TREE_H

#include "view/print/tree_outline.h"

/* Adds the commands that draw `tree`, with its root at the top, in an area that is about so many
 * `columns` of characters wide. The last of them is the plot command. */
void script_add_tree(struct text *script, const struct tree_outline *tree, double columns);

#endif
