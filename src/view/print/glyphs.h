/* Making text safe to send to a terminal, and measuring it in columns.
 *
 * Strings inside the program are UTF-8, but a string that came from a file may hold any bytes,
 * including the control codes that a terminal would obey. */
#ifndef NLDP_VIEW_PRINT_GLYPHS_H
#define NLDP_VIEW_PRINT_GLYPHS_H

#include "base/text.h"

#include <stdint.h>

/* Whether the locale's encoding is UTF-8. */
bool glyphs_utf8(void);

/* Returns `utf8` if the locale's encoding is UTF-8, and otherwise `ascii`. */
const char *glyphs_either(const char *utf8, const char *ascii);

/* Returns the next character of `*string`, which must not be at its end, and moves `*string` past
 * it. A byte that starts no valid UTF-8 sequence is read as U+FFFD. */
uint32_t glyphs_next(const char **string);

/* Adds a safe form of `string` to `out`. A tab becomes a space, a newline stays, other control
 * characters become ^[ and the like, and broken bytes become '?'. If the locale is not UTF-8,
 * symbols are spelt out: "ε" becomes "eps", and "≤" becomes "<=". */
void glyphs_add(struct text *out, const char *string);

/* Adds `string` with its control characters made safe as glyphs_add does, and a newline as ^J. It
 * stays UTF-8 in every locale, so it suits text that is stored and may be printed later. */
void glyphs_add_escaped(struct text *out, const char *string);

/* Adds a safe form of `string`, as glyphs_add does, but on one line of at most `columns`. A newline
 * is shown as ^J, and a string that is too long is cut and ends in "…". */
void glyphs_add_line(struct text *out, const char *string, size_t columns);

/* Returns the columns that the character `code` takes: 0, 1 or 2. */
size_t glyph_width(uint32_t code);

/* Returns the columns that `line` takes. The line must be safe already, and have no newline. */
size_t glyphs_width(const char *line);

/* Returns how many bytes of `prose` go on a line of `columns`, and points `*rest` at the start of
 * the next line. The line ends at a newline, or else between two words if it can. */
size_t glyphs_break(const char *prose, size_t columns, const char **rest);

#endif
