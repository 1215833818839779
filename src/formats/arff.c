/* Reading ARFF as Weka does. A file declares its attributes, which are the columns, and then lists
 * its rows. A dense row gives every value, and a sparse row gives {INDEX VALUE, ...}. */
#include "base/memory.h"
#include "formats/arff_columns.h"
#include "formats/libsvm_line.h"
#include "formats/text/number.h"

#include <stdlib.h>
#include <string.h>

/* The state of reading an ARFF file, a line at a time. */
struct arff_parser {
    struct reader *reader;
    struct attributes attributes;
    size_t line;
    char *at, *end; /* what is left of the line */
    bool weighted;  /* a row had a weight, and the user has been warned */
};

/* The next character that matters, or 0 at the end of the line or at a comment. */
static char peek(struct arff_parser *parser)
{
    parser->at = skip_blanks(parser->at, parser->end);
    if (parser->at == parser->end || *parser->at == '%') {
        return '\0';
    }
    return *parser->at;
}

/* Moves past `mark` and returns true, if `mark` comes next. */
static bool accept(struct arff_parser *parser, char mark)
{
    const bool found = peek(parser) == mark;
    parser->at += found;
    return found;
}

static bool fail(const struct arff_parser *parser, const char *cause, struct error *err)
{
    return decoder_fail(&parser->reader->source, parser->line, err, "%s", cause);
}

/* The character that a backslash and `letter` stand for. */
static char unescaped(char letter)
{
    const char *known = strchr("n\nt\tr\r", letter);
    if (known && letter >= 'a') {
        return known[1];
    }
    return letter;
}

/* Takes the next word into `word`. It is bare, or is text in either kind of quotes, which is
 * unescaped in place. The word may be empty. */
static bool take_word(struct arff_parser *parser, struct field *word, struct error *err)
{
    const char quote = peek(parser);
    *word = (struct field){.text = parser->at};
    if (quote != '\'' && quote != '"') {
        word->length = (uint32_t)strcspn(parser->at, " \t,{}%\r\n");
        parser->at += word->length;
        return true;
    }
    word->quoted = true;
    for (parser->at++; parser->at < parser->end && *parser->at != quote; parser->at++) {
        char byte = *parser->at;
        if (byte == '\\' && parser->at + 1 < parser->end) {
            byte = unescaped(*++parser->at);
        }
        word->text[word->length++] = byte;
    }
    if (parser->at == parser->end) {
        return fail(parser, "a quote opens here and is never closed", err);
    }
    parser->at++;
    return true;
}

/* Moves to the next line that is not a comment. `*found` is false at the end. */
static bool next_line(struct arff_parser *parser, bool *found, struct error *err)
{
    do {
        struct record record;
        size_t count;
        if (!lines_take(&parser->reader->source, &record, 1, &count, err)) {
            return false;
        }
        *found = count > 0;
        if (*found) {
            parser->line = record.line;
            parser->at = record.start;
            parser->end = record.end;
        }
    } while (*found && peek(parser) == '\0');
    return true;
}

bool arff_looks_like(const struct decoder *source)
{
    struct cursor cursor = source->next;
    struct record record;
    while (line_scan(source, &cursor, &record) == SCAN_FOUND) {
        struct field word = {.text = skip_blanks(record.start, record.end)};
        if (*word.text != '%') {
            word.length = (uint32_t)strcspn(word.text, " \t\r\n");
            return field_is(&word, "@relation") || field_is(&word, "@attribute");
        }
    }
    return false;
}

/* Reads the values of a nominal attribute into `values`, up to the closing brace. The
 * list may go on over several lines. */
static bool declare_values(struct arff_parser *parser, struct words *values, struct error *err)
{
    while (!accept(parser, '}')) {
        bool more = true;
        if (peek(parser) == '\0' && !next_line(parser, &more, err)) {
            return false;
        }
        if (!more || peek(parser) == '{' || peek(parser) == '@') {
            return fail(parser, "the list of values is not closed by '}'", err);
        }
        struct field value;
        uint32_t code;
        if (!accept(parser, ',') && peek(parser) != '}' &&
            (!take_word(parser, &value, err) ||
             !words_add(values, value.text, value.length, &code, err))) {
            return false;
        }
    }
    return true;
}

