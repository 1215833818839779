/* Reading a LIBSVM file: index k becomes the column xk, and the label the last column.
 * The pairs are gathered first, since only the whole file tells which columns there are. Past the
 * limit on features, an index gets a column only if an option names it, or by hashing. */
#include "base/chunks.h"
#include "base/memory.h"
#include "data/recipe.h"
#include "formats/libsvm_line.h"
#include "formats/reader/columns.h"
#include "formats/reader/reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_ROWS = 4096, ROWS_PER_CHUNK = 256 };

/* Until the columns exist, a value is kept with a 16-bit slot that stands for its column. Under
 * hash=, the slot is the bucket. Otherwise an index below NEAR_SLOTS is near, and is its own slot.
 * A higher index is far, and is kept only if it is named: its slot is NEAR_SLOTS plus its place in
 * `named`. */
enum { NEAR_SLOTS = 2 * MAX_FEATURES - 1, MOST_NAMED = 2 * MAX_FEATURES };

/* The state of reading a LIBSVM file: the present batch of lines, and the values of all rows so
 * far. */
struct libsvm_parser {
    struct reader *reader;
    struct intake label;        /* the table's only column until the end */
    size_t buckets;             /* of hash=, or 0 */
    uint64_t named[MOST_NAMED]; /* the indices that options or an earlier file name, rising */
    size_t named_count;
    uint64_t highest; /* of all indices */
    uint64_t width;   /* the highest index, but for those past the limit that are named */
    size_t far_line;  /* the first line that takes `width` past the limit on features, or 0 */
    bool zero;        /* indices start at 0 */

    struct record records[BATCH_ROWS];
    struct sparse_row rows[BATCH_ROWS];
    uint64_t widths[BATCH_ROWS];
    struct pair *pairs;
    size_t pair_capacity;

    /* Row i has the cells from starts[i] up to starts[i + 1]. */
    size_t *starts;
    uint16_t *slots;
    double *values;
    size_t cell_capacity;
    double *columns[NEAR_SLOTS + MOST_NAMED]; /* by slot; NULL where there is none */
};

/* A loop over rows that threads share out. */
struct row_loop {
    struct chunk_loop loop;
    struct libsvm_parser *parser;
};

static int compare_indices(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void name_index(struct libsvm_parser *parser, const char *name)
{
    if (is_sparse_name(name) && parser->named_count < MOST_NAMED) {
        parser->named[parser->named_count++] = strtoull(name + 1, NULL, 10);
    }
}

/* Fills in `parser->named` from the columns of an earlier file, or else from the options. */
static void name_indices(struct libsvm_parser *parser)
{
    const struct read_request *request = parser->reader->request;
    for (size_t i = 0; request->like && i < request->like->width; i++) {
        name_index(parser, request->like->columns[i].name);
    }
    const struct setting *lists[] = {request->keep, request->drop, request->label,
                                     settings_find(request->settings, read_option_text.name)};
    for (size_t list = 0; !request->like && list < COUNT_OF(lists); list++) {
        for (size_t i = 0; lists[list] && i < lists[list]->count; i++) {
            name_index(parser, lists[list]->words[i]);
        }
    }
    qsort(parser->named, parser->named_count, sizeof *parser->named, compare_indices);
    size_t distinct = 0;
    for (size_t i = 0; i < parser->named_count; i++) {
        if (distinct == 0 || parser->named[i] != parser->named[distinct - 1]) {
            parser->named[distinct++] = parser->named[i];
        }
    }
    parser->named_count = distinct;
}

/* Gives each pair its bucket and its sign, and leaves no more pairs than buckets. */
static void hash_row(struct sparse_row *row, size_t buckets)
{
    for (struct pair *pair = row->pairs; pair < row->pairs + row->count; pair++) {
        *pair = pair_fold(*pair, buckets);
    }
    if (row->count > buckets) {
        double *sums = xcalloc(buckets, sizeof *sums);
        for (size_t i = 0; i < row->count; i++) {
            sums[row->pairs[i].index] += row->pairs[i].value;
        }
        for (row->count = 0; row->count < buckets; row->count++) {
            row->pairs[row->count] = (struct pair){row->count, sums[row->count]};
        }
        free(sums);
    }
}

static const uint64_t *find_named(const struct libsvm_parser *parser, uint64_t index)
{
    return bsearch(&index, parser->named, parser->named_count, sizeof index, compare_indices);
}

/* The highest index of `row`, leaving aside named indices that are past the limit on features. */
static uint64_t row_width(const struct sparse_row *row, const struct libsvm_parser *parser)
{
    for (size_t i = row->count; i-- > 0;) {
        const uint64_t index = row->pairs[i].index;
        if (index <= MAX_FEATURES || !find_named(parser, index)) {
            return index;
        }
    }
    return 0;
}

/* Gives the far indices that are named their slots, and drops the others. */
static void select_row(struct sparse_row *row, const struct libsvm_parser *parser)
{
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++) {
        struct pair pair = row->pairs[i];
        if (pair.index >= NEAR_SLOTS) {
            const uint64_t *named = find_named(parser, pair.index);
            if (!named) {
                continue;
            }
            pair.index = NEAR_SLOTS + (uint64_t)(named - parser->named);
        }
        row->pairs[kept++] = pair;
    }
    row->count = kept;
}

