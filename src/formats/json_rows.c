/* Tables in JSON: an array of row objects, or an object on each line.
 * To `load`, a string means what it would in a delimited file. To `read`, it is text. */
#include "base/memory.h"
#include "formats/csv/column_types.h"
#include "formats/json.h"
#include "formats/reader/columns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

/* A parsed row, and the line where it starts. */
struct json_row {
    json_t *object;
    size_t line;
};

/* The state of reading JSON rows. All rows are parsed first, since any row may add a column. */
struct json_parser {
    struct reader *reader;
    struct cursor next;
    const char *end;
    struct json_row *rows;
    size_t count, capacity;
    struct intake *intakes; /* by column; NULL for `read` */
};

/* Passes spaces, comment lines, and the fence of a Markdown block. */
static char *skip_filler(char *at)
{
    at += strspn(at, spaces);
    while (*at == '#' || strncmp(at, "//", 2) == 0 || strncmp(at, "```", 3) == 0) {
        at += strcspn(at, "\r\n");
        at += strspn(at, spaces);
    }
    return at;
}

bool json_rows_look_like(const struct decoder *source)
{
    char *first = skip_filler(source->next.at);
    if (*first != '[' && *first != '{') {
        return false;
    }
    const char second = *skip_filler(first + 1);
    return *first == '[' ? second == '{' || second == '[' || second == ']' : second == '"';
}

/* Python writes NaN and Infinity, which JSON lacks. This replaces them in `text`, outside strings,
 * with valid JSON of the same length. NaN becomes an empty list, which is read as missing. */
static void respell_python(char *text)
{
    static const char *const words[][2] = {
        {"NaN", "[ ]"}, {"Infinity", "\"inf\"   "}, {"-Infinity", "\"-inf\"   "}};
    if (!strstr(text, "NaN") && !strstr(text, "Infinity")) {
        return;
    }
    bool inside = false; /* a string */
    for (char *at = text; *at; at++) {
        for (size_t i = 0; !inside && i < COUNT_OF(words); i++) {
            if (*at == *words[i][0] && strncmp(at, words[i][0], strlen(words[i][0])) == 0) {
                memcpy(at, words[i][1], strlen(words[i][0]));
            }
        }
        inside = inside != (*at == '"') && *at != '\n';
        at += inside && *at == '\\' && at[1];
    }
}

/* Passes `length` bytes and any filler after them, and returns the byte that follows. */
static char advance(struct json_parser *parser, size_t length)
{
    char *to = skip_filler(parser->next.at + length);
    parser->next = (struct cursor){to, parser->next.line + count_line_ends(parser->next.at, to)};
    return *to;
}

static bool take_row(struct json_parser *parser, struct error *err)
{
    const struct decoder *source = &parser->reader->source;
    if (parser->count == parser->capacity) {
        parser->capacity = 2 * parser->capacity + 16;
        parser->rows = xrealloc(parser->rows, parser->capacity, sizeof *parser->rows);
    }
    size_t length;
    json_t *object = json_parse(source, parser->next, parser->end, &length, err);
    if (!object) {
        return false;
    }
    parser->rows[parser->count++] = (struct json_row){object, parser->next.line};
    if (!json_is_object(object)) {
        return error_set(err, "%s: row %zu is not an object such as {\"x\": 1}", source->name,
                         parser->count);
    }
    advance(parser, length);
    return cancel_poll(err);
}

/* Parses rows that are the items of one array. A comma may follow the last. */
static bool take_array(struct json_parser *parser, struct error *err)
{
    bool more = advance(parser, 1) != ']';
    while (more) {
        if (!take_row(parser, err)) {
            return false;
        }
        if (*parser->next.at != ',') {
            break;
        }
        const char following = advance(parser, 1);
        more = following != '\0' && following != ']';
    }
    if (*parser->next.at == ']' && advance(parser, 1) == '\0') {
        return true;
    }
    return decoder_fail(&parser->reader->source, parser->next.line, err,
                        "this is not valid JSON: the rows go between one [ and one ], with a "
                        "comma between each two");
}

/* Whether `value` is a list or an object with something in it. R and MATLAB write an empty one for
 * null. */
static bool is_nested(const json_t *value)
{
    return json_array_size(value) > 0 || json_object_size(value) > 0;
}

/* Parses rows that follow one another, as in JSON Lines. A single object with lists or objects
 * inside is some other document, and is refused. */
