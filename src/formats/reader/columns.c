/* Finding, retyping and copying columns. */
#include "formats/reader/columns.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/work.h"
#include "formats/text/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const label_names[] = {"label", "class", "target", "y", NULL};

bool is_label_name(const char *name, size_t length)
{
    for (const char *const *known = label_names; *known; known++) {
        if (strlen(*known) == length && ascii_same_n(*known, name, length)) {
            return true;
        }
    }
    return false;
}

bool is_sparse_name(const char *name)
{
    return ascii_lower(*name) == 'x' && name[1] && name[1 + strspn(name + 1, "0123456789")] == '\0';
}

size_t column_position(const struct table *table, const char *name)
{
    const struct column *exact = table_find(table, name);
    if (exact) {
        return (size_t)(exact - table->columns);
    }
    size_t position = 0;
    while (position < table->width && !ascii_same(table->columns[position].name, name)) {
        position++;
    }
    return position;
}

bool column_choose(const struct table *table, const struct option_spec *option, const char *word,
                   size_t *position, struct error *err)
{
    enum { MOST_LISTED = 12 };
    *position = column_position(table, word);
    if (*position < table->width) {
        return true;
    }
    if (*word && word[strspn(word, "0123456789")] == '\0') {
        *position = strtoul(word, NULL, 10) - 1;
        if (*position >= table->width) {
            return error_blame(err, option->name, "there is no column %s; they go from 1 to %zu",
                               word, table->width);
        }
        return true;
    }
    error_blame(err, option->name, "there is no column '%s'", word);
    struct suggestion suggestion = {.wrong = word};
    for (size_t i = 0; i < table->width; i++) {
        suggestion_offer(&suggestion, table->columns[i].name);
    }
    if (suggestion.best) {
        return suggestion_append(&suggestion, err);
    }
    for (size_t i = 0; i < size_min(table->width, MOST_LISTED); i++) {
        error_append(err, "%s%s", i == 0 ? "; the columns are " : ", ",
                     excerpt_of(table->columns[i].name).text);
    }
    return error_append(err, "%s", table->width > MOST_LISTED ? ", ..." : "");
}

/* Writes `numbers` as text into the column `into`, from its row `first` on. */
static bool spell_numbers(struct column *into, size_t first, const double *numbers, size_t rows,
                          struct error *err)
{
    for (size_t row = 0; row < rows; row++) {
        const char *text = NULL;
        struct numeral spelling;
        if (!isnan(numbers[row])) {
            spelling = format_exact(numbers[row]);
            text = spelling.text;
        }
        if (!cancel_poll(err) || !column_set_text(into, first + row, text, err)) {
            return false;
        }
    }
    return true;
}

bool column_make_text(const struct table *table, struct column *column, struct error *err)
{
    if (column->type == COLUMN_TEXT) {
        return true;
    }
    column->codes = memory_alloc(table->capacity, sizeof *column->codes, "a column", err);
    if (!column->codes) {
        return false;
    }
    double *numbers = column->numbers;
    column->numbers = NULL;
    column->type = COLUMN_TEXT;
    const bool ok = spell_numbers(column, 0, numbers, table->rows, err);
    memory_free(numbers);
    return ok;
}

bool column_copy(struct column *into, size_t first, const struct column *from, size_t rows,
                 struct error *err)
{
    if (into->type == COLUMN_TEXT && from->type == COLUMN_NUMBER) {
        return spell_numbers(into, first, from->numbers, rows, err);
    }
    for (size_t row = 0; row < rows; row++) {
        if (into->type == COLUMN_NUMBER) {
            into->numbers[first + row] = from->numbers[row];
        } else if (!column_set_text(into, first + row, column_text(from, row), err)) {
            return false;
        }
    }
    return true;
}

bool column_fill_zeros(struct column *column, size_t first, size_t count, struct error *err)
{
    for (size_t row = first; row < first + count; row++) {
        if (column->type == COLUMN_NUMBER) {
            column->numbers[row] = 0;
        } else if (!column_set_text(column, row, "0", err)) {
            return false;
        }
    }
    return true;
}

bool table_stack(struct table *table, const struct table *more, bool sparse, struct error *err)
{
    const size_t first = table->rows;
    if (!table_resize(table, first + more->rows, err)) {
        return false;
    }
    for (size_t i = 0; sparse && i < table->width; i++) {
        if (!column_fill_zeros(&table->columns[i], first, more->rows, err)) {
            return false;
        }
    }
    for (size_t i = 0; i < more->width; i++) {
        const struct column *from = &more->columns[i];
        struct column *into = table_find(table, from->name);
        const size_t position = column_position(table, from->name);
        if (!into && position < table->width && !table_find(more, table->columns[position].name)) {
            into = &table->columns[position];
        }
        if (!into) {
            into = table_put_column(table, from->name, from->type, err);
            if (!into || !column_fill_zeros(into, 0, sparse ? first : 0, err)) {
                return false;
            }
        }
        if (from->type == COLUMN_TEXT && !column_make_text(table, into, err)) {
            return false;
        }
        if (!column_copy(into, first, from, more->rows, err)) {
            return false;
        }
    }
    return true;
}

bool column_is_listed(const struct setting *listed, const struct table *table, size_t position)
{
    for (size_t i = 0; listed && i < listed->count; i++) {
        size_t named;
        struct error ignored;
        if (column_choose(table, listed->spec, listed->words[i], &named, &ignored) &&
            named == position) {
            return true;
        }
    }
    return false;
}
