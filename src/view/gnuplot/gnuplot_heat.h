/* The parts of a gnuplot script that draw the cells and the colour bar of a heat map. */
#ifndef NLDP_VIEW_GNUPLOT_GNUPLOT_HEAT_H
#define NLDP_VIEW_GNUPLOT_GNUPLOT_HEAT_H

#include "view/figure/figure.h"

/* Adds to `script` the commands that set up the palette and the colour bar of `heat`. */
void script_add_colours(struct text *script, const struct heat *heat);

/* Adds the data block of the cells of `heat`, which is called $cells and then `number`. The block
 * has the cells' values as text too, if they fit in an area of `columns` characters by `lines`. */
void script_add_cells(struct text *script, const struct heat *heat, size_t number, double columns,
                      double lines);

/* Adds the parts of a plot command that draw that block. */
void script_plot_cells(struct text *script, size_t number);

#endif