static bool take_lines(struct json_parser *parser, struct error *err)
{
    do {
        if (!take_row(parser, err)) {
            return false;
        }
    } while (advance(parser, *parser->next.at == ','));
    json_t *first = parser->rows->object;
    const char *name = parser->reader->source.name;
    if (parser->count == 1 && json_object_get(first, "format") && json_object_get(first, "model")) {
        return error_set(err, "'%s' is a saved model, not a table; 'restore' reads it", name);
    }
    for (void *pair = json_object_iter(first); pair; pair = json_object_iter_next(first, pair)) {
        if (parser->count == 1 && is_nested(json_object_iter_value(pair))) {
            return error_set(err, "'%s' is JSON, but not an array of row objects", name);
        }
    }
    text_add(&parser->reader->contents->form, " Lines");
    return true;
}

/* The column called `key`, or WORD_MISSING if there is none yet. `position` is the member's place
 * in its row, which is usually the answer. */
static size_t column_of(const struct reader *reader, size_t position, const char *key)
{
    const struct table *table = reader->contents->table;
    key = *key ? key : "row";
    if (position < table->width && strcmp(table->columns[position].name, key) == 0) {
        return position;
    }
    return words_find(&reader->names, key, strlen(key));
}

/* Adds a column for each key, in the order first seen. It also sets `after_last`, since the column
 * that ends most rows, and so is likely to be the label, need not be the last one added. */
static bool add_columns(struct json_parser *parser, struct error *err)
{
    struct reader *reader = parser->reader;
    size_t *endings = xcalloc(READER_MAX_COLUMNS, sizeof *endings);
    bool ok = true;
    for (size_t i = 0; ok && i < parser->count; i++) {
        const struct json_row *row = &parser->rows[i];
        size_t position = 0, column = 0;
        for (void *pair = json_object_iter(row->object); ok && pair;
             pair = json_object_iter_next(row->object, pair)) {
            const char *key = *json_object_iter_key(pair) ? json_object_iter_key(pair) : "row";
            column = column_of(reader, position++, key);
            if (is_nested(json_object_iter_value(pair))) {
                ok = error_set(err,
                               "%s: row %zu has a list or an object under '%s'; a cell is a "
                               "number, a string or null",
                               reader->source.name, i + 1, excerpt_of(key).text);
            } else if (column == WORD_MISSING) {
                column = reader->contents->table->width;
                ok = reader_add_column(reader, key, strlen(key), COLUMN_NUMBER, err);
            }
        }
        ok = ok && cancel_poll(err);
        endings[ok ? column : 0] += position > 0;
    }
    size_t last = 0;
    for (size_t i = 0; i < reader->contents->table->width; i++) {
        last = endings[i] >= endings[last] ? i : last;
    }
    reader->contents->after_last = ok ? size_max(reader->contents->table->width, 1) - 1 - last : 0;
    free(endings);
    return ok;
}

/* `value` as a field, where null is an empty one. The field borrows Jansson's text. Casting away
 * const is safe, since only a field with escapes is ever written to. */
static struct field field_of(const json_t *value)
{
    if (json_is_number(value)) {
        return (struct field){.number = json_number_value(value)};
    }
    const char *text = "";
    if (json_is_string(value)) {
        text = json_string_value(value);
    } else if (json_is_boolean(value)) {
        text = json_is_true(value) ? "true" : "false";
    }
    return (struct field){.text = (char *)text, .length = (uint32_t)strlen(text), .quoted = true};
}

/* The first rows settle the types, as they do in a delimited file. */
static bool decide_types(struct json_parser *parser, struct error *err)
{
    const struct table *table = parser->reader->contents->table;
    const size_t width = table->width;
    struct dialect dialect = {.separator = ',', .width = width, .keeps_codes = true};
    dialect.count = size_min(parser->count, dialect_sample_size(width));
    dialect.rows = xcalloc(dialect.count, sizeof *dialect.rows);
    dialect.fields =
        memory_alloc(dialect.count, width * sizeof *dialect.fields, "the first rows", err);
    for (size_t i = 0; dialect.fields && i < dialect.count; i++) {
        struct field *fields = dialect.fields + i * width;
        dialect.rows[i] = (struct sample_row){
            .record.line = parser->rows[i].line, .fields = fields, .count = width};
        for (size_t j = 0; j < width; j++) {
            fields[j] = field_of(json_object_get(parser->rows[i].object, table->columns[j].name));
        }
    }
    parser->intakes = xcalloc(width, sizeof *parser->intakes);
    const bool ok =
        dialect.fields && column_types_decide(parser->reader, &dialect, 0, parser->intakes, err);
    dialect_free(&dialect);
    return ok;
}

