/* Numbers as files spell them. Every result is the double that strtod gives for the same digits. */
#ifndef NLDP_FORMATS_TEXT_NUMBER_H
#define NLDP_FORMATS_TEXT_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

/* Reads a plain decimal such as -1.5e3 from `at`, going no further than `end`, into `*number`.
 * `point` is the decimal mark. Returns where the decimal stops, or NULL if none starts at `at`. A
 * decimal too large for a double gives infinity. */
const char *number_scan(const char *at, const char *end, char point, double *number);

/* Whether all of `text` is a plain decimal with a point. If so, `*number` is its value. */
bool number_is_plain(const char *text, double *number);

/* Whether all `length` bytes of `text` are a number as people write one. If so, `*number` is its
 * value. The number may have thousands separators, a currency sign, a percent sign (12% is 0.12),
 * or an accountant's brackets or final minus, or it may be `inf`. `point` is the decimal mark. */
bool number_parse(const char *text, size_t length, char point, double *number);

#endif
