/* Writing tables. One loop serves every format: a format is a record of the marks that go around
 * cells and rows, with a function that writes text and one that writes the heading. */
#include "formats/write.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "base/outfile.h"
#include "formats/latex.h"
#include "formats/markdown.h"
#include "formats/reader/columns.h"
#include "formats/text/record.h"
#include "formats/text/spell.h"
#include "results/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS_FOR_PEOPLE = 4, CELLS_PER_CHUNK = 4096, CHUNKS_PER_ROUND = 16 };

/* What is being written, in which format, and the text that it goes into. */
struct writer {
    struct text *out;
    const struct table *table;
    const struct table_format *format;
    const struct column **columns;
    char *sides; /* for each column, 'r' if it holds numbers and 'l' if it holds text */
    size_t width;
    int digits; /* significant digits, or 0 for exact numbers */
};

/* How one kind of file is written. A mark that is NULL is left out. */
struct table_format {
    const char *extension;
    const char *row_start, *between, *row_end;
    const char *between_rows;
    const char *missing;
    const char *infinities[2]; /* negative and positive, where they are not -inf and inf */
    void (*text)(const struct writer *writer, const char *text); /* escapes a cell or a name */
    void (*head)(const struct writer *writer); /* writes what precedes the first row */
    const char *foot;
    int digits; /* the default for digits=; 0 for exact numbers */
    bool keyed; /* each cell follows the name of its column */
};

/* Adds `mark`, unless it is NULL. A mark of one byte, as between cells, is copied without a
 * call. */
static void put(const struct writer *writer, const char *mark)
{
    struct text *out = writer->out;
    if (mark && mark[0] && !mark[1] && out->length + 1 < out->capacity) {
        memcpy(out->bytes + out->length++, mark, 2);
    } else if (mark) {
        text_add(out, mark);
    }
}

/* Writes a cell of a .csv or .tsv file. Text that a reader would take for a missing cell, a
 * separator, a comment or another format goes in quotes. Text that a spreadsheet would run as a
 * formula gets a ' before it. */
static void delimited_text(const struct writer *writer, const char *text)
{
    struct text *out = writer->out;
    const size_t length = strlen(text);
    const struct field field = {.text = (char *)text, .length = (uint32_t)length};
    const bool quoted = field_is_missing(&field, true) || strpbrk(text, ",;|\t\"\r\n") ||
                        strchr(" #%`[{@/<", *text) || text[length - 1] == ' ' ||
                        (text[length - 1] == '\'' && looks_like_formula(text, length)) ||
                        (writer->width == 1 && strchr(text, ' '));
    text_add(out, quoted ? "\"" : "");
    text_add(out, looks_like_formula(text, length) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"') {
            text_add_char(out, '"');
        }
        text_add_char(out, *text);
    }
    text_add(out, quoted ? "\"" : "");
}

static void json_text(const struct writer *writer, const char *text)
{
    struct text *out = writer->out;
    text_add_char(out, '"');
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            text_printf(out, "\\u%04x", (unsigned)*text);
        } else {
            text_add(out, *text == '"' || *text == '\\' ? "\\" : "");
            text_add_char(out, *text);
        }
    }
    text_add_char(out, '"');
}

static void markdown_text(const struct writer *writer, const char *text)
{
    markdown_add_text(writer->out, text);
}

static void latex_text(const struct writer *writer, const char *text)
{
    latex_add_text(writer->out, text);
}

/* Writes the names of the columns as a row. */
static void names_head(const struct writer *writer)
{
    put(writer, writer->format->row_start);
    for (size_t i = 0; i < writer->width; i++) {
        put(writer, i > 0 ? writer->format->between : NULL);
        writer->format->text(writer, writer->columns[i]->name);
    }
    put(writer, writer->format->row_end);
}

static void json_head(const struct writer *writer)
{
    text_add_char(writer->out, '[');
}

static void markdown_head(const struct writer *writer)
{
    names_head(writer);
    markdown_add_rule(writer->out, writer->sides, writer->width);
}

static void latex_head(const struct writer *writer)
{
    put(writer, "\\begin{tabular}{");
    put(writer, writer->sides);
    put(writer, "}\n\\hline\n");
    names_head(writer);
    put(writer, "\\hline\n");
}

static const struct table_format formats[] = {
    {.extension = ".csv",
     .between = ",",
     .row_end = "\n",
     .text = delimited_text,
     .head = names_head},
    {.extension = ".tsv",
     .between = "\t",
     .row_end = "\n",
     .text = delimited_text,
     .head = names_head},
    {.extension = ".json",
     .row_start = "\n  {",
     .between = ", ",
     .row_end = "}",
     .between_rows = ",",
     .missing = "null",
     .infinities = {"\"-inf\"", "\"inf\""},
     .text = json_text,
     .head = json_head,
     .foot = "\n]\n",
     .keyed = true},
    {.extension = ".md",
     .row_start = MARKDOWN_ROW_START,
     .between = MARKDOWN_BETWEEN_CELLS,
     .row_end = MARKDOWN_ROW_END,
     .text = markdown_text,
     .head = markdown_head,
     .digits = DIGITS_FOR_PEOPLE},
    {.extension = ".tex",
     .between = " & ",
     .row_end = " \\\\\n",
     .infinities = {"$-\\infty$", "$\\infty$"},
     .text = latex_text,
     .head = latex_head,
     .foot = "\\hline\n\\end{tabular}\n",
     .digits = DIGITS_FOR_PEOPLE},
};

static const char STANDARD_OUTPUT[] = "/dev/stdout";

bool table_path_is_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, STANDARD_OUTPUT) == 0;
}

