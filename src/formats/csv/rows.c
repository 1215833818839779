/* Reading the rows of a delimited file, in batches.
 * Each batch takes two passes. First, threads share out the rows, cut them into fields and store
 * the plain numbers. Then threads share out the columns, and store all other cells. Those cells
 * enter a column in the order of the rows, so the number of threads does not change the result.
 * During the first pass, one thread reads the next batch before it joins the others. */
#include "formats/csv/rows.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "formats/csv/dialect.h"
#include "formats/text/number.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A batch fits in the processor's cache. A small one is not worth waking a thread for. */
enum { BATCH_FIELDS = 1 << 16, THREADED_FIELDS = 1 << 13 };
enum { RECORDS_PER_CHUNK = 64, COLUMNS_PER_CHUNK = 4 };

/* The records that follow the present batch. An error in reading them is kept in `cause` until the
 * present batch is stored, so that the earliest error is the one reported. */
struct next_batch {
    struct side_job job;
    struct decoder *source;
    char separator;
    struct record *records;
    size_t most, count;
    bool taken, failed;
    struct error cause;
};

/* Reads the next batch. The window is pinned, since the present batch still points into it. */
static void take_next(struct side_job *job)
{
    struct next_batch *next = (struct next_batch *)job;
    next->source->pinned = true;
    next->failed = !records_take(next->source, next->separator, next->records, next->most,
                                 &next->count, &next->cause);
    next->taken = true;
}

/* The state of reading the rows, with room for one batch. */
struct csv_parser {
    struct reader *reader;
    char separator;
    enum quoting quoting;
    bool warned_of_quote;   /* quotes have been seen to run over whole rows */
    bool warned_of_comment; /* a comment has been seen that looks like a row */
    size_t width;
    size_t comments;  /* the comment lines skipped so far */
    size_t last_line; /* of the latest row or the header, or 0 */
    struct intake *intakes;
    char *points; /* by column: the decimal mark where plain numbers are expected, else 0 */
    struct record *records;
    struct next_batch next;
    double *numbers;      /* `width` for each record; NaN for a cell that is no plain number */
    struct field *fields; /* the cells that are NaN in `numbers`, in the same places */
    atomic_bool *waiting; /* by column: the batch has cells left for the second pass */
};

/* The quick way through a field: a plain finite number, and then a separator or the end. Returns
 * false, with `*at` as it was, for anything else. */
static inline bool cut_number(char **at, char *end, char separator, char point, double *number)
{
    char *start = *at;
    while (*start == ' ') {
        start++;
    }
    const char *stop = number_scan(start, end, point, number);
    const bool coded = (start[0] == '0') & ((unsigned char)(start[1] - '0') < 10);
    if (!stop || coded || (*stop != separator && stop != end) || !isfinite(*number)) {
        return false;
    }
    char *next = start + (stop - start);
    if (separator == SEPARATOR_SPACES) {
        next = skip_blanks(next, end);
        *at = next < end ? next : NULL;
    } else {
        *at = next < end ? next + 1 : NULL;
    }
    return true;
}

/* Cuts `record` into `numbers` and `fields`. Returns false if a quote is misplaced or the record
 * has the wrong width. */
static bool cut_record(const struct csv_parser *parser, const struct record *record,
                       double *numbers, struct field *fields)
{
    const char separator = parser->separator;
    char *at = record->start;
    for (size_t i = 0; i < parser->width; i++) {
        if (!at) {
            return false;
        }
        const char point = parser->points[i];
        if (!point || point == separator ||
            !cut_number(&at, record->end, separator, point, &numbers[i])) {
            numbers[i] = NAN;
            at = field_cut(at, record->end, separator, parser->quoting, &fields[i]);
            if (fields[i].broken) {
                return false;
            }
        }
    }
    while (at) {
        struct field extra;
        at = field_cut(at, record->end, separator, parser->quoting, &extra);
        if (extra.length > 0) {
            return false;
        }
    }
    return true;
}

/* Sets the error for a record that cut_record refused, and returns false. */
static bool explain_bad_record(const struct csv_parser *parser, const struct record *record,
                               struct error *err)
{
    const struct decoder *source = &parser->reader->source;
    size_t count = 0;
    for (char *at = record->start; at; count++) {
        struct field field;
        at = field_cut(at, record->end, parser->separator, parser->quoting, &field);
        if (field.broken) {
            return decoder_fail(
                source, record->line, err,
                "the quote before '%s' is not closed where its field ends; close it%s",
                excerpt(field.text, field.length).text, quote_advice(record->start, record->end));
        }
    }
    if (parser->quoting != QUOTE_NONE && count > 0 &&
        memchr(record->start, '"', (size_t)(record->end - record->start))) {
        return decoder_fail(source, record->line, err,
                            "this row has %zu field%s, but the others have %zu; mend it%s", count,
                            plural(count), parser->width, quote_advice(record->start, record->end));
    }
    const bool first = parser->reader->contents->table->rows == 0 && record == parser->records;
    return decoder_fail(source, record->line, err,
                        "this row has %zu field%s, but the others have %zu; mend it%s", count,
                        plural(count), parser->width,
                        first ? ", or give skip= to pass lines above the table, or sep="
                              : ", or give sep= if the separator was misjudged");
}

