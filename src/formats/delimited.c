/* Delimited text. The first rows settle the dialect and the types; then each batch of records is
 * cut into fields a row at a time, and stored a column at a time. Threads share out both, and since
 * a column is filled in order by one thread, their number changes nothing. */
#include "base/chunks.h"
#include "base/memory.h"
#include "formats/layout.h"
#include "formats/number.h"
#include "formats/typing.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A batch fits in the processor's cache. A small one is not worth waking a thread for. */
enum { BATCH_FIELDS = 1 << 16, THREADED_FIELDS = 1 << 13 };
enum { RECORDS_PER_CHUNK = 64, COLUMNS_PER_CHUNK = 4 };

struct parser {
    struct reader *reader;
    char separator;
    size_t width;
    size_t comments;
    size_t last_line; /* of the latest row or the header, or 0 */
    struct intake *intakes;
    char *points; /* by column: the decimal mark where plain numbers are expected, else 0 */
    struct record *records;
    struct field *fields; /* `width` for each record */
};

static const struct {
    char separator;
    const char *name, *plural;
} separators[] = {
    {',', "comma", "commas"}, {';', "semicolon", "semicolons"},      {'\t', "tab", "tabs"},
    {'|', "bar", "bars"},     {SEPARATOR_SPACES, "space", "spaces"},
};

static bool can_separate(char byte)
{
    return byte > 0 && !strchr("\"\r\n.+-eE0123456789", byte);
}

/* Sets the separator if sep= or a first line `sep=;`, as Excel writes it, states one. */
static bool stated_separator(struct reader *reader, char *separator, struct error *err)
{
    struct cursor cursor = reader->source.next;
    struct record first;
    if (record_scan(&reader->source, &cursor, SEPARATOR_NONE, &first) == SCAN_FOUND) {
        const char *at = first.start + (*first.start == '"');
        if (strncasecmp(at, "sep=", 4) == 0 && can_separate(at[4]) &&
            at + 5 + strspn(at + 5, "\",;\t ") == first.end) {
            *separator = at[4];
            reader->source.next = cursor;
        }
    }
    const char *word = settings_word(reader->request->settings, &read_option_sep);
    if (!word) {
        return true;
    }
    word = strcmp(word, "\\t") == 0 ? "tab" : strcasecmp(word, "pipe") == 0 ? "bar" : word;
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        if (!strcasecmp(word, separators[i].name) || !strcasecmp(word, separators[i].plural)) {
            *separator = separators[i].separator;
            return true;
        }
    }
    *separator = *word;
    return (can_separate(*word) && word[1] == '\0') ||
           error_blame(err, "sep",
                       "'%s' cannot separate fields; give comma, semicolon, tab, bar, space or one "
                       "character that is no part of a number",
                       word);
}

static bool add_columns(struct reader *reader, const struct sample *sample,
                        const struct layout *layout, struct error *err)
{
    const struct sample_row *header = layout->header;
    reader->contents->named = header != NULL;
    reader->contents->row_names = header && sample->width > 1 &&
                                  (layout->short_header || field_is(header->fields, "") ||
                                   field_is(header->fields, "Unnamed: 0"));
    for (size_t i = 0; i < sample->width; i++) {
        struct field name = {.text = "row", .length = 3};
        if (!header) {
            name.length = 0;
        } else if (i > 0 || !reader->contents->row_names) {
            name = header->fields[i - layout->short_header];
            field_unescape(&name);
            field_tidy(&name, false);
        }
        if (!reader_add_column(reader, name.text, name.length, COLUMN_NUMBER, err)) {
            return false;
        }
    }
    return true;
}

static void describe(const struct parser *parser, const struct layout *layout, size_t skipped)
{
    struct text *form = &parser->reader->contents->form;
    size_t known = 0;
    while (known < COUNT_OF(separators) && separators[known].separator != parser->separator) {
        known++;
    }
    if (parser->width == 1) {
        text_add(form, "one column");
    } else if (known < COUNT_OF(separators)) {
        text_printf(form, "separated by %s", separators[known].plural);
    } else {
        text_printf(form, "separated by '%s'", excerpt(&parser->separator, 1).text);
    }
    text_add(form, layout->header ? ", with a header" : ", no header");
    if (skipped > 0) {
        text_printf(form, ", %zu line%s above skipped", skipped, plural(skipped));
    }
    if (memchr(parser->points, ',', parser->width)) {
        text_add(form, ", decimal commas");
    }
}

