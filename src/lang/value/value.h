/* The values of the language: lists of numbers or of strings, matrices, functions, and objects,
 * which are data sets, runs and tables. A single number or string is a list of one.
 *
 * A value is reference-counted, on one thread, and does not change once it is shared. Every
 * function here that returns a value gives the caller a reference, to give up with
 * value_release. */
#ifndef NLDP_LANG_VALUE_VALUE_H
#define NLDP_LANG_VALUE_VALUE_H

#include "data/table.h"
#include "run/run.h"

/* What a value holds. Each kind is one bit, so that a set of kinds is their union. */
enum value_kind {
    VALUE_NUMBERS = 1,
    VALUE_TEXTS = 2,
    VALUE_DATA = 4,
    VALUE_RUN = 8,
    VALUE_TABLE = 16,
    VALUE_MATRIX = 32,
    VALUE_FUNCTION = 64, /* a function or a method, by its name */
    VALUE_ARRAY = VALUE_NUMBERS | VALUE_MATRIX,
    VALUE_LIST = VALUE_NUMBERS | VALUE_TEXTS,
    VALUE_OBJECT = VALUE_DATA | VALUE_RUN | VALUE_TABLE,
    VALUE_ITEMLESS = VALUE_OBJECT | VALUE_FUNCTION, /* no list, and no matrix */
    VALUE_ANY = VALUE_LIST | VALUE_MATRIX | VALUE_ITEMLESS,
};

/* The most items in a list. Only the memory limit bounds a matrix. */
enum { VALUE_MAX_COUNT = 10000000 };

/* What a list of numbers means when it is used as an index, as in xs[list]. */
enum value_role {
    ROLE_PLAIN,  /* positions */
    ROLE_TRUTHS, /* yes and no, as 1 and 0; it selects the items where it is yes */
    ROLE_SLICE,  /* the first and the last position; such a value is never stored */
};

/* Where the items of a list or a matrix are kept. */
enum value_storage {
    STORAGE_SMALL,   /* of bounded size, and not counted against the memory limit */
    STORAGE_COUNTED, /* from memory_alloc, with room for `capacity` items */
    STORAGE_LENT,    /* borrowed numbers, which must not be changed */
};

/* One of a learner's variables, as a field of run.vars. */
struct value_member {
    char *name;
    struct value *value; /* NULL if the variable is secret, or has no value at this step */
    bool secret;         /* the run withholds it */
};

/* A value. Its kind decides which of the members are used. */
struct value {
    size_t references;
    enum value_kind kind;
    enum value_role role;
    enum value_storage storage;

    size_t count, capacity; /* of the items in a list or a matrix */
    size_t width;           /* of a row of a matrix, from 1; else 0 */
    double *numbers;        /* VALUE_NUMBERS, or VALUE_MATRIX row by row */
    const char **texts;     /* VALUE_TEXTS; read them here, and set them with value_set_text */
    struct dataset *lender; /* the retained data set that the numbers are a part of, or NULL */

    struct dataset *data; /* VALUE_DATA */
    struct run *run;      /* VALUE_RUN */
    struct table *table;  /* VALUE_TABLE */
    char *function;       /* VALUE_FUNCTION: the name, which is looked up at each call */

    /* Fields besides a table's columns, which only run.vars has. */
    struct value_member *members;
    size_t member_count;

    /* The ledger of the data set, or of the run's data set; NULL for a restored run. */
    struct ledger *ledger;
};

/* Makes a list that holds one `number`. */
struct value *value_number(double number);

/* Makes a list that holds one string, a copy of `text`. */
struct value *value_text(const char *text);

/* Makes a value that stands for the function or the method called `name`, which is copied. */
struct value *value_function(const char *name);

/* Makes a list of `count` zeros or empty strings, as `kind` says, for the caller to fill in. Fails
 * past VALUE_MAX_COUNT or the memory limit. */
MUST_CHECK struct value *value_list(enum value_kind kind, size_t count, struct error *err);

/* Makes a list of `count` numbers that are not set yet. If `width` is above 0, it makes a matrix of
 * `count` numbers in all, in rows of that width. Fails as value_list does. */
MUST_CHECK struct value *value_blank(size_t count, size_t width, struct error *err);

/* Makes a list or a matrix as value_blank does, but over borrowed `numbers`. They belong to
 * `lender`, which the value retains. If `lender` is NULL, the numbers must outlive the value. */
struct value *value_lent(const double *numbers, size_t count, size_t width, struct dataset *lender);

/* Copies a list, a matrix or a function. The copy shares nothing with `value`, and so may go to
 * another thread. */
MUST_CHECK struct value *value_copy(const struct value *value, struct error *err);

