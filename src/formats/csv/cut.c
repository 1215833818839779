/* Finding and cutting rows.
 * The first quote of a file may come long after the sample. So the test that chose the dialect,
 * whether a reading gives rows of the table, is put again to each record that has an odd quote. */
#include "formats/csv/cut.h"

#include "base/memory.h"
#include "formats/csv/aligned.h"

#include <assert.h>
#include <string.h>

/* A quote counts as unclosed only if this much text follows it, or the file ends. */
enum { LOOKAHEAD = 1 << 16 };

/* Text in quotes may look like rows by chance for a line or two, but hardly for this many. */
enum { MANY_LINES = 4 };

static bool is_whole(const struct dialect *dialect, struct row_shape shape)
{
    return !shape.broken && shape.count >= dialect->width && shape.reach <= dialect->width;
}

static struct row_shape cut_at_separators(char separator, const struct record *record,
                                          struct field *fields, size_t room)
{
    struct row_shape shape = {0};
    for (char *at = record->start; at;) {
        struct field field;
        at = field_cut(at, record->end, separator, record->quoting, &field);
        if (shape.count < room) {
            fields[shape.count] = field;
        }
        shape.count++;
        shape.reach = field.length > 0 ? shape.count : shape.reach;
        shape.broken = shape.broken || field.broken;
    }
    for (size_t i = shape.count; i < room; i++) {
        fields[i] = (struct field){.text = record->end};
    }
    return shape;
}

struct row_shape row_cut(const struct dialect *dialect, const struct record *record,
                         struct field *fields, size_t room)
{
    struct row_shape shape = cut_at_separators(dialect->separator, record, fields, room);
    if (!dialect->extents || (!dialect->aligned && is_whole(dialect, shape))) {
        return shape;
    }
    size_t reach;
    if (aligned_cut(dialect, record, NULL, 0, &reach)) {
        aligned_cut(dialect, record, fields, room, &reach);
        shape = (struct row_shape){.count = dialect->extent_count, .reach = reach};
    }
    return shape;
}

bool row_may_be_short(const struct dialect *dialect, size_t count)
{
    /* Past this ratio, the empty cells of a sample would cost much more memory than its text. */
    enum { MOST_LEFT_OFF = 50 };
    return count >= 2 && count < dialect->width && dialect->width / count <= MOST_LEFT_OFF &&
           dialect->separator != SEPARATOR_SPACES;
}

/* Whether `record` has the shape of a row of the table. */
static bool is_shaped(const struct dialect *dialect, const struct record *record)
{
    const struct row_shape shape = row_cut(dialect, record, NULL, 0);
    return is_whole(dialect, shape) ||
           (dialect->ragged && !shape.broken && row_may_be_short(dialect, shape.count));
}

/* Counts the words that `record` has where numbers belong, and sets `*numbers` to the numbers. */
static size_t count_misfits(const struct dialect *dialect, const struct record *record,
                            size_t *numbers)
{
    size_t kinds[CELL_WORD + 1] = {0}, column = 0;
    for (char *at = record->start; at; column++) {
        struct field field;
        at = field_cut(at, record->end, dialect->separator, record->quoting, &field);
        if (dialect_is_numeric(dialect, column)) {
            kinds[field_kind(&field)]++;
        }
    }
    *numbers = kinds[CELL_NUMBER];
    return kinds[CELL_WORD];
}

/* Whether `record` looks like a row of data. Either it is whole, and has no more words than numbers
 * where numbers belong, or `may_be_short` is set, and it is a short row with only numbers there. */
static bool is_row(const struct dialect *dialect, const struct record *record, bool may_be_short)
{
    size_t numbers;
    const size_t words = count_misfits(dialect, record, &numbers);
    const struct row_shape shape = row_cut(dialect, record, NULL, 0);
    if (is_whole(dialect, shape)) {
        return numbers >= words;
    }
    return may_be_short && row_may_be_short(dialect, shape.count) && numbers > 0 && words == 0;
}

