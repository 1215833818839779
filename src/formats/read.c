/* Opening a file, and handing it to the reader of its format. */
#include "formats/read.h"

#include "base/memory.h"
#include "formats/binary/binary.h"
#include "formats/reader/columns.h"
#include "formats/reader/reader.h"
#include "formats/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Moves `source` past the first `count` lines of its file. */
static bool skip_lines(struct decoder *source, size_t count, struct error *err)
{
    while (source->next.line <= count) {
        struct record record;
        size_t taken;
        if (!lines_take(source, &record, 1, &taken, err)) {
            return false;
        }
        if (taken == 0) {
            return error_blame(err, "skip", "'%s' has nothing after line %zu", source->name, count);
        }
        if (record.line > count) {
            source->next = (struct cursor){record.start, record.line};
        }
    }
    return decoder_slide(source, err);
}

/* Starts `source` on its text as the request's encoding= says. */
static bool start_text(struct decoder *source, const struct read_request *request,
                       struct error *err)
{
    const char *encoding = settings_word(request->settings, &read_option_encoding);
    if (!encoding && !request->without_options) {
        encoding = "UTF-8";
    }
    return decoder_start(source, encoding, err);
}

/* Starts the reader's source, which is a file of `kind`, on the CSV text of its cells. */
static bool start_binary(struct reader *reader, enum binary_kind kind, struct error *err)
{
    struct decoder *source = &reader->source;
    struct binary_file file = {.kind = kind};
    struct cell_grid grid = {.name = source->name};
    char *bytes = decoder_take_bytes(source, &file.length, err);
    file.bytes = bytes;
    bool ok = bytes && reader_given_point(reader, &grid.point, err);
    if (ok && kind == BINARY_WORKBOOK) {
        ok = workbook_convert(&file, reader, &grid, err);
    } else if (ok) {
        ok = labelled_convert(&file, reader, &grid, err);
    }
    memory_free(bytes);
    size_t length = 0;
    char *text = ok ? cell_grid_finish(&grid, &length, err) : NULL;
    cell_grid_free(&grid);
    if (!text) {
        return false;
    }
    reader->converted = true;
    return decoder_start_on(source, text, length, err);
}

/* Fails if the first file of a command is given an option that its `kind` has no use for. A later
 * file shares the first one's options, and passes over those that do not apply. */
static bool check_options(const struct reader *reader, enum binary_kind kind, struct error *err)
{
    const struct settings *settings = reader->request->settings;
    if (reader->request->like) {
        return true;
    }
    if (kind != BINARY_WORKBOOK && settings_has(settings, &read_option_sheet)) {
        return error_blame(err, read_option_sheet.name,
                           "sheet= chooses a sheet of a workbook, and '%s' is not one",
                           reader->source.name);
    }
    return true;
}

/* Replaces the options in `settings` that describe text by what is true of the text of a grid. */
static bool describe_grid(struct settings *settings, enum binary_kind kind, struct error *err)
{
    if (kind != BINARY_WORKBOOK) {
        settings_remove(settings, read_option_skip.name);
        if (!settings_has(settings, &read_option_footer) &&
            !settings_put_number(settings, &read_option_footer, 0, err)) {
            return false;
        }
    }
    return settings_put_word(settings, &read_option_format, "csv", err) &&
           settings_put_word(settings, &read_option_sep, "comma", err) &&
           settings_put_word(settings, &read_option_quote, "double", err);
}

/* Opens the reader's source, and moves it past the lines of skip=. `settings` are those of the
 * reader's request, and are changed to suit a file that is not text. */
static bool open_source(struct reader *reader, struct settings *settings, struct error *err)
{
    struct decoder *source = &reader->source;
    if (!decoder_peek(source, reader->request->path, reader->request->progress, err)) {
        return false;
    }
    const enum binary_kind kind =
        file_kind_binary(infile_own_name(source->file), source->raw, source->raw_length);
    bool ok = check_options(reader, kind, err);
    if (ok && kind == BINARY_NONE) {
        ok = start_text(source, reader->request, err);
    } else if (ok) {
        ok = start_binary(reader, kind, err) && describe_grid(settings, kind, err);
    }
    const size_t skip = settings_count(settings, &read_option_skip);
    if (!ok || skip == 0) {
        return ok;
    }
    return skip_lines(source, skip, err);
}

