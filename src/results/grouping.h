/* The group-by of tables: sorting rows into groups that agree in some columns. */
#ifndef NLDP_RESULTS_GROUPING_H
#define NLDP_RESULTS_GROUPING_H

#include "results/column_set.h"

#define NO_GROUP WORD_MISSING

/* When two rows are in one group. */
enum group_rule {
    SAME_VALUES, /* their cells are equal, or are both missing */
    SAME_LABEL,  /* results_label gives them one label, so a key that they ignored does not count */
};

/* The groups of one table's rows, numbered from 0 in the order in which they are first met.
 * Starts as {0}. */
struct grouping {
    size_t count;
    uint32_t *of_row;   /* the group of each row */
    struct words names; /* by group; with SAME_LABEL, these are the labels */
    struct column_set columns;
    enum group_rule rule;
};

/* Groups the rows of `table` by `columns`. With no columns, all rows are in one group. Fails if
 * memory runs out or the user cancels. The caller calls grouping_free, also after a failure. */
MUST_CHECK bool grouping_make(struct grouping *grouping, const struct table *table,
                              const struct column_set *columns, enum group_rule rule,
                              struct error *err);

/* Groups the rows as grouping_make does, but numbers the groups in nested order: by the first
 * column, within that by the second, and so on. A column's values keep the table's order. */
MUST_CHECK bool grouping_make_nested(struct grouping *grouping, const struct table *table,
                                     const struct column_set *columns, enum group_rule rule,
                                     struct error *err);

/* Finds the group that each row of the table `other` would join, or NO_GROUP. Columns are matched
 * by name, and one that `other` lacks counts as missing cells. The table that was grouped must
 * still exist. The caller frees the array with memory_free. Returns NULL on failure. */
MUST_CHECK uint32_t *grouping_match(const struct grouping *grouping, const struct table *other,
                                    struct error *err);

/* Whether the cells of `column` in the rows `first` and `second` are equal, or are both missing. */
bool column_cells_agree(const struct column *column, size_t first, size_t second);

/* Frees what `grouping` holds. */
void grouping_free(struct grouping *grouping);

#endif
