/* Optimisation oracles. An oracle returns the hypothesis of its class that minimises
 *
 *     Σ ℓ(h(x), y) over a sample  +  Σ weight·ℓ(h(z), label) over some extra rows,
 *
 * where a weight may be negative. An oracle is prepared once for its rows, and each call then gives
 * the labels and weights of the extra rows. Among equal minimisers the oracle returns one that
 * depends on that call's input alone, such as the middle of the first best gap between rows, or the
 * vector of least norm. */
#ifndef NLDP_OPTIM_ORACLES_ORACLE_H
#define NLDP_OPTIM_ORACLES_ORACLE_H

#include "data/models/loss.h"
#include "optim/oracles/classes.h"

/* The rows of an oracle, which it borrows for its whole life. The sample or the extra rows may be
 * empty. The loss is the 0-1 loss, except in a real-valued class. There the sample's loss is
 * `loss`, and the extra rows have the squared loss and are used unclipped, so that they can stand
 * for any quadratic penalty. */
struct oracle_rows {
    struct rows sample;
    struct loss loss;
    struct points extra;
};

/* The input of one call. Each array has an item for each extra row. */
struct oracle_query {
    const double *labels;  /* in a real-valued class, NULL means that all are 0 */
    const double *weights; /* NULL where every row has `weight` */
    double weight;

    /* Under the 0-1 loss, where to put the labels that the minimiser gives to the extra rows, or
     * NULL. These labels are exact even if no model stored in doubles gives them, as happens when a
     * boundary passes between two rows of the plane at nearly the same angle. */
    double *found_labels;

    /* For a real-valued class only. A slope s adds s·h(z) to the objective. That is short for
     * giving the row twice: with label -1 and weight s/2, and with label +1 and weight -s/2. */
    const double *slopes; /* or NULL */
    double tolerance;     /* on the objective; 0 for about nine digits */
    double convexity;     /* a known lower bound on the objective's curvature, or 0 */
};

/* The result of one call. It starts as {0}, and its owner frees `model` with model_free. */
struct oracle_answer {
    struct model model;
    bool exact; /* whether the model is known to be a minimiser, within any tolerance */
};

struct oracle;

/* How to lay a class out along a line, where one number names each hypothesis. */
struct class_curve {
    const char *column; /* the number's name in a table, such as "angle" */
    const char *label;  /* its name on an axis */

    /* Returns the number, which may be infinite, or NaN if `hypothesis` lies nowhere on the line.
     */
    double (*position)(const struct model *hypothesis);
};

/* Returns the curve of `class`, as for thresholds and for halfspaces in the plane, or NULL if one
 * number cannot name a hypothesis. The curve is a constant. */
const struct class_curve *class_curve(const struct hypothesis_class *class);

/* Returns the kind of model with which the oracle of `class` answers. */
const struct model_type *class_model_type(const struct hypothesis_class *class);

/* Says whether the oracle chosen for `class` is a heuristic, which may miss the minimum. */
bool class_is_heuristic(const struct hypothesis_class *class);

/* Checks, by sizes alone, that the oracle of `class` can take so many `rows`. Fails, naming the
 * options that would fit, if a call would be too large or would pass the memory limit. */
MUST_CHECK bool oracle_admits(const struct hypothesis_class *class, size_t rows, struct error *err);

/* Returns the oracle of `class`, prepared for `rows`. The caller frees it with oracle_destroy.
 * Fails as oracle_admits does, or if memory runs out or the user interrupts. */
MUST_CHECK struct oracle *oracle_prepare(const struct hypothesis_class *class,
                                         const struct oracle_rows *rows, struct error *err);

/* Makes one call of `oracle`, and replaces `answer` by the result. A failure leaves `answer` as it
 * was. */
MUST_CHECK bool oracle_solve(struct oracle *oracle, const struct oracle_query *query,
                             struct oracle_answer *answer, struct error *err);

/* Frees `oracle`, which may be NULL. */
void oracle_destroy(struct oracle *oracle);

/* Prepares the oracle of `class` for `rows`, calls it once as oracle_solve does, and frees it. */
MUST_CHECK bool oracle_call(const struct hypothesis_class *class, const struct oracle_rows *rows,
                            const struct oracle_query *query, struct oracle_answer *answer,
                            struct error *err);

#endif
