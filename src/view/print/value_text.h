/* A learner's named values in words, cut to the room that there is. */
#ifndef NLDP_VIEW_PRINT_VALUE_TEXT_H
#define NLDP_VIEW_PRINT_VALUE_TEXT_H

#include "run/run.h"

enum { VALUE_DIGITS = 4, NARROWEST_VECTOR = 12, LINE_MOST_VALUES = 12 };

/* So many significant digits, but a whole number in full. */
struct numeral format_value(double number, int digits);

/* Adds it in at most `columns`, if it can. A vector of `d` numbers is also given its length. */
void value_text_add(struct text *out, const struct named_value *value, size_t d, size_t columns);

/* The two sides of "name=value". Starts as {0}. */
struct equation {
    struct text left, right;
};

/* The right side takes at most `columns`. Where none of a vector's numbers fit, it is ‖x‖=length.
 */
void value_text_equation(struct equation *out, const struct named_value *value, size_t d,
                         size_t columns);
void equation_free(struct equation *equation);

/* The values that a line of a listing shows, less those that are absent or withheld. */
size_t line_values(const struct listing_line *line, const struct named_values *values,
                   const struct named_value *found[LINE_MOST_VALUES]);

/* "the server", "the user alone", …: to follow "Known to". */
const char *knower_name(enum knower knower, const struct run *run);

#endif
