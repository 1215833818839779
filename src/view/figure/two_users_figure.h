/* The figures of two users' reports, from a table that two_users_reports made.
 *
 * Each function fills an empty figure and does not settle it. The caller frees the figure. */
#ifndef NLDP_VIEW_FIGURE_TWO_USERS_FIGURE_H
#define NLDP_VIEW_FIGURE_TWO_USERS_FIGURE_H

#include "data/table.h"
#include "view/figure/figure.h"

/* Draws the two true points, and a cloud of the first reports of each user. Reports of one number
 * are drawn in piles. */
void two_users_clouds(struct figure *figure, const struct table *reports);

/* Draws the mean of each user's reports as they add up, and the true values that they tend to. */
void two_users_means(struct figure *figure, const struct table *reports);

#endif