/* Decides everything that the sample can tell, and moves the source to the first row of data. */
static bool prepare(struct parser *parser, const struct sample *sample, struct error *err)
{
    struct reader *reader = parser->reader;
    const struct layout layout = layout_find(sample, reader->request);
    parser->separator = sample->separator;
    parser->width = sample->width;
    if (!add_columns(reader, sample, &layout, err)) {
        return false;
    }
    parser->intakes = xcalloc(parser->width, sizeof *parser->intakes);
    parser->points = xcalloc(parser->width, sizeof *parser->points);
    if (!typing_decide(reader, sample, layout.body, parser->intakes, err)) {
        return false;
    }
    for (size_t i = 0; i < parser->width; i++) {
        if (reader->contents->table->columns[i].type == COLUMN_NUMBER) {
            parser->points[i] = parser->intakes[i].point;
        }
    }
    if (layout.units) {
        reader_warn(reader, layout.units->record.line,
                    "this line has words where numbers belong, and is skipped as a line of units");
    }
    const struct record *top = &sample->rows[layout.titles].record;
    describe(parser, &layout, layout.titles > 0 ? top->line - reader->source.next.line : 0);

    const struct sample_row *above = layout.units ? layout.units : layout.header;
    parser->last_line = above ? above->record.last_line : 0;

    /* The header has been unescaped in place, so it is passed without being scanned again. */
    if (layout.body < sample->count) {
        const struct record *first = &sample->rows[layout.body].record;
        reader->source.next = (struct cursor){first->start, first->line};
    } else {
        reader->source.next = sample->after;
    }
    return true;
}

/* The quick way through a field: a plain finite number, and then a separator or the end. Returns
 * false, with `*at` as it was, for anything else. */
static inline bool cut_number(char **at, char *end, char separator, char point, struct field *field)
{
    char *start = *at;
    while (*start == ' ') {
        start++;
    }
    const char *stop = number_scan(start, end, point, &field->number);
    if (!stop || (*stop != separator && stop != end) || !isfinite(field->number)) {
        return false;
    }
    field->text = NULL;
    char *next = start + (stop - start);
    if (separator == SEPARATOR_SPACES) {
        next = skip_blanks(next, end);
        *at = next < end ? next : NULL;
    } else {
        *at = next < end ? next + 1 : NULL;
    }
    return true;
}

/* Whether the record is well formed and has the right width. */
static bool cut_record(const struct parser *parser, const struct record *record,
                       struct field *fields)
{
    const char separator = parser->separator;
    char *at = record->start;
    for (size_t i = 0; i < parser->width; i++) {
        if (!at) {
            return false;
        }
        const char point = parser->points[i];
        if (!point || point == separator ||
            !cut_number(&at, record->end, separator, point, &fields[i])) {
            at = field_cut(at, record->end, separator, &fields[i]);
            if (fields[i].broken) {
                return false;
            }
        }
    }
    while (at) {
        struct field extra;
        at = field_cut(at, record->end, separator, &extra);
        if (extra.length > 0) {
            return false;
        }
    }
    return true;
}

static bool explain_bad_record(const struct parser *parser, const struct record *record,
                               struct error *err)
{
    const struct source *source = &parser->reader->source;
    size_t count = 0;
    for (char *at = record->start; at; count++) {
        struct field field;
        at = field_cut(at, record->end, parser->separator, &field);
        if (field.broken) {
            return source_fail(source, record->line, err,
                               "the quote before '%s' is not closed where its field ends; close "
                               "it, or write a quote that belongs to the text as \"\"",
                               excerpt(field.text, field.length).text);
        }
    }
    const bool first = parser->reader->contents->table->rows == 0 && record == parser->records;
    return source_fail(source, record->line, err,
                       "this row has %zu field%s, but the others have %zu; mend it%s", count,
                       plural(count), parser->width,
                       first ? ", or give skip= to pass lines above the table, or sep="
                             : ", or give sep= if the separator was misjudged");
}

static bool store_column(struct parser *parser, size_t column, size_t first, size_t count,
                         struct error *err)
{
    const struct column *into = &parser->reader->contents->table->columns[column];
    size_t numbers = 0;
    for (size_t i = 0; i < count; i++) {
        struct field *field = &parser->fields[i * parser->width + column];
        if (!field->text && into->type == COLUMN_NUMBER) {
            into->numbers[first + i] = field->number;
            numbers++;
            continue;
        }
        parser->intakes[column].numbers += numbers;
        numbers = 0;
        if (!intake_put(&parser->intakes[column], parser->reader, first + i, field,
                        parser->records[i].line, err)) {
            return false;
        }
    }
    parser->intakes[column].numbers += numbers;
    if (into->type == COLUMN_TEXT) {
        parser->points[column] = 0;
    }
    return true;
}

struct batch {
    struct chunk_loop loop;
    struct parser *parser;
    size_t first_row, count;
    struct first_failure *failure;
};

/* The earliest record or column that failed, whichever thread met it. */
struct first_failure {
    pthread_mutex_t lock;
    size_t at;
    struct error cause; /* for a column */
};

