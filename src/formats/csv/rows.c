/* Reading the rows of a delimited file, in batches.
 * Each batch takes two passes. First, threads share out the rows, cut them into fields and store
 * the plain numbers. Then threads share out the columns, and store all other cells. Those cells
 * enter a column in the order of the rows, so the number of threads does not change the result.
 * During the first pass, one thread reads the next batch before it joins the others.
 * The last lines of the file are held back, and stored one by one until a footer starts. */
#include "formats/csv/rows.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "formats/csv/cut.h"
#include "formats/text/number.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A batch fits in the processor's cache. A small one is not worth waking a thread for. */
enum { BATCH_FIELDS = 1 << 16, THREADED_FIELDS = 1 << 13 };
enum { RECORDS_PER_CHUNK = 64, COLUMNS_PER_CHUNK = 4 };

/* The bytes at the end of the window that wait for the next slide. So when the file ends, at least
 * this much of it is still there to be searched for a footer. */
enum { TAIL_BYTES = 1 << 15 };

/* A spreadsheet may add many empty rows. This much of them does not count towards TAIL_BYTES. */
enum { MOST_EMPTY_BYTES = 1 << 19 };

/* Finds the rows that end at least `*margin` bytes before the window does. It sets a margin of 0,
 * and that of a window that has just slid. Without a `margin`, it finds all rows. */
struct row_scanner {
    struct scanner scanner;
    const struct dialect *dialect;
    ptrdiff_t *margin;
};

static ptrdiff_t find_margin(const struct decoder *source, const char *first, char separator)
{
    const char *end = source->end;
    while (end > first && source->end - end < MOST_EMPTY_BYTES &&
           (end[-1] == separator || strchr(" \r\n", end[-1]))) {
        end--;
    }
    return source->end - end + TAIL_BYTES;
}

static enum scan_result scan_row(const struct scanner *scanner, const struct decoder *source,
                                 struct cursor *cursor, struct record *record)
{
    const struct row_scanner *rows = (const struct row_scanner *)scanner;
    if (rows->margin && (*rows->margin == 0 || cursor->at == source->window)) {
        *rows->margin = find_margin(source, cursor->at, rows->dialect->separator);
    }
    const enum scan_result result = row_scan(rows->dialect, source, cursor, record);
    if (result == SCAN_FOUND && rows->margin && source->end - record->end < *rows->margin) {
        *cursor = (struct cursor){record->start, record->line};
        return SCAN_END;
    }
    return result;
}

/* The records that follow the present batch. An error in reading them is kept in `cause` until the
 * present batch is stored, so that the earliest error is the one reported. */
struct next_batch {
    struct side_job job;
    struct decoder *source;
    struct row_scanner rows;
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
    next->failed = !records_take(next->source, &next->rows.scanner, next->records, next->most,
                                 &next->count, &next->cause);
    next->taken = true;
}

