/* Which columns of a table go where: as the user says, else as its maker hints, else by a guess. */
#include "view/figure/table_mapping.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_GUESSED_Y = 4,
    MOST_GUESSED_GROUPS = 8, /* a text column with more values is taken for names, not for groups */
};

/* The columns of `table` that `names` lists. Names that it lacks are skipped. */
static struct column_set named_columns(const struct table *table, struct column_names names)
{
    struct column_set set = {0};
    for (size_t i = 0; i < names.count; i++) {
        column_set_include(&set, table_find(table, names.names[i]));
    }
    return set;
}

/* The columns of `table` that `hint` lists, with commas between them. `hint` may be NULL. */
static struct column_set hinted_columns(const struct table *table, const char *hint)
{
    struct column_set set = {0};
    for (const char *at = hint ? hint : ""; *at; at += strspn(at, ",")) {
        char *name = xstrndup(at, strcspn(at, ","));
        column_set_include(&set, table_find(table, name));
        at += strlen(name);
        free(name);
    }
    return set;
}

/* Whether the column only describes a result, and so is never guessed for an axis. */
static bool is_annotation(const struct column *column)
{
    return column->role != ROLE_NONE && column->role != ROLE_KEY && column->role != ROLE_RESULT &&
           column->role != ROLE_MEASURE && column->role != ROLE_MEDIAN;
}

/* The column that the table's maker named for the x axis, or NULL. */
static const struct column *hinted_x(const struct table *table)
{
    return table->hints.x ? table_find(table, table->hints.x) : NULL;
}

/* The columns of `type` that have no place in the plot yet, less the annotations. */
static struct column_set free_columns(const struct table *table,
                                      const struct table_mapping *mapping, enum column_type type)
{
    struct column_set set = {0};
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        if (column->type == type && column != mapping->x && column != mapping->panel &&
            !column_set_holds(&mapping->y, column) && !column_set_holds(&mapping->by, column) &&
            !is_annotation(column)) {
            column_set_include(&set, column);
        }
    }
    return set;
}

/* Whether `column` tells neither panels nor curves apart, and so may run along the x axis. */
static bool may_be_x(const struct table_mapping *mapping, const struct column *column)
{
    return column && column != mapping->panel && !column_set_holds(&mapping->by, column);
}

/* Chooses x from the table's hints. It is the maker's x, unless that has another place in the plot
 * or a filter has left it with one value. Then it is the last of the maker's `by` columns that
 * varies. Returns NULL if the hints offer nothing. */
static const struct column *choose_hinted_x(const struct table *table,
                                            const struct table_mapping *mapping)
{
    const struct column *x = hinted_x(table);
    if (may_be_x(mapping, x) && column_varies(table, x)) {
        return x;
    }
    const struct column_set keys = hinted_columns(table, table->hints.by);
    for (size_t i = keys.count; i-- > 0;) {
        if (may_be_x(mapping, keys.at[i]) && column_varies(table, keys.at[i])) {
            return keys.at[i];
        }
    }
    return may_be_x(mapping, x) ? x : NULL;
}

/* Guesses x: the first column of numbers that varies and is not the result, if that leaves a column
 * to draw. Failing that, x is the first column of words, and then the first column of numbers.
 * NULL stands for the row's number. */
static const struct column *guess_x(const struct table *table, const struct table_mapping *mapping)
{
    const struct column_set numbers = free_columns(table, mapping, COLUMN_NUMBER);
    size_t candidates = numbers.count;
    if (candidates > 0 && mapping->y.count == 0) {
        candidates--; /* the last column of numbers is kept for y */
    }
    for (size_t i = 0; i < candidates; i++) {
        if (column_varies(table, numbers.at[i]) && numbers.at[i]->role != ROLE_RESULT) {
            return numbers.at[i];
        }
    }
    const struct column_set words = free_columns(table, mapping, COLUMN_TEXT);
    if (words.count > 0 && words.at[0]->words.count <= AXIS_MAX_TICKS) {
        return words.at[0];
    }
    return candidates > 0 ? numbers.at[0] : NULL;
}

/* Guesses y: the result if there is one, and else the columns of numbers that vary, or the first of
 * those where there are many. */
static void guess_y(const struct table *table, struct table_mapping *mapping)
{
    const struct column_set numbers = free_columns(table, mapping, COLUMN_NUMBER);
    const struct column *result = results_column(table, ROLE_RESULT);
    if (column_set_holds(&numbers, result)) {
        column_set_include(&mapping->y, result);
        return;
    }
    for (size_t i = 0; i < numbers.count; i++) {
        if (column_varies(table, numbers.at[i]) &&
            (numbers.count <= MOST_GUESSED_Y || !mapping->y.count)) {
            column_set_include(&mapping->y, numbers.at[i]);
        }
    }
    if (mapping->y.count == 0 && numbers.count > 0) {
        column_set_include(&mapping->y, numbers.at[numbers.count - 1]);
    }
}