/* Cuts a chunk of the batch's lines into pairs. Each row's pairs go to a place that is worked out
 * from the row's offset in the text, so threads never overlap. */
static void cut_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    struct libsvm_parser *parser = ((const struct row_loop *)loop)->parser;
    const char *start = parser->records[0].start;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        struct sparse_row *row = &parser->rows[i];
        const size_t offset = (size_t)(parser->records[i].start - start) / SHORTEST_PAIR + i;
        sparse_row_cut(row, &parser->records[i], parser->label.point, parser->pairs + offset);
        parser->widths[i] = row_width(row, parser);
        if (parser->buckets > 0) {
            hash_row(row, parser->buckets);
        } else if (row->highest >= NEAR_SLOTS) {
            select_row(row, parser);
        }
    }
}

static bool refuse_width(const struct libsvm_parser *parser, struct error *err)
{
    const struct read_request *request = parser->reader->request;
    return decoder_fail(
        &parser->reader->source, parser->far_line, err,
        "the index in this row is past the limit of %s features%s%s",
        format_count(MAX_FEATURES).text,
        request->like ? "" : "; hash=1000 folds all indices into 1,000 features",
        request->like || request->verbatim ? "" : ", and keep=x1,x2 takes those by name");
}

/* Row `index` of the batch becomes row `position` of the table. */
static bool store_row(struct libsvm_parser *parser, size_t index, size_t position,
                      struct error *err)
{
    const struct reader *reader = parser->reader;
    struct sparse_row *row = &parser->rows[index];
    const size_t line = parser->records[index].line;
    const size_t start = parser->starts[position];
    for (size_t i = 0; i < row->count; i++) {
        parser->slots[start + i] = (uint16_t)row->pairs[i].index;
        parser->values[start + i] = row->pairs[i].value;
        reader->contents->complete &= !isnan(row->pairs[i].value);
    }
    parser->starts[position + 1] = start + row->count;
    parser->zero = parser->zero || (row->count > 0 && row->pairs->index == 0);
    parser->highest = row->highest > parser->highest ? row->highest : parser->highest;
    parser->width = parser->widths[index] > parser->width ? parser->widths[index] : parser->width;
    if (parser->width > MAX_FEATURES && parser->far_line == 0 && parser->buckets == 0) {
        parser->far_line = line;
        if (parser->named_count == 0) {
            return refuse_width(parser, err);
        }
    }
    if (parser->label.point == '.' && memchr(row->label.text, ',', row->label.length)) {
        return decoder_fail(&reader->source, line, err,
                            "'%s' is several labels, and a row takes one",
                            excerpt(row->label.text, row->label.length).text);
    }
    return intake_put(&parser->label, reader, position, &row->label, line, err);
}

