/* Numbers as JSON, and reading the members of a JSON object that cannot be trusted.
 * JSON has no infinity, so an infinite number is written as the string "inf" or "-inf". */
#ifndef NLDP_BASE_JSON_MEMBERS_H
#define NLDP_BASE_JSON_MEMBERS_H

#include "base/error.h"

#include <jansson.h>

/* Returns `number` as a JSON number, "inf" or "-inf", or as null if it is NaN. The caller owns the
 * new reference. */
json_t *json_from_double(double number);

/* Returns a list of `count` numbers, written as by json_from_double. The caller owns it. */
json_t *json_from_numbers(const double *numbers, size_t count);

/* Returns a list of `rows` lists, each of `columns` numbers of `matrix`. The caller owns it. */
json_t *json_from_matrix(const double *matrix, size_t rows, size_t columns);

/* Reads a number, "inf" or "-inf" into `number`. Returns false if `value` is NULL or is anything
 * else. */
bool json_to_double(const json_t *value, double *number);

/* Reads a list of exactly `count` finite numbers into `numbers`. Returns false if `list` is NULL or
 * is anything else. */
bool json_to_numbers(const json_t *list, double *numbers, size_t count);

/* Sets the error that the member `key` is missing or is not `wanted`, and returns false. */
bool member_refuse(const char *key, const char *wanted, struct error *err);

/* Each function below reads the member `key` of `object`, which may be NULL. It fails, with an
 * error that names the member, if the member is missing or has the wrong type or value. */

/* Reads a number from `least` to `most`. */
MUST_CHECK bool member_number(const json_t *object, const char *key, double least, double most,
                              double *number, struct error *err);

/* Reads a whole number from 1 to `most`. */
MUST_CHECK bool member_count(const json_t *object, const char *key, size_t most, size_t *count,
                             struct error *err);

/* Reads true or false. */
MUST_CHECK bool member_switch(const json_t *object, const char *key, bool *value,
                              struct error *err);

/* Reads one of `words`, a list that ends with NULL, and gives the word's position in `choice`. */
MUST_CHECK bool member_choice(const json_t *object, const char *key, const char *const *words,
                              size_t *choice, struct error *err);

/* Returns a string, which stays the object's, or NULL on failure. */
MUST_CHECK const char *member_string(const json_t *object, const char *key, struct error *err);

#endif
