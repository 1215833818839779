/* Reading a sheet's cells, and the strings that they share.
 * A cell is <c r="B7" t="TYPE" s="STYLE">, with its value in <v> or a string of its own in <is>. If
 * it has a formula <f>, the value is the result that was last computed. */
#include "formats/binary/worksheet.h"

#include "base/memory.h"
#include "formats/text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MOST_ROWS = 1 << 20, SECONDS_IN_DAY = 86400 };

/* A string, which comes in one <t> for each run of its letters that has a font of its own. */
struct rich_string {
    struct text text;
    bool phonetic; /* inside <rPh>, whose runs only say how Japanese text is pronounced */
};

/* Adds `run` to `string`. A workbook writes a character that XML forbids as _x000D_ or the like. */
static bool add_run(struct rich_string *string, const char *run, const struct workbook *book,
                    struct error *err)
{
    for (const char *at = run; *at; at++) {
        if (at[0] != '_' || at[1] != 'x' || strspn(at + 2, "0123456789abcdefABCDEF") != 4 ||
            at[6] != '_') {
            text_add_char(&string->text, *at);
            continue;
        }
        const utf8proc_int32_t code = (utf8proc_int32_t)strtol(at + 2, NULL, 16);
        utf8proc_uint8_t bytes[5] = {0};
        utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : 0xfffd, bytes);
        text_add(&string->text, (const char *)bytes);
        at += strlen("x000D_");
    }
    if (string->text.length > DECODER_MAX_LINE) {
        return error_set(err, "'%s' has a cell that is longer than the limit of 1 MB",
                         book->reader->source.name);
    }
    return true;
}

/* Takes what the end of the element `name`, which held `text`, means for `string`. */
static bool close_in_string(struct rich_string *string, const char *name, const char *text,
                            const struct workbook *book, struct error *err)
{
    string->phonetic &= strcmp(name, "rPh") != 0;
    if (strcmp(name, "t") != 0 || string->phonetic) {
        return true;
    }
    return add_run(string, text, book, err);
}

struct string_reader {
    struct xml_visitor visitor;
    struct workbook *book;
    struct rich_string string;
    size_t capacity;
};

static bool open_in_strings(struct xml_visitor *self, const char *name, const char **attributes,
                            struct error *err)
{
    (void)attributes, (void)err;
    ((struct string_reader *)self)->string.phonetic |= strcmp(name, "rPh") == 0;
    return true;
}

static bool close_in_strings(struct xml_visitor *self, const char *name, const char *text,
                             struct error *err)
{
    struct string_reader *reader = (struct string_reader *)self;
    struct workbook *book = reader->book;
    if (strcmp(name, "si") != 0) {
        return close_in_string(&reader->string, name, text, book, err);
    }
    if (book->string_count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 256;
        uint32_t *codes =
            memory_resize(book->string_codes, reader->capacity, sizeof *codes, "the cells", err);
        if (!codes) {
            return false;
        }
        book->string_codes = codes;
    }
    struct text *whole = &reader->string.text;
    const bool ok = words_add(&book->strings, text_string(whole), whole->length,
                              &book->string_codes[book->string_count++], err);
    text_clear(whole);
    return ok;
}

bool workbook_read_strings(struct workbook *book, const char *path, struct error *err)
{
    struct string_reader reader = {{open_in_strings, close_in_strings}, .book = book};
    const bool ok = xml_part_parse(book->file, &book->reader->source, path, &reader.visitor, err);
    text_free(&reader.string.text);
    return ok;
}

/* What the value of a cell is. */
enum value_type { VALUE_NUMERIC, VALUE_SHARED, VALUE_BOOLEAN, VALUE_ERROR, VALUE_ISO, VALUE_TEXT };

/* Some of a sheet's formulas: how many, and where the first is. */
struct formulas {
    size_t count;
    struct spot first;
};

struct sheet_reader {
    struct xml_visitor visitor;
    const struct workbook *book;
    struct cell_grid *grid;
    size_t rows, columns; /* passed so far; a row or a cell that gives no place is the next one */

