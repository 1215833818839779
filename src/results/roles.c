/* Giving the columns of a table their roles, and finding columns by role. */
#include "results/roles.h"

#include "base/memory.h"

#include <string.h>

void results_give_role(struct table *table, const char *name, enum column_role role)
{
    struct column *column = table_find(table, name);
    if (column && column->role == ROLE_NONE) {
        column->role = role;
    }
}

static bool is_spread(const struct column *column)
{
    return column->role == ROLE_SD || column->role == ROLE_LOW || column->role == ROLE_HIGH;
}

void results_mark_spreads(struct table *table, const char *measure)
{
    results_give_role(table, "sd", ROLE_SD);
    results_give_role(table, "low", ROLE_LOW);
    results_give_role(table, "high", ROLE_HIGH);
    for (size_t i = 0; i < table->width; i++) {
        struct column *column = &table->columns[i];
        if (is_spread(column) && !column->measure) {
            column_set_role(column, column->role, measure);
        }
    }
}

void results_mark_median(struct table *table, const char *measure)
{
    struct column *median = table_find(table, "median");
    if (median && median->role == ROLE_NONE) {
        column_set_role(median, ROLE_MEDIAN, measure);
    }
}

static void mark_bookkeeping(struct table *table)
{
    results_give_role(table, "trial", ROLE_TRIAL);
    results_give_role(table, "ignored", ROLE_IGNORED);
}

static void mark_counts(struct table *table)
{
    results_give_role(table, "trials", ROLE_COUNT);
    results_give_role(table, "failed", ROLE_COUNT);
}

void results_mark_result(struct table *table, const char *name)
{
    results_give_role(table, name, ROLE_RESULT);
    results_mark_spreads(table, name);
    mark_bookkeeping(table);
    mark_counts(table);
}

/* The position of the column that ends the keys: the trial's number or, in a table without trials,
 * the result. It is the table's width if there is neither. */
static size_t end_of_keys(const struct table *table)
{
    const struct column *end = results_column(table, ROLE_TRIAL);
    if (!end) {
        end = results_column(table, ROLE_RESULT);
    }
    return end ? (size_t)(end - table->columns) : table->width;
}

/* Whether `column`, which stands left of the position end_of_keys gives, is a key. A student
 * may vary something called `sd`, `low` or `high`, so those names alone do not make it a spread.
 * Only `low` and `high` together, in a table of means, are taken for the result's interval. */
static bool is_key_on_the_left(const struct table *table, const struct column *column)
{
    const bool is_end = strcmp(column->name, "low") == 0 || strcmp(column->name, "high") == 0;
    if (is_end && table_find(table, "low") && table_find(table, "high") &&
        !results_column(table, ROLE_TRIAL)) {
        return false;
    }
    return column->role == ROLE_NONE || (is_spread(column) && !column->measure);
}

void results_infer_roles(struct table *table)
{
    if (!results_column(table, ROLE_RESULT)) {
        results_give_role(table, "error", ROLE_RESULT);
    }
    mark_bookkeeping(table);

    const size_t end = end_of_keys(table);
    for (size_t i = 0; end < table->width && i < end; i++) {
        if (is_key_on_the_left(table, &table->columns[i])) {
            table->columns[i].role = ROLE_KEY;
        }
    }
    const struct column *result = results_column(table, ROLE_RESULT);
    results_mark_spreads(table, result ? result->name : NULL);
    const struct column *median = table_find(table, "median");
    if (median && median > table->columns && median[-1].role == ROLE_HIGH) {
        results_mark_median(table, median[-1].measure); /* that is where a sweep writes it */
    }
    mark_counts(table); /* after the keys, since a student may vary the number of trials */
    for (size_t i = end; i < table->width; i++) {
        if (table->columns[i].role == ROLE_NONE && table->columns[i].type == COLUMN_NUMBER) {
            table->columns[i].role = ROLE_MEASURE;
        }
    }
    table->with_roles = table->width;
    table->keys_end = end < table->width;
}

/* Whether results_infer_roles gives a column of this name a role for its name's sake. */
static bool names_a_role(const char *name)
{
    static const char *const names[] = {"error", "trial",  "ignored", "sd",    "low",
                                        "high",  "trials", "failed",  "median"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

void results_infer_new_role(struct table *table)
{
    struct column *column = &table->columns[table->width - 1];
    if (table->with_roles + 1 != table->width || names_a_role(column->name)) {
        results_infer_roles(table);
        return;
    }
    if (table->keys_end && column->type == COLUMN_NUMBER) {
        column->role = ROLE_MEASURE;
    }
    table->with_roles++;
}

const struct column *results_column(const struct table *table, enum column_role role)
{
    for (size_t i = 0; i < table->width; i++) {
        if (table->columns[i].role == role) {
            return &table->columns[i];
        }
    }
    return NULL;
}

const struct column *results_method(const struct table *table)
{
    return table_find(table, KEY_METHOD);
}

const struct column *results_dataset(const struct table *table)
{
    return table_find(table, KEY_DATASET);
}

struct column_set results_keys(const struct table *table, const struct column *value)
{
    const bool by_position = value && end_of_keys(table) == table->width;
    struct column_set keys = {0};
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        if (column->role == ROLE_KEY || (by_position && column < value)) {
            column_set_include(&keys, column);
        }
    }
    return keys;
}

const struct column *results_spread(const struct table *table, const struct column *measure,
                                    enum column_role role)
{
    const struct column *spread = results_column(table, role);
    if (!spread || spread->type != COLUMN_NUMBER) {
        return NULL;
    }
    if (spread->measure && strcmp(spread->measure, measure->name) != 0) {
        return NULL;
    }
    return spread;
}

const struct column *results_measure_of(const struct table *table, const struct column *spread)
{
    return spread && spread->measure ? table_find(table, spread->measure) : NULL;
}