static bool declare_attribute(struct arff_parser *parser, struct error *err)
{
    struct field name, type;
    if (!take_word(parser, &name, err) || !take_word(parser, &type, err)) {
        return false;
    }
    const bool nominal = type.length == 0 && accept(parser, '{');
    const bool numeric =
        field_is(&type, "numeric") || field_is(&type, "real") || field_is(&type, "integer");
    if (!nominal && !numeric && !field_is(&type, "string") && !field_is(&type, "date")) {
        return decoder_fail(
            &parser->reader->source, parser->line, err,
            "the type '%s' cannot be read; an attribute is numeric, string, date or "
            "a {list of values}",
            excerpt(type.text, type.length).text);
    }
    const enum attribute_type text = nominal ? ATTRIBUTE_NOMINAL : ATTRIBUTE_STRING;
    struct attribute *attribute =
        attributes_add(&parser->attributes, &name, numeric ? ATTRIBUTE_NUMERIC : text, err);
    if (!attribute || !nominal) {
        return attribute != NULL;
    }
    return declare_values(parser, &attribute->values, err);
}

static bool read_declarations(struct arff_parser *parser, struct error *err)
{
    for (;;) {
        bool found;
        struct field keyword;
        if (!next_line(parser, &found, err)) {
            return false;
        }
        if (!found) {
            return fail(parser, "the file ends before its @data line", err);
        }
        if (!take_word(parser, &keyword, err)) {
            return false;
        }
        if (field_is(&keyword, "@data")) {
            if (parser->attributes.count == 0) {
                return fail(parser, "no @attribute comes before @data", err);
            }
            return attributes_make_columns(&parser->attributes, parser->reader, err);
        }
        if (field_is(&keyword, "@attribute")) {
            if (!declare_attribute(parser, err)) {
                return false;
            }
        } else if (!field_is(&keyword, "@relation")) {
            return fail(parser, "@relation, @attribute or @data is expected here", err);
        }
    }
}

static bool refuse_undeclared(const struct arff_parser *parser, const struct field *value,
                              const char *name, struct error *err)
{
    return decoder_fail(&parser->reader->source, parser->line, err,
                        "'%s' is not among the values declared for '%s'",
                        excerpt(value->text, value->length).text, excerpt_of(name).text);
}

/* Adds `value` to its column of hash= in the table's last row. A nominal value adds 1, unless it is
 * the first one declared, which a sparse row leaves out. A string adds nothing. */
static bool fold_value(const struct arff_parser *parser, const struct attribute *attribute,
                       const struct field *value, struct error *err)
{
    const struct contents *contents = parser->reader->contents;
    const char *name = words_at(&parser->attributes.names, attribute->name);
    struct pair pair = {0};
    if (attribute->type == ATTRIBUTE_NOMINAL) {
        const uint32_t code = words_find(&attribute->values, value->text, value->length);
        if (code == WORD_MISSING) {
            return refuse_undeclared(parser, value, name, err);
        }
        pair = (struct pair){attribute_index(name, words_at(&attribute->values, code)), code > 0};
    } else if (attribute->type == ATTRIBUTE_NUMERIC &&
               !reader_is_missing(parser->reader, value, true)) {
        pair.index = attribute_index(name, NULL);
        if (!number_parse(value->text, value->length, '.', &pair.value) || !isfinite(pair.value)) {
            return decoder_fail(&parser->reader->source, parser->line, err,
                                "'%s' in the attribute '%s' is not a finite number",
                                excerpt(value->text, value->length).text, excerpt_of(name).text);
        }
    }
    pair = pair_fold(pair, contents->rules.hash);
    contents->table->columns[pair.index].numbers[contents->table->rows - 1] += pair.value;
    return true;
}

/* Stores `value`, which is that of the attribute at `position`, in the table's last row. */
static bool put_value(struct arff_parser *parser, size_t position, struct field *value,
                      struct error *err)
{
    const struct table *table = parser->reader->contents->table;
    const struct attribute *attribute = &parser->attributes.all[position];
    const size_t row = table->rows - 1;
    if (!value->quoted && (value->length == 0 || field_is(value, "?"))) {
        return true;
    }
    if (!attribute->intake && parser->reader->contents->rules.hash > 0) {
        return fold_value(parser, attribute, value, err);
    }
    if (!attribute->intake) {
        return true;
    }
    struct column *column = &table->columns[attribute->intake->column];
    if (column->type == COLUMN_NUMBER) {
        return intake_put(attribute->intake, parser->reader, row, value, parser->line, err);
    }
    if (attribute->type != ATTRIBUTE_NOMINAL) {
        return words_add(&column->words, value->text, value->length, &column->codes[row], err);
    }
    column->codes[row] = words_find(&column->words, value->text, value->length);
    if (column->codes[row] != WORD_MISSING) {
        return true;
    }
    return refuse_undeclared(parser, value, column->name, err);
}

