/* Moving through the text of a line: blanks, names, strings and words. Every function from
 * scanner_at_end to scanner_word skips blanks first. */
#ifndef NLDP_LANG_SYNTAX_SCANNER_H
#define NLDP_LANG_SYNTAX_SCANNER_H

#include "lang/syntax/input.h"

/* A position, `at`, in borrowed text. To look ahead, copy the scanner and move the copy. */
struct scanner {
    const char *start, *at, *end;
    size_t depth;      /* how deeply nested the expression being parsed is here */
    struct span fault; /* where the last failure was */
};

/* A scanner at the start of `text`. */
struct scanner scanner_over(struct span text);

/* The byte `ahead` of the position, or 0 past the end. */
char scanner_peek(const struct scanner *scanner, size_t ahead);

/* Moves past blanks, and past the backslash and newline that join two lines. */
void scanner_skip(struct scanner *scanner);

/* Whether the statement ends here: at the end of the text, at a `;` or at a comment. */
bool scanner_at_end(struct scanner *scanner);

/* Moves past `symbol` if it comes next, and returns whether it did. */
bool scanner_take(struct scanner *scanner, const char *symbol);

/* Moves past `keyword` if it comes next as a whole name, and returns whether it did. */
bool scanner_take_keyword(struct scanner *scanner, const char *keyword);

/* Moves past the next name, and returns its span. The span is empty if no name comes next. */
struct span scanner_name(struct scanner *scanner);

/* Moves past the next name, whatever lies before it, and returns its span. The span is empty if the
 * rest of the text has no name. A name counts even inside a string, but the k of 5k does not. */
struct span scanner_find_name(struct scanner *scanner);

/* Moves past the next word, and returns its span. A word ends at a blank or a `;` outside quotes
 * and brackets, and under `ends_at_comma` at a comma too. A bracket that is never closed is an
 * ordinary byte, and so is a quote in the middle of an unquoted word. */
struct span scanner_word(struct scanner *scanner, bool ends_at_comma);

/* Moves past the string whose quote is at the position, and returns whether the string is closed.
 * If it is not, the scanner is left at the end of the text. */
bool scanner_skip_string(struct scanner *scanner);

/* Records `place` as where a failure was, and returns false. */
bool scanner_blame(struct scanner *scanner, struct span place);

/* Sets `err` to "expected WHAT, but found …", blames what comes next, and returns false. */
bool scanner_expected(struct scanner *scanner, const char *what, struct error *err);

/* Whether `byte` can be part of a name: an ASCII letter, a digit or an underscore. */
bool is_name_byte(char byte);

/* Whether `byte` is a single or a double quote. */
bool is_quote(char byte);

/* Whether all of `span` is one name. */
bool span_is_name(struct span span);

#endif
