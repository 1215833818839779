/* Delimited text: its first rows settle the dialect and the columns. rows.c reads the rest. */
#include "base/ascii.h"
#include "base/memory.h"
#include "formats/csv/column_types.h"
#include "formats/csv/header.h"
#include "formats/csv/rows.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    char separator;
    const char *name, *plural;
} separators[] = {
    {',', "comma", "commas"}, {';', "semicolon", "semicolons"},      {'\t', "tab", "tabs"},
    {'|', "bar", "bars"},     {SEPARATOR_SPACES, "space", "spaces"},
};

/* Whether `byte` may be a separator: it is ASCII, and is no quote, line end or part of a number. */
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
        if (ascii_same_n(at, "sep=", 4) && can_separate(at[4]) &&
            at + 5 + strspn(at + 5, "\",;\t ") == first.end) {
            *separator = at[4];
            reader->source.next = cursor;
        }
    }
    const char *word = settings_word(reader->request->settings, &read_option_sep);
    if (!word) {
        return true;
    }
    if (strcmp(word, "\\t") == 0) {
        word = "tab";
    } else if (ascii_same(word, "pipe")) {
        word = "bar";
    }
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        if (ascii_same(word, separators[i].name) || ascii_same(word, separators[i].plural)) {
            *separator = separators[i].separator;
            return true;
        }
    }
    *separator = *word;
    if (can_separate(*word) && word[1] == '\0') {
        return true;
    }
    return error_blame(err, "sep",
                       "'%s' cannot separate fields; give comma, semicolon, tab, bar, space or one "
                       "character that is no part of a number",
                       word);
}

/* Gives the table its columns, named by `header` and all of numbers for now. R and pandas write the
 * names of the rows in a first column that has no name, and that column is called `row`. */
static bool add_columns(struct reader *reader, const struct dialect *dialect,
                        const struct header *header, struct error *err)
{
    const struct sample_row *names = header->names;
    reader->contents->named = names != NULL;
    reader->contents->row_names =
        names && dialect->width > 1 &&
        (header->one_short || field_is(names->fields, "") || field_is(names->fields, "Unnamed: 0"));
    for (size_t i = 0; i < dialect->width; i++) {
        struct field name = {.text = "row", .length = 3};
        if (!names) {
            name.length = 0;
        } else if (i > 0 || !reader->contents->row_names) {
            name = names->fields[i - header->one_short];
            field_unescape(&name);
            field_tidy(&name, false);
        }
        const bool unnamed =
            name.length == 0 || (name.length > 9 && memcmp(name.text, "Unnamed: ", 9) == 0);
        reader->contents->unnamed = names && unnamed ? reader->contents->unnamed + 1 : 0;
        if (!reader_add_column(reader, name.text, name.length, COLUMN_NUMBER, err)) {
            return false;
        }
    }
    return true;
}

/* Says in `contents->form` how the file was read. `skipped` lines stood above the table. */
static void describe(struct contents *contents, const struct row_format *format,
                     const struct header *header, size_t skipped)
{
    const struct table *table = contents->table;
    struct text *form = &contents->form;
    size_t known = 0;
    while (known < COUNT_OF(separators) && separators[known].separator != format->separator) {
        known++;
    }
    if (table->width == 1) {
        text_add(form, "one column");
    } else if (known < COUNT_OF(separators)) {
        text_printf(form, "separated by %s", separators[known].plural);
    } else {
        text_printf(form, "separated by '%s'", excerpt(&format->separator, 1).text);
    }
    text_add(form, header->names ? ", with a header" : ", no header");
    if (skipped > 0) {
        text_printf(form, ", %zu line%s above skipped", skipped, plural(skipped));
    }
    bool commas = false;
    for (size_t i = 0; i < table->width; i++) {
        commas =
            commas || (table->columns[i].type == COLUMN_NUMBER && format->intakes[i].point == ',');
    }
    if (commas) {
        text_add(form, ", decimal commas");
    }
}

/* Decides everything that the sample can tell, and moves the source to the first row of data. */
static bool prepare(struct reader *reader, const struct dialect *dialect, struct row_format *format,
                    struct error *err)
{
    const struct header header = header_find(dialect, reader->request);
    const struct sample_row *above = header.units ? header.units : header.names;
    format->separator = dialect->separator;
    format->header_end = above ? above->record.last_line : 0;
    if (!add_columns(reader, dialect, &header, err)) {
        return false;
    }
    format->intakes = xcalloc(dialect->width, sizeof *format->intakes);
    if (!column_types_decide(reader, dialect, header.body, format->intakes, err)) {
        return false;
    }
    if (header.units) {
        reader_warn(reader, header.units->record.line,
                    "this line has words where numbers belong, and is skipped as a line of units");
    }
    const struct record *top = &dialect->rows[header.titles].record;
    describe(reader->contents, format, &header,
             header.titles > 0 ? top->line - reader->source.next.line : 0);

    /* The header has been unescaped in place, so it is passed without being scanned again. */
    if (header.body < dialect->count) {
        const struct record *first = &dialect->rows[header.body].record;
        reader->source.next = (struct cursor){first->start, first->line};
    } else {
        reader->source.next = dialect->after;
    }
    return true;
}

/* Sets the error for a sample that has no row. It reads on to learn whether the file has none, or
 * whether the table starts too far down. Returns false. */
static bool explain_no_rows(struct decoder *source, char separator, struct error *err)
{
    struct record record;
    size_t count;
    do {
        if (!records_take(source, separator, &record, 1, &count, err)) {
            return false;
        }
    } while (count > 0 && record_is_comment(&record, separator));
    if (count > 0) {
        return decoder_fail(source, record.line, err,
                            "no table starts by this line; skip= passes the lines above one");
    }
    return error_set(err, "'%s' has no rows", source->name);
}

bool delimited_read(struct reader *reader, char separator, struct error *err)
{
    struct row_format format = {0};
    struct dialect dialect = {0};
    bool ok = stated_separator(reader, &separator, err) &&
              dialect_find(&dialect, &reader->source, separator, err);
    if (ok && dialect.width == 0) {
        ok = explain_no_rows(&reader->source, dialect.separator, err);
    } else if (ok) {
        ok = prepare(reader, &dialect, &format, err) && rows_read(reader, &format, err);
    }
    dialect_free(&dialect);
    free(format.intakes);
    return ok;
}