    /* The cell that is open. */
    bool in_cell, has_formula;
    struct spot spot;
    enum value_type type;
    struct cell_style style;
    struct rich_string value;

    struct formulas all, empty, zero;
};

static enum value_type type_of(const char *word)
{
    static const char *const words[] = {"n", "s", "b", "e", "d"};
    for (enum value_type type = VALUE_NUMERIC; type < VALUE_TEXT; type++) {
        if (strcmp(word, words[type]) == 0) {
            return type;
        }
    }
    return *word ? VALUE_TEXT : VALUE_NUMERIC;
}

/* Moves to the place that `reference` gives, such as B7 for a cell or 7 for a row. What it leaves
 * out stays as it is. */
static bool move_to(struct sheet_reader *reader, const char *reference, struct error *err)
{
    size_t column = 0;
    const char *at = reference;
    for (; *at >= 'A' && *at <= 'Z' && at < reference + strlen("XFD"); at++) {
        column = 26 * column + (size_t)(*at - 'A' + 1);
    }
    if (column > 0) {
        reader->columns = column;
    }
    char *end = NULL;
    if (*at) {
        reader->rows = strtoul(at, &end, 10);
    }
    if ((end && *end) || reader->rows == 0 || reader->rows > MOST_ROWS) {
        return workbook_damaged(&reader->book->reader->source, "a cell lies outside its sheet",
                                err);
    }
    return true;
}

static bool open_in_sheet(struct xml_visitor *self, const char *name, const char **attributes,
                          struct error *err)
{
    struct sheet_reader *reader = (struct sheet_reader *)self;
    if (reader->in_cell) {
        reader->has_formula |= strcmp(name, "f") == 0;
        reader->value.phonetic |= strcmp(name, "rPh") == 0;
        return true;
    }
    /* In a drawing on the sheet, a <row> comes after all the cells, and moves none of them. */
    if (strcmp(name, "row") == 0) {
        reader->rows += reader->rows < MOST_ROWS;
        reader->columns = 0;
        return move_to(reader, xml_attribute(attributes, "r"), err);
    }
    if (strcmp(name, "c") != 0) {
        return true;
    }
    const size_t style = strtoul(xml_attribute(attributes, "s"), NULL, 10);
    reader->style = (struct cell_style){.shown = SHOWN_NUMBER};
    if (style < reader->book->style_count) {
        reader->style = reader->book->styles[style];
    }
    reader->type = type_of(xml_attribute(attributes, "t"));
    reader->in_cell = true;
    reader->has_formula = false;
    text_clear(&reader->value.text);
    reader->columns++;
    const bool ok = move_to(reader, xml_attribute(attributes, "r"), err);
    reader->spot = (struct spot){reader->rows - 1, reader->columns - 1};
    return ok;
}

/* Returns the seconds from the start of 1970 to a workbook's day `serial`. Counting from 1900, day
 * 60 is a 29 February that never was, so the days before it are one out. */
static double seconds_of(double serial, bool from_1904)
{
    enum { DAY_OF_1970 = 25569, DAY_OF_1904 = 1462, FALSE_LEAP_DAY = 60 };
    if (from_1904) {
        serial += DAY_OF_1904;
    } else if (serial >= 0 && serial < FALSE_LEAP_DAY) {
        serial++;
    }
    return (serial - DAY_OF_1970) * SECONDS_IN_DAY;
}

/* Puts `number` as the cell's style shows it, but never rounded. */
static bool put_number(const struct sheet_reader *reader, double number, struct error *err)
{
    const enum shown_as shown = reader->style.shown;
    if (shown == SHOWN_TIME) {
        return cell_grid_put_time(reader->grid, reader->spot, number * SECONDS_IN_DAY, err);
    }
    if (shown == SHOWN_DATE || shown == SHOWN_DATE_TIME) {
        return cell_grid_put_date(reader->grid, reader->spot,
                                  seconds_of(number, reader->book->from_1904),
                                  shown == SHOWN_DATE_TIME, err);
    }
    if (shown == SHOWN_PADDED && number >= 0 && number < 1e15 && number == floor(number)) {
        char code[32];
        snprintf(code, sizeof code, "%0*.0f", reader->style.digits, fabs(number));
        return cell_grid_put_text(reader->grid, reader->spot, code, err);
    }
    return cell_grid_put_number(reader->grid, reader->spot, number, err);
}

