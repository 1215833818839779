/* Writing cells as CSV text, within the limits that a CSV file has. */
#include "formats/binary/cell_grid.h"

#include "base/memory.h"
#include "formats/reader/reader.h"
#include "formats/text/spell.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static const char what[] = "the cells";

/* Makes room in the grid for one more line, of `length` bytes with its end. */
static bool make_room(struct cell_grid *grid, size_t length, struct error *err)
{
    if (grid->length + length > grid->capacity) {
        const size_t capacity = (grid->length + length) / 2 * 3 + 256;
        char *bytes = memory_resize(grid->bytes, capacity, 1, what, err);
        if (!bytes) {
            return false;
        }
        grid->bytes = bytes;
        grid->capacity = capacity;
    }
    if (grid->lines == grid->line_capacity) {
        const size_t capacity = 2 * grid->lines + 256;
        uint16_t *widths = memory_resize(grid->widths, capacity, sizeof *widths, what, err);
        if (!widths) {
            return false;
        }
        grid->widths = widths;
        grid->line_capacity = capacity;
    }
    return true;
}

/* Adds the line that is being written to the finished ones. A few cells far apart can stand for a
 * huge table, which is refused as soon as that is clear. */
static bool end_line(struct cell_grid *grid, struct error *err)
{
    grid->filled += grid->line_width > 0;
    const double cells = (double)grid->filled * (double)(grid->right - grid->left);
    text_add_char(&grid->line, '\n');
    if (!memory_admits(cells * sizeof(double), what, err) ||
        !make_room(grid, grid->line.length, err)) {
        return error_prefix(err, "%s: ", grid->name);
    }
    memcpy(grid->bytes + grid->length, grid->line.bytes, grid->line.length);
    grid->length += grid->line.length;
    grid->widths[grid->lines++] = (uint16_t)grid->line_width;
    text_clear(&grid->line);
    grid->line_width = 0;
    return cancel_poll(err);
}

/* Writes the line ends and commas that lead to `spot`. */
static bool move_to(struct cell_grid *grid, struct spot spot, struct error *err)
{
    if (spot.row < grid->lines || (spot.row == grid->lines && spot.column < grid->line_width)) {
        return error_set(err, "%s:%zu: the cells are out of order, so the file is damaged",
                         grid->name, spot.row + 1);
    }
    if (spot.column >= READER_MAX_COLUMNS) {
        return error_set(err, "%s:%zu: the cell in column %s is past the limit of %s features",
                         grid->name, spot.row + 1, format_count(spot.column + 1).text,
                         format_count(MAX_FEATURES).text);
    }
    while (grid->lines < spot.row) {
        if (!end_line(grid, err)) {
            return false;
        }
    }
    for (; grid->line_width <= spot.column; grid->line_width++) {
        if (grid->line_width > 0) {
            text_add_char(&grid->line, ',');
        }
    }
    grid->left = grid->cells++ == 0 ? spot.column : size_min(grid->left, spot.column);
    grid->right = size_max(grid->right, spot.column + 1);
    return true;
}

/* Whether `text` would be misread without quotes. A line that starts with # or ` may be a comment,
 * and a file that starts with < or % may be a web page or a PDF. An empty first cell has quotes so
 * that a row with no values is still a row. */
static bool needs_quotes(const char *text, size_t column)
{
    if (!*text) {
        return column == 0;
    }
    return strpbrk(text, ",\"") || strchr("#`<%'", *text) || is_padded_decimal(text, strlen(text));
}

bool cell_grid_put_text(struct cell_grid *grid, struct spot spot, const char *text,
                        struct error *err)
{
    if (!move_to(grid, spot, err)) {
        return false;
    }
    if (grid->line.length + strlen(text) > DECODER_MAX_LINE) {
        return error_set(err, "%s:%zu: the row is longer than the limit of 1 MB", grid->name,
                         spot.row + 1);
    }
    const char *quote = needs_quotes(text, spot.column) ? "\"" : "";
    text_add(&grid->line, quote);
    for (const char *at = text; *at; at++) {
        if (*at == '"') {
            text_add(&grid->line, "\"\"");
        } else if ((unsigned char)*at >= ' ') {
            text_add_char(&grid->line, *at);
        } else if (*at != '\r' || at[1] != '\n') {
            text_add_char(&grid->line, ' ');
        }
    }
    text_add(&grid->line, quote);
    return true;
}

bool cell_grid_put_number(struct cell_grid *grid, struct spot spot, double number,
                          struct error *err)
{
    if (!move_to(grid, spot, err)) {
        return false;
    }
    struct text *line = &grid->line;
    const char *quote = grid->point == ',' ? "\"" : "";
    text_add(line, quote);
    const size_t start = line->length;
    number_spell(line, number);
    char *point = strchr(line->bytes + start, '.');
    if (point) {
        *point = grid->point;
    }
    /* 1.234 may be a thousand and more to a reader of text, and 1.2340 cannot be. */
    if (point && *point == '.' && strlen(point + 1) == 3 && line->bytes[start] != '0') {
        text_add_char(line, '0');
    }
    text_add(line, quote);
    return true;
}

bool cell_grid_put_date(struct cell_grid *grid, struct spot spot, double seconds, bool with_time,
                        struct error *err)
{
    const double year_1 = -62135596800, year_10000 = 253402300800, whole = round(seconds);
    char text[80] = "";
    struct tm parts;
    if (whole >= year_1 && whole < year_10000 && gmtime_r(&(time_t){(time_t)whole}, &parts)) {
        snprintf(text, sizeof text, "%04d-%02d-%02d %02d:%02d:%02d", parts.tm_year + 1900,
                 parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec);
    }
    if (!with_time) {
        text[strlen("2024-03-01")] = '\0';
    }
    return cell_grid_put_text(grid, spot, text, err);
}

bool cell_grid_put_time(struct cell_grid *grid, struct spot spot, double seconds, struct error *err)
{
    const double whole = round(fabs(seconds));
    char text[80] = "";
    if (whole < 1e15) {
        const long long count = (long long)whole;
        snprintf(text, sizeof text, "%s%02lld:%02lld:%02lld", seconds < 0 ? "-" : "", count / 3600,
                 count / 60 % 60, count % 60);
    }
    return cell_grid_put_text(grid, spot, text, err);
}

char *cell_grid_finish(struct cell_grid *grid, size_t *length, struct error *err)
{
    if (!end_line(grid, err)) {
        return NULL;
    }
    size_t most = grid->length;
    for (size_t i = 0; i < grid->lines; i++) {
        most += grid->widths[i] > 0 ? grid->right - grid->widths[i] : 0;
    }
    char *text = memory_alloc(most, 1, what, err);
    if (!text) {
        error_prefix(err, "%s: ", grid->name);
        return NULL;
    }
    const char *from = grid->bytes;
    char *to = text;
    for (size_t i = 0; i < grid->lines; i++) {
        const char *end = memchr(from, '\n', (size_t)(grid->bytes + grid->length - from));
        if (grid->widths[i] > 0) {
            const size_t kept = (size_t)(end - from) - grid->left;
            const size_t added = grid->right - grid->widths[i];
            memcpy(to, from + grid->left, kept);
            memset(to + kept, ',', added);
            to += kept + added;
        }
        *to++ = '\n';
        from = end + 1;
    }
    *length = (size_t)(to - text);
    return text;
}

void cell_grid_free(struct cell_grid *grid)
{
    memory_free(grid->bytes);
    memory_free(grid->widths);
    text_free(&grid->line);
}
