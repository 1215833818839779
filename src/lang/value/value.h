/* The values of the language.
 * A value is reference-counted, on one thread, and does not change once it is shared. A single
 * number or string is a list of one. */
#ifndef NLDP_LANG_VALUE_VALUE_H
#define NLDP_LANG_VALUE_VALUE_H

#include "data/table.h"
#include "run/run.h"

/* Each is one bit, so that a set of kinds is their union. */
enum value_kind {
    VALUE_NUMBERS = 1,
    VALUE_TEXTS = 2,
    VALUE_DATA = 4,
    VALUE_RUN = 8,
    VALUE_TABLE = 16,
    VALUE_MATRIX = 32,
    VALUE_ARRAY = VALUE_NUMBERS | VALUE_MATRIX,
    VALUE_LIST = VALUE_NUMBERS | VALUE_TEXTS,
    VALUE_OBJECT = VALUE_DATA | VALUE_RUN | VALUE_TABLE,
    VALUE_ANY = VALUE_LIST | VALUE_MATRIX | VALUE_OBJECT,
};

enum { VALUE_MAX_COUNT = 10000000 };

/* What a list of numbers means as an index. */
enum value_role {
    ROLE_PLAIN,  /* positions */
    ROLE_TRUTHS, /* it came from a comparison, and selects the items where it is 1 */
    ROLE_SLICE,  /* the first and the last position; such a value is never stored */
};

enum value_storage {
    STORAGE_SMALL,   /* of bounded size, and not counted against the memory limit */
    STORAGE_COUNTED, /* from memory_alloc, with room for `capacity` items */
    STORAGE_LENT,    /* numbers that belong to another, and must not be changed */
};

struct value_member {
    char *name;
    struct value *value; /* NULL if it has none just now */
    bool secret;
};

struct value {
    size_t references;
    enum value_kind kind;
    enum value_role role;
    enum value_storage storage;

    size_t count, capacity; /* of the items in a list or a matrix */
    size_t width;           /* of a row of a matrix, from 1; else 0 */
    double *numbers;        /* VALUE_NUMBERS, or VALUE_MATRIX row by row */
    const char **texts;     /* VALUE_TEXTS; read them here, and set them with value_set_text */
    struct dataset *lender; /* which is retained, if the numbers are a part of it */

    struct dataset *data; /* VALUE_DATA */
    struct run *run;      /* VALUE_RUN */
    struct table *table;  /* VALUE_TABLE */

    /* Fields besides a table's columns, which only run.vars has. */
    struct value_member *members;
    size_t member_count;

    /* The ledger of the data set, or of the run's data set; NULL for a restored run. */
    struct ledger *ledger;
};

struct value *value_number(double number);
struct value *value_text(const char *text);

/* A list of zeros or of empty strings, for its maker to fill in. Fails past VALUE_MAX_COUNT. */
MUST_CHECK struct value *value_list(enum value_kind kind, size_t count, struct error *err);

/* Numbers that are not set yet: a list, or under a `width` above 0 a matrix of `count` in all. */
MUST_CHECK struct value *value_blank(size_t count, size_t width, struct error *err);

/* The same shape over numbers that are borrowed: from `lender`, or if that is NULL from an owner
 * that outlives the value. */
struct value *value_lent(const double *numbers, size_t count, size_t width, struct dataset *lender);

/* A list or a matrix that shares nothing with the original, and so may go to another thread. */
MUST_CHECK struct value *value_copy(const struct value *value, struct error *err);

/* Lengthens a value that is not shared, with zeros or empty strings. Growing an item at a time
 * takes linear time. A list of strings must have two already. */
MUST_CHECK bool value_grow(struct value *value, size_t count, struct error *err);
void value_shorten(struct value *value, size_t count);

/* Whether its one holder may change it. */
static inline bool value_is_own(const struct value *value)
{
    return value->references == 1 && value->storage != STORAGE_LENT;
}

/* The items of a list, or the rows of a matrix. */
static inline size_t value_length(const struct value *value)
{
    return value->width > 0 ? value->count / value->width : value->count;
}

MUST_CHECK bool value_set_text(struct value *list, size_t index, const char *text,
                               struct error *err);

MUST_CHECK bool value_copy_item(struct value *into, size_t to, const struct value *from,
                                size_t index, struct error *err);

/* New values: a copy of some numbers, and one item of a list, from 0. */
MUST_CHECK struct value *value_numbers(const double *numbers, size_t count, struct error *err);
struct value *value_item(const struct value *list, size_t index);

/* A copy of a table's column. A missing text cell becomes "". */
MUST_CHECK struct value *value_column(const struct table *table, const struct column *column,
                                      struct error *err);

/* These take over the caller's reference to the object. A data set gets a new, empty ledger;
 * `ledger` is retained, and may be NULL. */
struct value *value_data(struct dataset *data);
struct value *value_run(struct run *run, struct ledger *ledger);
struct value *value_table(struct table *table);

struct value *value_retain(struct value *value);
void value_release(struct value *value); /* accepts NULL */

/* Adds "a data set", or "a run or a table" for a set of kinds. */
void value_kinds_describe(unsigned kinds, struct text *out);

/* Where an object goes that is given no name: "data", "run" or "table". */
const char *value_default_name(enum value_kind kind);

/* For messages: "a number", "a list of 3 strings", "a run". */
struct numeral value_noun(const struct value *value);

/* Whether it is one number, and that a missing one. */
bool value_is_missing(const struct value *value);

/* The number in a list of one. `what` ("the seed") is named in the error. */
MUST_CHECK bool value_need_number(const struct value *value, const char *what, double *number,
                                  struct error *err);

/* The same for a whole number from 0 to a billion. */
MUST_CHECK bool value_need_count(const struct value *value, const char *what, size_t *count,
                                 struct error *err);

/* Adds one item as `print` writes it: 10 digits, or all those of a whole number below 2^53. */
void value_write_item(const struct value *list, size_t index, struct text *out);

/* Adds a string in quotes, as a script would have it. */
void value_write_quoted(const char *string, struct text *out);

/* Adds the list as an expression that gives it back, cut short after `most` items. */
void value_write_source(const struct value *list, size_t most, struct text *out);

/* The same for all of a list or a matrix, with comparisons and missing values as they are. */
void value_write_literal(const struct value *value, struct text *out);

#endif
