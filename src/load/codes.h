/* Numbers that may be codes: for a missing value, as -999 often is, or for categories. Only the
 * user knows, so these are named and never changed. */
#ifndef NLDP_LOAD_CODES_H
#define NLDP_LOAD_CODES_H

#include "formats/reader/request.h"

/* A repeated value that lies far outside the rest of its column. */
struct far_value {
    double values[3]; /* the value, and its neighbours if they are codes too, as in 97, 98, 99 */
    size_t count;
    size_t rows;      /* that have one of `values` */
    double low, high; /* the range of the rest */
};

/* Whether `column`, which has `rows` cells, has a far value. If so, it fills in `far`. Unless
 * `thorough` is set, a long column is passed over if a sample of it has none. */
bool far_value_find(const struct column *column, size_t rows, bool thorough, struct far_value *far);

/* Adds to `out` a sentence on `far`, which was found in `column` of `contents`. With `advise`, the
 * sentence names the missing= that takes the value for missing. */
void far_value_describe(const struct far_value *far, const struct contents *contents, size_t column,
                        bool advise, struct text *out);

/* Whether the user has said that far values are real, by missing="" or tidy=no. */
bool far_values_are_real(const struct read_rules *rules);

/* Whether `column`, which has `rows` cells, has whole numbers that seem to name categories. They
 * repeat, and either stand under a name such as `code`, or are a few long, irregular numbers. */
bool column_looks_coded(const struct column *column, size_t rows);

#endif
