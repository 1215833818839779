/* Opening a file, and handing it to the reader of its format. */
#include "formats/read.h"

#include "base/memory.h"
#include "formats/reader/reader.h"
#include "formats/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool skip_lines(struct decoder *source, size_t count, struct error *err)
{
    while (source->next.line <= count) {
        struct record record;
        size_t taken;
        if (!records_take(source, SEPARATOR_NONE, &record, 1, &taken, err)) {
            return false;
        }
        if (taken == 0) {
            return error_blame(err, "skip", "'%s' has nothing after line %zu", source->name, count);
        }
        if (record.line > count) {
            source->next = (struct cursor){record.start, record.line};
        }
    }
    return count == 0 || decoder_slide(source, err);
}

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
    return libsvm_looks_like(source) && !settings_has(settings, &read_option_sep) ? FORMAT_LIBSVM
                                                                                  : FORMAT_CSV;
}

static bool read_format(struct reader *reader, struct error *err)
{
    const enum file_format format = choose_format(reader->request->settings, &reader->source);
    if (format != FORMAT_LIBSVM && !reader->request->like && reader->contents->rules.hash > 0) {
        return error_blame(err, read_option_hash.name,
                           "hash= folds the indices of a LIBSVM file, and '%s' is not one",
                           reader->source.name);
    }
    reader->source.quoting =
        (enum quoting)settings_choice(reader->request->settings, &read_option_quote);
    if (format == FORMAT_CSV || format == FORMAT_TSV) {
        return delimited_read(reader, format == FORMAT_TSV ? '\t' : SEPARATOR_NONE, err);
    }
    const bool ok = format == FORMAT_LIBSVM ? libsvm_read(reader, err)
                    : format == FORMAT_ARFF ? arff_read(reader, err)
                                            : json_rows_read(reader, err);
    return ok && reader_obey_text_option(reader, err);
}

/* A later file is read as the first one was, unless it is given missing= of its own. */
static bool settle_rules(struct read_rules *rules, const struct read_request *request,
                         struct error *err)
{
    const struct setting *missing = settings_find(request->settings, read_option_missing.name);
    rules->hash = settings_count_or(request->settings, &read_option_hash, 0);
    bool ok = !request->like || read_rules_copy(rules, &request->like->rules, err);
    if (missing) {
        words_free(&rules->missing);
    }
    for (size_t i = 0; ok && missing && i < missing->count; i++) {
        uint32_t code;
        ok = words_add(&rules->missing, missing->words[i], strlen(missing->words[i]), &code, err);
    }
    return ok;
}

/* A number such as -999 may be spelled in many ways, and ARFF may declare a word such as NA. */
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

bool file_read(const struct read_request *request, struct contents *contents, struct error *err)
{
    *contents = (struct contents){.table = table_new()};
    struct reader reader = {.request = request, .contents = contents};
    struct decoder *source = &reader.source;
    const char *encoding = settings_word(request->settings, &read_option_encoding);
    bool ok = settle_rules(&contents->rules, request, err) &&
              decoder_open(source, request->path, encoding, request->progress, err) &&
              skip_lines(source, settings_count(request->settings, &read_option_skip), err) &&
              read_format(&reader, err);
    /* Whatever was wrong with an archive's first file is beside the point if it has others. */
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
    if (ok && source->assumed_line > 0) {
        reader_warn(
            &reader, source->assumed_line,
            "the text is not UTF-8, so Windows-1252 was assumed; if it is not West "
            "European, name its encoding, as in encoding=windows-1251 or encoding=shift_jis");
    }
    if (ok && source->foreign) {
        text_printf(&contents->form, ", %s", source->encoding);
    }
    if (ok) {
        infile_describe(source->file, &contents->form);
    }
    words_free(&reader.names);
    decoder_close(source);
    return ok;
}

void contents_free(struct contents *contents)
{
    table_release(contents->table);
    free(contents->codes);
    words_free(&contents->rules.missing);
    text_free(&contents->form);
    text_free(&contents->warnings);
    *contents = (struct contents){0};
}

struct table *table_read(const char *path, struct progress *progress, struct error *err)
{
    const struct settings none = {0};
    const struct read_request request = {path, &none, progress, .verbatim = true};
    struct contents contents;
    struct table *table = file_read(&request, &contents, err) ? table_retain(contents.table) : NULL;
    contents_free(&contents);
    return table;
}