/* Makes room for `rows` more rows, which have `cells` values in all. */
static bool make_room(struct libsvm_parser *parser, size_t rows, size_t cells, struct error *err)
{
    struct table *table = parser->reader->contents->table;
    const size_t needed = parser->starts[table->rows] + cells;
    if (!table_resize(table, table->rows + rows, err)) {
        return false;
    }
    size_t *starts =
        memory_resize(parser->starts, table->capacity + 1, sizeof *starts, "the rows", err);
    if (!starts) {
        return false;
    }
    parser->starts = starts;
    if (needed <= parser->cell_capacity) {
        return true;
    }
    const size_t capacity = needed + needed / 4;
    uint16_t *slots = memory_resize(parser->slots, capacity, sizeof *slots, "the rows", err);
    if (!slots) {
        return false;
    }
    parser->slots = slots;
    double *values = memory_resize(parser->values, capacity, sizeof *values, "the rows", err);
    if (!values) {
        return false;
    }
    parser->values = values;
    parser->cell_capacity = capacity;
    return true;
}

static bool read_batch(struct libsvm_parser *parser, size_t count, struct error *err)
{
    const char *const start = parser->records[0].start;
    const size_t needed =
        (size_t)(parser->records[count - 1].end - start) / SHORTEST_PAIR + count + 1;
    if (needed > parser->pair_capacity) {
        parser->pairs = xrealloc(parser->pairs, needed, sizeof *parser->pairs);
        parser->pair_capacity = needed;
    }
    const struct row_loop cutting = {{cut_rows, .count = count, .size = ROWS_PER_CHUNK}, parser};
    if (!chunks_run(&cutting.loop, NULL, err)) {
        return false;
    }
    size_t added = 0, cells = 0;
    for (size_t i = 0; i < count; i++) {
        if (parser->rows[i].flaw != FLAW_NONE) {
            return sparse_row_explain(&parser->rows[i], &parser->reader->source,
                                      parser->records[i].line, err);
        }
        added += !parser->rows[i].comment;
        cells += parser->rows[i].count;
    }
    size_t position = parser->reader->contents->table->rows;
    bool ok = make_room(parser, added, cells, err);
    for (size_t i = 0; ok && i < count; i++) {
        if (!parser->rows[i].comment) {
            ok = store_row(parser, i, position++, err);
        }
    }
    return ok;
}

/* Fails if `list` gives a column by its number. In a table of only some of the columns, a column's
 * number would not be its index. */
static bool check_named(const struct libsvm_parser *parser, const struct setting *list,
                        struct error *err)
{
    for (size_t i = 0; list && i < list->count; i++) {
        const char *word = list->words[i];
        if (word[strspn(word, "0123456789")] == '\0') {
            return error_blame(err, list->spec->name,
                               "'%s' is too wide for columns to go by number; write x%s",
                               parser->reader->source.name, word);
        }
    }
    return true;
}

/* Which columns the table gets: one for each of the first `run` indices or buckets, and then one
 * for each named index from `named[rest]` on. */
struct extent {
    size_t run, rest;
};

/* Fills in `extent`, and sets `rules.selected` in the contents if some indices get no column. Fails
 * if the table would be too wide. */
static bool settle_extent(struct libsvm_parser *parser, struct extent *extent, struct error *err)
{
    const struct read_request *request = parser->reader->request;
    bool *selected = &parser->reader->contents->rules.selected;
    const bool far = parser->highest > MAX_FEATURES;
    if (parser->buckets > 0 || !(far || *selected)) {
        const size_t indices = (size_t)parser->highest + parser->zero;
        *extent =
            (struct extent){parser->buckets > 0 ? parser->buckets : indices, parser->named_count};
        return true;
    }
    if (request->like && !*selected && parser->far_line > 0) {
        reader_warn(parser->reader, parser->far_line,
                    "indices beyond the first file's width, as in this row, are ignored");
    }
    *extent = (struct extent){0};
    if (!request->like && !request->keep) {
        while (extent->rest < parser->named_count && parser->named[extent->rest] <= parser->width) {
            extent->rest++;
        }
        if (parser->width >= NEAR_SLOTS - 1 || parser->width > MAX_FEATURES + extent->rest) {
            return refuse_width(parser, err);
        }
        extent->run = (size_t)parser->width + parser->zero;
    }
    *selected = request->like || request->keep || extent->rest < parser->named_count;
    if (request->like || !*selected) {
        return true;
    }
    const struct setting *lists[] = {request->keep, request->drop, request->label,
                                     settings_find(request->settings, read_option_text.name)};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!check_named(parser, lists[i], err)) {
            return false;
        }
    }
    return true;
}

