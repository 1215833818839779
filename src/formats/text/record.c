/* Finding where records and fields end.
 * A quote opens only at the start of a field, so that the inch mark in 5'11" is text. */
#include "formats/text/record.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/text/number.h"

#include <string.h>

/* Whether `byte` is a blank that may surround a field. A blank that separates fields is not. */
static bool is_padding(char byte, char separator)
{
    return is_blank(byte) && byte != separator;
}

/* Whether a field starts at `place`, in the record that begins at `start`. */
static bool starts_field(const char *start, const char *place, char separator)
{
    if (separator == SEPARATOR_SPACES) {
        return place == start || is_blank(place[-1]);
    }
    while (place > start && is_padding(place[-1], separator)) {
        place--;
    }
    return place == start || place[-1] == separator;
}

static char quote_mark(enum quoting quoting)
{
    return quoting == QUOTE_SINGLE ? '\'' : '"';
}

/* The quote that closes the one at `open`, or NULL. */
static char *closing_quote(char *open, const char *end, enum quoting quoting)
{
    for (char *at = open + 1; at < end; at += 2) {
        char *quote = memchr(at, *open, (size_t)(end - at));
        char *backslash = NULL;
        if (quote && quoting == QUOTE_BACKSLASH) {
            backslash = memchr(at, '\\', (size_t)(quote - at));
        }
        if (!backslash &&
            (!quote || quote + 1 == end || quote[1] != *open || quoting == QUOTE_BACKSLASH)) {
            return quote;
        }
        at = backslash ? backslash : quote;
    }
    return NULL;
}

/* Whether a field ends at `place`, leaving aside padding. */
static bool ends_field(const char *place, const char *end, char separator)
{
    while (place < end && is_padding(*place, separator)) {
        if (separator == SEPARATOR_SPACES) {
            return true;
        }
        place++;
    }
    return place == end || *place == separator || *place == '\r' || *place == '\n';
}

/* For QUOTE_LOOSE: the first quote after `open` that ends a field, or NULL if another quoted field
 * or the end of the record comes sooner. */
static char *loose_closing_quote(char *open, const char *end, char separator)
{
    for (char *at = open + 1; at < end; at++) {
        if (*at == '"' && ends_field(at + 1, end, separator)) {
            return at;
        }
        if (*at == '"' && at[-1] == separator && separator != SEPARATOR_SPACES) {
            break;
        }
        at += *at == '"' && at[1] == '"' && !ends_field(at + 2, end, separator);
    }
    return NULL;
}

/* Finds the end of `record`, whose start, first line and quoting are set. Returns false if a quote
 * stays open. */
static bool find_end(const struct decoder *source, char separator, struct record *record)
{
    const char mark = quote_mark(record->quoting);
    const char *stops = mark == '"' ? "\r\n\"" : "\r\n'";
    if (record->quoting == QUOTE_NONE || record->quoting == QUOTE_LOOSE) {
        stops = "\r\n";
    }
    for (char *at = record->start;; at++) {
        at += strcspn(at, stops);
        if (*at != mark) {
            record->end = at;
            return true;
        }
        if (starts_field(record->start, at, separator)) {
            char *close = closing_quote(at, source->end, record->quoting);
            if (!close) {
                return false;
            }
            const size_t lines = count_line_ends(at, close);
            record->last_line += lines;
            record->odd |=
                lines > 0 || close[-1] == '\\' || !ends_field(close + 1, source->end, separator);
            at = close;
        }
    }
}

/* Whether the text has nothing but blanks, separators and DOS's end-of-file mark. */
static bool is_empty(const char *at, const char *end, char separator)
{
    enum { DOS_END_OF_FILE = 0x1a };
    while (at < end && (is_blank(*at) || *at == separator || *at == DOS_END_OF_FILE)) {
        at++;
    }
    return at == end;
}

enum scan_result record_scan(const struct decoder *source, struct cursor *cursor, char separator,
                             enum quoting quoting, struct record *record)
{
    while (cursor->at < source->end) {
        *record = (struct record){cursor->at, NULL, cursor->line, cursor->line, .quoting = quoting};
        if (!find_end(source, separator, record)) {
            return SCAN_UNCLOSED;
        }
        char *const end = record->end;
        /* A CR that ends the window may be half of a CRLF. */
        if (!source->ended && source->end - end < 2) {
            break;
        }
        cursor->at = end + (*end != '\0') + (*end == '\r' && end[1] == '\n');
        cursor->line = record->last_line + 1;
        if (!is_empty(record->start, end, separator)) {
            return SCAN_FOUND;
        }
    }
    return SCAN_END;
}

enum scan_result line_scan(const struct decoder *source, struct cursor *cursor, struct record *line)
{
    return record_scan(source, cursor, SEPARATOR_NONE, QUOTE_NONE, line);
}

static bool refuse_long_line(const struct decoder *source, size_t line, struct error *err)
{
    return decoder_fail(source, line, err, "the line is longer than the limit of 1 MB");
}

const char *quote_advice(const char *at, const char *end)
{
    for (; at < end; at++) {
        if (at[0] == '\\' && at[1] == '"') {
            return ", or give quote=backslash if a quote in the text is written \\\"";
        }
    }
    return ", write a quote that belongs to the text as \"\", or give quote=none if quotes are "
           "plain text";
}

