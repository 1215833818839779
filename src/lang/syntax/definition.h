/* Reading the head of a function, a randomizer or a learner, and keeping its source. */
#ifndef NLDP_LANG_SYNTAX_DEFINITION_H
#define NLDP_LANG_SYNTAX_DEFINITION_H

#include "lang/syntax/statement.h"

enum { MOST_PARAMETERS = 32 };

/* Makes an empty definition of this `kind`, which starts on the line `first`. The caller owns its
 * one reference. */
struct definition *definition_new(enum routine_kind kind, struct line *first);

/* Parses `NAME(PARAMETER, PARAMETER=EXPRESSION, …)`, from a line of `input`, into `definition`. A
 * failure leaves its place in the scanner. */
MUST_CHECK bool definition_parse_head(struct definition *definition, struct scanner *scanner,
                                      const struct input *input, struct error *err);

/* Adds `line` to the lines of `definition`, which takes a reference of its own to the line. */
void definition_add_line(struct definition *definition, struct line *line);

/* Sets the definition's `source` to its text, from `start` in its first line to `end` in its
 * last. */
void definition_finish(struct definition *definition, const char *start, const char *end);

#endif
