/* The line of guessing in a figure of tables: a level under errors, or a ROC curve's diagonal. */
#ifndef NLDP_VIEW_FIGURE_GUESSING_H
#define NLDP_VIEW_FIGURE_GUESSING_H

#include "view/figure/table_mapping.h"

/* Adds the line of guessing to every part of `figure`, which already has all its curves. `table`
 * and `mapping` are those of the first table drawn. Nothing is added if the line does not suit the
 * columns drawn, or if a part mixes data sets and so has no one level.  */
void guessing_add(struct figure *figure, const struct table *table,
                  const struct table_mapping *mapping);

#endif
