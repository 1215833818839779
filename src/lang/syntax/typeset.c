/* Reading typeset spaces, dashes and quotes as the plain ones that were meant. */
#include "lang/syntax/typeset.h"

#include "base/memory.h"
#include "lang/syntax/scanner.h"

#include <string.h>
#include <utf8proc.h>

enum { LAST_ASCII = 0x7F, MINUS_SIGN = 0x2212 };

/* One character of a line. A byte that is not UTF-8 stands for itself. */
struct character {
    int32_t code;
    size_t length;
};

static struct character character_at(const char *text)
{
    int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &code);
    return length > 0 ? (struct character){code, (size_t)length} : (struct character){'?', 1};
}

/* The plain quote that `code` is or stands for, or 0. */
static char quote_for(int32_t code)
{
    if (code == '"' || code == L'“' || code == L'”' || code == L'„') {
        return '"';
    }
    if (code == '\'' || code == L'‘' || code == L'’' || code == L'‚') {
        return '\'';
    }
    return 0;
}

static bool is_dash(int32_t code)
{
    return code == MINUS_SIGN || utf8proc_category(code) == UTF8PROC_CATEGORY_PD;
}

/* Whether `code` is a zero-width space, a soft hyphen or the like. */
static bool is_invisible(int32_t code)
{
    return code == 0x00AD || code == 0x200B || code == 0x200E || code == 0x2060 || code == 0xFEFF;
}

static bool is_in_word(int32_t code)
{
    const utf8proc_category_t category = utf8proc_category(code);
    return code == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND);
}

/* Where the string that opens at `start` closes, if either of its quotes is curly; or NULL. Curly
 * quotes may nest, and the apostrophe of ‘it’s’ closes nothing. */
static const char *find_curly_end(const char *start)
{
    const struct character opener = character_at(start);
    const char quote = quote_for(opener.code);
    size_t nested = 0;
    for (const char *at = start + opener.length; *at; at += character_at(at).length) {
        const struct character next = character_at(at);
        if (*at == '\\' && quote == '"' && at[1]) {
            at++;
        } else if (next.code == L'“' && opener.code == L'“') {
            nested++;
        } else if (next.code == L'”' && nested > 0) {
            nested--;
        } else if (quote_for(next.code) == quote &&
                   !(next.code == L'’' && is_name_byte(at[next.length]))) {
            return at;
        }
    }
    return NULL;
}

/* Adds the string that opens at `start` to `out`, between plain quotes. Returns where it ends. */
static const char *copy_string(const char *start, const char *line_end, struct text *out)
{
    const struct character opener = character_at(start);
    struct scanner scanner = scanner_over(span_between(start, line_end));
    const bool closed = is_quote(*start) && scanner_skip_string(&scanner);
    if (closed) {
        text_add_bytes(out, start, (size_t)(scanner.at - start));
        return scanner.at;
    }
    const char *closer = find_curly_end(start);
    const char *inside = start + opener.length;
    text_add_char(out, quote_for(opener.code));
    text_add_bytes(out, inside, (size_t)((closer ? closer : line_end) - inside));
    if (!closer) {
        return line_end;
    }
    text_add_char(out, quote_for(opener.code));
    return closer + character_at(closer).length;
}

/* Whether `dash`, which follows the character `before` and stands at `at` in `line`, is a minus
 * sign. Inside a word it is one only in an exponent, as in 1e–6. */
static bool means_minus(struct character dash, int32_t before, const char *line, const char *at)
{
    const char *after = at + dash.length;
    if (dash.code == MINUS_SIGN || !is_in_word(before) || !is_in_word(character_at(after).code)) {
        return true;
    }
    return at - line >= 2 && strchr("eE", at[-1]) && strchr("0123456789.", at[-2]) &&
           strchr("0123456789", *after);
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text <= LAST_ASCII) {
        text++;
    }
    return !*text;
}

void typeset_make_plain(struct text *line)
{
    const char *start = text_string(line), *end = start + line->length;
    if (is_ascii(start)) {
        return;
    }
    struct text plain = {0};
    int32_t before = ' ';
    for (const char *at = start; at < end;) {
        struct character next = character_at(at);
        if (quote_for(next.code) && !is_in_word(before)) {
            at = copy_string(at, end, &plain);
            before = '"';
            continue;
        }
        if (next.code == '#' && (before == ' ' || before == '\t' || before == ';')) {
            next.length = strcspn(at, "\n");
            text_add_bytes(&plain, at, next.length);
        } else if (utf8proc_category(next.code) == UTF8PROC_CATEGORY_ZS) {
            next.code = ' ';
            text_add_char(&plain, ' ');
        } else if (is_dash(next.code) && means_minus(next, before, start, at)) {
            text_add_char(&plain, '-');
        } else if (is_invisible(next.code)) {
            next.code = before;
        } else {
            text_add_bytes(&plain, at, next.length);
        }
        before = next.code;
        at += next.length;
    }
    text_free(line);
    *line = plain;
}

void typeset_name_character(struct span text, struct error *err)
{
    static const struct {
        int32_t code;
        const char *plain;
    } symbols[] = {{L'×', "*"},  {L'·', "*"},  {L'⋅', "*"},  {L'∗', "*"},  {L'÷', "/"},
                   {L'≤', "<="}, {L'≥', ">="}, {L'≠', "!="}, {L'²', "^2"}, {L'³', "^3"}};
    const int32_t code = text.length > 0 ? character_at(text.start).code : 0;
    if (code <= LAST_ASCII) {
        return;
    }
    error_append(err, "; the character U+%04X", (unsigned)code);
    if (is_dash(code)) {
        error_append(err, " is a typeset dash, so retype it as -");
        return;
    }
    if (quote_for(code)) {
        error_append(err, " is a curly quote, so retype it as %c", quote_for(code));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (symbols[i].code == code) {
            error_append(err, " is a typeset symbol, so retype it as %s", symbols[i].plain);
            return;
        }
    }
    error_append(err, " can stand only inside a string");
}
