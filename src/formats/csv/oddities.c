/* Accounting for the lines that are not plain rows. All of this runs on one thread, in the order of
 * the file. */
#include "formats/csv/oddities.h"

#include "formats/csv/cut.h"

#include <assert.h>
#include <string.h>

/* Short rows are a habit, and not damage, if there are FEW_SHORT at least, and they are either
 * MANY_SHORT or one row in MANY_SHORT. */
enum { FEW_SHORT = 3, MANY_SHORT = 50 };

static void tally_add(struct tally *tally, size_t line)
{
    if (tally->count++ == 0) {
        tally->line = line;
    }
}

static size_t length_of(const struct record *record)
{
    return (size_t)(record->end - record->start);
}

/* Warns, once, of a comment that has the fields of a row. The row may have been commented out, or
 * its first cell may just begin with #. */
static void add_comment(struct oddities *oddities, const struct record *record)
{
    const struct dialect *dialect = oddities->dialect;
    tally_add(&oddities->comments, record->line);
    if (!oddities->warned_of_comment && *record->start == '#' &&
        dialect->separator != SEPARATOR_SPACES && dialect->width > 1 &&
        row_cut(dialect, record, NULL, 0).count >= dialect->width) {
        oddities->warned_of_comment = true;
        reader_warn(oddities->reader, record->line,
                    "this line begins with '#' and is skipped as a comment, but it has the fields "
                    "of a row; put quotes round its first field to keep it");
    }
}

/* Counts a record that another quoting had to read, and warns of a quote that may be stray. */
static void add_quotes(struct oddities *oddities, const struct record *record)
{
    if (record->quoting != oddities->dialect->quoting && record->quoting != QUOTE_DOUBLE) {
        tally_add(record->quoting == QUOTE_BACKSLASH ? &oddities->backslashes
                                                     : &oddities->stray_quotes,
                  record->line);
    }
    if (oddities->warned_of_quote ||
        settings_has(oddities->reader->request->settings, &read_option_quote)) {
        return;
    }
    if (record->split) {
        oddities->warned_of_quote = true;
        reader_warn(
            oddities->reader, record->line,
            "a quote opens here and closes on a later line, but the lines between look like rows, "
            "so both quotes are read as text; quote=none confirms that, and quote=double reads one "
            "cell of several lines");
    } else if (record->last_line > record->line && lines_are_rows(oddities->dialect, record)) {
        oddities->warned_of_quote = true;
        reader_warn(oddities->reader, record->line,
                    "a quote opens here and closes on line %zu, so %s lines that look like "
                    "rows are read as one; quote=double confirms that, and quote=none takes quotes "
                    "as plain text",
                    record->last_line, format_count(record->last_line - record->line + 1).text);
    }
}

bool oddities_is_header(const struct oddities *oddities, const struct record *record)
{
    const struct text *header = &oddities->header;
    return header->length > 0 && *record->start == *header->bytes &&
           length_of(record) == header->length &&
           memcmp(record->start, header->bytes, header->length) == 0;
}

size_t oddities_sift(struct oddities *oddities, struct record *records, size_t count)
{
    struct contents *contents = oddities->reader->contents;
    const char separator = oddities->dialect->separator;
    const enum quoting quoting = oddities->dialect->quoting;
    size_t last_line = oddities->last_line;
    bool spaced = oddities->spaced;
    struct record *kept = records;
    for (const struct record *record = records; record < records + count; record++) {
        if (record_is_comment(record, separator)) {
            add_comment(oddities, record);
            continue;
        }
        if (oddities_is_header(oddities, record)) {
            tally_add(&oddities->headers, record->line);
            continue;
        }
        spaced = record->line > last_line + 1 && last_line > 0;
        if (spaced && contents->gap_line == 0) {
            contents->gap_line = last_line + 1;
        }
        if (record->odd || record->quoting != quoting) {
            add_quotes(oddities, record);
        }
        last_line = record->last_line;
        if (kept != record) {
            *kept = *record;
        }
        kept++;
    }
    oddities->last_line = last_line;
    oddities->spaced = spaced;
    return (size_t)(kept - records);
}

