/* Advice for what the users of Python, R, MATLAB and shells type out of habit. */
#ifndef NLDP_LANG_SYNTAX_HABITS_H
#define NLDP_LANG_SYNTAX_HABITS_H

#include "lang/syntax/scanner.h"

/* Adds advice to the syntax error in `err`, where a value was expected at the scanner and a known
 * habit such as `**` stands instead. Always returns false, so that a caller can fail with it. */
bool habits_before_value(const struct scanner *scanner, struct error *err);

/* Adds advice to the syntax error in `err`, where a value is followed by a known habit such as
 * `&&`. `closer` is the closing bracket that was expected, or 0. Always returns false. */
bool habits_after_value(const struct scanner *scanner, char closer, struct error *err);

/* Returns true, with `err` set and the word blamed, if the line at the scanner starts with a
 * mistyped keyword, as in `retrun x`. The line must be known to be wrong, since a variable may have
 * such a name. The scanner does not move. */
bool habits_mistyped_keyword(struct scanner *scanner, struct error *err);

/* habit_for_command, habit_for_function and habit_for_variable give advice on a `name` that other
 * languages have and nldp lacks, or NULL if there is none. The nearest spelling among nldp's own
 * names would mislead there. The advice is a constant string. */
const char *habit_for_command(const char *name);
const char *habit_for_function(const char *name);
const char *habit_for_variable(const char *name);

#endif
