/* What each oracle implements, and the helpers that it may use. Only oracles include this. */
#ifndef NLDP_OPTIM_ORACLES_ORACLE_TYPE_H
#define NLDP_OPTIM_ORACLES_ORACLE_TYPE_H

#include "optim/oracles/cover.h"

/* An oracle that is prepared for its rows. Each oracle's own record starts with this. The rows are
 * numbered from 0, first through the sample and then through the extra rows. */
struct oracle {
    const struct oracle_type *type;
    struct hypothesis_class class;
    struct oracle_rows rows;
    size_t count; /* of all the rows */

    /* Under the 0-1 loss, each row has a cost, which may be negative. The objective of the current
     * call is `floor`, the loss of saying -1 everywhere, plus the costs of the rows labelled +1. So
     * an oracle need only find the hypothesis whose +1 rows cost least. */
    double floor;
    double *costs; /* NULL for a real-valued class */
};

/* One way of searching a class. */
struct oracle_type {
    size_t size;                    /* of the oracle's own record, which starts zeroed */
    const struct model_type *model; /* the kind of model that it answers with */

    /* Finds the minimiser. `answer` arrives marked exact, with a model that model_init has just
     * made. A long search calls cancel_poll now and then, so that Ctrl-C can end it. */
    bool (*solve)(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err);

    /* All that follows is optional. */

    size_t row_bytes;  /* the most memory that a call takes for each row, besides the row's cost */
    bool finds_labels; /* `solve` fills in found_labels, which are otherwise the model's labels */
    bool heuristic;    /* its answers need not be minimisers, so no privacy proof covers them */

    /* Fails, saying what would fit, if a call on so many rows would be too large. It sees only
     * sizes, since a refusal that depended on the private rows would leak. */
    bool (*admits)(const struct hypothesis_class *class, size_t rows, struct error *err);

    /* `prepare` does the work that every call on the same rows shares, and `release` frees what it
     * made. `release` is also called after `prepare` has failed. */
    bool (*prepare)(struct oracle *oracle, struct error *err);
    void (*release)(struct oracle *oracle);

    /* A class has covers if its oracle gives these two. `labellings` returns the most hypotheses
     * that a cover of so many rows can need. `list` adds to `cover` one hypothesis for each way in
     * which the class can label the oracle's rows. */
    double (*labellings)(const struct hypothesis_class *class, double rows);
    bool (*list)(struct oracle *oracle, struct cover *cover, struct error *err);

    /* Returns the most `numbers` that one model in a cover of so many rows has. It is needed if the
     * kind of model uses them. */
    size_t (*most_numbers)(const struct hypothesis_class *class, size_t rows);

    /* Puts into `costs`, for each hypothesis of `cover`, the cost of the oracle's rows that it
     * labels +1. Without this function, each hypothesis is applied to each row. */
    bool (*price)(struct oracle *oracle, const struct cover *cover, double *costs,
                  struct error *err);

    /* Adds to `err` an option that would make the cover fit, such as "; grid=2 would fit", when
     * using fewer rows cannot. */
    void (*suggest_smaller_cover)(const struct hypothesis_class *class, size_t rows,
                                  struct error *err);

    const struct class_curve *curve; /* see class_curve; it needs covers */
};

/* Returns the oracle that searches `class`: the one that oracle= chose, or else the exact one. */
const struct oracle_type *oracle_type_for(const struct hypothesis_class *class);

/* Returns the features of row number `i`. They are borrowed, like all the oracle's rows. */
static inline const double *oracle_row(const struct oracle *oracle, size_t i)
{
    const struct oracle_rows *rows = &oracle->rows;
    if (i < rows->sample.count) {
        return rows_at(&rows->sample, i);
    }
    return points_at(&rows->extra, i - rows->sample.count);
}

/* Returns the weight that `query` gives to the extra row number `extra`. */
static inline double oracle_weight(const struct oracle_query *query, size_t extra)
{
    return query->weights ? query->weights[extra] : query->weight;
}

/* Sets the oracle's `floor` and `costs` from the labels and weights of `query`. */
void oracle_set_costs(struct oracle *oracle, const struct oracle_query *query);

/* Returns the total cost of the oracle's rows that `hypothesis` labels +1. */
double oracle_cost_of(const struct oracle *oracle, const struct model *hypothesis);

/* Adds a copy of `hypothesis` to `cover`. An oracle's `list` may add no more hypotheses than its
 * `labellings` said. */
void cover_add(struct cover *cover, const struct model *hypothesis);

/* Returns the tag of row number `row`, a number that looks random. The fingerprint of a labelling
 * is the sum of the tags of the rows that it labels +1. */
uint64_t cover_tag(size_t row);

/* Adds a copy of `hypothesis` to `cover`, unless one with the same `fingerprint`, and so the same
 * labelling, is there already. Among halfspaces with one fingerprint, the cover keeps the first of
 * least norm. Fails if there is no memory. */
MUST_CHECK bool cover_add_distinct(struct cover *cover, const struct model *hypothesis,
                                   uint64_t fingerprint, struct error *err);

#endif
