/* Making, growing and searching tables. */
#include "data/table.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct table *table_new(void)
{
    struct table *table = xcalloc(1, sizeof *table);
    table->references = 1;
    return table;
}

struct table *table_retain(struct table *table)
{
    table->references++;
    return table;
}

static void column_free(struct column *column)
{
    free(column->name);
    free(column->measure);
    memory_free(column->numbers);
    memory_free(column->codes);
    words_free(&column->words);
}

void table_hint(char **hint, const char *text)
{
    char *copy = text ? xstrdup(text) : NULL;
    free(*hint);
    *hint = copy;
}

static void set_hint_strings(struct table_hints *hints, const struct table_hints *from)
{
    table_hint(&hints->title, from->title);
    table_hint(&hints->note, from->note);
    table_hint(&hints->x, from->x);
    table_hint(&hints->y, from->y);
    table_hint(&hints->z, from->z);
    table_hint(&hints->by, from->by);
    table_hint(&hints->xlabel, from->xlabel);
    table_hint(&hints->ylabel, from->ylabel);
    table_hint(&hints->method, from->method);
    table_hint(&hints->style, from->style);
    table_hint(&hints->audited, from->audited);
}

void table_release(struct table *table)
{
    if (!table || --table->references > 0) {
        return;
    }
    for (size_t i = 0; i < table->width; i++) {
        column_free(&table->columns[i]);
    }
    set_hint_strings(&table->hints, &(const struct table_hints){0});
    table_release(table->hints.figure);
    table_release(table->trials);
    table_release(table->guessing);
    words_free(&table->names);
    free(table->columns);
    free(table);
}

static bool column_reserve(struct column *column, size_t capacity, struct error *err)
{
    if (column->type == COLUMN_NUMBER) {
        double *numbers = memory_resize(column->numbers, capacity, sizeof *numbers, "a table", err);
        if (!numbers) {
            return false;
        }
        column->numbers = numbers;
        return true;
    }
    uint32_t *codes = memory_resize(column->codes, capacity, sizeof *codes, "a table", err);
    if (!codes) {
        return false;
    }
    column->codes = codes;
    return true;
}

/* Makes the cells missing from row `first` up to, but not including, row `end`. */
static void column_blank(struct column *column, size_t first, size_t end)
{
    for (size_t row = first; row < end; row++) {
        if (column->type == COLUMN_NUMBER) {
            column->numbers[row] = NAN;
        } else {
            column->codes[row] = WORD_MISSING;
        }
    }
}

/* Puts `column` in the place of `old`, with its role, or at the right if `old` is NULL. */
static struct column *install(struct table *table, struct column *old, struct column column)
{
    if (old) {
        column_set_role(&column, old->role, old->measure);
        column_free(old);
    } else {
        table->columns = xrealloc(table->columns, table->width + 1, sizeof column);
        old = &table->columns[table->width++];
    }
    *old = column;
    return old;
}

/* Installs a blank column. */
static struct column *place_column(struct table *table, struct column *old, const char *name,
                                   enum column_type type, struct error *err)
{
    struct column column = {.type = type};
    if (!column_reserve(&column, table->capacity, err)) {
        return NULL;
    }
    column.name = xstrdup(name);
    column_blank(&column, 0, table->rows);
    return install(table, old, column);
}

/* Brings the set of names up to date, if the table is wide enough to gain by it. Without the memory
 * for that, table_find searches the columns instead. */
static void index_names(struct table *table)
{
    enum { LEAST_WIDTH = 64 };
    bool ok = table->width >= LEAST_WIDTH;
    for (size_t i = table->names.count; ok && i < table->width; i++) {
        const char *name = table->columns[i].name;
        struct error ignored;
        uint32_t code = 0;
        ok = words_add(&table->names, name, strlen(name), &code, &ignored) && code == i;
    }
    if (!ok) {
        words_free(&table->names);
    }
}

void table_take_column(struct table *table, struct table *from)
{
    const struct column column = from->columns[--from->width];
    install(table, table_find(table, column.name), column);
    index_names(table);
}

struct column *table_put_column(struct table *table, const char *name, enum column_type type,
                                struct error *err)
{
    return place_column(table, table_find(table, name), name, type, err);
}

struct column *table_add_column(struct table *table, const char *name, enum column_type type,
                                struct error *err)
{
    return place_column(table, NULL, name, type, err);
}

struct column *table_add_zeros(struct table *table, const char *name, struct error *err)
{
    double *numbers = memory_alloc(table->capacity, sizeof *numbers, "a table", err);
    if (!numbers) {
        return NULL;
    }
    table->columns = xrealloc(table->columns, table->width + 1, sizeof *table->columns);
    table->columns[table->width] = (struct column){.name = xstrdup(name), .numbers = numbers};
    return &table->columns[table->width++];
}

bool table_reserve(struct table *table, size_t rows, struct error *err)
{
    if (rows > table->capacity) {
        const size_t capacity = size_max(rows, table->capacity + table->capacity / 2);
        for (size_t i = 0; i < table->width; i++) {
            if (!column_reserve(&table->columns[i], capacity, err)) {
                return false;
            }
        }
        table->capacity = capacity;
    }
    return true;
}

