/* Moving through the text of a line. Bytes are classified without regard to the locale. */
#include "lang/syntax/scanner.h"

#include "lang/syntax/typeset.h"

#include <string.h>

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\f' || byte == '\v';
}

static bool starts_name(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

bool is_name_byte(char byte)
{
    return starts_name(byte) || (byte >= '0' && byte <= '9');
}

bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

bool span_is_name(struct span span)
{
    struct scanner scanner = scanner_over(span);
    return span.length > 0 && scanner_name(&scanner).length == span.length;
}

struct scanner scanner_over(struct span text)
{
    return (struct scanner){.start = text.start, .at = text.start, .end = span_end(text)};
}

char scanner_peek(const struct scanner *scanner, size_t ahead)
{
    return (char)(ahead < (size_t)(scanner->end - scanner->at) ? scanner->at[ahead] : 0);
}

/* Whether the scanner is at the backslash and newline that join two lines. */
static bool at_joint(const struct scanner *scanner)
{
    return scanner_peek(scanner, 0) == '\\' && scanner_peek(scanner, 1) == '\n';
}

void scanner_skip(struct scanner *scanner)
{
    while (at_joint(scanner) || is_blank(scanner_peek(scanner, 0))) {
        scanner->at += at_joint(scanner) ? 2 : 1;
    }
}

bool scanner_at_end(struct scanner *scanner)
{
    scanner_skip(scanner);
    const char next = scanner_peek(scanner, 0);
    return next == 0 || next == ';' || next == '#' || next == '\n';
}

bool scanner_take(struct scanner *scanner, const char *symbol)
{
    scanner_skip(scanner);
    size_t length = 0;
    for (; symbol[length]; length++) {
        if (scanner_peek(scanner, length) != symbol[length]) {
            return false;
        }
    }
    scanner->at += length;
    return true;
}

struct span scanner_name(struct scanner *scanner)
{
    scanner_skip(scanner);
    const char *start = scanner->at;
    if (starts_name(scanner_peek(scanner, 0))) {
        while (is_name_byte(scanner_peek(scanner, 0))) {
            scanner->at++;
        }
    }
    return span_between(start, scanner->at);
}

struct span scanner_find_name(struct scanner *scanner)
{
    for (bool in_number = false; scanner->at < scanner->end; scanner->at++) {
        if (!in_number && starts_name(*scanner->at)) {
            break;
        }
        in_number = is_name_byte(*scanner->at);
    }
    return scanner_name(scanner);
}

bool scanner_take_keyword(struct scanner *scanner, const char *keyword)
{
    const struct span name = scanner_name(scanner);
    if (!span_is(name, keyword)) {
        scanner->at = name.start;
        return false;
    }
    return true;
}

/* Moves past the string that starts here. Other strings may stand inside its braces, and `depth`
 * counts that nesting. A string that is never closed runs to the end of the text, and the parser of
 * expressions reports it later. */
static bool skip_string(struct scanner *scanner, size_t depth)
{
    const char quote = *scanner->at++;
    bool in_braces = false;
    while (scanner->at < scanner->end) {
        const char byte = scanner_peek(scanner, 0);
        const char next = scanner_peek(scanner, 1);
        const bool escaped = byte == '\\' || (byte == '{' && next == '{');
        if (in_braces && is_quote(byte) && depth < NESTING_LIMIT) {
            skip_string(scanner, depth + 1);
        } else if (quote == '"' && escaped && next) {
            scanner->at += 2;
        } else {
            scanner->at++;
            if (byte == quote) {
                return true;
            }
            in_braces = quote == '"' && (byte == '{' || (in_braces && byte != '}'));
        }
    }
    return false;
}

bool scanner_skip_string(struct scanner *scanner)
{
    return skip_string(scanner, 0);
}

/* Moves past the bracket that opens here and its partner, or returns false if it has none. */
static bool skip_brackets(struct scanner *scanner)
{
    struct scanner ahead = *scanner;
    size_t open = 0;
    while (ahead.at < ahead.end && *ahead.at != ';') {
        if (is_quote(*ahead.at)) {
            skip_string(&ahead, 0);
            continue;
        }
        const char byte = *ahead.at++;
        open += byte == '(' || byte == '[';
        if ((byte == ')' || byte == ']') && --open == 0) {
            *scanner = ahead;
            return true;
        }
    }
    return false;
}

struct span scanner_word(struct scanner *scanner, bool ends_at_comma)
{
    scanner_skip(scanner);
    const char *start = scanner->at;
    /* After one unclosed bracket no more partners are sought, which would take quadratic time. */
    bool brackets_pair = true;
    while (scanner->at < scanner->end && !at_joint(scanner)) {
        const char byte = *scanner->at;
        if (is_blank(byte) || byte == ';' || byte == '\n' || (byte == ',' && ends_at_comma)) {
            break;
        }
        if (is_quote(byte) && (scanner->at == start || strchr("=,", scanner->at[-1]))) {
            skip_string(scanner, 0);
            continue;
        }
        if ((byte == '(' || byte == '[') && brackets_pair) {
            brackets_pair = skip_brackets(scanner);
        } else {
            scanner->at++;
        }
    }
    return span_between(start, scanner->at);
}

bool scanner_blame(struct scanner *scanner, struct span place)
{
    scanner->fault = place;
    return false;
}

bool scanner_expected(struct scanner *scanner, const char *what, struct error *err)
{
    if (scanner_at_end(scanner)) {
        error_set(err, "expected %s, but found nothing more", what);
        return scanner_blame(scanner, (struct span){scanner->at, 0});
    }
    struct scanner ahead = *scanner;
    struct span found = scanner_name(&ahead);
    if (found.length == 0) {
        found = scanner_word(&ahead, false);
    }
    error_set(err, "expected %s, but found '%.*s'", what, span_quoted(found), found.start);
    typeset_name_character(found, err);
    return scanner_blame(scanner, found);
}