/* Whether `text` is a fitted category of `column`, which may be NULL. */
static bool is_category(const struct recipe_column *column, const char *text)
{
    for (size_t i = 0; column && i < column->value_count; i++) {
        if (column->values[i].value && strcmp(column->values[i].value, text) == 0) {
            return true;
        }
    }
    return false;
}

/* Stores `value` in `row` of column `position`, as a delimited file's cell would be stored. */
static bool store_for_load(struct json_parser *parser, size_t row, size_t position,
                           const json_t *value, struct error *err)
{
    struct column *column = &parser->reader->contents->table->columns[position];
    struct intake *intake = &parser->intakes[position];
    struct field field = field_of(value);
    if (column->type == COLUMN_NUMBER || !field.text) {
        return intake_put(intake, parser->reader, row, &field, parser->rows[row].line, err);
    }
    /* A saved model may know a word such as NA as a category. */
    const bool missing = reader_is_missing(parser->reader, &field, false) &&
                         !(json_is_string(value) && is_category(intake->earlier, field.text));
    if (missing) {
        intake_note_missing(intake, row, &field);
        return true;
    }
    return column_set_text(column, row, field.text, err);
}

/* Stores `value` in `row` of `column` as it is. A word turns the whole column into text. */
static bool store_verbatim(const struct table *table, size_t row, struct column *column,
                           const json_t *value, struct error *err)
{
    double number;
    if (json_is_null(value) || json_is_array(value) || json_is_object(value)) {
        return true;
    }
    if (column->type == COLUMN_NUMBER && json_to_double(value, &number)) {
        column->numbers[row] = number;
        return true;
    }
    const struct field field = field_of(value);
    if (!column_make_text(table, column, err)) {
        return false;
    }
    return column_set_text(column, row, field.text ? field.text : format_exact(field.number).text,
                           err);
}

/* Warns if the column `key`, which became text, also has numbers. */
static void warn_if_mixed(const struct json_parser *parser, const char *key)
{
    size_t numbers = 0, stray = 0; /* the first row, from 1, with anything else */
    for (size_t row = 0; row < parser->count && (numbers == 0 || stray == 0); row++) {
        const json_t *value = json_object_get(parser->rows[row].object, key);
        numbers += json_is_number(value);
        if (stray == 0 && (json_is_string(value) || json_is_boolean(value))) {
            stray = row + 1;
        }
    }
    if (numbers > 0 && stray > 0) {
        reader_warn(parser->reader, 0, "row %zu has no number under '%s', so that column is text",
                    stray, excerpt_of(key).text);
    }
}

static bool store_rows(struct json_parser *parser, struct error *err)
{
    struct table *table = parser->reader->contents->table;
    bool ok = table_resize(table, parser->count, err);
    for (size_t row = 0; ok && row < parser->count; row++) {
        json_t *object = parser->rows[row].object;
        size_t position = 0;
        for (void *pair = json_object_iter(object); ok && pair;
             pair = json_object_iter_next(object, pair)) {
            const size_t column = column_of(parser->reader, position++, json_object_iter_key(pair));
            const json_t *value = json_object_iter_value(pair);
            if (parser->intakes) {
                ok = store_for_load(parser, row, column, value, err);
            } else {
                ok = store_verbatim(table, row, &table->columns[column], value, err);
            }
        }
        ok = ok && cancel_poll(err);
    }
    for (size_t i = 0; ok && i < table->width; i++) {
        if (!parser->intakes && table->columns[i].type == COLUMN_TEXT) {
            warn_if_mixed(parser, table->columns[i].name);
        }
        ok = cancel_poll(err);
        if (ok && parser->intakes) {
            ok = intake_finish(&parser->intakes[i], parser->reader, err);
        }
    }
    return ok;
}

bool json_rows_read(struct reader *reader, struct error *err)
{
    reader->contents->named = true;
    text_add(&reader->contents->form, "JSON");
    struct json_parser parser = {.reader = reader, .next = reader->source.next};
    size_t length;
    char *text = decoder_take_all(&reader->source, JSON_TREE_BYTES, &length, err);
    if (!text) {
        return false;
    }
    respell_python(text);
    parser.next.at = text;
    parser.end = text + length;
    bool ok = advance(&parser, 0) == '[' ? take_array(&parser, err) : take_lines(&parser, err);
    memory_free(text);
    ok = ok && add_columns(&parser, err);
    if (ok && !reader->request->verbatim) {
        ok = decide_types(&parser, err);
    }
    ok = ok && store_rows(&parser, err);
    for (size_t i = 0; i < parser.count; i++) {
        json_decref(parser.rows[i].object);
    }
    free(parser.rows);
    free(parser.intakes);
    return ok;
}
