/* Finding the separator of a delimited file.
 * Each candidate is tried on the first rows. The winner is the one that cuts most records into the
 * same number of fields, and most fields into numbers. */
#include "formats/csv/dialect.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/text/number.h"

#include <stdlib.h>
#include <string.h>

/* A trial of a separator needs fewer rows than the types of the columns do. */
enum { TRIAL_ROWS = 100, SAMPLE_ROWS = 1000, ENOUGH_FIELDS = 50000, LEAST_ROWS = 30 };

enum cell_kind field_kind(const struct field *field)
{
    double number;
    if (field_is_missing(field, true)) {
        return CELL_MISSING;
    }
    if (number_parse(field->text, field->length, '.', &number) ||
        number_parse(field->text, field->length, ',', &number)) {
        return CELL_NUMBER;
    }
    return CELL_WORD;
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

bool record_is_comment(const struct record *record, char separator)
{
    if (*record->start != '#') {
        return *record->start == '`' && is_fence(record);
    }
    return record->start[1] == ' ' || record->start[1] == '#' ||
           (separator != SEPARATOR_SPACES &&
            !memchr(record->start, separator, (size_t)(record->end - record->start)));
}

/* Counts the fields of `row`, and stores them too unless `row->fields` is NULL. */
static void cut_row(struct sample_row *row, const struct dialect *dialect)
{
    char *at = row->record.start + (starts_with(&row->record, "# ") ? 2 : 0);
    row->count = 0;
    while (at) {
        struct field field;
        at = field_cut(at, row->record.end, dialect->separator, dialect->quoting, &field);
        if (row->fields) {
            row->fields[row->count] = field;
        }
        row->count++;
        row->reach = field.length > 0 ? row->count : row->reach;
    }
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

/* Takes up to `most` records into the sample, and returns the total number of their fields. */
static size_t find_rows(struct dialect *dialect, const struct decoder *source, size_t most)
{
    struct cursor cursor = source->next;
    struct record record;
    size_t fields = 0;
    while (dialect->count < most && (fields < ENOUGH_FIELDS || dialect->count < LEAST_ROWS) &&
           record_scan(source, &cursor, dialect->separator, &record) == SCAN_FOUND) {
        /* Of comments that follow one another, only the last can be a header. */
        const bool comment = record_is_comment(&record, dialect->separator);
        if (comment && dialect->count > 0 && dialect->rows[dialect->count - 1].comment) {
            fields -= dialect->rows[--dialect->count].count;
        }
        struct sample_row *row = &dialect->rows[dialect->count++];
        *row = (struct sample_row){.record = record, .comment = comment};
        row->marked = comment || strchr("#%", *record.start) || starts_with(&record, "//");
        cut_row(row, dialect);
        fields += row->count;
    }
    dialect->after = cursor;
    return fields;
}

/* Samples up to `most` rows with `separator`, and works out the width of the table. */
static bool fill(struct dialect *dialect, const struct decoder *source, char separator, size_t most,
                 struct error *err)
{
    dialect->separator = separator;
    dialect->quoting = source->quoting;
    dialect->rows = xcalloc(most, sizeof *dialect->rows);
    const size_t total = find_rows(dialect, source, most);
    dialect->fields = memory_alloc(total, sizeof *dialect->fields, "the first rows", err);
    if (!dialect->fields) {
        return false;
    }
    dialect->usual = usual_count(dialect);
    struct field *fields = dialect->fields;
    for (size_t i = 0; i < dialect->count; i++) {
        struct sample_row *row = &dialect->rows[i];
        row->fields = fields;
        cut_row(row, dialect);
        fields += row->count;
        if (!row->comment && row->reach <= dialect->usual) {
            dialect->width = size_max(dialect->width, row->reach);
        }
    }
    return true;
}

/* How well `row` supports the separator: 1 for having the usual length, and up to 1/2 more for the
 * share of its fields that are not words. */
static double row_score(const struct dialect *dialect, const struct sample_row *row)
{
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++) {
        const struct field *field = &row->fields[i];
        const bool after_another = dialect->separator == SEPARATOR_SPACES && !field->quoted &&
                                   field->length > 0 &&
                                   strchr(",;|", field->text[field->length - 1]);
        if (field->broken || after_another) {
            return 0;
        }
        numbers += field_kind(field) != CELL_WORD;
    }
    return (row->count == dialect->usual) + (double)numbers / (double)row->count / 2;
}

/* Whether the sample is one word above lines of words, as `town` above `New York`. That is one
 * column, and its spaces separate nothing. */
static bool is_list_of_phrases(const struct dialect *dialect)
{
    const struct sample_row *last = &dialect->rows[dialect->count - 1];
    bool words = dialect->rows->count == 1;
    for (size_t i = 0; words && i < last->count; i++) {
        words = field_kind(&last->fields[i]) == CELL_WORD && last->fields[i].length > 1;
    }
    return words;
}

/* The mean of row_score over the sample, or 0 if the separator cuts too few rows. Spaces occur in
 * any text, so as a separator they must give most rows the same length. */
static double score(const struct dialect *dialect)
{
    size_t rows = 0, cut = 0, agreeing = 0;
    double sum = 0;
    for (size_t i = 0; i < dialect->count; i++) {
        const struct sample_row *row = &dialect->rows[i];
        if (!row->comment) {
            rows++;
            cut += row->count > 1;
            agreeing += row->count == dialect->usual;
            sum += row->count > 1 ? row_score(dialect, row) : 0;
        }
    }
    const bool ends_well =
        agreeing > 1 && dialect->rows[dialect->count - 1].count == dialect->usual;
    bool likely = 2 * cut >= rows || ends_well;
    if (dialect->separator == SEPARATOR_SPACES) {
        likely = 2 * agreeing > rows && !is_list_of_phrases(dialect);
    }
    return likely && dialect->usual > 1 ? sum / (double)size_max(rows, 1) : 0;
}

static bool find_separator(const struct decoder *source, char *separator, struct error *err)
{
    /* In the order in which they win a tie: the rarer in ordinary text, the earlier. */
    static const char candidates[] = {'\t', ';', '|', ',', SEPARATOR_SPACES};
    double best = 0;
    bool ok = true;
    *separator = ',';
    for (size_t i = 0; ok && i < COUNT_OF(candidates); i++) {
        struct dialect trial = {0};
        ok = fill(&trial, source, candidates[i], TRIAL_ROWS, err);
        const double merit = ok ? score(&trial) : 0;
        if (merit > best) {
            best = merit;
            *separator = candidates[i];
        }
        dialect_free(&trial);
    }
    return ok;
}

bool dialect_find(struct dialect *dialect, const struct decoder *source, char separator,
                  struct error *err)
{
    if (separator == SEPARATOR_NONE && !find_separator(source, &separator, err)) {
        return false;
    }
    return fill(dialect, source, separator, SAMPLE_ROWS, err);
}

size_t dialect_sample_size(size_t width)
{
    return size_min(SAMPLE_ROWS, size_max(ENOUGH_FIELDS / size_max(width, 1), LEAST_ROWS));
}

void dialect_free(struct dialect *dialect)
{
    free(dialect->rows);
    memory_free(dialect->fields);
    *dialect = (struct dialect){0};
}

bool dialect_fits(const struct dialect *dialect, const struct sample_row *row)
{
    return row->count >= dialect->width && row->reach <= dialect->width;
}
