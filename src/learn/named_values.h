/* What a learner shows besides its model: values with names, made when somebody asks.
 *
 * `inspect`, `trace`, summaries, pictures and fields go by a value's name and uses, and so know no
 * learner. All of them get their values through `publish`, which is where secrets are withheld. */
#ifndef NLDP_LEARN_NAMED_VALUES_H
#define NLDP_LEARN_NAMED_VALUES_H

#include "data/model.h"
#include "data/table.h"

/* Who knows a value. Those from ONLY_USER on are secret, and are shown only under reveal=yes. */
enum knower {
    BY_ALL,       /* it depends on no private row, or is released under the guarantee */
    BY_SERVER,    /* a message, or the state of whoever runs the algorithm: server or curator */
    BY_CURATOR,   /* the curator's coins, which depend on no row */
    ONLY_USER,    /* a user's own row */
    ONLY_CURATOR, /* computed from private rows, before the noise */
    ONLY_WATCHER, /* a noise-free twin, which nobody in the protocol has */
};

/* Each is one bit. */
enum value_use {
    USE_TALLY = 1,    /* a count that a summary lists, under its meaning */
    USE_COLUMN = 2,   /* a number for each public row in use: a column of run.public */
    USE_LABELS = 4,   /* such a column, whose wrong signs a picture marks */
    USE_BOUNDARY = 8, /* a model that a picture draws, under its meaning */
    USE_CURVES = 16,  /* a table that the live view draws in place of the error */
    USE_TRAINED = 32, /* the private stage's answer, where that is not the learner's model */
    USE_WEIGHTS = 64, /* a column by whose size a picture draws the rows */
    USE_CURVE_OF =
        128, /* counts the models that are trained in turn, each with a curve of its own */
    USE_LAST_COLUMN =
        256, /* a column that follows `truth`, so that released ones keep their places */
};

/* One number, unless `numbers`, `model`, `table` or `text` is set. Those are borrowed until the
 * next step, or until the values are freed. */
struct named_value {
    const char *name; /* the paper's symbol, where it has one, spelt as a variable */
    const char *meaning;
    enum knower knower;
    bool withheld; /* a secret: it has a name and a meaning, and nothing else */
    double number;
    const double *numbers;
    size_t count;
    size_t columns; /* of `numbers` as a matrix, row after row; 0 for a vector */
    const struct model *model;
    struct table *table; /* never changed, so it may be retained */
    const char *text;
    unsigned uses;
};

enum { MAX_NAMED_VALUES = 96, MAX_VALUE_ROOMS = 32 };

/* Starts as {0}, or with `workings`, and then needs named_values_free. */
struct named_values {
    bool workings; /* the asker also wants what must be worked out again */
    bool reveal;   /* set by learner_publish */
    size_t count, room_count;
    struct named_value items[MAX_NAMED_VALUES];
    double *rooms[MAX_VALUE_ROOMS];
};

/* Of two values with one name, the first stands. */
void publish(struct named_values *out, struct named_value value);

/* The usual kinds. Numbers or a model that are NULL are left out, unless they are withheld. */
void publish_number(struct named_values *out, enum knower knower, const char *name, double number,
                    const char *meaning);
void publish_vector(struct named_values *out, enum knower knower, const char *name,
                    const double *numbers, size_t count, const char *meaning);
void publish_matrix(struct named_values *out, enum knower knower, const char *name,
                    struct points rows, const char *meaning);
void publish_model(struct named_values *out, enum knower knower, const char *name,
                   const struct model *model, const char *meaning);

/* Indices from 0, shown from 1 as the language counts. They need workings. */
void publish_places(struct named_values *out, enum knower knower, const char *name,
                    const size_t *indices, size_t count, const char *meaning);

/* Gives uses to the value of that name, unless it is absent or withheld. */
void publish_uses(struct named_values *out, const char *name, unsigned uses);

/* A step keeps nothing just for show: what it did not keep is worked out again, in this zeroed
 * room. NULL if the asker wants no workings, or memory is short; the value is then left out. */
double *publish_room(struct named_values *out, size_t count);

/* The same for a secret, and so also NULL without reveal=yes. */
double *publish_secret_room(struct named_values *out, size_t count);

/* The value of that name, or NULL. */
const struct named_value *named_values_find(const struct named_values *values, const char *name);
void named_values_free(struct named_values *values);

/* Its numbers, or a linear model's weights, as rows: one row for a number or a vector. No rows for
 * any other value. */
struct points named_value_rows(const struct named_value *value);

#endif