bool table_resize(struct table *table, size_t rows, struct error *err)
{
    if (!table_reserve(table, rows, err)) {
        return false;
    }
    for (size_t i = 0; i < table->width; i++) {
        column_blank(&table->columns[i], table->rows, rows);
    }
    table->rows = rows;
    return true;
}

/* Adds to `copy` a column like `from`, whose cell i is that in row rows[i] of `from`. Where `rows`
 * is NULL, it is that in row i. */
static bool copy_column(struct table *copy, const struct column *from, const size_t *rows,
                        struct error *err)
{
    struct column *column = place_column(copy, NULL, from->name, from->type, err);
    if (!column) {
        return false;
    }
    column_set_role(column, from->role, from->measure);
    column->assigned = from->assigned;
    column->truths = from->truths;
    column->pace = from->pace;
    column->factor = from->factor;
    for (size_t i = 0; i < copy->rows; i++) {
        const size_t row = rows ? rows[i] : i;
        if (column->type == COLUMN_NUMBER) {
            column->numbers[i] = from->numbers[row];
        } else if (!column_set_text(column, i, column_text(from, row), err)) {
            return false;
        }
    }
    return true;
}

static struct table *copy_rows(const struct table *table, const size_t *rows, size_t count,
                               struct error *err)
{
    struct table *copy = table_new();
    set_hint_strings(&copy->hints, &table->hints);
    copy->trials = table->trials ? table_retain(table->trials) : NULL;
    copy->guessing = table->guessing ? table_retain(table->guessing) : NULL;
    bool copied = table_resize(copy, count, err);
    for (size_t i = 0; copied && i < table->width; i++) {
        copied = copy_column(copy, &table->columns[i], rows, err);
    }
    if (!copied) {
        table_release(copy);
        return NULL;
    }
    return copy;
}

struct table *table_select(const struct table *table, const size_t *rows, size_t count,
                           struct error *err)
{
    return copy_rows(table, rows, count, err);
}

struct table *table_copy(const struct table *table, struct error *err)
{
    return copy_rows(table, NULL, table->rows, err);
}

static bool set_cell(struct table *table, size_t row, const struct cell *cell, struct error *err)
{
    const enum column_type type = cell->text ? COLUMN_TEXT : COLUMN_NUMBER;
    struct column *column = table_find(table, cell->column);
    if (!column) {
        column = place_column(table, NULL, cell->column, type, err);
    }
    if (!column) {
        return false;
    }
    if (column->type != type) {
        return error_blame(err, cell->column, "column '%s' holds %s, not %s", cell->column,
                           cell->text ? "numbers" : "text", cell->text ? "text" : "numbers");
    }
    if (cell->text) {
        return column_set_text(column, row, cell->text, err);
    }
    column_set_number(column, row, cell->number);
    return true;
}

bool table_append(struct table *table, const struct cell *cells, size_t count, struct error *err)
{
    const size_t row = table->rows;
    const size_t width = table->width;
    bool appended = table_resize(table, row + 1, err);
    for (size_t i = 0; appended && i < count; i++) {
        appended = set_cell(table, row, &cells[i], err);
    }
    if (!appended) {
        table->rows = row;
        while (table->width > width) {
            column_free(&table->columns[--table->width]);
        }
    }
    return appended;
}

struct column *table_find(const struct table *table, const char *name)
{
    if (table->width > 0 && table->names.count == table->width) {
        const uint32_t code = words_find(&table->names, name, strlen(name));
        if (code == WORD_MISSING) {
            return NULL;
        }
        if (strcmp(table->columns[code].name, name) == 0) { /* unless the column has been moved */
            return &table->columns[code];
        }
    }
    for (size_t i = 0; i < table->width; i++) {
        if (strcmp(table->columns[i].name, name) == 0) {
            return &table->columns[i];
        }
    }
    return NULL;
}

struct column *table_need(const struct table *table, const char *name, struct error *err)
{
    enum { MOST_LISTED = 12 };
    struct column *column = table_find(table, name);
    if (column) {
        return column;
    }
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < table->width; i++) {
        suggestion_offer(&suggestion, table->columns[i].name);
    }
    error_set(err, "the table has no column '%.80s'", name);
    suggestion_or_list(&suggestion, "; it has ", MOST_LISTED, err);
    return NULL;
}

const char *column_text(const struct column *column, size_t row)
{
    const uint32_t code = column->codes[row];
    return code == WORD_MISSING ? NULL : words_at(&column->words, code);
}

bool column_set_text(struct column *column, size_t row, const char *text, struct error *err)
{
    if (!text) {
        column->codes[row] = WORD_MISSING;
        return true;
    }
    return words_add(&column->words, text, strlen(text), &column->codes[row], err);
}

void column_set_number(struct column *column, size_t row, double number)
{
    column->numbers[row] = number;
    column->truths = column->truths && (number == 0 || number == 1);
}

void column_set_role(struct column *column, enum column_role role, const char *measure)
{
    char *copy = measure ? xstrdup(measure) : NULL;
    free(column->measure);
    column->measure = copy;
    column->role = role;
}

bool column_varies(const struct table *table, const struct column *column)
{
    for (size_t row = 1; row < table->rows; row++) {
        if (column->type == COLUMN_TEXT && column->codes[row] != column->codes[0]) {
            return true;
        }
        if (column->type == COLUMN_NUMBER && column->numbers[row] != column->numbers[0]) {
            return true;
        }
    }
    return false;
}
