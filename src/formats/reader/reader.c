/* Putting fields into columns. A column never changes its type without a warning. */
#include "formats/reader/reader.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/reader/columns.h"
#include "formats/text/number.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { MOST_WARNINGS = 10, MOST_UNITS_NAMED = 4 };

void reader_warn(struct reader *reader, size_t line, const char *format, ...)
{
    struct text *warnings = &reader->contents->warnings;
    if (++reader->warning_count > MOST_WARNINGS) {
        if (reader->warning_count == MOST_WARNINGS + 1) {
            text_printf(warnings, "%s: further warnings are not shown\n", reader->source.name);
        }
        return;
    }
    text_add(warnings, reader->source.name);
    if (line > 0) {
        text_printf(warnings, ":%zu", line);
    }
    text_add(warnings, ": ");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(warnings, format, arguments);
    va_end(arguments);
    text_add_char(warnings, '\n');
}

bool reader_add_column(struct reader *reader, const char *name, size_t length,
                       enum column_type type, struct error *err)
{
    struct table *table = reader->contents->table;
    if (table->width == READER_MAX_COLUMNS) {
        return error_set(err, "'%s' has more columns than the limit of %s features",
                         reader->source.name, format_count(MAX_FEATURES).text);
    }
    struct text unique = {0};
    if (length > 0) {
        text_add_bytes(&unique, name, length);
    } else {
        text_printf(&unique, "column%zu", table->width + 1);
    }
    while (words_find(&reader->names, unique.bytes, unique.length) != WORD_MISSING) {
        text_printf(&unique, "_%zu", table->width + 1);
    }
    uint32_t code;
    const bool ok = words_add(&reader->names, unique.bytes, unique.length, &code, err) &&
                    table_add_column(table, unique.bytes, type, err);
    text_free(&unique);
    return ok;
}

bool reader_obey_text_option(const struct reader *reader, struct error *err)
{
    struct table *table = reader->contents->table;
    const struct setting *named = settings_find(reader->request->settings, read_option_text.name);
    for (size_t i = 0; reader->categories && i < table->width; i++) {
        if (reader->categories[i] && !column_make_text(table, &table->columns[i], err)) {
            return false;
        }
    }
    for (size_t i = 0; named && !reader->request->like && i < named->count; i++) {
        size_t column;
        if (!column_choose(table, &read_option_text, named->words[i], &column, err) ||
            !column_make_text(table, &table->columns[column], err)) {
            return false;
        }
    }
    return true;
}

bool reader_given_point(const struct reader *reader, char *point, struct error *err)
{
    const char *given = settings_word(reader->request->settings, &read_option_decimal);
    *point = given && (ascii_same(given, ",") || ascii_same(given, "comma")) ? ',' : '.';
    if (given && *point != ',' && !ascii_same(given, ".") && !ascii_same(given, "point") &&
        !ascii_same(given, "dot")) {
        return error_blame(err, "decimal", "decimal must be point or comma, not '%s'", given);
    }
    return true;
}

bool reader_is_missing(const struct reader *reader, const struct field *field, bool among_numbers)
{
    const struct words *given = &reader->contents->rules.missing;
    if (given->count == 0) {
        return field_is_missing(field, among_numbers);
    }
    return field->length == 0 || words_find(given, field->text, field->length) != WORD_MISSING;
}

bool reader_is_mark(const struct reader *reader, const struct field *field)
{
    const struct read_rules *rules = &reader->contents->rules;
    return rules->tidy && rules->missing.count == 0 && is_missing_mark(field->text, field->length);
}

void field_unwrap(struct field *field)
{
    if (field->length < 3 || field->text[0] != '=' || field->text[1] != '"') {
        return;
    }
    /* The quotes are doubled in a field that has not been unescaped yet. */
    const uint32_t quotes = field->escape && field->length >= 5 ? 2 : 1;
    const uint32_t inner = field->length - 1 - 2 * quotes;
    if (field->text[field->length - 1] == '"' && !memchr(field->text + 1 + quotes, '"', inner)) {
        field->text += 1 + quotes;
        field->length = inner;
    }
}

