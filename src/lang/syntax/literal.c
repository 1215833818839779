/* Reading numbers, formats and the plain pieces of strings. */
#include "lang/syntax/literal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static size_t skip_digits(struct scanner *scanner)
{
    size_t count = 0;
    for (; is_digit(scanner_peek(scanner, 0)); count++) {
        scanner->at++;
    }
    return count;
}

/* Moves past the next byte if it is one of `any_of`, and returns whether it did. */
static bool take_byte(struct scanner *scanner, const char *any_of)
{
    const char next = scanner_peek(scanner, 0);
    const bool found = next && strchr(any_of, next);
    scanner->at += found;
    return found;
}

bool literal_starts_number(const struct scanner *scanner)
{
    return is_digit(scanner_peek(scanner, scanner_peek(scanner, 0) == '.'));
}

static bool take_exponent(struct scanner *scanner)
{
    struct scanner ahead = *scanner;
    if (!take_byte(&ahead, "eE")) {
        return false;
    }
    take_byte(&ahead, "+-");
    if (skip_digits(&ahead) == 0) {
        return false;
    }
    *scanner = ahead;
    return true;
}

bool literal_take_number(struct scanner *scanner, double *number, struct error *err)
{
    const char *start = scanner->at;
    skip_digits(scanner);
    if (take_byte(scanner, ".")) {
        skip_digits(scanner);
    }
    const bool has_exponent = take_exponent(scanner);

    /* A suffix becomes an exponent, since 1.1 × 1000 would be rounded twice. */
    struct text digits = {0};
    text_add_bytes(&digits, start, (size_t)(scanner->at - start));
    if (!has_exponent && take_byte(scanner, "kMG")) {
        static const char SUFFIXES[] = "kMG";
        const int thousands = (int)(strchr(SUFFIXES, scanner->at[-1]) - SUFFIXES) + 1;
        text_printf(&digits, "e%d", 3 * thousands);
    }
    *number = strtod(text_string(&digits), NULL);
    text_free(&digits);

    const char *end = scanner->at;
    while (is_name_byte(scanner_peek(scanner, 0)) || scanner_peek(scanner, 0) == '.') {
        scanner->at++;
    }
    const struct span span = span_between(start, scanner->at);
    if (scanner->at > end || isinf(*number)) {
        error_set(err, "'%.*s' is %s", span_quoted(span), span.start,
                  scanner->at > end ? "not a number; numbers look like 0.5, 1e-6, 20k or 1M"
                                    : "too large for a number");
        return scanner_blame(scanner, span);
    }
    return true;
}

bool literal_take_format(struct scanner *scanner)
{
    enum { MOST_DIGITS = 2 };
    take_byte(scanner, "-");
    take_byte(scanner, "+");
    take_byte(scanner, "0");
    if (skip_digits(scanner) > MOST_DIGITS) {
        return false;
    }
    if (take_byte(scanner, ".")) {
        const size_t digits = skip_digits(scanner);
        if (digits == 0 || digits > MOST_DIGITS) {
            return false;
        }
    }
    return take_byte(scanner, "fegds%") && scanner_peek(scanner, 0) == '}';
}

/* Reads what a backslash starts. An unknown escape stands for itself, as in "C:\data". */
static void take_escape(struct scanner *scanner, struct text *out)
{
    if (scanner_peek(scanner, 1) == '\n') {
        scanner_skip(scanner);
        return;
    }
    scanner->at++;
    if (take_byte(scanner, "nt")) {
        text_add_char(out, scanner->at[-1] == 'n' ? '\n' : '\t');
    } else {
        take_byte(scanner, "\"\\{}");
        text_add_char(out, scanner->at[-1]);
    }
}

char *literal_take_piece(struct scanner *scanner, char quote)
{
    struct text text = {0};
    while (scanner_peek(scanner, 0) != 0 && scanner_peek(scanner, 0) != quote) {
        const char byte = scanner_peek(scanner, 0);
        const char next = scanner_peek(scanner, 1);
        const bool brace = quote == '"' && (byte == '{' || byte == '}');
        if (byte == '\\' && (quote == '"' || next == '\n')) {
            take_escape(scanner, &text);
        } else if (brace && byte == '{' && next != '{') {
            break;
        } else {
            text_add_char(&text, byte);
            scanner->at += brace && next == byte ? 2 : 1;
        }
    }
    return text_take(&text);
}