static void note_failure(struct first_failure *failure, size_t at, const struct error *cause)
{
    pthread_mutex_lock(&failure->lock);
    if (at < failure->at) {
        failure->at = at;
        failure->cause = *cause;
    }
    pthread_mutex_unlock(&failure->lock);
}

static void cut_records(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct batch *batch = (const struct batch *)loop;
    struct parser *parser = batch->parser;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        if (!cut_record(parser, &parser->records[i], &parser->fields[i * parser->width])) {
            note_failure(batch->failure, i, &(struct error){0});
        }
    }
}

static void store_columns(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct batch *batch = (const struct batch *)loop;
    for (size_t column = chunk->first; column < chunk->first + chunk->count; column++) {
        struct error cause;
        if (!store_column(batch->parser, column, batch->first_row, batch->count, &cause)) {
            note_failure(batch->failure, column, &cause);
        }
    }
}

static bool read_batch(struct parser *parser, size_t count, struct error *err)
{
    struct table *table = parser->reader->contents->table;
    const size_t threads = count * parser->width >= THREADED_FIELDS ? 0 : 1;
    struct first_failure failure = {.lock = PTHREAD_MUTEX_INITIALIZER, .at = SIZE_MAX};
    struct batch batch = {{cut_records, count, RECORDS_PER_CHUNK, .threads = threads},
                          parser,
                          table->rows,
                          count,
                          &failure};
    if (!chunks_run(&batch.loop, NULL, err)) {
        return false;
    }
    if (failure.at != SIZE_MAX) {
        return explain_bad_record(parser, &parser->records[failure.at], err);
    }
    batch.loop =
        (struct chunk_loop){store_columns, parser->width, COLUMNS_PER_CHUNK, .threads = threads};
    if (!table_resize(table, table->rows + count, err) || !chunks_run(&batch.loop, NULL, err)) {
        return false;
    }
    if (failure.at != SIZE_MAX) {
        *err = failure.cause;
    }
    return failure.at == SIZE_MAX;
}

/* Returns how many of the `count` records are left. */
static size_t drop_comments(struct parser *parser, size_t count)
{
    struct contents *contents = parser->reader->contents;
    size_t kept = 0;
    for (const struct record *record = parser->records; record < parser->records + count;
         record++) {
        if (record_is_comment(record, parser->separator)) {
            continue;
        }
        if (contents->gap_line == 0 && parser->last_line > 0 &&
            record->line > parser->last_line + 1) {
            contents->gap_line = parser->last_line + 1;
        }
        parser->last_line = record->last_line;
        parser->records[kept++] = *record;
    }
    parser->comments += count - kept;
    return kept;
}

static bool read_body(struct parser *parser, struct error *err)
{
    struct reader *reader = parser->reader;
    const size_t most = BATCH_FIELDS / parser->width;
    parser->records = xrealloc(NULL, most, sizeof *parser->records);
    parser->fields = xrealloc(NULL, BATCH_FIELDS, sizeof *parser->fields);
    for (size_t count = 1; count > 0;) {
        if (!records_take(&reader->source, parser->separator, parser->records, most, &count, err)) {
            return false;
        }
        if (!read_batch(parser, drop_comments(parser, count), err)) {
            return false;
        }
    }
    if (parser->comments > 0) {
        text_printf(&reader->contents->form, ", %s comment line%s skipped",
                    format_count(parser->comments).text, plural(parser->comments));
    }
    for (size_t i = 0; i < parser->width; i++) {
        if (!intake_finish(&parser->intakes[i], reader, err)) {
            return false;
        }
    }
    return true;
}

/* The sample has no row. Reading on tells why. */
static bool explain_no_rows(struct source *source, char separator, struct error *err)
{
    struct record record;
    size_t count;
    do {
        if (!records_take(source, separator, &record, 1, &count, err)) {
            return false;
        }
    } while (count > 0 && record_is_comment(&record, separator));
    if (count > 0) {
        return source_fail(source, record.line, err,
                           "no table starts by this line; skip= passes the lines above one");
    }
    return error_set(err, "'%s' has no rows", source->name);
}

bool delimited_read(struct reader *reader, char separator, struct error *err)
{
    struct parser parser = {.reader = reader};
    struct sample sample = {0};
    bool ok = stated_separator(reader, &separator, err) &&
              sample_take(&sample, &reader->source, separator, err);
    if (ok && sample.width == 0) {
        ok = explain_no_rows(&reader->source, sample.separator, err);
    } else if (ok) {
        ok = prepare(&parser, &sample, err) && read_body(&parser, err);
    }
    sample_free(&sample);
    free(parser.intakes);
    free(parser.points);
    free(parser.records);
    free(parser.fields);
    return ok;
}
