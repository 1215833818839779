/* Making the columns of a table from lists and matrices. */
#include "lang/value/tabulate.h"

#include "base/memory.h"
#include "results/results.h"

#include <stdlib.h>

bool table_fill_column(struct table *table, const char *name, const struct value *list,
                       struct error *err)
{
    const bool is_text = list->kind == VALUE_TEXTS;
    struct column *column =
        table_put_column(table, name, is_text ? COLUMN_TEXT : COLUMN_NUMBER, err);
    if (!column) {
        return false;
    }
    column->truths = list->role == ROLE_TRUTHS;
    for (size_t row = 0; row < table->rows; row++) {
        const size_t item = list->count == 1 ? 0 : row;
        if (!is_text) {
            column->numbers[row] = list->numbers[item];
        } else if (*list->texts[item] && !column_set_text(column, row, list->texts[item], err)) {
            return false;
        }
    }
    return true;
}

/* Adds column number `index` of `matrix` to `table`, under a `name` that is new there. */
static bool add_matrix_column(struct table *table, const char *name, const struct value *matrix,
                              size_t index, struct error *err)
{
    struct column *column = table_add_column(table, name, COLUMN_NUMBER, err);
    if (!column) {
        return false;
    }
    column->truths = matrix->role == ROLE_TRUTHS;
    for (size_t row = 0; row < table->rows; row++) {
        column->numbers[row] = matrix->numbers[row * matrix->width + index];
    }
    return true;
}

struct table *table_of_array(const struct value *array, struct error *err)
{
    struct table *table = table_new();
    bool ok = table_resize(table, value_length(array), err);
    if (ok && array->width == 0) {
        ok = table_fill_column(table, "value", array, err);
    }
    for (size_t i = 0; ok && i < array->width; i++) {
        char *name = text_format("x%zu", i + 1);
        ok = add_matrix_column(table, name, array, i, err);
        free(name);
    }
    return table_or_null(table, ok);
}

/* Checks that `arguments` are names and columns in turn, and sets `*rows` to the columns' common
 * length. A list of one goes with any length. */
static bool count_rows(struct value *const *arguments, size_t *rows, struct error *err)
{
    const struct value *sizing = NULL; /* the names of the columns that set the length */
    *rows = 1;
    for (; *arguments; arguments += 2) {
        const struct value *names = arguments[0], *cells = arguments[1];
        if (names->kind != VALUE_TEXTS || !cells) {
            return error_set(err,
                             "table needs a name for each list, as in table(n=ns, error=errors)");
        }
        const size_t width = size_max(cells->width, 1), length = value_length(cells);
        if (names->count != width) {
            return error_set(err, "in a table, %s needs %s name%s, not %s", value_noun(cells).text,
                             format_count(width).text, plural(width),
                             format_count(names->count).text);
        }
        if (length == 1 && cells->width == 0) {
            continue;
        }
        if (sizing && length != *rows) {
            return error_set(err, "the column '%.60s' has %s value%s, but '%.60s' has %s",
                             names->texts[0], format_count(length).text, plural(length),
                             sizing->texts[0], format_count(*rows).text);
        }
        sizing = names;
        *rows = length;
    }
    return true;
}

/* Adds the list or the matrix `cells` to `table`, under `names`. */
static bool add_columns(struct table *table, const struct value *names, const struct value *cells,
                        struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < names->count; i++) {
        const char *name = names->texts[i];
        if (!*name) {
            return error_set(err, "the name of a column cannot be empty");
        }
        if (table_find(table, name)) {
            return error_set(err, "a table cannot have two columns called '%.60s'", name);
        }
        if (cells->width > 0) {
            ok = add_matrix_column(table, name, cells, i, err);
        } else {
            ok = table_fill_column(table, name, cells, err);
        }
    }
    return ok;
}

struct value *call_table(const struct function *self, struct value *const *arguments,
                         struct error *err)
{
    (void)self;
    size_t rows = 0;
    if (!count_rows(arguments, &rows, err)) {
        return NULL;
    }
    struct table *table = table_new();
    bool ok = table_resize(table, rows, err);
    for (; ok && *arguments; arguments += 2) {
        ok = add_columns(table, arguments[0], arguments[1], err);
    }
    if (!ok) {
        table_release(table);
        return NULL;
    }
    results_infer_roles(table);
    return value_table(table);
}