/* Copies the plain numbers of `count` records, from record `first` on, into the table, and leaves
 * the other cells missing. The batch starts at the table's row `first_row`. */
static void store_numbers(const struct csv_parser *parser, size_t first_row, size_t first,
                          size_t count)
{
    const size_t width = parser->width;
    for (size_t j = 0; j < width; j++) {
        const struct column *into = &parser->reader->contents->table->columns[j];
        const double *numbers = parser->numbers + first * width + j;
        bool waiting = into->type == COLUMN_TEXT;
        if (waiting) {
            memset(into->codes + first_row + first, 0xff, count * sizeof *into->codes);
        } else {
            double *cells = into->numbers + first_row + first;
            for (size_t i = 0; i < count; i++) {
                cells[i] = numbers[i * width];
                waiting |= isnan(cells[i]) != 0;
            }
        }
        if (waiting) {
            atomic_store_explicit(&parser->waiting[j], true, memory_order_relaxed);
        }
    }
}

/* The second pass over one column: stores the cells of the batch that were not plain numbers. */
static bool store_fields(struct csv_parser *parser, size_t column, size_t first_row, size_t count,
                         struct error *err)
{
    struct intake *intake = &parser->intakes[column];
    if (!atomic_exchange(&parser->waiting[column], false)) {
        intake->numbers += count;
        return true;
    }
    for (size_t i = 0, place = column; i < count; i++, place += parser->width) {
        if (!isnan(parser->numbers[place])) {
            intake->numbers++;
        } else if (!intake_put(intake, parser->reader, first_row + i, &parser->fields[place],
                               parser->records[i].line, err)) {
            return false;
        }
    }
    if (parser->reader->contents->table->columns[column].type == COLUMN_TEXT) {
        parser->points[column] = 0;
    }
    return true;
}

/* A pass over `count` records, which become the table's rows from `first_row` on. */
struct batch {
    struct chunk_loop loop;
    struct csv_parser *parser;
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
    struct csv_parser *parser = batch->parser;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const size_t place = i * parser->width;
        if (!cut_record(parser, &parser->records[i], parser->numbers + place,
                        parser->fields + place)) {
            note_failure(batch->failure, i, &(struct error){0});
            return;
        }
    }
    store_numbers(parser, batch->first_row, chunk->first, chunk->count);
}

static void store_columns(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct batch *batch = (const struct batch *)loop;
    for (size_t column = chunk->first; column < chunk->first + chunk->count; column++) {
        struct error cause;
        if (!store_fields(batch->parser, column, batch->first_row, batch->count, &cause)) {
            note_failure(batch->failure, column, &cause);
        }
    }
}

/* Makes room in the table for `count` more rows. A table is copied or remapped each time that it
 * grows, so the first batch estimates the final size from the size of the file. */
static bool make_room(const struct csv_parser *parser, size_t count, struct error *err)
{
    const struct decoder *source = &parser->reader->source;
    struct table *table = parser->reader->contents->table;
    if (table->rows == 0 && count > 0 && !source->ended) {
        const double row_bytes = (double)(source->next.at - parser->records->start) / (double)count;
        const double rows = 1.02 * infile_size(source->file) / row_bytes;
        struct error ignored;
        if (memory_admits(4 * rows * (double)(table->width * sizeof(double)), "", &ignored) &&
            !table_reserve(table, (size_t)rows, err)) {
            return false;
        }
        for (size_t j = 0; j < table->width; j++) {
            if (table->columns[j].type == COLUMN_NUMBER &&
                !chunks_touch(table->columns[j].numbers, table->capacity * sizeof(double), err)) {
                return false;
            }
        }
    }
    return table_reserve(table, table->rows + count, err);
}

/* Stores the first `count` of the parser's records in the table, in the two passes. */
static bool read_batch(struct csv_parser *parser, size_t count, struct error *err)
{
    struct table *table = parser->reader->contents->table;
    const size_t threads = count * parser->width >= THREADED_FIELDS ? 0 : 1;
    struct first_failure failure = {.lock = PTHREAD_MUTEX_INITIALIZER, .at = SIZE_MAX};
    struct batch batch = {{cut_records, count, RECORDS_PER_CHUNK, .threads = threads},
                          parser,
                          table->rows,
                          count,
                          &failure};
    if (!make_room(parser, count, err) ||
        !chunks_run_beside(&batch.loop, &parser->next.job, NULL, err)) {
        return false;
    }
    if (failure.at != SIZE_MAX) {
        return explain_bad_record(parser, &parser->records[failure.at], err);
    }
    table->rows += count;
    size_t waiting = 0;
    for (size_t i = 0; i < parser->width; i++) {
        waiting += parser->waiting[i];
    }
    batch.loop = (struct chunk_loop){store_columns, parser->width, COLUMNS_PER_CHUNK,
                                     .threads = waiting > 1 ? threads : 1};
    if (!chunks_run(&batch.loop, NULL, err)) {
        return false;
    }
    if (failure.at != SIZE_MAX) {
        *err = failure.cause;
    }
    return failure.at == SIZE_MAX;
}

