/* Delimited text: its first rows settle the dialect and the columns. rows.c reads the rest. */
#include "base/ascii.h"
#include "base/memory.h"
#include "formats/csv/choose.h"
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
    if (line_scan(&reader->source, &cursor, &first) == SCAN_FOUND) {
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
static void describe(struct contents *contents, const struct dialect *dialect,
                     const struct intake *intakes, const struct header *header, size_t skipped)
{
    const struct table *table = contents->table;
    struct text *form = &contents->form;
    size_t known = 0;
    while (known < COUNT_OF(separators) && separators[known].separator != dialect->separator) {
        known++;
    }
    if (table->width == 1) {
        text_add(form, "one column");
    } else if (dialect->aligned) {
        text_add(form, "aligned columns");
    } else if (known < COUNT_OF(separators)) {
        text_printf(form, "separated by %s", separators[known].plural);
    } else {
        text_printf(form, "separated by '%s'", excerpt(&dialect->separator, 1).text);
    }
    text_add(form, header->names ? ", with a header" : ", no header");
    if (skipped > 0) {
        text_printf(form, ", %zu line%s above skipped", skipped, plural(skipped));
    }
    if (header->names && header->subheaders > 0) {
        const size_t first = header->names[1].record.line;
        const size_t last = header->names[header->subheaders].record.last_line;
        if (first == last) {
            text_printf(form, ", line %zu skipped as more of the header", first);
        } else {
            text_printf(form, ", lines %zu to %zu skipped as more of the header", first, last);
        }
    }
    if (dialect->quoting == QUOTE_SINGLE || dialect->quoting == QUOTE_BACKSLASH) {
        text_add(form, dialect->quoting == QUOTE_SINGLE ? ", single quotes" : ", \\\" for a quote");
    }
    bool commas = false;
    for (size_t i = 0; i < table->width; i++) {
        commas = commas || (table->columns[i].type == COLUMN_NUMBER && intakes[i].point == ',');
    }
    if (commas) {
        text_add(form, ", decimal commas");
    }
}

/* Warns where the sample does not show whether a row is data, part of the header or a total. */
static void warn_of_rows(struct reader *reader, const struct dialect *dialect,
                         const struct header *header)
{
    const struct sample_row *other = rows_find_table(dialect->rows, header->titles);
    if (other && !settings_has(reader->request->settings, &read_option_skip)) {
        const size_t line = dialect->rows[header->titles].record.line;
        reader_warn(reader, other->record.line,
                    "another table seems to start here, but only the one from line %zu on is read; "
                    "skip=%zu confirms that",
                    line, line - 1);
    }
    if (header->names && header->doubt == DOUBT_SUBHEADER) {
        reader_warn(
            reader, header->names[1].record.line,
            "this line has words where numbers belong, and is skipped as more of the header; "
            "header=yes reads it as data");
    } else if (header->names && header->doubt == DOUBT_NAMES) {
        reader_warn(reader, header->names->record.line,
                    "this line is read as the names of the columns, but it could be data; "
                    "header=yes or header=no settles it");
    } else if (header->doubt == DOUBT_FIRST_ROW) {
        reader_warn(reader, dialect->rows[header->body].record.line,
                    "this line is read as data, but its numbers could be the names of the columns; "
                    "header=yes or header=no settles it");
    }
    if (!reader->categories && footer_is_misplaced(dialect, header->body)) {
        reader_warn(
            reader, dialect->rows[header->body].record.line,
            "this line is read as data, but seems to be a row of totals; if it is, delete it");
    }
    const struct sample_row *subtotal = footer_find_subtotal(dialect, header->body);
    if (subtotal && !settings_has(reader->request->settings, &read_option_footer)) {
        reader_warn(reader, subtotal->record.line,
                    "this line adds up the rows above it, but is read as data, so sums count those "
                    "rows twice; delete the subtotals, or give footer=0 to keep them");
    }
}

/* Decides everything that the sample can tell, and moves the source to the first row of data. */
static bool prepare(struct oddities *oddities, struct dialect *dialect, struct intake *intakes,
                    struct error *err)
{
    struct reader *reader = oddities->reader;
    const struct header stated = {.names = dialect->rows, .body = 1};
    const struct header header =
        reader->categories ? stated : header_find(dialect, reader->request);
    struct cursor data = dialect->after;
    if (header.body < dialect->count) {
        const struct record *first = &dialect->rows[header.body].record;
        data = (struct cursor){first->start, first->line};
    }
    oddities->first_line = data.line;
    if (header.names) {
        const struct record *names = &header.names->record;
        oddities->last_line = header.names[header.subheaders].record.last_line;
        if (header.plain) {
            text_add_bytes(&oddities->header, names->start, (size_t)(names->end - names->start));
        }
    }
    /* The types of the columns are decided without the footer. */
    const size_t footer = settings_count(reader->request->settings, &read_option_footer);
    if (!settings_has(reader->request->settings, &read_option_footer) &&
        !reader->request->literal) {
        dialect->count = footer_in_sample(dialect, header.body);
    } else if (dialect->after.at == reader->source.end && header.body + footer < dialect->count) {
        dialect->count -= footer;
    }
    for (size_t i = header.body; header.plain && i < dialect->count; i++) {
        const struct record *row = &dialect->rows[i].record;
        dialect->rows[i].comment |= oddities_is_header(oddities, row);
    }
    if (!add_columns(reader, dialect, &header, err) ||
        !column_types_decide(reader, dialect, header.body, intakes, err)) {
        return false;
    }
    warn_of_rows(reader, dialect, &header);
    const struct record *top = &dialect->rows[header.titles].record;
    describe(reader->contents, dialect, intakes, &header,
             header.titles > 0 ? top->line - reader->source.next.line : 0);

    /* The header has been unescaped in place, so it is passed without being scanned again. */
    reader->source.next = data;
    return true;
}

/* Sets the error for a sample that has no row. It reads on to learn whether the file has none, or
 * whether the table starts too far down. Returns false. */
static bool explain_no_rows(struct decoder *source, char separator, struct error *err)
{
    struct record record;
    size_t count;
    do {
        if (!lines_take(source, &record, 1, &count, err)) {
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
    struct dialect dialect = {0};
    struct oddities oddities = {.reader = reader, .dialect = &dialect};
    bool ok = stated_separator(reader, &separator, err) &&
              dialect_choose(&dialect, reader, separator, err);
    if (ok && dialect.width == 0) {
        ok = explain_no_rows(&reader->source, dialect.separator, err);
    } else if (ok) {
        struct intake *intakes = xcalloc(dialect.width, sizeof *intakes);
        ok = prepare(&oddities, &dialect, intakes, err) && rows_read(&oddities, intakes, err);
        free(intakes);
    }
    text_free(&oddities.header);
    dialect_free(&dialect);
    return ok;
}