static bool read_dense_row(struct arff_parser *parser, struct error *err)
{
    const size_t width = parser->attributes.count;
    size_t count = 0;
    bool ok = true, gap = false;

    /* Counting goes on after a bad value, since a wrong number of values is the better message. */
    for (; peek(parser) != '\0' && peek(parser) != '{' && peek(parser) != '}'; count++) {
        struct field value;
        if (!take_word(parser, &value, err)) {
            return false;
        }
        gap = gap || (value.length == 0 && !value.quoted);
        if (ok && count < width) {
            ok = put_value(parser, count, &value, err);
        }
        accept(parser, ',');
    }
    if (count == width) {
        return ok;
    }
    return decoder_fail(&parser->reader->source, parser->line, err,
                        "this row has %zu value%s, but %zu attribute%s declared; %s", count,
                        plural(count), width, width == 1 ? " is" : "s are",
                        gap && count > width ? "a doubled comma makes a field too many"
                                             : "a value with a space or a comma needs quotes");
}

/* Reads a sparse row after its opening brace. A value that is left out is 0, or in a nominal column
 * the first one declared. */
static bool read_sparse_row(struct arff_parser *parser, struct error *err)
{
    const struct table *table = parser->reader->contents->table;
    const struct attributes *list = &parser->attributes;
    while (!accept(parser, '}')) {
        const size_t digits = strspn(parser->at, "0123456789");
        const size_t position = digits > 0 ? strtoul(parser->at, NULL, 10) : list->count;
        if (position >= list->count || !is_blank(parser->at[digits])) {
            return decoder_fail(&parser->reader->source, parser->line, err,
                                "a sparse row is {INDEX VALUE, ...}, with indices from 0 to %zu",
                                list->count - 1);
        }
        if (list->all[position].last_line == parser->line) {
            return decoder_fail(&parser->reader->source, parser->line, err,
                                "index %zu is repeated in this row", position);
        }
        list->all[position].last_line = parser->line;
        parser->at += digits;
        struct field value;
        if (!take_word(parser, &value, err) || !put_value(parser, position, &value, err)) {
            return false;
        }
        accept(parser, ',');
    }
    for (size_t i = 0; i < list->kept_count; i++) {
        const struct attribute *attribute = &list->all[list->kept[i]];
        struct column *column = &table->columns[attribute->intake->column];
        if (attribute->last_line == parser->line) {
            continue;
        }
        if (column->type == COLUMN_NUMBER) {
            column->numbers[table->rows - 1] = 0;
            attribute->intake->numbers++;
        } else if (attribute->type == ATTRIBUTE_NOMINAL && column->words.count > 0) {
            column->codes[table->rows - 1] = 0;
        }
    }
    accept(parser, ',');
    return true;
}

static bool read_row(struct arff_parser *parser, struct error *err)
{
    struct table *table = parser->reader->contents->table;
    if (!cancel_poll(err) || !table_resize(table, table->rows + 1, err)) {
        return false;
    }
    for (size_t i = 0; i < parser->reader->contents->rules.hash; i++) {
        table->columns[i].numbers[table->rows - 1] = 0;
    }
    const bool sparse = accept(parser, '{');
    const bool ok = sparse ? read_sparse_row(parser, err) : read_dense_row(parser, err);
    if (!ok) {
        return false;
    }
    if (peek(parser) == '{' && !parser->weighted) {
        parser->weighted = true;
        reader_warn(parser->reader, parser->line, "the weights of rows are ignored");
    }
    if (peek(parser) != '\0' && peek(parser) != '{') {
        return fail(parser, "something follows the end of the row", err);
    }
    return true;
}

bool arff_read(struct reader *reader, struct error *err)
{
    struct arff_parser parser = {.reader = reader, .line = 1};
    reader->contents->named = true;
    text_add(&reader->contents->form, "ARFF");
    bool ok = read_declarations(&parser, err);
    for (bool found = true; ok && found;) {
        ok = next_line(&parser, &found, err);
        if (ok && found) {
            ok = read_row(&parser, err);
        }
    }
    for (size_t i = 0; ok && i < parser.attributes.kept_count; i++) {
        ok = intake_finish(&parser.attributes.intakes[i], reader, err);
    }
    attributes_free(&parser.attributes);
    return ok;
}