bool lines_are_rows(const struct dialect *dialect, const struct record *record)
{
    assert(record->start);
    struct record line = {.start = record->start, .quoting = QUOTE_LOOSE};
    const bool few = record->last_line - record->line + 1 < MANY_LINES;
    /* Without numbers, any line of prose with the right count of commas would pass for a row. */
    if (few && dialect->quotes_cells && dialect->numeric_count == 0) {
        return false;
    }
    size_t numbers;
    while (line.start < record->end) {
        line.end = line.start + strcspn(line.start, "\r\n");
        if (!is_row(dialect, &line, dialect->ragged) ||
            (few && count_misfits(dialect, &line, &numbers) > 0)) {
            return false;
        }
        line.start = line.end + strspn(line.end, "\r\n");
    }
    return dialect->width > 1;
}

/* Whether `record`, although it is well formed, is more likely several rows between two stray
 * quotes. Its lines are rows, and two of three things agree: the lines are many, the file puts no
 * other cell in quotes, and the separator is a tab, which hardly any cell has. */
static bool swallows_rows(const struct dialect *dialect, const struct record *record)
{
    const size_t lines = record->last_line - record->line + 1;
    const int signs = (lines >= MANY_LINES) + !dialect->quotes_cells + (dialect->separator == '\t');
    return lines > 1 && signs >= 2 && lines_are_rows(dialect, record);
}

/* Whether the table goes on after `line`, which leaves a quote open and is followed by `after`. If
 * it does not, then the quote opened a cell of several lines, or the file was cut off in a cell. */
static bool table_goes_on(const struct dialect *dialect, const struct decoder *source,
                          const struct record *line, struct cursor after)
{
    struct record next;
    if (record_scan(source, &after, dialect->separator, QUOTE_LOOSE, &next) == SCAN_FOUND) {
        return is_row(dialect, &next, true);
    }
    return source->ended && *line->end != '\0' && !dialect->quotes_cells;
}

/* Reads the record at `*cursor` by the first other quoting that makes it a row of the table, and
 * moves the cursor past it. `runs_on` says that a quote is still open at the end of its first line.
 * Returns false, with nothing changed, if no quoting does. */
static bool mend(const struct dialect *dialect, const struct decoder *source, bool runs_on,
                 struct cursor *cursor, struct record *record)
{
    static const enum quoting others[] = {QUOTE_DOUBLE, QUOTE_BACKSLASH, QUOTE_LOOSE, QUOTE_NONE};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const enum quoting quoting = others[i];
        struct cursor after = *cursor;
        struct record other;
        /* Only a tab is so rare in text that it may separate fields even between quotes. */
        if (quoting == dialect->quoting || (quoting == QUOTE_NONE && dialect->separator != '\t') ||
            record_scan(source, &after, dialect->separator, quoting, &other) != SCAN_FOUND ||
            !is_shaped(dialect, &other) || swallows_rows(dialect, &other)) {
            continue;
        }
        if (quoting == QUOTE_DOUBLE || quoting == QUOTE_BACKSLASH || !runs_on ||
            (is_row(dialect, &other, dialect->ragged) &&
             table_goes_on(dialect, source, &other, after))) {
            *cursor = after;
            *record = other;
            return true;
        }
    }
    return false;
}

enum scan_result row_scan_again(const struct dialect *dialect, const struct decoder *source,
                                struct cursor *cursor, struct record *record,
                                enum scan_result result)
{
    const bool valid = result == SCAN_FOUND && is_shaped(dialect, record);
    if (valid && !swallows_rows(dialect, record)) {
        return result;
    }
    if (result == SCAN_UNCLOSED && !source->ended && source->end - record->start < LOOKAHEAD) {
        return result;
    }
    struct cursor start = {record->start, record->line};
    const bool runs_on = result == SCAN_UNCLOSED || record->last_line > record->line;
    if (!mend(dialect, source, runs_on, &start, record)) {
        return result;
    }
    record->split = valid;
    *cursor = start;
    return SCAN_FOUND;
}
