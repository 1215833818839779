/* Which styles of a workbook show a number as a date, a time or a code with leading zeros. */
#include "base/ascii.h"
#include "base/memory.h"
#include "formats/binary/worksheet.h"

#include <stdlib.h>

/* A style names its number format by an id, and Excel's ids have 16 bits. */
enum { FORMAT_IDS = 1 << 16, MOST_DIGITS = 20 };

struct style_reader {
    struct xml_visitor visitor;
    struct workbook *book;
    size_t capacity;
    bool in_formats, in_styles; /* inside <numFmts>, and inside <cellXfs> */
    struct cell_style by_format[FORMAT_IDS];
};

/* Fills in the formats that a workbook uses without defining them (ECMA-376, part 1, 18.8.30).
 * Those from 27 to 36 and from 50 on are East Asian and Thai. */
static void add_built_in(struct cell_style *by_format)
{
    static const struct {
        size_t first, last;
        enum shown_as shown;
    } ranges[] = {
        {14, 17, SHOWN_DATE}, {18, 21, SHOWN_TIME}, {22, 22, SHOWN_DATE_TIME}, {27, 31, SHOWN_DATE},
        {32, 33, SHOWN_TIME}, {34, 36, SHOWN_DATE}, {45, 47, SHOWN_TIME},      {50, 58, SHOWN_DATE},
        {71, 74, SHOWN_DATE}, {75, 76, SHOWN_TIME}, {77, 77, SHOWN_DATE_TIME}, {78, 80, SHOWN_TIME},
        {81, 81, SHOWN_DATE},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (size_t id = ranges[i].first; id <= ranges[i].last; id++) {
            by_format[id].shown = ranges[i].shown;
        }
    }
}

/* Returns the last byte of the piece of a format that starts at `at`. A piece is text in quotes, a
 * colour or a currency in brackets, an escaped character, or else one byte. */
static const char *piece_end(const char *at)
{
    if (*at == '"' || *at == '[') {
        const char *close = strchr(at + 1, *at == '"' ? '"' : ']');
        return close ? close : at + strlen(at) - 1;
    }
    return strchr("\\_*", *at) && at[1] ? at + 1 : at;
}

/* Reads a format such as dd/mm/yyyy or 0.0 "days". An m is a month, unless hours or seconds stand
 * beside it. */
static struct cell_style style_of(const char *format)
{
    const size_t zeros = strspn(format, "0");
    if (zeros > 1 && zeros <= MOST_DIGITS && !format[zeros]) {
        return (struct cell_style){SHOWN_PADDED, (int)zeros};
    }
    bool date = false, time = false, month = false;
    for (const char *at = format; *at && *at != ';'; at = piece_end(at) + 1) {
        const char letter = ascii_lower(*at);
        const size_t elapsed = *at == '[' ? strspn(at + 1, "hHmMsS") : 0;
        date = date || letter == 'y' || letter == 'd';
        time = time || letter == 'h' || letter == 's' || (elapsed > 0 && at[elapsed + 1] == ']');
        month = month || letter == 'm';
        if (!date && !time && (letter == '0' || letter == '#')) {
            return (struct cell_style){.shown = SHOWN_NUMBER};
        }
    }
    if (time) {
        return (struct cell_style){.shown = date ? SHOWN_DATE_TIME : SHOWN_TIME};
    }
    return (struct cell_style){.shown = date || month ? SHOWN_DATE : SHOWN_NUMBER};
}

static bool add_style(struct style_reader *reader, struct cell_style style, struct error *err)
{
    struct workbook *book = reader->book;
    if (book->style_count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 64;
        struct cell_style *styles =
            memory_resize(book->styles, reader->capacity, sizeof *styles, "the styles", err);
        if (!styles) {
            return false;
        }
        book->styles = styles;
    }
    book->styles[book->style_count++] = style;
    return true;
}

static bool open_element(struct xml_visitor *self, const char *name, const char **attributes,
                         struct error *err)
{
    struct style_reader *reader = (struct style_reader *)self;
    const size_t id = strtoul(xml_attribute(attributes, "numFmtId"), NULL, 10);
    reader->in_formats |= strcmp(name, "numFmts") == 0;
    reader->in_styles |= strcmp(name, "cellXfs") == 0;
    if (reader->in_formats && strcmp(name, "numFmt") == 0 && id < FORMAT_IDS) {
        reader->by_format[id] = style_of(xml_attribute(attributes, "formatCode"));
    }
    if (reader->in_styles && strcmp(name, "xf") == 0) {
        return add_style(reader, reader->by_format[id < FORMAT_IDS ? id : 0], err);
    }
    return true;
}

static bool close_element(struct xml_visitor *self, const char *name, const char *text,
                          struct error *err)
{
    (void)text, (void)err;
    struct style_reader *reader = (struct style_reader *)self;
    reader->in_formats &= strcmp(name, "numFmts") != 0;
    reader->in_styles &= strcmp(name, "cellXfs") != 0;
    return true;
}

bool workbook_read_styles(struct workbook *book, const char *path, struct error *err)
{
    struct style_reader *reader = xcalloc(1, sizeof *reader);
    reader->visitor = (struct xml_visitor){open_element, close_element};
    reader->book = book;
    add_built_in(reader->by_format);
    const bool ok = xml_part_parse(book->file, &book->reader->source, path, &reader->visitor, err);
    free(reader);
    return ok;
}
