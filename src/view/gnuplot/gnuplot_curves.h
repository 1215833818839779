/* The parts of a gnuplot script that hold users' numbers and words. */
#ifndef NLDP_VIEW_GNUPLOT_GNUPLOT_CURVES_H
#define NLDP_VIEW_GNUPLOT_GNUPLOT_CURVES_H

#include "view/figure/figure.h"

enum { LONGEST_LABEL = 60 };

/* At most `most` characters, as a string that gnuplot takes for text and nothing else. */
void script_add_quoted(struct text *script, const char *words, size_t most, bool is_format);

/* A data block for each series of a settled figure, and the command that plots them. */
void script_add_curves(struct text *script, const struct figure *figure);

#endif
