/* The parts of a gnuplot script that hold users' numbers and words. */
#ifndef NLDP_VIEW_GNUPLOT_GNUPLOT_CURVES_H
#define NLDP_VIEW_GNUPLOT_GNUPLOT_CURVES_H

#include "view/figure/figure.h"

enum { LONGEST_LABEL = 60 }; /* characters */

/* Adds `words` to `script` as a quoted string that gnuplot takes only as text. After `most`
 * characters the string is cut, and ends in "…". Set `is_format` for a tick's label, which gnuplot
 * reads as a printf format. */
void script_add_quoted(struct text *script, const char *words, size_t most, bool is_format);

/* Adds to `script` a data block for each series of a settled `figure`. The blocks are numbered on
 * from the `earlier` ones of other panels. `aspect` is the plot's, as figure_axes takes it. */
void script_add_blocks(struct text *script, const struct figure *figure, size_t earlier,
                       double aspect);

/* Adds the command that plots those blocks, over the cells of a heat map. `panel` counts the
 * panels before this one. */
void script_add_plot(struct text *script, const struct figure *figure, size_t earlier,
                     size_t panel);

#endif