static bool ragged_is_given(const struct oddities *oddities)
{
    return settings_has(oddities->reader->request->settings, &read_option_ragged);
}

bool oddities_allow_short(const struct oddities *oddities, size_t count)
{
    const struct reader *reader = oddities->reader;
    if (ragged_is_given(oddities)) {
        return settings_yes(reader->request->settings, &read_option_ragged);
    }
    return reader->contents->named && !reader->request->without_options &&
           row_may_be_short(oddities->dialect, count);
}

/* The advice that ends the error for a row of `count` fields. */
static const char *advice_for(const struct oddities *oddities, const struct record *record,
                              size_t count)
{
    assert(record->start);
    const struct dialect *dialect = oddities->dialect;
    if (*record->end == '\0' && count < dialect->width) {
        return ", or get the file again, since it seems to be cut off here";
    }
    if (row_may_be_short(dialect, count) && record->quoting != QUOTE_LOOSE &&
        !ragged_is_given(oddities)) {
        return ", or give ragged=yes if its last cells are empty";
    }
    if (record->quoting != QUOTE_NONE && memchr(record->start, '"', length_of(record))) {
        return quote_advice(record->start, record->end);
    }
    if (record->line == oddities->first_line) {
        return ", or give skip= to pass lines above the table, or sep=";
    }
    return ", or give sep= if the separator was misjudged, or footer= if the table ends above it";
}

bool oddities_refuse(const struct oddities *oddities, const struct record *record,
                     struct error *err)
{
    const struct decoder *source = &oddities->reader->source;
    const struct dialect *dialect = oddities->dialect;
    size_t count = 0;
    for (char *at = record->start; at; count++) {
        struct field field;
        at = field_cut(at, record->end, dialect->separator, record->quoting, &field);
        if (field.broken) {
            return decoder_fail(
                source, record->line, err,
                "the quote before '%s' is not closed where its field ends; close it%s",
                excerpt(field.text, field.length).text, quote_advice(record->start, record->end));
        }
    }
    return decoder_fail(source, record->line, err,
                        "this row has %zu field%s, but the others have %zu; mend it%s", count,
                        plural(count), dialect->width, advice_for(oddities, record, count));
}

/* Whether a cell of `kind` is all but unknown in the column of `profile`. */
static bool is_foreign(const struct column_profile *profile, enum cell_kind kind)
{
    return (kind == CELL_WORD && 5 * profile->words < profile->numbers) ||
           (kind == CELL_NUMBER && 5 * profile->numbers < profile->words);
}

/* Whether the short `record` lacks a cell in its middle: one of its cells is foreign to its own
 * column, and would suit the next. */
static bool is_shifted(const struct dialect *dialect, const struct record *record)
{
    const struct column_profile *profile = dialect->profiles;
    for (char *at = record->start; at; profile++) {
        struct field field;
        at = field_cut(at, record->end, dialect->separator, record->quoting, &field);
        const enum cell_kind kind = field_kind(&field);
        if (is_foreign(profile, kind) && !is_foreign(profile + 1, kind)) {
            return true;
        }
    }
    return false;
}

bool oddities_add_short(struct oddities *oddities, const struct record *record, struct error *err)
{
    const size_t count = row_cut(oddities->dialect, record, NULL, 0).count;
    const bool shortest = oddities->short_rows.count == 0 || count < oddities->shortest;
    if (!ragged_is_given(oddities) &&
        ((shortest && *record->end == '\0') || is_shifted(oddities->dialect, record))) {
        return oddities_refuse(oddities, record, err);
    }
    if (oddities->short_rows.count == 0) {
        oddities_refuse(oddities, record, &oddities->short_cause);
    }
    oddities->shortest = shortest ? count : oddities->shortest;
    tally_add(&oddities->short_rows, record->line);
    return true;
}

