/* A model is what every learner returns: a rule that scores and labels rows. It has no tie to the
 * learner or to any row, so it can be copied, saved and restored.
 *
 * Each kind of model is a `struct model_type`, with a file in data/models/ and a line in
 * data/models/models.def. The functions here work for every kind, by asking that record. */
#ifndef NLDP_DATA_MODELS_MODEL_H
#define NLDP_DATA_MODELS_MODEL_H

#include "base/text.h"
#include "numeric/rows.h"

#include <stdatomic.h>

enum {
    MODEL_MOST_PIECES = 1000,                /* intervals in a union */
    MODEL_MOST_CUTS = 2 * MODEL_MOST_PIECES, /* places where a rule on one feature changes label */
    MODEL_TILE = 256,                        /* a good number of rows to give model_scores */
};

/* A part of a model that is too large to copy, and never changes, so that copies of the model share
 * it. The record of such a part starts with this. */
struct model_shared {
    atomic_size_t references;
    void (*destroy)(struct model_shared *shared); /* called when the last reference goes */
};

/* One model. Its kind says which members it uses, and the others stay 0. A model that is {0} has no
 * kind: it can be freed or replaced, but it cannot score a row. */
struct model {
    const struct model_type *type;
    size_t d;       /* the number of features in a row */
    size_t members; /* how many vectors of d weights `w` holds, one after another */
    double *w;
    double radius; /* at which a linear function clips its rows */

    /* For a rule on one feature. */
    size_t feature;   /* counted from 0 */
    double low, high; /* may be infinite */
    bool reversed;

    /* For whatever else a kind needs. Both are copied and freed with the model. */
    size_t count; /* of `numbers` */
    double *numbers;
    struct model_shared *shared; /* or NULL */
};

/* How many vectors of weights the models of a kind keep in `w`. */
enum model_vectors {
    VECTORS_NONE,
    VECTORS_ONE,  /* the score has the sign of ⟨w,x⟩ */
    VECTORS_VOTE, /* one for each member of a vote among halfspaces */
};

struct json_t;

/* A kind of model. Its functions may run on several threads at once. */
struct model_type {
    const char *name; /* the "kind" in users' saved files, so it never changes */

    /* Returns the score of the row `x`. The score is positive where the label is +1, and negative
     * where it is -1. */
    double (*score)(const struct model *model, const double *x);

    /* Adds the model in words to `out`, as model_describe says. */
    void (*describe)(const struct model *model, const char *const *names, struct text *out);

    /* Adds the kind's own members to the JSON object of a saved model. */
    void (*save)(const struct model *model, struct json_t *json);

    /* Reads what `save` wrote into a model that model_init has just made. It must check every
     * member, since the file may be damaged. The caller frees the model after a failure. */
    bool (*restore)(struct model *model, const struct json_t *json, struct error *err);

    /* All that follows is optional. */

    enum model_vectors vectors;
    bool regresses;       /* its score can serve as the prediction of a real value */
    bool scales_with_row; /* its score is ⟨w,x⟩ itself, so that clipping x scales the score */

    /* It knows only some rows, and the score and the label of any other are NaN. Such a kind has no
     * `save` or `restore`. */
    bool partial;

    /* Says whether the label of `x` is +1. Without it, a score of 0 counts as +1. */
    bool (*is_positive)(const struct model *model, const double *x);

    /* Scores many rows at once, for a kind that can do so faster than one by one. */
    void (*scores)(const struct model *model, const struct points *points, double *scores);

    /* Returns model_cost, for a kind whose cost is not the count of its weights and numbers. */
    size_t (*cost)(const struct model *model);

    /* For a rule on the one feature `model->feature`: puts the values at which its label changes
     * into `cuts`, in increasing order, and returns how many there are, up to MODEL_MOST_CUTS.
     * A plot draws cuts and vectors as straight lines. It traces the boundary of any other kind
     * from the scores. */
    size_t (*cuts)(const struct model *model, double *cuts);
};

#define MODEL(name) extern const struct model_type model_##name;
#include "data/models/models.def"
#undef MODEL

/* Every kind of model, and the names of the kinds in the same order. Both lists end with NULL. */
extern const struct model_type *const model_types[];
extern const char *const model_type_names[];

/* Makes `model` a model of the kind `type` for rows of `d` features, with any weights 0. Only a
 * vote uses `members`. Fails if there is no memory. The caller frees the model with model_free. */
MUST_CHECK bool model_init(struct model *model, const struct model_type *type, size_t d,
                           size_t members, struct error *err);

/* Replaces the model's `numbers` by `count` zeros. A failure leaves the model as it was. */
MUST_CHECK bool model_make_numbers(struct model *model, size_t count, struct error *err);

/* Makes `into`, which is {0} or an earlier model, a copy of `from` that owns its memory. The caller
 * frees `into`, after a failure too. */
MUST_CHECK bool model_copy(struct model *into, const struct model *from, struct error *err);

/* Frees what the model owns, and leaves it {0}. */
void model_free(struct model *model);

/* model_shared_retain adds a reference to `shared`, and returns it. model_shared_release takes one
 * away, and destroys `shared` with the last. Both accept NULL, and are safe on any thread. */
struct model_shared *model_shared_retain(struct model_shared *shared);
void model_shared_release(struct model_shared *shared);

/* Says whether the model is a single vector of weights, as a halfspace or a linear function is.
 * `model` may be NULL or {0}. */
bool model_is_one_vector(const struct model *model);

/* Says whether the model is a vote among halfspaces. `model` may be NULL or {0}. */
bool model_is_vote(const struct model *model);

/* Returns the score of the row `x`. A larger score means more surely +1. In regression the score is
 * the prediction. */
double model_score(const struct model *model, const double *x);

/* Puts the score of each of `points` into `scores`. For a spectral model this is several times
 * quicker than scoring the rows one by one. */
void model_scores(const struct model *model, const struct points *points, double *scores);

/* Returns the label of the row `x`, -1 or +1. */
double model_label(const struct model *model, const double *x);

/* Returns the label of the row `x`, given its `score`, which saves working the score out again. */
double model_label_scored(const struct model *model, const double *x, double score);

/* Returns about how many multiplications it takes to score one row. */
size_t model_cost(const struct model *model);

/* Returns the share of `rows` that the model mislabels or, in regression, its mean squared error.
 * It is NaN without rows. */
double model_error(const struct model *model, const struct rows *rows, enum task task);

/* Adds the model in words to `out`, such as "threshold: +1 where x1 > 0.5". `names` has a name for
 * each feature, or is NULL for x1, x2, … */
void model_describe(const struct model *model, const char *const *names, struct text *out);

#endif