/* Adds a column of zeros for `index`, which will take the values kept under `slot`. */
static bool add_column(struct libsvm_parser *parser, uint64_t index, size_t slot, struct error *err)
{
    char *name = text_format("%c%" PRIu64, parser->buckets > 0 ? 'h' : 'x', index);
    const struct column *column = table_add_zeros(parser->reader->contents->table, name, err);
    free(name);
    parser->columns[slot] = column ? column->numbers : NULL;
    if (!column) {
        return false;
    }
    return cancel_poll(err);
}

/* Adds all the columns of values, and moves the label behind them. */
static bool add_columns(struct libsvm_parser *parser, struct error *err)
{
    struct table *table = parser->reader->contents->table;
    struct extent extent;
    if (!settle_extent(parser, &extent, err)) {
        return false;
    }
    const size_t count = extent.run + parser->named_count - extent.rest;
    /* A small file can stand for a huge table, which is refused before any of it is made. */
    table->capacity = table->rows;
    if (!memory_admits((double)table->rows * (double)(count * sizeof(double)), "the rows", err)) {
        return error_prefix(err, "%s: ", parser->reader->source.name);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < extent.run; i++) {
        if (parser->buckets > 0) {
            ok = add_column(parser, i + 1, i, err);
        } else {
            ok = add_column(parser, i + !parser->zero, i + !parser->zero, err);
        }
    }
    for (size_t i = extent.rest; ok && i < parser->named_count; i++) {
        const uint64_t index = parser->named[i];
        ok = add_column(parser, index, index < NEAR_SLOTS ? (size_t)index : NEAR_SLOTS + i, err);
    }
    const struct column label = table->columns[0];
    memmove(table->columns, table->columns + 1, (table->width - 1) * sizeof label);
    table->columns[table->width - 1] = label;
    return ok;
}

/* Copies the values of a chunk of rows into their columns. */
static void fill_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct libsvm_parser *parser = ((const struct row_loop *)loop)->parser;
    for (size_t row = chunk->first; row < chunk->first + chunk->count; row++) {
        for (size_t cell = parser->starts[row]; cell < parser->starts[row + 1]; cell++) {
            double *column = parser->columns[parser->slots[cell]];
            if (parser->buckets > 0) {
                column[row] += parser->values[cell];
            } else if (column) {
                column[row] = parser->values[cell];
            }
        }
    }
}

bool libsvm_read(struct reader *reader, struct error *err)
{
    struct libsvm_parser *parser = xcalloc(1, sizeof *parser);
    struct contents *contents = reader->contents;
    parser->reader = reader;
    parser->label.undecided = true;
    parser->buckets = contents->rules.hash;
    parser->starts = memory_alloc(1, sizeof *parser->starts, "the rows", err);
    name_indices(parser);
    contents->named = contents->sparse = contents->complete = true;

    bool ok = parser->starts && reader_given_point(reader, &parser->label.point, err) &&
              table_add_column(contents->table, "label", COLUMN_NUMBER, err);
    for (size_t count = 1; ok && count > 0;) {
        ok = lines_take(&reader->source, parser->records, BATCH_ROWS, &count, err);
        if (ok && count > 0) {
            ok = read_batch(parser, count, err);
        }
    }
    const struct row_loop filling = {
        {fill_rows, .count = contents->table->rows, .size = 4 * (size_t)ROWS_PER_CHUNK}, parser};
    ok = ok && intake_finish(&parser->label, reader, err) && add_columns(parser, err) &&
         chunks_run(&filling.loop, NULL, err);
    contents->complete &= parser->label.numbers == contents->table->rows && !parser->buckets;

    text_add(&contents->form, parser->label.point == ',' ? "LIBSVM, decimal commas" : "LIBSVM");
    if (parser->buckets > 0) {
        text_printf(&contents->form, ", indices up to %s hashed into %s column%s",
                    format_count((size_t)parser->highest).text, format_count(parser->buckets).text,
                    plural(parser->buckets));
    } else if (contents->rules.selected) {
        const bool only_named = reader->request->keep || reader->request->like;
        text_add(&contents->form,
                 only_named ? ", only the indices named" : ", far indices only as named");
    }
    memory_free(parser->starts);
    memory_free(parser->slots);
    memory_free(parser->values);
    free(parser->pairs);
    free(parser);
    return ok;
}
