/* Sampling the first rows of a delimited file by one dialect. */
#include "formats/csv/dialect.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/csv/cut.h"
#include "formats/text/amount.h"

#include <stdlib.h>
#include <string.h>

/* A sample of wide rows stops at ENOUGH_FIELDS, once it has LEAST_ROWS. */
enum { ENOUGH_FIELDS = 50000, LEAST_ROWS = 30, PROFILED_ROWS = 100 };

bool field_number(const struct field *field, double *number)
{
    struct amount amount;
    if (!amount_parse(field->text, field->length, '.', &amount) &&
        !amount_parse(field->text, field->length, ',', &amount)) {
        return false;
    }
    *number = amount.number;
    return amount.kind == UNIT_NONE || (amount.kind == UNIT_MONEY && !amount.worded);
}

enum cell_kind field_kind(const struct field *field)
{
    double number;
    if (field_is_missing(field, true)) {
        return CELL_MISSING;
    }
    if (field_number(field, &number)) {
        return CELL_NUMBER;
    }
    return is_missing_mark(field->text, field->length) ? CELL_MISSING : CELL_WORD;
}

size_t field_spaces(const struct field *field)
{
    size_t count = 0;
    for (size_t i = 0; i < field->length; i++) {
        count += field->text[i] == ' ';
    }
    return count;
}

static bool starts_with(const struct record *record, const char *prefix)
{
    return strncmp(record->start, prefix, strlen(prefix)) == 0;
}

/* Whether `record` is the fence of a Markdown block, such as ```csv, and has nothing after that. */
static bool is_fence(const struct record *record)
{
    if (!starts_with(record, "```")) {
        return false;
    }
    const char *at = record->start;
    while (at < record->end && *at == '`') {
        at++;
    }
    while (at < record->end && ascii_lower(*at) != ascii_upper(*at)) {
        at++;
    }
    while (at < record->end && (*at == ' ' || *at == '\r')) {
        at++;
    }
    return at == record->end;
}

/* Whether `record` is a line such as ----+----, which databases and Markdown draw in a table. */
static bool is_rule(const struct record *record)
{
    const char *first = record->start + strspn(record->start, " |+:");
    return record->start + strspn(record->start, " |+:-=") == record->end &&
           strspn(first, "-=") >= 2;
}

bool record_is_remark(const struct record *record, char separator)
{
    if (*record->start == '`') {
        return is_fence(record);
    }
    if (*record->start != '#') {
        return (separator == '|' || separator == SEPARATOR_SPACES) && is_rule(record);
    }
    return record->start[1] == ' ' || record->start[1] == '#' ||
           (separator != SEPARATOR_SPACES &&
            !memchr(record->start, separator, (size_t)(record->end - record->start)));
}

/* Counts the fields of `row`, and stores up to `room` of them. */
static void cut_row(struct sample_row *row, const struct dialect *dialect, size_t room)
{
    struct record record = row->record;
    if (starts_with(&record, "# ") && !dialect->aligned) {
        record.start += strlen("# ");
    }
    const struct row_shape shape = row_cut(dialect, &record, row->fields, room);
    row->count = shape.count;
    row->reach = shape.reach;
}

/* The commonest number of fields in a row of the sample; the earliest wins a tie. A row that may be
 * a title has so small a vote that it counts only where there is nothing else. */
static size_t usual_count(const struct dialect *dialect)
{
    size_t usual = 0, most_votes = 0;
    for (size_t i = 0; i < dialect->count; i++) {
        const size_t count = dialect->rows[i].count;
        size_t votes = 0;
        for (size_t j = i; count != usual && j < dialect->count; j++) {
            const struct sample_row *row = &dialect->rows[j];
            if (row->count == count && !row->comment) {
                votes += row->marked || count == 1 ? 1 : SAMPLE_ROWS;
            }
        }
        if (votes > most_votes || usual == 0) {
            most_votes = votes;
            usual = count;
        }
    }
    return usual;
}

/* Takes up to `most` records into the sample, and counts their fields. */
static void find_rows(struct dialect *dialect, const struct decoder *source, size_t most)
{
    struct cursor cursor = source->next;
    struct record record;
    size_t fields = 0;
    while (dialect->count < most && (fields < ENOUGH_FIELDS || dialect->count < LEAST_ROWS) &&
           row_scan(dialect, source, &cursor, &record) == SCAN_FOUND) {
        /* Of comments that follow one another, only the last can be a header. */
        const bool comment = record_is_comment(&record, dialect->separator);
        if (comment && dialect->count > 0 && dialect->rows[dialect->count - 1].comment) {
            fields -= size_max(dialect->rows[--dialect->count].count, dialect->width);
        }
        struct sample_row *row = &dialect->rows[dialect->count++];
        *row = (struct sample_row){.record = record, .comment = comment};
        row->marked = comment || strchr("#%", *record.start) || starts_with(&record, "//");
        cut_row(row, dialect, 0);
        fields += size_max(row->count, dialect->width);
    }
    dialect->after = cursor;
}

