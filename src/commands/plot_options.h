/* A plot's size, words, axes, style and guides. */
#ifndef NLDP_COMMANDS_PLOT_OPTIONS_H
#define NLDP_COMMANDS_PLOT_OPTIONS_H

#include "base/settings.h"
#include "view/figure/heat_figure.h"

/* The options that plot_apply_options reads, for the table of the plot command. */
extern const struct option_spec plot_option_size, plot_option_log, plot_option_title,
    plot_option_xlabel, plot_option_ylabel, plot_option_xrange, plot_option_yrange,
    plot_option_style, plot_option_guide, plot_option_guess, plot_option_xguess;

/* Applies to `figure` those of the options that are in `settings`, and settles it. If the figure is
 * `of_tables`, its long curves are thinned too. Fails if an option's value is wrong for the figure,
 * or if no point can be drawn. The caller frees the figure in either case. */
MUST_CHECK bool plot_apply_options(struct figure *figure, const struct settings *settings,
                                   bool of_tables, struct error *err);

/* The options that only a heat map takes. */
extern const struct option_spec plot_option_contour, plot_option_zlabel, plot_option_zrange;

/* Sets the colour bar and the contours in `choices` from those options and log=. The choices borrow
 * from `settings`. Fails if an option's value does not suit a heat map. */
MUST_CHECK bool plot_heat_options(struct heat_choices *choices, const struct settings *settings,
                                  struct error *err);

#endif
