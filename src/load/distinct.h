/* The distinct values of a column.
 * Spellings that differ only in letter case, in spaces, in a final dot or in the way they write
 * a number or an accent are one value. */
#ifndef NLDP_LOAD_DISTINCT_H
#define NLDP_LOAD_DISTINCT_H

#include "base/text.h"
#include "data/table.h"

/* The most values that are counted in one column. */
enum { DISTINCT_MOST = 256 };

/* One value of a column, however it is spelled. */
struct distinct_value {
    char *key;                  /* the same for all its spellings */
    char *spelling;             /* its commonest spelling */
    char *variant;              /* another of its spellings, or NULL */
    double number;              /* NaN if the value is not a number */
    size_t rows, spelling_rows; /* the rows that have the value, and that have `spelling` */
};

/* The values of a column, without its missing cells. */
struct distinct {
    struct distinct_value values[DISTINCT_MOST]; /* numbers by size, then words in order */
    size_t count;
    bool more; /* there are further values, so the counts of rows are too low */
};

/* Fills in `distinct` from the first `rows` cells of `column`. It stops after `most` values, which
 * is at most DISTINCT_MOST. The caller calls distinct_free afterwards, even after a failure. */
MUST_CHECK bool distinct_count(struct distinct *distinct, const struct column *column, size_t rows,
                               size_t most, struct error *err);

/* Frees the strings of `distinct`. */
void distinct_free(struct distinct *distinct);

/* Returns the value that has `key`, or NULL. The value stays in `distinct`. */
const struct distinct_value *distinct_find(const struct distinct *distinct, const char *key);

/* Adds the first values and their counts to `out`, as in "'a' (10), 'b' (7), ...". */
void distinct_describe(const struct distinct *distinct, struct text *out);

/* Returns the key of `spelling`, a string that all spellings of one value share. The caller frees
 * it. Sets `*number` to the number that is spelled, or to NaN. */
char *spelling_key(const char *spelling, double *number);

#endif