bool oddities_judge_end(struct oddities *oddities, const struct sample_row *rows, size_t count,
                        bool *footer, struct error *err)
{
    struct reader *reader = oddities->reader;
    const struct dialect *dialect = oddities->dialect;
    const struct record *record = &rows->record;
    const struct numeral text = excerpt(record->start, length_of(record));
    const bool apart = !oddities->spaced && record->line > oddities->last_line + 1;
    enum footer_kind kind = FOOTER_NOTE;
    const bool given = settings_has(reader->request->settings, &read_option_footer);
    if (!given) {
        kind = footer_judge(dialect, rows, count, apart, reader->contents->table);
    }
    *footer = kind == FOOTER_NOTE || kind == FOOTER_TOTAL;
    if (*footer) {
        oddities->footer = (struct tally){count, record->line};
        oddities->footer_kind = kind;
        oddities->footer_text = text;
        const struct sample_row *other = kind == FOOTER_NOTE ? rows_find_table(rows, count) : NULL;
        if (other && !given) {
            reader_warn(
                reader, other->record.line,
                "another table seems to start here, and is left out; footer=%zu confirms that",
                count);
        }
    } else if (kind == FOOTER_DOUBTFUL_NOTE) {
        reader_warn(reader, record->line,
                    "'%s' may be a note below the table, but is read as data; footer=%zu leaves it "
                    "out, and footer=0 keeps it",
                    text.text, count);
    } else if (kind == FOOTER_DOUBTFUL_TOTAL) {
        reader_warn(reader, record->line,
                    "'%s' may be a row of totals, but is read as data, since it does not add up; "
                    "footer=%zu leaves it out, and footer=0 keeps it",
                    text.text, count);
    }
    if (!*footer && dialect->extents && *record->end == '\0' && rows->reach < dialect->width) {
        return decoder_fail(
            &reader->source, record->line, err,
            "the file seems to be cut off in this row; if it is whole, end the line");
    }
    return true;
}

/* Adds a phrase such as ", 3 short rows filled in (the first on line 7)" to `form`. */
static void add_tally(struct text *form, const struct tally *tally, const char *noun,
                      const char *fate)
{
    if (tally->count > 0) {
        text_printf(form, ", %s %s%s %s (%sline %zu)", format_count(tally->count).text, noun,
                    plural(tally->count), fate, tally->count > 1 ? "the first on " : "",
                    tally->line);
    }
}

bool oddities_finish(const struct oddities *oddities, struct error *err)
{
    struct contents *contents = oddities->reader->contents;
    const size_t shorts = oddities->short_rows.count;
    const bool habit = shorts >= FEW_SHORT &&
                       (shorts >= MANY_SHORT || shorts * MANY_SHORT >= contents->table->rows);
    if (shorts > 0 && !habit && !ragged_is_given(oddities)) {
        *err = oddities->short_cause;
        return false;
    }
    if (shorts > 0 && shorts == contents->table->rows && !ragged_is_given(oddities)) {
        reader_warn(oddities->reader, oddities->short_rows.line,
                    "every row is shorter than the header, so the last column is empty; check that "
                    "no name has a separator in it, and give ragged=yes");
    }
    struct text *form = &contents->form;
    if (oddities->comments.count > 0) {
        text_printf(form, ", %s comment line%s skipped",
                    format_count(oddities->comments.count).text, plural(oddities->comments.count));
    }
    add_tally(form, &oddities->headers, "repeated header", "skipped");
    add_tally(form, &oddities->backslashes, "row", "with \\\" for a quote");
    add_tally(form, &oddities->stray_quotes, "row", "with a stray quote, kept as text");
    add_tally(form, &oddities->short_rows, "short row", "ended with missing cells");
    const struct tally *footer = &oddities->footer;
    if (footer->count > 0) {
        struct text *note = &contents->left_out;
        text_printf(note, "line %zu ('%s')", footer->line, oddities->footer_text.text);
        if (footer->count > 1) {
            text_printf(note, " and %zu more", footer->count - 1);
        }
        text_printf(note, " left out as %s",
                    oddities->footer_kind == FOOTER_TOTAL ? "totals" : "a footer");
        text_printf(form, ", %s", text_string(note));
    }
    return true;
}
