/* Numbers written for people. */
#ifndef NLDP_BASE_NUMERAL_H
#define NLDP_BASE_NUMERAL_H

#include <stddef.h>

/* The text of a number. It is returned by value, so nothing needs freeing, but a pointer to the
 * text lasts only for the expression that made it: printf("%s", format_count(n).text). */
struct numeral {
    char text[40];
};

/* Writes `value` to `digits` significant digits, or as "inf", "-inf" or "nan". */
struct numeral format_number(double value, int digits);

/* Writes `value` in full if it is a whole number below 2^53, and else to `digits` significant
 * digits. */
struct numeral format_whole(double value, int digits);

/* Writes `value` with enough digits that it reads back as the same double. */
struct numeral format_exact(double value);

/* Writes `count` with commas between the thousands: "20,000". */
struct numeral format_count(size_t count);

/* Writes `bytes` in a unit that suits the size: "1.5 GB". */
struct numeral format_bytes(double bytes);

/* Returns the ending that a regular noun has after `count`: "" for 1, and otherwise "s". */
const char *plural(size_t count);

#endif