static void count_formula(struct formulas *formulas, struct spot spot)
{
    if (formulas->count++ == 0) {
        formulas->first = spot;
    }
}

/* Puts the cell that has just ended into the grid. An error, such as #DIV/0!, is a missing cell. */
static bool put_cell(struct sheet_reader *reader, struct error *err)
{
    const struct workbook *book = reader->book;
    const char *value = text_string(&reader->value.text);
    if (reader->has_formula) {
        count_formula(&reader->all, reader->spot);
        if (!*value && reader->type != VALUE_TEXT) {
            count_formula(&reader->empty, reader->spot);
        } else if (strcmp(value, "0") == 0) {
            count_formula(&reader->zero, reader->spot);
        }
    }
    double number;
    if (*value && reader->type == VALUE_SHARED) {
        const size_t index = strtoul(value, NULL, 10);
        if (index >= book->string_count) {
            return workbook_damaged(&book->reader->source, "a cell's string is absent", err);
        }
        value = words_at(&book->strings, book->string_codes[index]);
    } else if (*value && reader->type == VALUE_BOOLEAN) {
        value = *value == '0' || *value == 'f' ? "FALSE" : "TRUE";
    } else if (reader->type == VALUE_ISO && reader->style.shown == SHOWN_DATE &&
               strchr(value, 'T')) {
        *strchr(reader->value.text.bytes, 'T') = '\0';
    } else if (reader->type == VALUE_NUMERIC && number_is_plain(value, &number)) {
        return put_number(reader, number, err);
    }
    if (!*value || reader->type == VALUE_ERROR) {
        return true;
    }
    return cell_grid_put_text(reader->grid, reader->spot, value, err);
}

static bool close_in_sheet(struct xml_visitor *self, const char *name, const char *text,
                           struct error *err)
{
    struct sheet_reader *reader = (struct sheet_reader *)self;
    if (!reader->in_cell) {
        return true;
    }
    if (strcmp(name, "c") == 0) {
        reader->in_cell = false;
        return put_cell(reader, err);
    }
    if (strcmp(name, "v") == 0) {
        text_clear(&reader->value.text);
        return add_run(&reader->value, text, reader->book, err);
    }
    return close_in_string(&reader->value, name, text, reader->book, err);
}

/* A library that writes workbooks computes no formula. It stores no result, or else stores 0 and
 * asks the spreadsheet to compute the true one. */
static void warn_of_formulas(const struct sheet_reader *reader)
{
    static const char advice[] = "open the workbook in a spreadsheet, recalculate it and save it";
    const struct formulas *empty = &reader->empty, *zero = &reader->zero;
    if (empty->count > 0) {
        reader_warn(reader->book->reader, empty->first.row + 1,
                    "the formula in column %zu has no stored result, so it counts as missing (%s "
                    "such cell%s in all); %s",
                    empty->first.column + 1, format_count(empty->count).text, plural(empty->count),
                    advice);
    }
    if (reader->book->recalculates && zero->count > 0 && zero->count == reader->all.count) {
        reader_warn(reader->book->reader, zero->first.row + 1,
                    "every formula, such as that in column %zu, has the stored result 0, so they "
                    "were probably never computed; %s",
                    zero->first.column + 1, advice);
    }
}

bool worksheet_read(const struct workbook *book, const char *path, struct cell_grid *grid,
                    struct error *err)
{
    struct sheet_reader reader = {{open_in_sheet, close_in_sheet}, .book = book, .grid = grid};
    const bool ok = xml_part_parse(book->file, &book->reader->source, path, &reader.visitor, err);
    if (ok) {
        warn_of_formulas(&reader);
    }
    text_free(&reader.value.text);
    return ok;
}
