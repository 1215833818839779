/* What each oracle implements. Only optim/ includes this. */
#ifndef NLDP_OPTIM_ORACLES_ORACLE_TYPE_H
#define NLDP_OPTIM_ORACLES_ORACLE_TYPE_H

#include "optim/oracles/cover.h"

/* Each oracle's record starts with this. Rows are numbered through the sample, then the extras. */
struct oracle {
    const struct oracle_type *type;
    struct hypothesis_class class;
    struct oracle_rows rows;
    size_t count;

    /* Under the 0-1 loss, the current call's objective is `floor`, the loss of saying -1
     * everywhere, plus the costs of the rows labelled +1. */
    double floor;
    double *costs;
};

struct oracle_type {
    size_t size; /* of the oracle's record, which starts zeroed */
    const struct model_type *model;
    size_t row_bytes;  /* the most memory that a call takes for each row, besides its cost */
    bool finds_labels; /* `solve` fills in found_labels, which are otherwise the model's */

    /* These two may be NULL. `release` is also called after `prepare` has failed. */
    bool (*prepare)(struct oracle *oracle, struct error *err);
    void (*release)(struct oracle *oracle);

    /* `answer` arrives with a zeroed model, and marked exact. */
    bool (*solve)(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err);

    /* For the classes that have covers: the most hypotheses that so many rows can need; one
     * hypothesis for each labelling of the oracle's rows; and, for each hypothesis of any cover,
     * the cost of the rows that it labels +1. */
    double (*labellings)(const struct hypothesis_class *class, double rows);
    bool (*list)(struct oracle *oracle, struct cover *cover, struct error *err);
    bool (*price)(struct oracle *oracle, const struct cover *cover, double *costs,
                  struct error *err);
};

extern const struct oracle_type oracle_threshold, oracle_interval, oracle_stump, oracle_plane,
    oracle_grid, oracle_linear, oracle_sgd, oracle_union;

const struct oracle_type *oracle_type_for(const struct hypothesis_class *class);

static inline const double *oracle_row(const struct oracle *oracle, size_t i)
{
    const struct oracle_rows *rows = &oracle->rows;
    return i < rows->sample.count ? rows_at(&rows->sample, i)
                                  : points_at(&rows->extra, i - rows->sample.count);
}

static inline double oracle_weight(const struct oracle_query *query, size_t extra)
{
    return query->weights ? query->weights[extra] : query->weight;
}

/* Sets `floor` and `costs` for a call. */
void oracle_set_costs(struct oracle *oracle, const struct oracle_query *query);

/* oracle_admits for the integer grid. */
MUST_CHECK bool oracle_grid_admits(const struct hypothesis_class *class, size_t rows,
                                   struct error *err);

/* For `list`: adds a copy of a hypothesis. */
void cover_add(struct cover *cover, const struct model *hypothesis);

/* Where several hypotheses may label the rows alike, a labelling is known by its fingerprint: the
 * sum of the tags of the rows labelled +1. Of those that share one, the cover keeps the first of
 * least norm. */
uint64_t cover_tag(size_t row);
MUST_CHECK bool cover_add_distinct(struct cover *cover, const struct model *hypothesis,
                                   uint64_t fingerprint, struct error *err);

#endif