void stray_kinds_add(struct stray_kinds *kinds, const struct field *field)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < field->length && !kinds->many; i++) {
        hash = hash * 131 + (unsigned char)ascii_lower(field->text[i]);
        kinds->many = field->text[i] >= '0' && field->text[i] <= '9';
    }
    size_t i = 0;
    while (i < kinds->count && kinds->hashes[i] != hash) {
        i++;
    }
    if (i == COUNT_OF(kinds->hashes)) {
        kinds->many = true;
    } else if (i == kinds->count) {
        kinds->hashes[kinds->count++] = hash;
    }
}

void intake_note_missing(struct intake *intake, size_t row, const struct field *field)
{
    struct column_note *note = intake->note;
    if (!note || field->length != 2 || memcmp(field->text, "NA", 2) != 0) {
        return;
    }
    if (row / CHAR_BIT >= note->na_size) {
        const size_t size = 2 * (row / CHAR_BIT + 1);
        note->na_rows = xrealloc(note->na_rows, size, 1);
        memset(note->na_rows + note->na_size, 0, size - note->na_size);
        note->na_size = size;
    }
    note->na_rows[row / CHAR_BIT] |= (unsigned char)(1U << row % CHAR_BIT);
}

bool is_padded_decimal(const char *text, size_t length)
{
    double number;
    return length >= strlen("1.1250") && text[length - 1] == '0' && text[length - 5] == '.' &&
           number_parse(text, length, '.', &number);
}

/* Stores `field` in `row` of a column of text. A field that means missing leaves the cell as it
 * is. */
static bool put_text(struct intake *intake, const struct reader *reader, size_t row,
                     struct field *field, struct error *err)
{
    struct column *column = &reader->contents->table->columns[intake->column];
    const bool verbatim = reader->request->verbatim;
    if (!field->text) {
        return column_set_text(column, row, format_exact(field->number).text, err);
    }
    field_tidy(field, verbatim);
    if (field->length == 0 ||
        (!(verbatim && field->quoted) && reader_is_missing(reader, field, false))) {
        intake_note_missing(intake, row, field);
        return true;
    }
    const bool padded =
        reader->converted && !field->quoted && is_padded_decimal(field->text, field->length);
    return words_add(&column->words, field->text, field->length - padded, &column->codes[row], err);
}

/* Whether `field` is a number, with the column's unit or none. A column that has no unit yet takes
 * that of its first sum of money. */
static bool parse_cell(struct intake *intake, const struct reader *reader,
                       const struct field *field, double *number)
{
    if (!reader->contents->rules.tidy || !intake->note) {
        return number_parse(field->text, field->length, intake->point, number);
    }
    struct amount amount;
    if (!amount_parse(field->text, field->length, intake->point, &amount)) {
        return false;
    }
    struct unit *unit = &intake->note->unit;
    if (amount.kind == UNIT_MONEY && *unit->key == '\0') {
        *unit = amount.unit;
    }
    *number = amount.number;
    intake->with_unit += amount.kind != UNIT_NONE;
    return amount.kind == UNIT_NONE || strcmp(amount.unit.key, unit->key) == 0;
}

static void note_leading_zero(struct column_note *note, const struct field *field, size_t line)
{
    if (note && note->coded_line == 0 && field->length > 1 && *field->text == '0' &&
        strspn(field->text, "0123456789") == field->length) {
        note->coded_line = line;
        note->coded = excerpt(field->text, field->length);
    }
}