/* The format that the extension of `path` names. Standard output gets CSV. */
static const struct table_format *find_format(const char *path, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    if (table_path_is_stdout(path)) {
        return &formats[0];
    }
    error_set(err, "cannot tell the format of '%s'; end its name in .csv, .tsv, .json, .md or .tex",
              path);
    return NULL;
}

bool table_check_path(const char *path, struct error *err)
{
    return find_format(path, err) != NULL;
}

static void write_number(const struct writer *writer, double number)
{
    if (isinf(number) && writer->format->infinities[0]) {
        put(writer, writer->format->infinities[number > 0]);
    } else if (writer->digits == 0 || (number == floor(number) && fabs(number) < 0x1p53)) {
        number_spell(writer->out, number); /* a count keeps all its digits */
    } else {
        put(writer, format_number(number, writer->digits).text);
    }
}

static void write_row(const struct writer *writer, size_t row)
{
    const struct table_format *format = writer->format;

    /* A row of empty cells would be read as an empty line. */
    bool vanishes = format->text == delimited_text;
    for (size_t i = 0; vanishes && i < writer->width; i++) {
        vanishes = column_is_missing(writer->columns[i], row);
    }
    put(writer, row > 0 ? format->between_rows : NULL);
    put(writer, format->row_start);
    for (size_t i = 0; i < writer->width; i++) {
        const struct column *column = writer->columns[i];
        put(writer, i > 0 ? format->between : NULL);
        if (format->keyed) {
            format->text(writer, column->name);
            put(writer, ": ");
        }
        if (format->digits == DIGITS_FOR_PEOPLE && results_ignores(writer->table, row, column)) {
            put(writer, RESULTS_NO_EFFECT);
        } else if (column_is_missing(column, row)) {
            put(writer, vanishes ? "NA" : format->missing);
        } else if (column->type == COLUMN_NUMBER) {
            write_number(writer, column->numbers[row]);
        } else {
            format->text(writer, column_text(column, row));
        }
    }
    put(writer, format->row_end);
}

/* The rows that are turned into text at one time, from row `first` on. Threads share them out in
 * chunks, and each chunk has its own entry in `texts`. */
struct round {
    struct chunk_loop loop;
    const struct writer *writer;
    size_t first;
    struct text *texts;
};

static void write_chunk(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct round *round = (const struct round *)loop;
    struct text *kept = &round->texts[chunk->first / loop->size];
    struct text text = *kept; /* a copy, since other threads write to the same cache line */
    struct writer writer = *round->writer;
    writer.out = &text;
    for (size_t i = 0; i < chunk->count; i++) {
        write_row(&writer, round->first + chunk->first + i);
    }
    *kept = text;
}

/* Writes the texts of a round to `stream` in order, and empties them. */
static void flush_texts(struct text *texts, FILE *stream)
{
    for (struct text *text = texts; text < texts + CHUNKS_PER_ROUND; text++) {
        fwrite(text_string(text), 1, text->length, stream);
        text_clear(text);
    }
}

static bool write_file(struct writer *writer, size_t rows, const char *path,
                       struct progress *progress, struct error *err)
{
    struct outfile file;
    if (!outfile_open(&file, table_path_is_stdout(path) ? STANDARD_OUTPUT : path, err)) {
        return false;
    }
    struct text texts[CHUNKS_PER_ROUND] = {0};
    const size_t size = size_max(CELLS_PER_CHUNK / size_max(writer->width, 1), 1);
    struct round round = {{write_chunk, .size = size}, writer, 0, texts};
    writer->out = texts;
    writer->format->head(writer);
    bool ok = true;
    for (; ok && round.first < rows && !ferror(file.stream); round.first += round.loop.count) {
        round.loop.count = size_min(rows - round.first, size * CHUNKS_PER_ROUND);
        ok = progress_report(progress, "writing", (double)round.first, (double)rows, err) &&
             chunks_run(&round.loop, NULL, err);
        if (ok) {
            flush_texts(texts, file.stream);
        }
    }
    if (ok) {
        put(writer, writer->format->foot);
        flush_texts(texts, file.stream);
    } else {
        outfile_abandon(&file);
    }
    for (size_t i = 0; i < CHUNKS_PER_ROUND; i++) {
        text_free(&texts[i]);
    }
    if (!ok) {
        return false;
    }
    return outfile_commit(&file, err);
}

/* Fills in the writer's `columns` and `sides`. Fails if `style` names an unknown column. */
static bool choose_columns(struct writer *writer, const struct write_style *style,
                           struct error *err)
{
    for (size_t i = 0; i < writer->width; i++) {
        if (style->column_count > 0) {
            writer->columns[i] = table_need(writer->table, style->columns[i], err);
        } else {
            writer->columns[i] = &writer->table->columns[i];
        }
        if (!writer->columns[i]) {
            return false;
        }
        writer->sides[i] = writer->columns[i]->type == COLUMN_NUMBER ? 'r' : 'l';
    }
    return true;
}

bool table_write(const struct table *table, const char *path, const struct write_style *style,
                 struct error *err)
{
    struct writer writer = {.table = table, .format = find_format(path, err)};
    if (!writer.format) {
        return false;
    }
    writer.digits = style->digits > 0 ? style->digits : writer.format->digits;
    writer.width = style->column_count > 0 ? style->column_count : table->width;
    writer.columns = xcalloc(writer.width + 1, sizeof *writer.columns);
    writer.sides = xcalloc(writer.width + 1, sizeof *writer.sides);
    bool ok = choose_columns(&writer, style, err) &&
              write_file(&writer, table->rows, path, style->progress, err);
    free(writer.sides);
    free(writer.columns);
    return ok;
}
