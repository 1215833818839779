/* Making, sharing and naming the values of the language. */
#include "lang/value/value.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every string of a new list points here, so that it needs no memory. It is never freed. */
static const char NO_TEXT[] = "";

/* Up to this many numbers are stored in the value's own block, whose allocation cannot fail. A
 * longer list counts against the memory limit, and so does a list of two strings or more. */
enum { SMALL_COUNT = 100 };

/* Allocates a zeroed block for a list of strings, in the way that the list's storage says. */
static void *list_alloc(const struct value *list, size_t count, size_t size, struct error *err)
{
    return list->storage == STORAGE_COUNTED ? memory_alloc(count, size, "a list", err)
                                            : xcalloc(count + 1, size);
}

/* Frees a block that came from list_alloc. */
static void list_free(const struct value *list, const void *block)
{
    if (block == NO_TEXT) {
        return;
    }
    if (list->storage == STORAGE_COUNTED) {
        memory_free((void *)block);
    } else {
        free((void *)block);
    }
}

static struct value *value_new(struct value fields)
{
    struct value *value = xcalloc(1, sizeof *value);
    *value = fields;
    value->references = 1;
    return value;
}

/* Makes a list or a matrix, with room for `small` numbers in the same block. The numbers are not
 * zeroed, because the machine makes values very often. */
static struct value *array_new(size_t count, size_t width, size_t small)
{
    static const struct value blank = {.references = 1, .kind = VALUE_NUMBERS};
    struct value *value = xmalloc(sizeof *value + small * sizeof(double));
    *value = blank;
    value->kind = width > 0 ? VALUE_MATRIX : VALUE_NUMBERS;
    value->count = value->capacity = count;
    value->width = width;
    value->numbers = (double *)(value + 1);
    return value;
}

struct value *value_number(double number)
{
    struct value *value = array_new(1, 0, 1);
    value->numbers[0] = number;
    return value;
}

struct value *value_text(const char *text)
{
    const char **texts = xcalloc(1, sizeof *texts);
    texts[0] = xstrdup(text);
    return value_new((struct value){.kind = VALUE_TEXTS, .count = 1, .texts = texts});
}

struct value *value_function(const char *name)
{
    return value_new((struct value){.kind = VALUE_FUNCTION, .function = xstrdup(name)});
}

static bool check_count(size_t count, size_t width, struct error *err)
{
    if (count > VALUE_MAX_COUNT && width == 0) {
        return error_set(err, "this list would be too long: the limit is ten million values");
    }
    return true;
}

struct value *value_blank(size_t count, size_t width, struct error *err)
{
    if (count <= SMALL_COUNT) {
        return array_new(count, width, count);
    }
    if (!check_count(count, width, err)) {
        return NULL;
    }
    double *numbers =
        memory_resize(NULL, count, sizeof *numbers, width > 0 ? "a matrix" : "a list", err);
    if (!numbers) {
        return NULL;
    }
    struct value *value = array_new(count, width, 0);
    value->storage = STORAGE_COUNTED;
    value->numbers = numbers;
    return value;
}

struct value *value_lent(const double *numbers, size_t count, size_t width, struct dataset *lender)
{
    struct value *value = array_new(count, width, 0);
    value->storage = STORAGE_LENT;
    if (numbers) {
        value->numbers = (double *)numbers;
    }
    if (lender) {
        value->lender = dataset_retain(lender);
    }
    return value;
}

struct value *value_list(enum value_kind kind, size_t count, struct error *err)
{
    if (kind == VALUE_NUMBERS) {
        struct value *zeros = value_blank(count, 0, err);
        if (zeros) {
            memset(zeros->numbers, 0, count * sizeof *zeros->numbers);
        }
        return zeros;
    }
    struct value list = {.kind = kind,
                         .count = count,
                         .capacity = count,
                         .storage = count > 1 ? STORAGE_COUNTED : STORAGE_SMALL};
    if (!check_count(count, 0, err)) {
        return NULL;
    }
    list.texts = list_alloc(&list, count, sizeof *list.texts, err);
    if (!list.texts) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        list.texts[i] = NO_TEXT;
    }
    return value_new(list);
}

struct value *value_copy(const struct value *value, struct error *err)
{
    if (value->kind == VALUE_FUNCTION) {
        return value_function(value->function);
    }
    if (value->kind != VALUE_TEXTS) {
        struct value *copy = value_blank(value->count, value->width, err);
        if (copy) {
            memcpy(copy->numbers, value->numbers, value->count * sizeof *copy->numbers);
            copy->role = value->role;
        }
        return copy;
    }
    struct value *copy = value_list(VALUE_TEXTS, value->count, err);
    for (size_t i = 0; copy && i < value->count; i++) {
        if (!value_set_text(copy, i, value->texts[i], err)) {
            value_release(copy);
            copy = NULL;
        }
    }
    return copy;
}

/* Moves the items of `value` to a counted block with room for `capacity`. A failure changes
 * nothing. */