/* Chooses y: the user's columns, else those that `under` draws, else the maker's. It may leave y
 * empty, for guess_y. */
static void choose_y(struct table_mapping *mapping, const struct table *table,
                     const struct table_choices *choices, const struct table_mapping *under)
{
    mapping->y = named_columns(table, choices->y);
    for (size_t i = 0; under && choices->y.count == 0 && i < under->y.count; i++) {
        column_set_include(&mapping->y, table_find(table, under->y.at[i]->name));
    }
    const struct column_set hinted = hinted_columns(table, table->hints.y);
    if (mapping->y.count == 0 && choices->y.count == 0) {
        mapping->y = hinted;
    }
    mapping->y_hinted =
        hinted.count > 0 && mapping->y.count > 0 && mapping->y.at[0] == hinted.at[0];
}

/* Chooses the columns that tell curves apart, where the user named none. Several data sets get a
 * panel each instead. */
static void choose_by(struct table_mapping *mapping, const struct table *table)
{
    /* If one of the maker's `by` columns has become x, the maker's x takes its place. */
    struct column_set hinted = hinted_columns(table, table->hints.by);
    if (column_set_holds(&hinted, mapping->x)) {
        column_set_include(&hinted, hinted_x(table));
    }
    if (!table->hints.x && !table->hints.by) {
        const struct column_set words = free_columns(table, mapping, COLUMN_TEXT);
        if (words.count > 0 && words.at[0]->words.count <= MOST_GUESSED_GROUPS &&
            words.at[0]->words.count < table->rows) {
            column_set_include(&hinted, words.at[0]);
        }
    }
    for (size_t i = 0; i < hinted.count; i++) {
        const struct column *column = hinted.at[i];
        if (column == mapping->x || column == mapping->panel ||
            column_set_holds(&mapping->y, column)) {
            continue;
        }
        if (column == results_dataset(table) && !mapping->panel && column_varies(table, column)) {
            mapping->panel = column;
        } else if (column->type == COLUMN_TEXT || column_varies(table, column)) {
            column_set_include(&mapping->by, column);
        }
    }
}

static bool check_y(const struct table_mapping *mapping, struct error *err)
{
    for (size_t i = 0; i < mapping->y.count; i++) {
        if (mapping->y.at[i]->type != COLUMN_NUMBER) {
            return error_blame(err, "y", "the column '%s' holds words, and y= needs numbers",
                               mapping->y.at[i]->name);
        }
    }
    if (mapping->y.count == 0) {
        return error_set(err, "the table has no column of numbers to draw");
    }
    return true;
}

bool table_mapping_choose(struct table_mapping *mapping, const struct table *table,
                          const struct table_choices *choices, const struct table_mapping *under,
                          struct error *err)
{
    *mapping = (struct table_mapping){.by = named_columns(table, choices->by)};
    mapping->panel = choices->panel ? table_find(table, choices->panel) : NULL;
    mapping->x = choices->x ? table_need(table, choices->x, err) : NULL;
    if (choices->x && !mapping->x) {
        return false;
    }
    choose_y(mapping, table, choices, under);
    if (choices->y.count > 0 && mapping->y.count == 0) {
        return table_need(table, choices->y.names[0], err) != NULL;
    }
    if (!mapping->x && under && under->x) {
        mapping->x = table_find(table, under->x->name);
    }
    if (!mapping->x) {
        mapping->x = choose_hinted_x(table, mapping);
    }
    if (!mapping->x) {
        mapping->x = guess_x(table, mapping);
    }
    mapping->x_hinted = mapping->x && mapping->x == hinted_x(table);
    if (mapping->y.count == 0) {
        guess_y(table, mapping);
    }
    if (choices->by.count == 0) {
        choose_by(mapping, table);
    }
    if (mapping->by.count == 0 && mapping->y.count == 1 && !under && mapping->x &&
        mapping->x->type == COLUMN_TEXT && table->hints.x && mapping->x == results_method(table)) {
        column_set_include(&mapping->by, mapping->x); /* so that each method has its colour */
    }
    mapping->banded = results_measure_of(table, results_column(table, ROLE_LOW));
    if (!mapping->banded && mapping->y.count > 0) {
        mapping->banded = mapping->y.at[0];
    }
    return check_y(mapping, err);
}
