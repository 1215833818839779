/* The group-by of tables.
 *
 * Each row's cells are written as one string, the row's name, and a set of strings (data/words.h)
 * numbers the distinct names. That number is the row's group. */
#include "results/grouping.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/sort.h"
#include "results/results.h"

#include <string.h>

/* Adds a cell as its length, a colon and its text, so that no two lists of cells read alike. A
 * missing cell, and a cell of a NULL column, have no text. */
static void add_value(const struct column *column, size_t row, struct text *out)
{
    if (!column || column_is_missing(column, row)) {
        text_add(out, "0:");
    } else if (column->type == COLUMN_TEXT) {
        const char *word = column_text(column, row);
        text_printf(out, "%zu:%s", strlen(word), word);
    } else {
        const struct numeral number = format_exact(column->numbers[row]);
        text_printf(out, "%zu:%s", strlen(number.text), number.text);
    }
}

/* Replaces `out` by the row's name, which it shares with exactly the rows of its group. */
static void name_row(const struct table *table, size_t row, const struct column_set *columns,
                     enum group_rule rule, struct text *out)
{
    text_clear(out);
    if (rule == SAME_LABEL) {
        results_label(table, row, columns, out);
        return;
    }
    for (size_t i = 0; i < columns->count; i++) {
        add_value(columns->at[i], row, out);
    }
}

/* Groups the rows, meeting them in `order`, or from the top where `order` is NULL. */
static bool group_in_order(struct grouping *grouping, const struct table *table,
                           const struct column_set *columns, enum group_rule rule,
                           const struct keyed *order, struct error *err)
{
    grouping->columns = *columns;
    grouping->rule = rule;
    grouping->of_row = memory_alloc(table->rows, sizeof *grouping->of_row, "the groups", err);
    if (!grouping->of_row) {
        return false;
    }
    struct text name = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < table->rows; i++) {
        const size_t row = order ? order[i].index : i;
        name_row(table, row, columns, rule, &name);
        ok = cancel_poll(err) && words_add(&grouping->names, text_string(&name), name.length,
                                           &grouping->of_row[row], err);
    }
    grouping->count = grouping->names.count;
    text_free(&name);
    return ok;
}

bool grouping_make(struct grouping *grouping, const struct table *table,
                   const struct column_set *columns, enum group_rule rule, struct error *err)
{
    return group_in_order(grouping, table, columns, rule, NULL, err);
}

/* Sorts the rows in `order` by their groups in one column. Rows that tie keep their order. */
static bool sort_by_group(struct keyed *order, const struct table *table,
                          const struct column *column, enum group_rule rule, struct error *err)
{
    struct grouping values = {0};
    bool ok = grouping_make(&values, table, &(struct column_set){{column}, 1}, rule, err);
    if (ok) {
        for (size_t i = 0; i < table->rows; i++) {
            order[i].key = values.of_row[order[i].index];
        }
        ok = sort_keyed(order, table->rows, err);
    }
    grouping_free(&values);
    return ok;
}

bool grouping_make_nested(struct grouping *grouping, const struct table *table,
                          const struct column_set *columns, enum group_rule rule, struct error *err)
{
    struct keyed *order = memory_alloc(table->rows, sizeof *order, "the groups", err);
    if (!order) {
        return false;
    }
    for (size_t row = 0; row < table->rows; row++) {
        order[row].index = row;
    }
    bool ok = true;
    for (size_t i = columns->count; ok && i > 0; i--) {
        ok = sort_by_group(order, table, columns->at[i - 1], rule, err);
    }
    if (ok) {
        ok = group_in_order(grouping, table, columns, rule, order, err);
    }
    memory_free(order);
    return ok;
}

uint32_t *grouping_match(const struct grouping *grouping, const struct table *other,
                         struct error *err)
{
    /* A column that `other` lacks keeps its place as NULL among values, and has no label. */
    struct column_set columns = {0};
    for (size_t i = 0; i < grouping->columns.count; i++) {
        const struct column *column = table_find(other, grouping->columns.at[i]->name);
        if (column || grouping->rule == SAME_VALUES) {
            columns.at[columns.count++] = column;
        }
    }
    uint32_t *groups = memory_alloc(other->rows, sizeof *groups, "the groups", err);
    struct text name = {0};
    for (size_t row = 0; groups && row < other->rows; row++) {
        name_row(other, row, &columns, grouping->rule, &name);
        groups[row] = words_find(&grouping->names, text_string(&name), name.length);
        if (!cancel_poll(err)) {
            memory_free(groups);
            groups = NULL;
        }
    }
    text_free(&name);
    return groups;
}

bool column_cells_agree(const struct column *column, size_t first, size_t second)
{
    if (column->type == COLUMN_TEXT) {
        return column->codes[first] == column->codes[second];
    }
    const double a = column->numbers[first], b = column->numbers[second];
    return a == b || (isnan(a) && isnan(b));
}

void grouping_free(struct grouping *grouping)
{
    memory_free(grouping->of_row);
    words_free(&grouping->names);
}