/* Whether each line of a record would be a whole row, were quotes plain text. */
static bool is_run_of_rows(const struct csv_parser *parser, const struct record *record)
{
    for (char *at = record->start; at < record->end; at += strspn(at, "\r\n")) {
        char *const end = at + strcspn(at, "\r\n");
        size_t count = 0;
        for (struct field field; at; count++) {
            at = field_cut(at, end, parser->separator, QUOTE_NONE, &field);
        }
        if (count < parser->width ||
            (parser->separator == SEPARATOR_SPACES && count > parser->width)) {
            return false;
        }
        at = end;
    }
    return parser->width > 1;
}

/* Warns, once, of a comment that has the fields of a row. The row may have been commented out, or
 * its first cell may just begin with #. */
static void warn_if_comment_is_row(struct csv_parser *parser, const struct record *record)
{
    if (!parser->warned_of_comment && parser->separator != SEPARATOR_SPACES &&
        is_run_of_rows(parser, record)) {
        parser->warned_of_comment = true;
        reader_warn(parser->reader, record->line,
                    "this line begins with '#' and is skipped as a comment, but it has the fields "
                    "of a row; put quotes round its first field to keep it");
    }
}

/* Removes the comments from the batch's `count` records, and returns how many are left. It also
 * notes the first gap between rows, and warns of a quote that runs over whole rows. */
static size_t drop_comments(struct csv_parser *parser, size_t count)
{
    struct contents *contents = parser->reader->contents;
    size_t kept = 0;
    for (const struct record *record = parser->records; record < parser->records + count;
         record++) {
        if (record_is_comment(record, parser->separator)) {
            warn_if_comment_is_row(parser, record);
            continue;
        }
        if (contents->gap_line == 0 && parser->last_line > 0 &&
            record->line > parser->last_line + 1) {
            contents->gap_line = parser->last_line + 1;
        }
        if (record->last_line > record->line && !parser->warned_of_quote &&
            is_run_of_rows(parser, record)) {
            parser->warned_of_quote = true;
            reader_warn(parser->reader, record->line,
                        "a quote opens here and closes on line %zu, so %s lines that look like "
                        "rows are read as one; quote=none takes quotes as plain text",
                        record->last_line, format_count(record->last_line - record->line + 1).text);
        }
        parser->last_line = record->last_line;
        parser->records[kept++] = *record;
    }
    parser->comments += count - kept;
    return kept;
}

static bool read_batches(struct csv_parser *parser, struct error *err)
{
    struct next_batch *next = &parser->next;
    do {
        if (!next->taken) {
            take_next(&next->job);
        }
        if (next->failed) {
            *err = next->cause;
            return false;
        }
        if (next->count == 0) {
            return true;
        }
        struct record *const used = parser->records;
        parser->records = next->records;
        next->records = used;
        next->taken = false;
    } while (read_batch(parser, drop_comments(parser, next->count), err));
    return false;
}

bool rows_read(struct reader *reader, const struct row_format *format, struct error *err)
{
    const struct table *table = reader->contents->table;
    const size_t most = BATCH_FIELDS / table->width;
    struct csv_parser parser = {
        .reader = reader,
        .separator = format->separator,
        .quoting = reader->source.quoting,
        .width = table->width,
        .last_line = format->header_end,
        .intakes = format->intakes,
        .points = xcalloc(table->width, sizeof *parser.points),
        .records = xrealloc(NULL, most, sizeof *parser.records),
        .next = {{take_next},
                 &reader->source,
                 format->separator,
                 xrealloc(NULL, most, sizeof *parser.records),
                 .most = most},
        .waiting = xcalloc(table->width, sizeof *parser.waiting),
        .numbers = xrealloc(NULL, BATCH_FIELDS, sizeof *parser.numbers),
        .fields = xrealloc(NULL, BATCH_FIELDS, sizeof *parser.fields),
    };
    for (size_t i = 0; i < table->width; i++) {
        if (table->columns[i].type == COLUMN_NUMBER) {
            parser.points[i] = format->intakes[i].point;
        }
    }
    bool ok = read_batches(&parser, err);
    if (parser.comments > 0) {
        text_printf(&reader->contents->form, ", %s comment line%s skipped",
                    format_count(parser.comments).text, plural(parser.comments));
    }
    reader->contents->complete = true;
    for (size_t i = 0; ok && i < table->width; i++) {
        reader->contents->complete &=
            table->columns[i].type == COLUMN_TEXT || format->intakes[i].numbers == table->rows;
        ok = intake_finish(&format->intakes[i], reader, err);
    }
    free(parser.points);
    free(parser.records);
    free(parser.next.records);
    free(parser.numbers);
    free(parser.fields);
    free(parser.waiting);
    return ok;
}
