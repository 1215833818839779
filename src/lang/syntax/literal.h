/* Numbers, formats and the plain pieces of strings, as a script writes them. */
#ifndef NLDP_LANG_SYNTAX_LITERAL_H
#define NLDP_LANG_SYNTAX_LITERAL_H

#include "lang/syntax/scanner.h"

/* Whether a digit, or a point and a digit, comes next. */
bool literal_starts_number(const struct scanner *scanner);

/* Reads a number such as `0.5`, `1e-6`, `20k`, `1M` or `2G` into `number`. Fails if letters or
 * another point follow it, or if it is too large for a double. */
MUST_CHECK bool literal_take_number(struct scanner *scanner, double *number, struct error *err);

/* Moves past the format after the colon in {x:8.3f}, which has flags, a width, a precision and a
 * letter as in printf. Returns whether the format is valid and a `}` follows it. */
bool literal_take_format(struct scanner *scanner);

/* Reads a piece of a string, up to the closing `quote`, the end of the text or a brace to be filled
 * in. Returns the piece with its escapes replaced. The caller frees it. */
char *literal_take_piece(struct scanner *scanner, char quote);

#endif