static bool reserve(struct value *value, size_t capacity, struct error *err)
{
    if (value->kind == VALUE_TEXTS) {
        const char **texts = memory_resize(value->texts, capacity, sizeof *texts, "a list", err);
        if (!texts) {
            return false;
        }
        value->texts = texts;
        return true;
    }
    const bool counted = value->storage == STORAGE_COUNTED;
    double *numbers =
        memory_resize(counted ? value->numbers : NULL, capacity, sizeof *numbers, "a list", err);
    if (!numbers) {
        return false;
    }
    if (!counted) {
        memcpy(numbers, value->numbers, value->count * sizeof *numbers);
        value->storage = STORAGE_COUNTED;
    }
    value->numbers = numbers;
    return true;
}

bool value_grow(struct value *value, size_t count, struct error *err)
{
    if (!check_count(count, value->width, err)) {
        return false;
    }
    if (count > value->capacity) {
        const size_t capacity = size_max(count, value->capacity + value->capacity / 2);
        if (!reserve(value, capacity, err)) {
            return false;
        }
        value->capacity = capacity;
    }
    for (; value->count < count; value->count++) {
        if (value->kind == VALUE_TEXTS) {
            value->texts[value->count] = NO_TEXT;
        } else {
            value->numbers[value->count] = 0;
        }
    }
    return true;
}

void value_shorten(struct value *value, size_t count)
{
    for (size_t i = count; value->texts && i < value->count; i++) {
        list_free(value, value->texts[i]);
    }
    value->count = count;
}

bool value_is_binary(const struct value *value)
{
    if (!(value->kind & VALUE_ARRAY)) {
        return false;
    }
    for (size_t i = 0; i < value->count; i++) {
        if (value->numbers[i] != 0 && value->numbers[i] != 1) {
            return false;
        }
    }
    return true;
}

bool value_set_text(struct value *list, size_t index, const char *text, struct error *err)
{
    const size_t size = strlen(text) + 1;
    char *copy = list_alloc(list, size, 1, err);
    if (!copy) {
        return false;
    }
    memcpy(copy, text, size);
    list_free(list, list->texts[index]);
    list->texts[index] = copy;
    return true;
}

bool value_copy_item(struct value *into, size_t to, const struct value *from, size_t index,
                     struct error *err)
{
    if (from->kind == VALUE_TEXTS) {
        return value_set_text(into, to, from->texts[index], err);
    }
    into->numbers[to] = from->numbers[index];
    return true;
}

struct value *value_item(const struct value *list, size_t index)
{
    struct value *item;
    if (list->kind == VALUE_TEXTS) {
        item = value_text(list->texts[index]);
    } else {
        item = value_number(list->numbers[index]);
    }
    item->role = list->role;
    return item;
}

struct value *value_numbers(const double *numbers, size_t count, struct error *err)
{
    struct value *list = value_blank(count, 0, err);
    if (list && count > 0) {
        memcpy(list->numbers, numbers, count * sizeof *numbers);
    }
    return list;
}

struct value *value_column(const struct table *table, const struct column *column,
                           struct error *err)
{
    if (column->type == COLUMN_NUMBER) {
        struct value *numbers = value_numbers(column->numbers, table->rows, err);
        if (numbers && column->truths && value_is_binary(numbers)) {
            numbers->role = ROLE_TRUTHS;
        }
        return numbers;
    }
    struct value *list = value_list(VALUE_TEXTS, table->rows, err);
    for (size_t row = 0; list && row < table->rows; row++) {
        const char *text = column_text(column, row);
        if (text && !value_set_text(list, row, text, err)) {
            value_release(list);
            list = NULL;
        }
    }
    return list;
}

struct value *value_data(struct dataset *data)
{
    return value_new((struct value){.kind = VALUE_DATA, .data = data, .ledger = ledger_new()});
}

struct value *value_run(struct run *run, struct ledger *ledger)
{
    return value_new((struct value){
        .kind = VALUE_RUN, .run = run, .ledger = ledger ? ledger_retain(ledger) : NULL});
}

struct value *value_table(struct table *table)
{
    return value_new((struct value){.kind = VALUE_TABLE, .table = table});
}

struct table *value_table_to_extend(const struct value *held, struct error *err)
{
    if (!held) {
        return table_new();
    }
    if (held->references == 1 && value_is_own_table(held)) {
        return table_retain(held->table);
    }
    return table_copy(held->table, err);
}

struct value *value_retain(struct value *value)
{
    value->references++;
    return value;
}

void value_release(struct value *value)
{
    if (!value || --value->references > 0) {
        return;
    }
    if (value->texts) {
        value_shorten(value, 0);
        list_free(value, value->texts);
    }
    if (value->numbers && value->storage == STORAGE_COUNTED) {
        memory_free(value->numbers);
    }
    if (value->lender) {
        dataset_release(value->lender);
    }
    if (value->kind & VALUE_ITEMLESS) {
        free(value->function);
        dataset_release(value->data);
        run_free(value->run);
        table_release(value->table);
        ledger_release(value->ledger);
        for (size_t i = 0; i < value->member_count; i++) {
            free(value->members[i].name);
            value_release(value->members[i].value);
        }
        free(value->members);
    }
    free(value);
}

