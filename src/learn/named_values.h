/* Named values: the variables that a learner shows besides its model. They are collected only when
 * somebody asks for them.
 *
 * `inspect`, `trace`, summaries, pictures and fields find a value by its name or its uses, so they
 * need to know nothing about any one learner. Every value passes through `publish`, which is the
 * one place where secrets are withheld. */
#ifndef NLDP_LEARN_NAMED_VALUES_H
#define NLDP_LEARN_NAMED_VALUES_H

#include "data/models/model.h"
#include "data/table.h"

/* Who knows a value. Those from ONLY_USER on are secret, and are shown only under reveal=yes. */
enum knower {
    BY_ALL,       /* it depends on no private row, or is released under the guarantee */
    BY_SERVER,    /* a message, or the state of whoever runs the algorithm: server or curator */
    ONLY_USER,    /* a user's own row */
    ONLY_CURATOR, /* the curator's noise, or what was computed from private rows before it */
    ONLY_WATCHER, /* a noise-free twin, which nobody in the protocol has */
};

/* What summaries and pictures do with a value. Each use is one bit, so a value can have several. */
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

    /* For the picture of a stage, which the live view and `plot` draw in place of the error. */
    USE_ROW_COUNT = 256,   /* how many public rows are in use */
    USE_NOISY = 512,       /* a released number for each of those rows */
    USE_NOISELESS = 1024,  /* those numbers before their noise */
    USE_CANDIDATES = 2048, /* a text, with `models` that the learner chooses among */
    USE_LOSSES = 4096,     /* the loss of every candidate */
    USE_CHOSEN = 8192,     /* the place of the candidate that was chosen, from 1 */
};

/* One variable of a learner. It is the single `number`, unless `numbers`, `model`, `table` or
 * `text` is set. Those four are borrowed, and last until the learner's next step or until
 * named_values_free. */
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
    const struct model *models; /* `model_count` of them, borrowed, for USE_CANDIDATES */
    size_t model_count;
    unsigned uses; /* bits of enum value_use */
};

enum { MAX_NAMED_VALUES = 96, MAX_VALUE_ROOMS = 32 };

/* The values that have been collected. "Workings" are values that a step did not keep, and that
 * must be worked out again in order to be shown. The record starts as {0}, or with `workings` set;
 * in that case its owner must call named_values_free. */
struct named_values {
    bool workings; /* the caller wants the workings too */
    bool reveal;   /* secrets may be shown; learner_publish sets this */
    size_t count, room_count;
    struct named_value items[MAX_NAMED_VALUES];
    double *rooms[MAX_VALUE_ROOMS]; /* the memory that publish_room has given out */
};

/* Adds `value` to `out`, unless `out` is full or already has a value of that name. Without
 * reveal=yes, a secret is added with its name and meaning alone. */
void publish(struct named_values *out, struct named_value value);

/* Publishes one `number`, which `knower` knows, under `name`. `meaning` explains it in a few
 * words. */
void publish_number(struct named_values *out, enum knower knower, const char *name, double number,
                    const char *meaning);

/* publish_vector, publish_matrix and publish_model publish `count` numbers, a matrix or a model,
 * which stay the learner's. If those are NULL the value is left out, except that a withheld secret
 * is still listed by its name. */
void publish_vector(struct named_values *out, enum knower knower, const char *name,
                    const double *numbers, size_t count, const char *meaning);
void publish_matrix(struct named_values *out, enum knower knower, const char *name,
                    struct points rows, const char *meaning);
void publish_model(struct named_values *out, enum knower knower, const char *name,
                   const struct model *model, const char *meaning);

/* Publishes `count` row numbers. `indices` count from 0, and are shown from 1, as the language
 * counts. They are workings, so they are left out unless the caller wants workings. */
void publish_places(struct named_values *out, enum knower knower, const char *name,
                    const size_t *indices, size_t count, const char *meaning);

/* Adds the bits `uses` to the value called `name`, unless that value is absent or withheld. */
void publish_uses(struct named_values *out, const char *name, unsigned uses);

/* Returns zeroed room for `count` numbers, in which to compute a working. The room belongs to
 * `out`. Returns NULL if the caller wants no workings or memory is short, and the value is then
 * left out. */
double *publish_room(struct named_values *out, size_t count);

/* Returns room for a secret working, as publish_room does. Without reveal=yes it returns NULL. */
double *publish_secret_room(struct named_values *out, size_t count);

/* Returns the value called `name`, which stays in `values`, or NULL if there is none. */
const struct named_value *named_values_find(const struct named_values *values, const char *name);

/* Frees the workings of `values`, and leaves it empty. */
void named_values_free(struct named_values *values);

/* Returns a view of the numbers of `value`, or of its model's weights, as rows. A number or a
 * vector is one row. A table, a text or a withheld secret has no rows. */
struct points named_value_rows(const struct named_value *value);

#endif
