/* What the stored values of Stata and SPSS stand for: value labels, dates and times. */
#ifndef NLDP_FORMATS_BINARY_LABELLED_VALUES_H
#define NLDP_FORMATS_BINARY_LABELLED_VALUES_H

#include "data/words.h"
#include "formats/binary/cell_grid.h"

/* A value as a file stores it: borrowed text, or if `text` is NULL a number. */
struct stored_value {
    const char *text;
    double number;
};

/* A file's value labels, which come in named sets. It starts as {0}. */
struct value_labels {
    struct words keys, labels; /* a key is the name of a set together with a value */
    uint32_t *codes;           /* by a key's code, the code of its label */
    size_t capacity;
    struct text key;
};

/* Gives `value` a copy of `label` in the set called `set`. Fails if memory runs out. */
MUST_CHECK bool value_labels_add(struct value_labels *labels, const char *set,
                                 struct stored_value value, const char *label, struct error *err);

/* Returns the label of `value` in `set`, which may be NULL, or NULL if it has none. The string
 * stays in `labels`. */
const char *value_labels_find(struct value_labels *labels, const char *set,
                              struct stored_value value);

/* Whether `label` is that of some value in `set`, which may be NULL. */
bool value_labels_have(const struct value_labels *labels, const char *set, const char *label);

/* Frees what `labels` holds. */
void value_labels_free(struct value_labels *labels);

/* Whether `label` says that there is no answer, as "Refused" and "Don't know" do. */
bool label_means_missing(const char *label);

/* What the numbers of a variable count. Stata counts from 1960, and SPSS from 14 October 1582. */
enum time_unit {
    COUNTS_NO_TIME,
    COUNTS_STATA_MILLISECONDS,
    COUNTS_STATA_DAYS,
    COUNTS_STATA_WEEKS,
    COUNTS_STATA_MONTHS,
    COUNTS_STATA_QUARTERS,
    COUNTS_STATA_HALVES,
    COUNTS_SPSS_DATE,
    COUNTS_SPSS_DATE_TIME,
    COUNTS_SPSS_TIME,
};

/* Returns the unit that a variable's display format, such as %td or ADATE10, implies. */
enum time_unit time_unit_of(const char *format);

/* Puts `count` of `unit` into `grid` as a date or a time, or as a number under COUNTS_NO_TIME. A
 * week or a longer period becomes its first day. Fails as cell_grid_put_number does. */
MUST_CHECK bool time_unit_put(enum time_unit unit, double count, struct cell_grid *grid,
                              struct spot spot, struct error *err);

#endif