static const char *kind_noun(unsigned kind)
{
    switch (kind) {
    case VALUE_NUMBERS:
        return "a number";
    case VALUE_TEXTS:
        return "a string";
    case VALUE_DATA:
        return "a data set";
    case VALUE_RUN:
        return "a run";
    case VALUE_MATRIX:
        return "a matrix";
    default:
        return "a table";
    }
}

void value_kinds_describe(unsigned kinds, struct text *out)
{
    const char *nouns[7] = {0};
    size_t count = 0;
    for (unsigned kind = VALUE_NUMBERS; kind <= VALUE_MATRIX; kind *= 2) {
        if (kinds & kind) {
            nouns[count++] = kind_noun(kind);
        }
    }
    text_add_list(out, nouns, "or");
}

const char *value_default_name(enum value_kind kind)
{
    switch (kind) {
    case VALUE_DATA:
        return "data";
    case VALUE_RUN:
        return "run";
    default:
        return "table";
    }
}

struct numeral value_noun(const struct value *value)
{
    struct numeral noun;
    if (value->kind == VALUE_MATRIX) {
        snprintf(noun.text, sizeof noun.text, "a matrix of %.11s by %.11s",
                 format_count(value_length(value)).text, format_count(value->width).text);
    } else if (value->kind == VALUE_FUNCTION) {
        snprintf(noun.text, sizeof noun.text, "the function %.*s",
                 (int)(sizeof noun.text - sizeof "the function "), value->function);
    } else if ((value->kind & VALUE_OBJECT) || value->count == 1) {
        snprintf(noun.text, sizeof noun.text, "%s", kind_noun(value->kind));
    } else if (value->count == 0) {
        snprintf(noun.text, sizeof noun.text, "an empty list");
    } else {
        snprintf(noun.text, sizeof noun.text, "a list of %.12s %s", format_count(value->count).text,
                 value->kind == VALUE_TEXTS ? "strings" : "numbers");
    }
    return noun;
}

bool value_need_number(const struct value *value, const char *what, double *number,
                       struct error *err)
{
    if (value->kind != VALUE_NUMBERS || value->count != 1) {
        return error_set(err, "%s must be one number, not %s", what, value_noun(value).text);
    }
    *number = value->numbers[0];
    return true;
}

bool value_need_count(const struct value *value, const char *what, size_t *count, struct error *err)
{
    double number = 0;
    if (!value_need_number(value, what, &number, err)) {
        return false;
    }
    if (!(number >= 0 && number <= 1e9 && number == floor(number))) {
        return error_set(err, "%s must be a whole number from 0 to 1G, not %s%s", what,
                         format_whole(number, 10).text,
                         number > floor(number) ? "; floor() rounds it down" : "");
    }
    *count = (size_t)number;
    return true;
}

void value_write_item(const struct value *list, size_t index, struct text *out)
{
    if (list->kind == VALUE_TEXTS) {
        text_add(out, list->texts[index]);
    } else {
        text_add(out, format_whole(list->numbers[index], 10).text);
    }
}

void value_write_quoted(const char *string, struct text *out)
{
    text_add_char(out, '"');
    for (; *string; string++) {
        if (*string == '\n') {
            text_add(out, "\\n");
            continue;
        }
        if (strchr("\"\\{}", *string)) {
            text_add_char(out, '\\');
        }
        text_add_char(out, *string);
    }
    text_add_char(out, '"');
}

void value_write_source(const struct value *list, size_t most, struct text *out)
{
    text_add(out, list->count == 1 ? "" : "[");
    for (size_t i = 0; i < size_min(list->count, most); i++) {
        text_add(out, i > 0 ? ", " : "");
        if (list->kind == VALUE_TEXTS) {
            value_write_quoted(list->texts[i], out);
        } else {
            text_add(out, format_exact(list->numbers[i]).text);
        }
    }
    if (list->count > most) {
        text_add(out, ", …]");
    } else if (list->count != 1) {
        text_add(out, "]");
    }
}

void value_write_literal(const struct value *value, struct text *out)
{
    const bool listed = value->count != 1;
    text_printf(out, "%s%s", value->width > 0 ? "matrix(" : "", listed ? "[" : "");
    for (size_t i = 0; i < value->count; i++) {
        text_add(out, i > 0 ? ", " : "");
        if (value->kind == VALUE_TEXTS) {
            value_write_quoted(value->texts[i], out);
        } else if (value->role == ROLE_TRUTHS) {
            text_add(out, value->numbers[i] != 0 ? "yes" : "no");
        } else if (isnan(value->numbers[i])) {
            text_add(out, "([0,0]/0)[1]"); /* not `nan`, which a variable can hide */
        } else {
            text_add(out, format_exact(value->numbers[i]).text);
        }
    }
    text_add(out, listed ? "]" : "");
    if (value->width > 0) {
        text_printf(out, ", %zu)", value->width);
    }
}
