/* A recipe says how a row of a user's file becomes features and a label.
 * Its means, standard deviations and categories are fitted on public rows, so a recipe costs no
 * privacy and a saved model can carry it. A recipe with nothing fitted yet is called an outline. A
 * recipe is reference-counted, and does not change once it is shared. */
#ifndef NLDP_DATA_RECIPE_H
#define NLDP_DATA_RECIPE_H

#include "data/table.h"
#include "numeric/rows.h"

/* What becomes of a column of the file. */
enum column_use {
    USE_NUMBER,     /* one feature: (x - mean)/sd, or 0 where it is missing */
    USE_CATEGORY,   /* a feature for each of `values`: 1 or 0, less its share */
    USE_LABEL,      /* exactly one column */
    USE_ROW_NAME,   /* it names the rows; this use and those below give no feature */
    USE_EXCLUDED,   /* left out by drop= or keep= */
    USE_CONSTANT,   /* it does not vary in the public rows */
    USE_SCATTERED,  /* no value is common in the public rows */
    USE_ROW_NUMBER, /* it numbers the rows */
    USE_DATE,
};

/* A value of a column of text that has a feature of its own. */
struct category {
    char *value;  /* NULL stands for a missing cell */
    double share; /* of the public rows that have the value */
};

/* A column of the file, with what was fitted for it. */
struct recipe_column {
    char *name;
    enum column_use use;
    char *unit;      /* the key of the unit that its numbers may carry, such as kg, or NULL */
    double mean, sd; /* for USE_NUMBER */
    struct category *values; /* for USE_CATEGORY */
    size_t value_count;
    bool merged; /* the public rows spell one of its values in several ways */
};

/* How the values of the label column become labels. */
enum label_kind {
    LABEL_PAIR,  /* classes[0] or classes[1], and nothing else */
    LABEL_ONE,   /* classes[1] against every other value */
    LABEL_ABOVE, /* positive above `low` */
    LABEL_RANGE, /* regression: [low, high] is mapped onto [-1, 1] */
};

/* A kind of label, with the words or the numbers that it needs. */
struct label_rule {
    enum label_kind kind;
    char *classes[2]; /* the words for -1 and +1; NULL in regression */
    double low, high;
};

/* What every later file must be read with, for its columns to mean the same. */
struct read_rules {
    struct words missing; /* those of missing=; none where the usual words apply */
    size_t hash;          /* the columns that LIBSVM indices are folded into, or 0 */
    bool selected;        /* the columns are only some of a LIBSVM file's */
    bool tidy; /* units and marks are understood, and letter case does not tell values apart */
};

/* Copies `from` to `into`, whose `missing` must be empty. The caller frees `into->missing` with
 * words_free, even after a failure. */
MUST_CHECK bool read_rules_copy(struct read_rules *into, const struct read_rules *from,
                                struct error *err);

/* The columns of a file, and how each becomes features or the label. It owns all that it points
 * to. */
struct recipe {
    atomic_size_t references;
    bool named; /* whether the file named its columns */
    struct read_rules rules;
    size_t width;
    struct recipe_column *columns; /* every column of the file, in order */
    size_t label_column;
    struct label_rule label;
    bool constant; /* whether a last feature is always 1 */
    bool as_is;    /* scale=no: every mean and share is 0 and every sd is 1, with no constant */

    /* Set by recipe_finish. */
    size_t d; /* the number of features */
    char **feature_names;
};

/* Returns a recipe of `width` nameless columns of numbers. The caller fills it in, and releases
 * it. */
struct recipe *recipe_new(size_t width);

/* Adds a reference to `recipe`, and returns it. */
struct recipe *recipe_retain(struct recipe *recipe);

/* Drops a reference to `recipe`, which may be NULL, and frees it with the last. */
void recipe_release(struct recipe *recipe);

/* Counts and names the features of `recipe`, once its columns are filled in. Fails if there are
 * none, or more than MAX_FEATURES. */
MUST_CHECK bool recipe_finish(struct recipe *recipe, struct error *err);

/* Returns the recipe of generated data, whose columns x1…xd and y are taken as they are. The caller
 * releases it. Returns NULL if `d` is above MAX_FEATURES. */
MUST_CHECK struct recipe *recipe_identity(size_t d, enum task task, struct error *err);

/* Returns a copy of `outline` with its numbers and categories fitted to the `count` rows of `table`
 * that `rows` lists. No other row is read. The table has the outline's columns. The caller releases
 * the recipe. Returns NULL on failure. */
MUST_CHECK struct recipe *recipe_fit(const struct recipe *outline, const struct table *table,
                                     const size_t *rows, size_t count, struct error *err);

/* Whether `column` becomes one or more features. */
static inline bool column_gives_features(const struct recipe_column *column)
{
    return column->use == USE_NUMBER || column->use == USE_CATEGORY;
}

/* Says whether the labels of `recipe` are classes or numbers. */
static inline enum task recipe_task(const struct recipe *recipe)
{
    return recipe->label.kind == LABEL_RANGE ? TASK_REGRESS : TASK_CLASSIFY;
}

/* A recipe bound to a table that has its columns, in its order and of its types. */
struct encoder {
    const struct recipe *recipe;
    const struct table *table;
    uint32_t **places; /* by column: its category_places, or NULL if it has no categories */
    size_t tile;       /* how many rows to encode at a time, so that they stay in the cache */
};

/* Prepares `encoder` to make features from `table` by `recipe`. It borrows both until
 * encoder_close. */
void encoder_open(struct encoder *encoder, const struct recipe *recipe, const struct table *table);

/* Frees what encoder_open allocated. */
void encoder_close(struct encoder *encoder);

/* Writes the features of `count` rows, from row `first` on, to `features`, one row after another.
 * Several threads may call this at once. */
void encoder_run(const struct encoder *encoder, size_t first, size_t count, double *features);

#endif