/* The state of reading the rows, with room for one batch. */
struct csv_parser {
    struct reader *reader;
    const struct dialect *dialect;
    struct oddities *oddities;
    size_t width;
    bool *is_short;        /* by record */
    atomic_bool any_short; /* in the batch */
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

/* The quick way through a record: it has the table's width, and no misplaced quote. Cuts it into
 * `numbers` and `fields`, or else returns false. */
static bool cut_whole(const struct csv_parser *parser, const struct record *record, double *numbers,
                      struct field *fields)
{
    const char separator = parser->dialect->separator;
    char *at = record->start;
    for (size_t i = 0; i < parser->width; i++) {
        if (!at) {
            return false;
        }
        const char point = parser->points[i];
        if (!point || point == separator ||
            !cut_number(&at, record->end, separator, point, &numbers[i])) {
            numbers[i] = NAN;
            at = field_cut(at, record->end, separator, record->quoting, &fields[i]);
            if (fields[i].broken) {
                return false;
            }
        }
    }
    while (at) {
        struct field extra;
        at = field_cut(at, record->end, separator, record->quoting, &extra);
        if (extra.length > 0) {
            return false;
        }
    }
    return true;
}

/* Cuts the record at `index` of the batch. Returns false if it is no row of the table. */
static bool cut_record(struct csv_parser *parser, size_t index)
{
    const struct record *record = &parser->records[index];
    const size_t width = parser->width;
    double *numbers = parser->numbers + index * width;
    struct field *fields = parser->fields + index * width;
    if (!parser->dialect->aligned && cut_whole(parser, record, numbers, fields)) {
        return true;
    }
    const struct row_shape shape = row_cut(parser->dialect, record, fields, width);
    for (size_t i = 0; i < width; i++) {
        numbers[i] = NAN;
    }
    parser->is_short[index] =
        shape.count < width && oddities_allow_short(parser->oddities, shape.count);
    if (parser->is_short[index]) {
        atomic_store_explicit(&parser->any_short, true, memory_order_relaxed);
    }
    return !shape.broken && shape.reach <= width &&
           (shape.count >= width || parser->is_short[index]);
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
        if (!cut_record(parser, i)) {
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

/* Accounts for the short rows among the first `count` records, and clears their marks. */
static bool add_short_rows(struct csv_parser *parser, size_t count, struct error *err)
{
    for (size_t i = 0; i < count; i++) {
        if (parser->is_short[i] &&
            !oddities_add_short(parser->oddities, &parser->records[i], err)) {
            return false;
        }
        parser->is_short[i] = false;
    }
    return true;
}

/* Stores the rows among the first `count` of the parser's records in the table, in the two passes.
 * `beside` is a job for one of the threads, or NULL. */
static bool read_batch(struct csv_parser *parser, size_t count, struct side_job *beside,
                       struct error *err)
{
    count = oddities_sift(parser->oddities, parser->records, count);
    struct table *table = parser->reader->contents->table;
    const size_t threads = count * parser->width >= THREADED_FIELDS ? 0 : 1;
    struct first_failure failure = {.lock = PTHREAD_MUTEX_INITIALIZER, .at = SIZE_MAX};
    struct batch batch = {{cut_records, count, RECORDS_PER_CHUNK, .threads = threads},
                          parser,
                          table->rows,
                          count,
                          &failure};
    if (!make_room(parser, count, err) || !chunks_run_beside(&batch.loop, beside, NULL, err)) {
        return false;
    }
    if (atomic_exchange(&parser->any_short, false) &&
        !add_short_rows(parser, size_min(count, failure.at), err)) {
        return false;
    }
    if (failure.at != SIZE_MAX) {
        return oddities_refuse(parser->oddities, &parser->records[failure.at], err);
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
    } while (read_batch(parser, next->count, &next->job, err));
    return false;
}

/* Stores the rows among `count` records, a batch at a time. */
static bool read_records(struct csv_parser *parser, const struct record *records, size_t count,
                         struct error *err)
{
    for (size_t first = 0; first < count; first += parser->next.most) {
        const size_t taken = size_min(parser->next.most, count - first);
        memcpy(parser->records, records + first, taken * sizeof *records);
        if (!read_batch(parser, taken, NULL, err)) {
            return false;
        }
    }
    return true;
}

/* Stores those of the file's last `count` records that stand above its footer. */
static bool read_last(struct csv_parser *parser, const struct record *records, size_t count,
                      struct error *err)
{
    struct sample_row *rows = xcalloc(count + 1, sizeof *rows);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const struct row_shape shape = row_cut(parser->dialect, &records[i], NULL, 0);
        rows[i] = (struct sample_row){
            records[i], NULL, shape.count, shape.reach,
            .comment = record_is_comment(&records[i], parser->dialect->separator)};
        total += size_max(shape.count, parser->width); /* A note may be wider than the table. */
    }
    struct field *fields = memory_alloc(total, sizeof *fields, "the last rows", err);
    bool ok = fields != NULL, footer = false;
    for (size_t i = 0, used = 0; ok && i < count; i++) {
        const size_t room = size_max(rows[i].count, parser->width);
        rows[i].fields = fields + used;
        row_cut(parser->dialect, &records[i], rows[i].fields, room);
        used += room;
    }
    const bool given = settings_has(parser->reader->request->settings, &read_option_footer);
    size_t next = ok && !given ? footer_earliest(parser->dialect, rows, count) : 0;
    ok = ok && read_records(parser, records, next, err);
    for (; ok && !footer && next < count; next++) {
        ok = oddities_judge_end(parser->oddities, rows + next, count - next, &footer, err) &&
             (footer || read_records(parser, records + next, 1, err));
    }
    memory_free(fields);
    free(rows);
    return ok;
}

/* Reads what the batches have held back. Each record has two bytes at least, with its line end. */
static bool read_tail(struct csv_parser *parser, struct error *err)
{
    const struct read_request *request = parser->reader->request;
    const struct row_scanner all = {{scan_row}, parser->dialect, NULL};
    const size_t most = TAIL_BYTES / 2 + 2;
    struct record *records = xrealloc(NULL, most, sizeof *records);
    size_t count = 0, taken = 1;
    bool ok = true;
    while (ok && taken > 0) {
        ok = records_take(&parser->reader->source, &all.scanner, records + count, most - count,
                          &taken, err);
        count += taken;
    }
    const size_t asked = settings_count_or(request->settings, &read_option_footer,
                                           request->literal ? 0 : MOST_FOOTERS);
    const size_t last = size_min(count, asked);
    if (ok && last < asked && settings_has(request->settings, &read_option_footer)) {
        ok = error_blame(err, "footer", "footer= can leave out at most %zu line%s of '%s'", count,
                         plural(count), parser->reader->source.name);
    }
    ok = ok && read_records(parser, records, count - last, err) &&
         read_last(parser, records + count - last, last, err);
    free(records);
    return ok;
}

bool rows_read(struct oddities *oddities, struct intake *intakes, struct error *err)
{
    struct reader *reader = oddities->reader;
    const struct table *table = reader->contents->table;
    const size_t most = BATCH_FIELDS / table->width;
    ptrdiff_t margin = 0;
    struct csv_parser parser = {
        .reader = reader,
        .dialect = oddities->dialect,
        .oddities = oddities,
        .width = table->width,
        .is_short = xcalloc(most, sizeof *parser.is_short),
        .intakes = intakes,
        .points = xcalloc(table->width, sizeof *parser.points),
        .records = xrealloc(NULL, most, sizeof *parser.records),
        .next = {{take_next},
                 &reader->source,
                 {{scan_row}, oddities->dialect, &margin},
                 xrealloc(NULL, most, sizeof *parser.records),
                 .most = most},
        .waiting = xcalloc(table->width, sizeof *parser.waiting),
        .numbers = xrealloc(NULL, BATCH_FIELDS, sizeof *parser.numbers),
        .fields = xrealloc(NULL, BATCH_FIELDS, sizeof *parser.fields),
    };
    for (size_t i = 0; i < table->width; i++) {
        if (table->columns[i].type == COLUMN_NUMBER) {
            parser.points[i] = intakes[i].point;
        }
    }
    bool ok =
        read_batches(&parser, err) && read_tail(&parser, err) && oddities_finish(oddities, err);
    reader->contents->complete = true;
    for (size_t i = 0; ok && i < table->width; i++) {
        reader->contents->complete &=
            table->columns[i].type == COLUMN_TEXT || intakes[i].numbers == table->rows;
        ok = intake_finish(&intakes[i], reader, err);
    }
    free(parser.is_short);
    free(parser.points);
    free(parser.records);
    free(parser.next.records);
    free(parser.numbers);
    free(parser.fields);
    free(parser.waiting);
    return ok;
}
