/* Putting fields into columns. A column never changes its type without a warning. */
#include "formats/reader/reader.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/reader/columns.h"
#include "formats/text/number.h"

#include <math.h>
#include <stdio.h>

enum { MOST_WARNINGS = 10 };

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

/* Stores `field` in `row` of a column of text. A field that means missing leaves the cell as it
 * is. */
static bool put_text(const struct reader *reader, struct column *column, size_t row,
                     struct field *field, struct error *err)
{
    const bool verbatim = reader->request->verbatim;
    if (!field->text) {
        return column_set_text(column, row, format_exact(field->number).text, err);
    }
    field_tidy(field, verbatim);
    if (field->length == 0 ||
        (!(verbatim && field->quoted) && reader_is_missing(reader, field, false))) {
        return true;
    }
    return words_add(&column->words, field->text, field->length, &column->codes[row], err);
}

bool intake_put(struct intake *intake, const struct reader *reader, size_t row, struct field *field,
                size_t line, struct error *err)
{
    const struct table *table = reader->contents->table;
    struct column *column = &table->columns[intake->column];
    const bool verbatim = reader->request->verbatim;
    if (field->text) {
        field_unescape(field);
    }
    if (column->type == COLUMN_TEXT) {
        return put_text(reader, column, row, field, err);
    }
    struct field bare = *field;
    double number = field->number;
    if (field->text) {
        field_tidy(&bare, false);
        if (reader_is_missing(reader, &bare, !verbatim)) {
            return true;
        }
    }
    if (!field->text || (number_parse(bare.text, bare.length, intake->point, &number) &&
                         (verbatim || isfinite(number)))) {
        column->numbers[row] = number;
        intake->numbers++;
        if (field->text && intake->coded.line == 0 && bare.length > 1 && *bare.text == '0' &&
            strspn(bare.text, "0123456789") == bare.length) {
            intake->coded =
                (struct coded_column){intake->column, line, excerpt(bare.text, bare.length)};
        }
        return true;
    }
    const bool first_value = intake->undecided && intake->numbers == 0;
    if (!first_value) {
        intake->strays++;
    }
    if (!first_value && intake->strays == 1) {
        intake->stray_line = line;
        intake->stray = excerpt(bare.text, bare.length);
    }
    if (first_value || verbatim) {
        if (!column_make_text(table, column, err)) {
            return false;
        }
        return put_text(reader, column, row, field, err);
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
    struct contents *contents = reader->contents;
    if (intake->coded.line > 0) {
        contents->codes =
            xrealloc(contents->codes, contents->code_count + 1, sizeof *contents->codes);
        contents->codes[contents->code_count++] = intake->coded;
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
    if (!strays_are_few(intake->strays, intake->numbers)) {
        return decoder_fail(&reader->source, intake->stray_line, err,
                            "column '%s' should hold numbers, but has '%s' and %s more like it%s; "
                            "decimal= sets the decimal mark",
                            name.text, intake->stray.text, format_count(intake->strays - 1).text,
                            advice);
    }
    if (intake->strays == 1) {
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
