/* The colours, markers and dashes that tell a table's curves apart. */
#ifndef NLDP_VIEW_FIGURE_TABLE_LOOKS_H
#define NLDP_VIEW_FIGURE_TABLE_LOOKS_H

#include "view/figure/table_mapping.h"

enum { MOST_CURVES = 30 };

/* The curves of one table: one for each group of rows and, within a group, for each `y` column. */
struct table_curves {
    const struct table *table;
    const struct table_mapping *mapping;
    const uint32_t *group_of; /* for each row; groups are numbered as they first occur */
    size_t groups;
    bool overlaid; /* the curves are drawn over those of an earlier table */
};

/* Fills `looks`, which starts as {0}, with a look for each of the `curves`. `figure` has the curves
 * that are drawn already, whose colours are avoided. */
void table_looks_choose(struct series_look looks[MOST_CURVES], const struct table_curves *curves,
                        const struct figure *figure);

#endif
