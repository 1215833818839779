/* Evaluates a topic's formulas over a grid of keys. formulas.c has the formulas. */
#include "study/theory/theory.h"

#include "base/work.h"

#include <math.h>
#include <string.h>

/* Checks the values in `grid` against the topic's keys, and adds the default of each key that was
 * not given. */
static bool complete_grid(const struct topic *topic, struct grid *grid, struct error *err)
{
    for (const struct grid_axis *axis = grid->axes; axis < grid->axes + grid->count; axis++) {
        const struct option_spec *key = option_find(topic->keys, axis->name);
        if (!key || axis->words) {
            return error_blame(err, axis->name, "%s takes no such %s=", topic->name, axis->name);
        }
        for (size_t i = 0; i < axis->count; i++) {
            if (!option_check_number(key, &axis->numbers[i], err)) {
                return false;
            }
        }
    }
    for (const struct option_spec *const *key = topic->keys; *key; key++) {
        if (!(*key)->computed && !grid_find(grid, (*key)->name) &&
            !grid_add_numbers(grid, (*key)->name, &(*key)->number, 1, err)) {
            return false;
        }
    }
    return true;
}

/* Appends a row for one `cell` of the grid: its keys, and then `results`, which the topic fills in.
 * `keys` is scratch space. */
static bool add_row(const struct topic *topic, const struct grid *grid, size_t cell,
                    struct settings *keys, struct theory_results *results, struct table *table,
                    struct error *err)
{
    struct cell cells[GRID_MAX_AXES + THEORY_MAX_RESULTS];
    size_t count = grid_fill(grid, cell, cells);
    for (size_t i = 0; i < count; i++) {
        if (!settings_put_number(keys, option_find(topic->keys, cells[i].column), cells[i].number,
                                 err)) {
            return false;
        }
    }
    topic->compute(keys, results);
    for (size_t i = 0; i < results->count; i++) {
        if (isnan(results->cells[i].number)) {
            struct text where = {0};
            settings_describe(keys, &where);
            error_set(err, "the formula for %s has no value at%s", results->cells[i].column,
                      text_string(&where));
            text_free(&where);
            return false;
        }
        if (!grid_find(grid, results->cells[i].column)) {
            cells[count++] = results->cells[i];
        }
    }
    return table_append(table, cells, count, err);
}

static bool overflows(const struct table *table, const char *name)
{
    const struct column *column = table_find(table, name);
    for (size_t row = 0; column && row < table->rows; row++) {
        if (isinf(column->numbers[row])) {
            return true;
        }
    }
    return false;
}

/* Gives the table its roles, its title, its note and the hints for a plot. */
static void describe_table(const struct topic *topic, const struct grid *grid, struct table *table)
{
    const bool in_logs = strcmp(topic->result, "n") == 0 && overflows(table, "n");
    const char *result = in_logs ? "log10n" : topic->result;
    grid_mark_keys(grid, table);
    if (table_find(table, "method")) {
        results_give_role(table, "method", ROLE_KEY);
    }
    results_mark_result(table, result);
    for (size_t i = 0; i < table->width; i++) {
        results_give_role(table, table->columns[i].name, ROLE_MEASURE);
    }
    struct text text = {0};
    grid_hint(grid, &table->hints);
    if (table->hints.x && strcmp(table->hints.x, "k") == 0) { /* each topic has its own k */
        table_hint(&table->hints.xlabel, option_find(topic->keys, "k")->help);
    }
    if (table_find(table, "method")) {
        table_hint(table->hints.x ? &table->hints.by : &table->hints.x, "method");
    }
    table_hint(&table->hints.y, result);
    table_hint(&table->hints.ylabel, in_logs ? "digits of n, the private rows" : topic->label);
    text_printf(&text, "%s: %s", topic->name, topic->summary);
    table_hint(&table->hints.title, text_string(&text));
    text_clear(&text);
    text_printf(&text, "%s%s", topic->caveat,
                in_logs ? " An n past 1e308 shows as inf; log10n has it." : "");
    table_hint(&table->hints.note, text_string(&text));
    text_free(&text);
}

struct table *theory_table(const struct topic *topic, struct grid *grid, struct error *err)
{
    struct table *table = table_new();
    struct settings keys = {0};
    bool ok = complete_grid(topic, grid, err);
    for (size_t cell = 0; ok && cell < grid_cells(grid); cell++) {
        ok = cancel_poll(err);
        bool more = true;
        for (size_t row = 0; ok && more; row++) {
            struct theory_results results = {.row = row};
            ok = add_row(topic, grid, cell, &keys, &results, table, err);
            more = results.more;
        }
    }
    settings_free(&keys);
    describe_table(topic, grid, table);
    return table_or_null(table, ok);
}
