/* A learner's named values (its variables) as text, cut to fit the room that there is. */
#ifndef NLDP_VIEW_PRINT_VALUE_TEXT_H
#define NLDP_VIEW_PRINT_VALUE_TEXT_H

#include "run/run.h"

enum {
    VALUE_DIGITS = 4,      /* significant digits of a value in a listing */
    NARROWEST_VECTOR = 12, /* the fewest columns in which a vector is worth showing */
    LINE_MOST_VALUES = 12, /* the most values that one line of a listing shows */
};

/* Writes `number` with `digits` significant digits, or in full if it is a whole number below a
 * billion. */
struct numeral format_value(double number, int digits);

/* Adds `value` to `out` in at most `columns`. `d` is the number of features: a vector of `d`
 * numbers that has to be cut is followed by its Euclidean length. Returns true if there
 * was room only for that length. */
bool value_text_add(struct text *out, const struct named_value *value, size_t d, size_t columns);

/* The two sides of "name=value". Starts as {0}. */
struct equation {
    struct text left, right;
};

/* Replaces the two sides of `out` with the name of `value` and its text, which takes at most
 * `columns`. If none of the numbers of a vector of `d` fit, the equation is ‖name‖=length instead.
 * The caller frees `out` with equation_free. */
void value_text_equation(struct equation *out, const struct named_value *value, size_t d,
                         size_t columns);

/* Frees the two sides of `equation`. */
void equation_free(struct equation *equation);

/* Fills `found` with those of `values` that `line` shows, leaving out any that are absent or
 * withheld, and returns how many. The pointers point into `values`. */
size_t line_values(const struct listing_line *line, const struct named_values *values,
                   const struct named_value *found[LINE_MOST_VALUES]);

/* Returns the words for `knower` that follow "Known to", such as "the server" or "the user alone".
 * In a central `run` the server is called the curator. The string is a constant. */
const char *knower_name(enum knower knower, const struct run *run);

#endif
