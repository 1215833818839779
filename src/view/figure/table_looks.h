/* The colours, markers and dashes that tell a table's curves apart. */
#ifndef NLDP_VIEW_FIGURE_TABLE_LOOKS_H
#define NLDP_VIEW_FIGURE_TABLE_LOOKS_H

#include "view/figure/table_roles.h"

enum { MOST_CURVES = 30 };

/* A curve for each group of rows and, within it, for each of the `y` columns. */
struct table_curves {
    const struct table *table;
    const struct table_roles *roles;
    const uint32_t *group_of; /* for each row; groups are numbered as they first occur */
    size_t groups;
    bool overlaid; /* on an earlier table */
};

/* `looks` starts as {0}. `figure` has the curves that are drawn already. */
void table_looks_choose(struct series_look looks[MOST_CURVES], const struct table_curves *curves,
                        const struct figure *figure);

#endif