size_t dialect_usual_width(const struct dialect *dialect)
{
    const size_t usual = usual_count(dialect);
    size_t width = 0;
    for (const struct sample_row *row = dialect->rows; row < dialect->rows + dialect->count;
         row++) {
        if (!row->comment && row->reach <= usual) {
            width = size_max(width, row->reach);
        }
    }
    return width;
}

/* Marks the short rows, which stand below a whole one, and stores the fields of all rows. */
static bool store_fields(struct dialect *dialect, struct error *err)
{
    struct sample_row *const end = dialect->rows + dialect->count;
    size_t total = 0;
    bool below_whole = false;
    for (struct sample_row *row = dialect->rows; row < end; row++) {
        row->is_short = below_whole && !row->comment && row_may_be_short(dialect, row->count);
        below_whole = below_whole || (!row->marked && row->reach > 1 && dialect_fits(dialect, row));
        total += row->is_short ? dialect->width : row->count;
    }
    dialect->fields = memory_alloc(total, sizeof *dialect->fields, "the first rows", err);
    if (!dialect->fields) {
        return false;
    }
    struct field *fields = dialect->fields;
    for (struct sample_row *row = dialect->rows; row < end; row++) {
        const size_t room = row->is_short ? dialect->width : row->count;
        row->fields = fields;
        cut_row(row, dialect, room);
        fields += room;
        dialect->ragged = dialect->ragged || row->is_short;
        for (size_t i = 0; i < row->count && row->record.line == row->record.last_line; i++) {
            dialect->quotes_cells = dialect->quotes_cells || row->fields[i].quoted;
        }
    }
    return true;
}

/* Counts what each column holds. The first row of the right shape may be the header, so it is left
 * out unless it is the last row. */
static void profile_columns(struct dialect *dialect)
{
    size_t first = 0;
    while (first < dialect->count &&
           (dialect->rows[first].comment || !dialect_fits(dialect, &dialect->rows[first]))) {
        first++;
    }
    first += first + 1 < dialect->count;
    free(dialect->profiles);
    dialect->profiles = xcalloc(dialect->width + 1, sizeof *dialect->profiles);
    dialect->profile_count = dialect->width;
    for (size_t i = first; i < size_min(dialect->count, first + PROFILED_ROWS); i++) {
        const struct sample_row *row = &dialect->rows[i];
        for (size_t j = 0; !row->comment && dialect_fits(dialect, row) && j < dialect->width; j++) {
            struct column_profile *profile = &dialect->profiles[j];
            const struct field *field = &row->fields[j];
            const enum cell_kind kind = field_kind(field);
            profile->numbers += kind == CELL_NUMBER;
            profile->words += kind == CELL_WORD;
            if (row->reach == dialect->width) { /* Notes below the table are not that full. */
                profile->most_spaces = size_max(profile->most_spaces, field_spaces(field));
                profile->colons = profile->colons || memchr(field->text, ':', field->length);
            }
        }
    }
    dialect->numeric_count = 0;
    for (size_t j = 0; j < dialect->width; j++) {
        dialect->numeric_count += dialect_is_numeric(dialect, j);
    }
}

bool dialect_sample(struct dialect *dialect, const struct decoder *source, size_t most,
                    struct error *err)
{
    free(dialect->rows);
    memory_free(dialect->fields);
    dialect->rows = xcalloc(most, sizeof *dialect->rows);
    dialect->fields = NULL;
    dialect->count = 0;
    find_rows(dialect, source, most);
    if (dialect->width == 0) {
        dialect->width = dialect_usual_width(dialect);
    }
    if (!store_fields(dialect, err)) {
        return false;
    }
    profile_columns(dialect);
    return true;
}

size_t dialect_sample_size(size_t width)
{
    return size_min(SAMPLE_ROWS, size_max(ENOUGH_FIELDS / size_max(width, 1), LEAST_ROWS));
}

void dialect_free(struct dialect *dialect)
{
    free(dialect->extents);
    free(dialect->profiles);
    free(dialect->rows);
    memory_free(dialect->fields);
    *dialect = (struct dialect){0};
}

bool dialect_fits(const struct dialect *dialect, const struct sample_row *row)
{
    return row->is_short || (row->count >= dialect->width && row->reach <= dialect->width);
}

static bool ends_with_number(const struct sample_row *row)
{
    return field_kind(&row->fields[row->reach - 1]) == CELL_NUMBER;
}

const struct sample_row *rows_find_table(const struct sample_row *rows, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++) {
        const struct sample_row *row = &rows[i];
        if (row->reach < 2 || row[1].reach != row->reach || row[1].marked) {
            continue;
        }
        const bool third = i + 2 < count && row[2].reach == row->reach && !row[2].marked;
        const bool numbers = ends_with_number(&row[1]) && (!third || ends_with_number(&row[2]));
        if (third + numbers + (row->reach > 2) >= 2) {
            return row;
        }
    }
    return NULL;
}

bool dialect_is_numeric(const struct dialect *dialect, size_t column)
{
    return column < dialect->profile_count && dialect->profiles[column].numbers > 0 &&
           dialect->profiles[column].numbers >= dialect->profiles[column].words;
}