bool intake_put(struct intake *intake, const struct reader *reader, size_t row, struct field *field,
                size_t line, struct error *err)
{
    const struct table *table = reader->contents->table;
    struct column *column = &table->columns[intake->column];
    const bool verbatim = reader->request->verbatim;
    if (field->text) {
        field_unescape(field);
        if (reader->contents->rules.tidy) {
            field_unwrap(field);
        }
    }
    if (column->type == COLUMN_TEXT) {
        return put_text(intake, reader, row, field, err);
    }
    if (!field->text) {
        column->numbers[row] = field->number;
        intake->numbers++;
        return true;
    }
    struct field bare = *field;
    field_tidy(&bare, false);
    if (reader_is_missing(reader, &bare, !verbatim)) {
        intake_note_missing(intake, row, &bare);
        return true;
    }
    double number;
    if (parse_cell(intake, reader, &bare, &number) && (verbatim || isfinite(number))) {
        column->numbers[row] = number;
        intake->numbers++;
        note_leading_zero(intake->note, &bare, line);
        return true;
    }
    const bool first_value = intake->undecided && intake->numbers == 0;
    if (reader_is_mark(reader, &bare) && !(first_value && verbatim)) {
        return true;
    }
    if (!first_value) {
        intake->strays++;
        stray_kinds_add(&intake->kinds, &bare);
    }
    if (!first_value && intake->strays == 1) {
        intake->stray_line = line;
        intake->stray = excerpt(bare.text, bare.length);
    }
    if (first_value || verbatim) {
        if (!column_make_text(table, column, err)) {
            return false;
        }
        return put_text(intake, reader, row, field, err);
    }
    return true;
}

bool strays_are_few(size_t strays, size_t numbers)
{
    return strays <= numbers / 10 || (strays <= 2 && strays < numbers);
}

bool intake_finish(const struct intake *intake, struct reader *reader, struct error *err)
{
    const struct column *column = &reader->contents->table->columns[intake->column];
    const struct numeral name = excerpt_of(column->name);
    /* A saved model records the unit, so a unit must be the column's, and not that of a row or two.
     */
    if (intake->note && !intake->earlier && intake->with_unit < intake->numbers &&
        strays_are_few(intake->with_unit, intake->numbers - intake->with_unit)) {
        intake->note->unit = (struct unit){0};
    }
    const char *unit = intake->note ? intake->note->unit.spelling : "";
    if (*unit && column->type == COLUMN_NUMBER && ++reader->unit_count <= MOST_UNITS_NAMED) {
        text_printf(&reader->contents->form, ", %s in %s", name.text, excerpt_of(unit).text);
    }
    if (intake->strays == 0) {
        return true;
    }
    if (column->type == COLUMN_TEXT) {
        reader_warn(reader, intake->stray_line, "'%s' is not a number, so column '%s' is text",
                    intake->stray.text, name.text);
        return true;
    }
    char advice[64] = ""; /* text= is no help where an earlier file has settled the types */
    if (!reader->request->like) {
        snprintf(advice, sizeof advice, "; text=%zu reads it as categories", intake->column + 1);
    }
    const bool standing_in =
        reader->contents->rules.tidy && intake->varied && stray_kinds_are_few(&intake->kinds);
    if (!standing_in && !strays_are_few(intake->strays, intake->numbers)) {
        if (*unit) {
            return decoder_fail(&reader->source, intake->stray_line, err,
                                "column '%s' should hold numbers in %s, but has '%s'; convert its "
                                "cells to that unit",
                                name.text, excerpt_of(unit).text, intake->stray.text);
        }
        return decoder_fail(&reader->source, intake->stray_line, err,
                            "column '%s' should hold numbers, but has '%s' and %s more like it%s; "
                            "decimal= sets the decimal mark",
                            name.text, intake->stray.text, format_count(intake->strays - 1).text,
                            advice);
    }
    if (*unit) {
        reader_warn(reader, intake->stray_line,
                    "%s cell%s of column '%s', such as '%s', count%s as missing, because the "
                    "column holds numbers in %s",
                    format_count(intake->strays).text, plural(intake->strays), name.text,
                    intake->stray.text, intake->strays == 1 ? "s" : "", excerpt_of(unit).text);
    } else if (intake->strays == 1) {
        reader_warn(reader, intake->stray_line,
                    "'%s' in column '%s' is not a finite number, and counts as missing",
                    intake->stray.text, name.text);
    } else {
        reader_warn(
            reader, intake->stray_line,
            "'%s' and %s more in column '%s' are not finite numbers, and count as missing%s",
            intake->stray.text, format_count(intake->strays - 1).text, name.text, advice);
    }
    return true;
}
