/* Naming the rows of a table of results, and the keys that they ignored. */
#include "results/results.h"

#include <math.h>
#include <string.h>

/* The names of the keys that `row` ignored, with spaces between them; "" if there are none. */
static const char *ignored_keys(const struct table *table, size_t row)
{
    const struct column *column = results_column(table, ROLE_IGNORED);
    if (!column || column->type != COLUMN_TEXT || column_is_missing(column, row)) {
        return "";
    }
    return column_text(column, row);
}

bool results_lists_key(const char *list, const char *key)
{
    const char *name = list ? list : "";
    while (*name) {
        const size_t length = strcspn(name, " ");
        if (strlen(key) == length && strncmp(name, key, length) == 0) {
            return true;
        }
        name += length;
        name += strspn(name, " ");
    }
    return false;
}

bool results_ignores(const struct table *table, size_t row, const struct column *key)
{
    return results_lists_key(ignored_keys(table, row), key->name) && results_method(table);
}

/* Adds one cell to a label. A word stands without its column's name if `bare` is set. */
static void label_cell(const struct column *column, size_t row, bool bare, struct text *out)
{
    if (column->type == COLUMN_TEXT) {
        const char *word = column_text(column, row);
        if (!bare) {
            text_printf(out, "%s=", column->name);
        }
        text_add(out, word ? word : "-");
    } else if (isnan(column->numbers[row])) {
        text_printf(out, "no %s", column->name);
    } else {
        text_printf(out, "%s=%s", column->name, format_number(column->numbers[row], 10).text);
    }
}

void results_label(const struct table *table, size_t row, const struct column_set *columns,
                   struct text *out)
{
    const struct column *method = results_method(table), *dataset = results_dataset(table);
    const char *ignored = column_set_holds(columns, method) ? ignored_keys(table, row) : "";
    const size_t start = out->length;
    for (size_t i = 0; i < columns->count; i++) {
        const struct column *column = columns->at[i];
        if (!results_lists_key(ignored, column->name)) {
            text_add(out, out->length > start ? ", " : "");
            label_cell(column, row, columns->count == 1 || column == method || column == dataset,
                       out);
        }
    }
    if (*ignored) {
        text_add(out, " (ignores ");
        for (; *ignored; ignored++) {
            text_add(out, *ignored == ' ' ? "," : "");
            text_add_char(out, *ignored);
        }
        text_add_char(out, ')');
    }
}