/* The format that format= gives, or else the one that the first window looks like. */
static enum file_format choose_format(const struct settings *settings, const struct decoder *source)
{
    if (settings_has(settings, &read_option_format)) {
        return (enum file_format)settings_choice(settings, &read_option_format);
    }
    if (arff_looks_like(source)) {
        return FORMAT_ARFF;
    }
    if (json_rows_look_like(source)) {
        return FORMAT_JSON;
    }
    if (libsvm_looks_like(source) && !settings_has(settings, &read_option_sep)) {
        return FORMAT_LIBSVM;
    }
    return FORMAT_CSV;
}

/* Reads a source that gives the CSV text of a file's cells. The file's form says already what the
 * file is, and the separator, which comes first in the form of delimited text, is left out. */
static bool read_cells(struct reader *reader, struct error *err)
{
    struct text *form = &reader->contents->form;
    char *kind = text_take(form);
    const bool ok = delimited_read(reader, ',', err);
    char *delimited = text_take(form);
    text_printf(form, "%s%s", kind, delimited + strcspn(delimited, ","));
    free(kind);
    free(delimited);
    return ok;
}

/* Chooses the format, and has its reader fill in the table. */
static bool read_format(struct reader *reader, struct error *err)
{
    const enum file_format format = choose_format(reader->request->settings, &reader->source);
    if (format != FORMAT_LIBSVM && format != FORMAT_ARFF && !reader->request->like &&
        reader->contents->rules.hash > 0) {
        return error_blame(err, read_option_hash.name,
                           "hash= folds the columns of a LIBSVM or ARFF file, and '%s' is not one",
                           reader->source.name);
    }
    if (reader->contents->form.length > 0) {
        return read_cells(reader, err);
    }
    if (format == FORMAT_CSV || format == FORMAT_TSV) {
        return delimited_read(reader, format == FORMAT_TSV ? '\t' : SEPARATOR_NONE, err);
    }
    bool ok;
    if (format == FORMAT_LIBSVM) {
        ok = libsvm_read(reader, err);
    } else if (format == FORMAT_ARFF) {
        ok = arff_read(reader, err);
    } else {
        ok = json_rows_read(reader, err);
    }
    if (!ok) {
        return false;
    }
    return reader_obey_text_option(reader, err);
}

/* Notes which columns numbers= names. Fails if one of them holds text. */
static bool obey_numbers_option(const struct reader *reader, struct error *err)
{
    struct contents *contents = reader->contents;
    const struct setting *named =
        settings_find(reader->request->settings, read_option_numbers.name);
    for (size_t i = 0; named && !reader->request->like && i < named->count; i++) {
        size_t column;
        if (!column_choose(contents->table, &read_option_numbers, named->words[i], &column, err)) {
            return false;
        }
        if (contents->table->columns[column].type != COLUMN_NUMBER) {
            return error_blame(err, read_option_numbers.name,
                               "column '%s' holds text, so numbers= cannot make numbers of it",
                               excerpt_of(contents->table->columns[column].name).text);
        }
        if (column >= contents->note_count) {
            contents_start_notes(contents);
        }
        contents->notes[column].vouched = true;
    }
    return true;
}

/* Fills in `rules` from hash=, tidy= and missing=. A later file takes the rules of the first file,
 * except that a missing= of its own replaces the first file's. */
static bool settle_rules(struct read_rules *rules, const struct read_request *request,
                         struct error *err)
{
    const struct setting *missing = settings_find(request->settings, read_option_missing.name);
    rules->hash = settings_count_or(request->settings, &read_option_hash, 0);
    rules->tidy = !request->literal && settings_yes(request->settings, &read_option_tidy);
    if (request->like && !read_rules_copy(rules, &request->like->rules, err)) {
        return false;
    }
    if (!missing) {
        return true;
    }
    words_free(&rules->missing);
    bool ok = true;
    for (size_t i = 0; ok && i < missing->count; i++) {
        uint32_t code;
        ok = words_add(&rules->missing, missing->words[i], strlen(missing->words[i]), &code, err);
    }
    return ok;
}