bool records_take(struct decoder *source, const struct scanner *scanner, struct record *records,
                  size_t most, size_t *count, struct error *err)
{
    *count = 0;
    while (*count < most) {
        struct record *record = &records[*count];
        const enum scan_result result = scanner->scan(scanner, source, &source->next, record);
        if (result == SCAN_FOUND) {
            if (record->end - record->start > DECODER_MAX_LINE) {
                return refuse_long_line(source, record->line, err);
            }
            ++*count;
            continue;
        }
        if (*count > 0) {
            break;
        }
        const bool full = source->end - source->next.at > DECODER_MAX_LINE + 1;
        if (result == SCAN_UNCLOSED && (source->ended || full)) {
            return decoder_fail(source, source->next.line, err,
                                "a quote opens here and is never closed; close it%s",
                                quote_advice(source->next.at, source->end));
        }
        if (source->ended) {
            break;
        }
        if (full) {
            return refuse_long_line(source, source->next.line, err);
        }
        if (!decoder_slide(source, err)) {
            return false;
        }
    }
    return true;
}

static enum scan_result scan_line(const struct scanner *scanner, const struct decoder *source,
                                  struct cursor *cursor, struct record *line)
{
    (void)scanner;
    return line_scan(source, cursor, line);
}

bool lines_take(struct decoder *source, struct record *lines, size_t most, size_t *count,
                struct error *err)
{
    static const struct scanner scanner = {scan_line};
    return records_take(source, &scanner, lines, most, count, err);
}

static char *find_separator(char *at, const char *end, char separator)
{
    while (at < end && (separator == SEPARATOR_SPACES ? !is_blank(*at) : *at != separator)) {
        at++;
    }
    return at;
}

char *field_cut(char *at, char *end, char separator, enum quoting quoting, struct field *field)
{
    while (at < end && (*at == ' ' || is_padding(*at, separator))) {
        at++;
    }
    char *close = NULL;
    if (at < end && *at == quote_mark(quoting) && quoting != QUOTE_NONE) {
        close = quoting == QUOTE_LOOSE ? loose_closing_quote(at, end, separator)
                                       : closing_quote(at, end, quoting);
    }
    char *const stop = find_separator(close ? close : at, end, separator);
    char *last = stop;
    while (last > at && is_blank(last[-1])) {
        last--;
    }
    *field = (struct field){.text = at, .length = (uint32_t)(last - at)};
    if (close) {
        field->text = at + 1;
        field->length = (uint32_t)(close - field->text);
        field->quoted = true;
        const char *escape =
            memchr(field->text, quoting == QUOTE_BACKSLASH ? '\\' : *at, field->length);
        field->escape = *(escape ? escape : "");
        field->broken = last != close + 1;
    }
    if (separator == SEPARATOR_SPACES) {
        char *next = skip_blanks(stop, end);
        return next < end ? next : NULL;
    }
    return stop < end ? stop + 1 : NULL;
}

void field_unescape(struct field *field)
{
    if (!field->escape) {
        return;
    }
    char *const text = field->text;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < field->length; i++) {
        if (text[i] == field->escape && i + 1 < field->length &&
            (text[i + 1] == field->escape || text[i + 1] == '"')) {
            i++;
        }
        text[kept++] = text[i];
    }
    field->length = kept;
    field->escape = '\0';
}

bool looks_like_formula(const char *text, size_t length)
{
    const char *const end = text + length;
    while (text < end && *text == '\'') {
        text++;
    }
    double number;
    return end - text > 1 && strchr("=+-@\t\r", *text) &&
           number_scan(text, end, '.', &number) != end;
}

void field_tidy(struct field *field, bool keep_spaces)
{
    char *end = field->text + field->length;
    if (!keep_spaces) {
        field->text = skip_blanks(field->text, end);
        while (end > field->text && is_blank(end[-1])) {
            end--;
        }
    }
    if (field->text < end && *field->text == '\'' && (field->quoted || end[-1] != '\'') &&
        looks_like_formula(field->text, (size_t)(end - field->text))) {
        field->text++;
    }
    field->length = (uint32_t)(end - field->text);
}

bool field_is(const struct field *field, const char *word)
{
    return field->length == strlen(word) && ascii_same_n(field->text, word, field->length);
}

bool field_is_missing(const struct field *field, bool among_numbers)
{
    static const char *const always[] = {"?", "n/a", "nan", "-nan", "null", "#n/a", "<na>"};
    static const char *const numeric[] = {"na", "none", ".", "-", "\\N"};
    enum { LONGEST = 4 };
    if (field->length > LONGEST) {
        return false;
    }
    /* NA must be in capitals, since in a column of text Na may be sodium. */
    bool missing = field->length == 0 || (field->length == 2 && memcmp(field->text, "NA", 2) == 0);
    if (missing || !strchr("?nN-#<.\\", *field->text)) { /* how the words above start */
        return missing;
    }
    for (size_t i = 0; i < COUNT_OF(always); i++) {
        missing = missing || field_is(field, always[i]);
    }
    for (size_t i = 0; among_numbers && i < COUNT_OF(numeric); i++) {
        missing = missing || field_is(field, numeric[i]);
    }
    return missing;
}

struct numeral excerpt(const char *text, size_t length)
{
    struct numeral shown = {{0}};
    size_t kept = length;
    if (length >= sizeof shown.text) {
        kept = sizeof shown.text - sizeof "...";
        while (kept > 0 && (text[kept] & 0xc0) == 0x80) {
            kept--;
        }
        memcpy(shown.text + kept, "...", sizeof "...");
    }
    memcpy(shown.text, text, kept);
    for (size_t i = 0; i < kept; i++) {
        if ((unsigned char)text[i] < ' ' || text[i] == '\x7f') {
            shown.text[i] = ' ';
        }
    }
    return shown;
}

struct numeral excerpt_of(const char *string)
{
    return excerpt(string, strlen(string));
}
