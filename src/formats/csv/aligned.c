/* Finding and cutting aligned columns. A place in a line is counted in characters, not bytes. */
#include "formats/csv/aligned.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 4096 };

/* Which lines have something other than a space at one place. */
enum { INK_TOP = 1, INK_BELOW = 2, INK_BOTH = INK_TOP | INK_BELOW };

static bool starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

/* Finds the longest run of lines without a gap, and returns how many lines it has. */
static size_t find_block(const struct decoder *source, struct cursor *block)
{
    struct cursor cursor = source->next, start = cursor;
    struct record line;
    size_t longest = 0, length = 0;
    for (size_t i = 0; i < SAMPLE_ROWS && line_scan(source, &cursor, &line) == SCAN_FOUND; i++) {
        if (length == 0 || line.line != start.line + length) {
            start = (struct cursor){line.start, line.line};
            length = 0;
        }
        if (++length > longest) {
            longest = length;
            *block = start;
        }
    }
    return longest;
}

/* Adds the places of `line` to `ink`. Returns false if the line is too long, or has a tab. */
static bool add_ink(const struct record *line, unsigned char mark, unsigned char *ink)
{
    size_t place = 0;
    for (const char *at = line->start; at < line->end; at++) {
        if (*at == '\t' || place == LONGEST_LINE) {
            return false;
        }
        if (starts_character(*at)) {
            ink[place++] |= *at == ' ' ? 0 : mark;
        }
    }
    return true;
}

/* Turns the runs of ink into extents, and returns their number. Two runs that are one space apart
 * are one column, as in `36 months`, unless each has both a name at the top and cells below. */
static size_t join_runs(const unsigned char *ink, bool flush_right, struct extent *extents)
{
    size_t count = 0;
    unsigned left = 0;
    for (size_t place = 0; place < LONGEST_LINE; place++) {
        struct extent run = {place, place};
        unsigned marks = 0;
        while (ink[run.end]) {
            marks |= ink[run.end++];
        }
        if (marks == 0) {
            continue;
        }
        /* R and pandas leave the first column, which names the rows, without a name. */
        const bool named = left == INK_BOTH || (count == 1 && left == INK_BELOW);
        const bool starts_next = flush_right && run.end < LONGEST_LINE && ink[run.end + 1];
        if (count > 0 && run.first == extents[count - 1].end + 1 &&
            (!named || (marks != INK_BOTH && !starts_next))) {
            extents[count - 1].end = run.end;
            left |= marks;
        } else {
            extents[count++] = run;
            left = marks;
        }
        place = run.end;
    }
    return count;
}

/* Whether `line` has two spaces in succession, after something else. */
static bool is_padded(const struct record *line)
{
    for (const char *at = skip_blanks(line->start, line->end); at + 2 < line->end; at++) {
        if (at[0] == ' ' && at[1] == ' ' && at[2] != ' ') {
            return true;
        }
    }
    return false;
}

bool aligned_find(struct dialect *dialect, const struct decoder *source, size_t titles,
                  bool flush_right)
{
    struct cursor cursor = source->next;
    const size_t lines = find_block(source, &cursor);
    unsigned char ink[LONGEST_LINE + 1] = {0};
    struct record line;
    size_t padded = 0;
    for (size_t i = 0; i < lines && line_scan(source, &cursor, &line) == SCAN_FOUND; i++) {
        if (i < titles) {
            continue;
        }
        if (!add_ink(&line, i == titles ? INK_TOP : INK_BELOW, ink)) {
            return false;
        }
        padded += is_padded(&line);
    }
    if (lines < titles + 3 || 4 * padded < lines - titles) {
        return false;
    }
    struct extent *extents = xcalloc(LONGEST_LINE / 2 + 1, sizeof *extents);
    const size_t count = join_runs(ink, flush_right, extents);
    if (count < 2) {
        free(extents);
        return false;
    }
    dialect->extents = extents;
    dialect->extent_count = count;
    return true;
}

/* The column of a `word`, from the column `from` on. A word that lies between two columns goes to
 * the nearer. Returns the number of columns if the word reaches into two. */
static size_t column_of(const struct dialect *dialect, struct extent word, size_t from)
{
    const struct extent *extents = dialect->extents;
    size_t column = from;
    while (column + 1 < dialect->extent_count && extents[column + 1].first < word.end) {
        column++;
    }
    if (column > 0 && word.first < extents[column - 1].end) {
        return dialect->extent_count;
    }
    if (column + 1 < dialect->extent_count && word.first >= extents[column].end &&
        extents[column + 1].first - word.end < word.first - extents[column].end) {
        column++;
    }
    return column;
}

bool aligned_cut(const struct dialect *dialect, const struct record *record, struct field *fields,
                 size_t room, size_t *reach)
{
    for (size_t i = 0; i < room; i++) {
        fields[i] = (struct field){.text = record->end};
    }
    *reach = 0;
    struct extent word = {0};
    for (char *at = record->start;;) {
        char *const start = skip_blanks(at, record->end);
        const size_t gap = (size_t)(start - at);
        if (start == record->end) {
            return true;
        }
        word.first = word.end += gap;
        for (at = start; at < record->end && !is_blank(*at); at++) {
            word.end += starts_character(*at);
        }
        const size_t column = column_of(dialect, word, *reach > 0 ? *reach - 1 : 0);
        const bool continues = column + 1 == *reach;
        if (column == dialect->extent_count || (continues && gap > 1)) {
            return false;
        }
        if (column < room) {
            fields[column].text = continues ? fields[column].text : start;
            fields[column].length = (uint32_t)(at - fields[column].text);
        }
        *reach = column + 1;
    }
}