/* Makes every cell of `table` that equals `word` missing. The readers cannot do all of this by
 * comparing text: a number such as -999 may be spelled in many ways, and an ARFF file may declare a
 * word such as NA as a value. */
static void blank_cells(struct table *table, const char *word)
{
    double number = NAN;
    const bool numeric = number_is_plain(word, &number);
    for (struct column *column = table->columns; column < table->columns + table->width; column++) {
        const uint32_t code = words_find(&column->words, word, strlen(word));
        for (size_t row = 0; numeric && column->type == COLUMN_NUMBER && row < table->rows; row++) {
            column->numbers[row] = column->numbers[row] == number ? NAN : column->numbers[row];
        }
        for (size_t row = 0; code != WORD_MISSING && row < table->rows; row++) {
            column->codes[row] = column->codes[row] == code ? WORD_MISSING : column->codes[row];
        }
    }
}

/* Does what file_read does. If the bytes are not valid in the encoding, it fails and sets `*likely`
 * to the name of another encoding. */
static bool read_once(const struct read_request *request, struct contents *contents,
                      const char **likely, struct error *err)
{
    *contents = (struct contents){.table = table_new()};
    struct settings settings = {0};
    settings_merge(&settings, request->settings);
    struct read_request own = *request;
    own.settings = &settings;
    struct reader reader = {.request = &own, .contents = contents};
    struct decoder *source = &reader.source;
    bool ok = settle_rules(&contents->rules, request, err) &&
              open_source(&reader, &settings, err) && read_format(&reader, err) &&
              obey_numbers_option(&reader, err);
    /* If an archive has several files and none was named, that error replaces any other, since the
     * first file may not be the one that the user wants. */
    struct error several;
    if (source->file && !cancel_requested() && !infile_check_alone(source->file, &several)) {
        text_clear(&contents->warnings);
        *err = several;
        ok = false;
    }
    for (uint32_t i = 0; ok && contents->table->width > 0 && i < contents->rules.missing.count;
         i++) {
        contents->complete = false;
        blank_cells(contents->table, words_at(&contents->rules.missing, i));
    }
    if (ok && source->foreign) {
        text_printf(&contents->form, ", %s", source->encoding);
    }
    if (ok) {
        infile_describe(source->file, &contents->form);
        contents->fingerprint = infile_fingerprint(source->file);
    }
    *likely = source->likely;
    words_free(&reader.names);
    free(reader.categories);
    decoder_close(source);
    settings_free(&settings);
    return ok;
}

bool file_read(const struct read_request *request, struct contents *contents, struct error *err)
{
    const char *likely = NULL;
    if (read_once(request, contents, &likely, err)) {
        return true;
    }
    if (!likely || !request->literal || settings_has(request->settings, &read_option_encoding) ||
        strcmp(request->path, "-") == 0) {
        return false;
    }
    /* The release that saved the session guessed this encoding, so its `load` names none. */
    struct settings settings = {0};
    settings_merge(&settings, request->settings);
    struct read_request again = *request;
    again.settings = &settings;
    contents_free(contents);
    const bool ok = settings_put_word(&settings, &read_option_encoding, likely, err) &&
                    read_once(&again, contents, &likely, err);
    settings_free(&settings);
    return ok;
}

void contents_free(struct contents *contents)
{
    table_release(contents->table);
    contents_free_notes(contents);
    words_free(&contents->rules.missing);
    text_free(&contents->form);
    text_free(&contents->left_out);
    text_free(&contents->warnings);
    *contents = (struct contents){0};
}

struct table *table_read(const char *path, struct progress *progress, struct error *err)
{
    const struct settings none = {0};
    const struct read_request request = {
        path, &none, progress, .verbatim = true, .without_options = true, .literal = true};
    struct contents contents;
    struct table *table = file_read(&request, &contents, err) ? table_retain(contents.table) : NULL;
    contents_free(&contents);
    return table;
}
