/* A plot's size, words, axes, style and guides. */
#ifndef NLDP_COMMANDS_PLOT_OPTIONS_H
#define NLDP_COMMANDS_PLOT_OPTIONS_H

#include "base/settings.h"
#include "view/figure/figure.h"

extern const struct option_spec plot_option_size, plot_option_log, plot_option_title,
    plot_option_xlabel, plot_option_ylabel, plot_option_xrange, plot_option_yrange,
    plot_option_style, plot_option_guide;

/* Applies those that were given, and settles the figure. That of tables is thinned too. */
MUST_CHECK bool plot_apply_options(struct figure *figure, const struct settings *settings,
                                   bool of_tables, struct error *err);

#endif
