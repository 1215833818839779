/* The keys of a table of results, and the names of its rows. */
#include "results/results.h"

#include <math.h>
#include <string.h>

struct column_names column_names_given(const struct settings *settings,
                                       const struct option_spec *option)
{
    const struct setting *setting = settings_find(settings, option->name);
    return setting ? (struct column_names){(const char *const *)setting->words, setting->count}
                   : (struct column_names){0};
}

bool column_set_holds(const struct column_set *set, const struct column *column)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->at[i] == column) {
            return true;
        }
    }
    return false;
}

void column_set_include(struct column_set *set, const struct column *column)
{
    if (column && set->count < COLUMN_SET_MOST && !column_set_holds(set, column)) {
        set->at[set->count++] = column;
    }
}

bool column_set_need(struct column_set *set, const struct table *table, struct column_names names,
                     struct error *err)
{
    for (size_t i = 0; i < names.count; i++) {
        const struct column *column = table_need(table, names.names[i], err);
        if (!column) {
            return false;
        }
        column_set_include(set, column);
    }
    return true;
}

bool column_varies(const struct table *table, const struct column *column)
{
    for (size_t row = 1; row < table->rows; row++) {
        if (column->type == COLUMN_TEXT ? column->codes[row] != column->codes[0]
                                        : column->numbers[row] != column->numbers[0]) {
            return true;
        }
    }
    return false;
}

struct column_set results_keys(const struct table *table, const struct column *measured)
{
    const struct column *trial = table_find(table, "trial");
    struct column_set keys = {0};
    for (const struct column *key = table->columns; key < (trial ? trial : measured); key++) {
        column_set_include(&keys, key);
    }
    return keys;
}

const struct column *results_measured(const struct table *table)
{
    return table_find(table, table->hints.y ? table->hints.y : "error");
}

bool results_outgrew_sd(const struct table *table)
{
    const struct column *result = results_measured(table), *sd = table_find(table, "sd");
    return result && result->assigned && sd && !sd->assigned;
}

static const char *ignored_keys(const struct table *table, size_t row)
{
    const struct column *column = table_find(table, "ignored");
    const char *keys = column && column->type == COLUMN_TEXT ? column_text(column, row) : NULL;
    return keys ? keys : "";
}

bool results_ignores(const struct table *table, size_t row, const struct column *key)
{
    for (const char *at = ignored_keys(table, row); *at; at += *at == ' ') {
        const size_t length = strcspn(at, " ");
        if (strlen(key->name) == length && strncmp(at, key->name, length) == 0) {
            return table_find(table, "method") != NULL;
        }
        at += length;
    }
    return false;
}

void results_label(const struct table *table, size_t row, const struct column_set *columns,
                   struct text *out)
{
    const struct column *method = table_find(table, "method");
    const bool names_method = column_set_holds(columns, method);
    const size_t start = out->length;
    for (size_t i = 0; i < columns->count; i++) {
        const struct column *column = columns->at[i];
        if (names_method && results_ignores(table, row, column)) {
            continue;
        }
        text_add(out, out->length > start ? ", " : "");
        if (column->type == COLUMN_NUMBER && isnan(column->numbers[row])) {
            text_printf(out, "no %s", column->name);
        } else if (column->type == COLUMN_NUMBER) {
            text_printf(out, "%s=%s", column->name, format_number(column->numbers[row], 10).text);
        } else {
            const char *word = column_text(column, row);
            const bool bare =
                columns->count == 1 || column == method || strcmp(column->name, "dataset") == 0;
            text_printf(out, "%s%s%s", bare ? "" : column->name, bare ? "" : "=",
                        word ? word : "-");
        }
    }
    const char *ignored = names_method ? ignored_keys(table, row) : "";
    if (*ignored) {
        text_add(out, " (ignores ");
        for (; *ignored; ignored++) {
            text_add(out, *ignored == ' ' ? "," : "");
            text_add_char(out, *ignored);
        }
        text_add_char(out, ')');
    }
}

void results_identify(const struct table *table, size_t row, const struct column_set *like,
                      struct text *out)
{
    text_clear(out);
    for (size_t i = 0; i < like->count; i++) {
        const struct column *column = table_find(table, like->at[i]->name);
        const char *value = NULL;
        struct numeral numeral;
        if (column && column->type == COLUMN_TEXT) {
            value = column_text(column, row);
        } else if (column && !isnan(column->numbers[row])) {
            numeral = format_exact(column->numbers[row]);
            value = numeral.text;
        }
        text_printf(out, "%zu:%s", value ? strlen(value) : 0, value ? value : "");
    }
}