/* Lengthens `value`, which must not be shared, to `count` items, with zeros or empty strings. A
 * list of strings must have two items already. Growing by one item at a time takes linear time in
 * all. A failure leaves the value as it was. */
MUST_CHECK bool value_grow(struct value *value, size_t count, struct error *err);

/* Drops all but the first `count` items of `value`, which must not be shared. */
void value_shorten(struct value *value, size_t count);

/* Whether `value` has only one holder and owns its items, so that the holder may change it. */
static inline bool value_is_own(const struct value *value)
{
    return value->references == 1 && value->storage != STORAGE_LENT;
}

/* The number of items in a list, or of rows in a matrix. */
static inline size_t value_length(const struct value *value)
{
    return value->width > 0 ? value->count / value->width : value->count;
}

/* Whether `value` holds numbers, each of which is 0 or 1. */
bool value_is_binary(const struct value *value);

/* Whether `value` is the only holder of its table, which can then be changed in place. A table that
 * is plotted by a figure of its own must be copied, since a copy drops that figure. */
static inline bool value_is_own_table(const struct value *value)
{
    return value->table->references == 1 && !value->table->hints.figure;
}

/* Sets item `index` of `list` to a copy of `text`. If memory runs out, the old item stays. */
MUST_CHECK bool value_set_text(struct value *list, size_t index, const char *text,
                               struct error *err);

/* Sets item `to` of `into` to item `index` of `from`. Both hold numbers, or both hold strings. Only
 * a string can fail, for lack of memory. */
MUST_CHECK bool value_copy_item(struct value *into, size_t to, const struct value *from,
                                size_t index, struct error *err);

/* Makes a list with a copy of `count` `numbers`. */
MUST_CHECK struct value *value_numbers(const double *numbers, size_t count, struct error *err);

/* Makes a list of one from item `index` of `list`, counted from 0. */
struct value *value_item(const struct value *list, size_t index);

/* Makes a list with a copy of `column`, which is in `table`. A missing text cell becomes "". */
MUST_CHECK struct value *value_column(const struct table *table, const struct column *column,
                                      struct error *err);

/* Wraps `data` in a value with a new, empty ledger. It takes over the caller's reference to
 * `data`. */
struct value *value_data(struct dataset *data);

/* Wraps `run` in a value, which will free the run. It retains `ledger`, which may be NULL. */
struct value *value_run(struct run *run, struct ledger *ledger);

/* Wraps `table` in a value. It takes over the caller's reference to `table`. */
struct value *value_table(struct table *table);

/* The table to which a row is added for a variable that holds the table `held`, or that is not set
 * if `held` is NULL. It is the variable's own table if nothing else holds that, so that a loop
 * which adds rows takes linear time, and otherwise a copy or a new table. The caller releases it.
 */
MUST_CHECK struct table *value_table_to_extend(const struct value *held, struct error *err);

/* Takes another reference to `value`, and returns it. */
struct value *value_retain(struct value *value);

/* Gives up a reference to `value`, which may be NULL. The last one frees it. */
void value_release(struct value *value);

/* Adds a set of `kinds` to `out` in words, as in "a data set" or "a run or a table". */
void value_kinds_describe(unsigned kinds, struct text *out);

/* The variable that holds an object of `kind` if the user gives no name: "data", "run" or
 * "table". */
const char *value_default_name(enum value_kind kind);

/* Describes `value` for a message: "a number", "a list of 3 strings", "a run". */
struct numeral value_noun(const struct value *value);

/* Sets `*number` from `value`, and fails unless that is a single number. The error calls the value
 * `what`, such as "the seed". */
MUST_CHECK bool value_need_number(const struct value *value, const char *what, double *number,
                                  struct error *err);

/* Sets `*count` from `value`, and fails unless that is a whole number from 0 to a billion. The
 * error calls the value `what`. */
MUST_CHECK bool value_need_count(const struct value *value, const char *what, size_t *count,
                                 struct error *err);

/* Adds item `index` of `list` to `out` as `print` writes it. A number gets 10 digits, or all of
 * them if it is whole and below 2^53. */
void value_write_item(const struct value *list, size_t index, struct text *out);

/* Adds `string` to `out` in quotes and with escapes, as a script would have it. */
void value_write_quoted(const char *string, struct text *out);

/* Adds `list` to `out` as an expression that gives it back, cut short with "…" after `most`
 * items. */
void value_write_source(const struct value *list, size_t most, struct text *out);

/* Adds the whole of a list or a matrix to `out`, as an expression that gives it back exactly, with
 * its truth values and missing values too. */
void value_write_literal(const struct value *value, struct text *out);

#endif
