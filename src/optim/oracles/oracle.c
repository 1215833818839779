/* What all oracles share: checking sizes, turning labels and weights into costs, and calling the
 * functions of the oracle's type. */
#include "optim/oracles/oracle_type.h"

#include "base/memory.h"
#include "base/work.h"

#include <stdlib.h>

static const struct oracle_type *exact_oracle(const struct hypothesis_class *class)
{
    return class->type->pick_oracle ? class->type->pick_oracle(class) : class->type->oracle;
}

const struct oracle_type *oracle_type_for(const struct hypothesis_class *class)
{
    return class->chosen_oracle ? class->chosen_oracle : exact_oracle(class);
}

const struct class_curve *class_curve(const struct hypothesis_class *class)
{
    return exact_oracle(class)->curve;
}

const struct model_type *class_model_type(const struct hypothesis_class *class)
{
    return oracle_type_for(class)->model;
}

bool class_is_heuristic(const struct hypothesis_class *class)
{
    return oracle_type_for(class)->heuristic;
}

bool oracle_admits(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    if (rows > UINT32_MAX) {
        return error_blame(err, "n", "an oracle takes at most %s rows; use fewer with n=",
                           format_count(UINT32_MAX).text);
    }
    const struct oracle_type *type = oracle_type_for(class);
    if (type->admits && !type->admits(class, rows, err)) {
        return false;
    }
    const size_t cost_bytes = class->type->real_valued ? 0 : sizeof(double);
    return memory_admits((double)rows * (double)(type->row_bytes + cost_bytes), "the oracle", err);
}

struct oracle *oracle_prepare(const struct hypothesis_class *class, const struct oracle_rows *rows,
                              struct error *err)
{
    const struct oracle_type *type = oracle_type_for(class);
    struct oracle *oracle = xcalloc(1, type->size);
    oracle->type = type;
    oracle->class = *class;
    oracle->rows = *rows;
    oracle->count = rows->sample.count + rows->extra.count;

    bool ok = oracle_admits(class, oracle->count, err);
    if (ok && !class->type->real_valued) {
        oracle->costs = memory_alloc(oracle->count, sizeof(double), "the oracle's weights", err);
        ok = oracle->costs != NULL;
    }
    if (!ok || (type->prepare && !type->prepare(oracle, err))) {
        oracle_destroy(oracle);
        return NULL;
    }
    return oracle;
}

/* Labelling a row +1, in place of -1, saves the row's weight if its label is +1, and loses that
 * weight otherwise. So a row's cost is -label·weight. */
void oracle_set_costs(struct oracle *oracle, const struct oracle_query *query)
{
    const struct rows *sample = &oracle->rows.sample;
    double floor = 0;
    for (size_t i = 0; i < sample->count; i++) {
        oracle->costs[i] = -sample->y[i];
        floor += sample->y[i] > 0;
    }
    for (size_t j = 0; j < oracle->rows.extra.count; j++) {
        const double weight = oracle_weight(query, j);
        oracle->costs[sample->count + j] = -query->labels[j] * weight;
        floor += query->labels[j] > 0 ? weight : 0;
    }
    oracle->floor = floor;
}

double oracle_cost_of(const struct oracle *oracle, const struct model *hypothesis)
{
    double cost = 0;
    for (size_t i = 0; i < oracle->count; i++) {
        if (model_label(hypothesis, oracle_row(oracle, i)) > 0) {
            cost += oracle->costs[i];
        }
    }
    return cost;
}

bool oracle_solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    if (oracle->costs) {
        oracle_set_costs(oracle, query);
    }
    struct oracle_answer found = {.exact = true};
    if (!cancel_poll(err) ||
        !model_init(&found.model, oracle->type->model, oracle->class.d, 1, err) ||
        !oracle->type->solve(oracle, query, &found, err)) {
        model_free(&found.model);
        return false;
    }
    const struct points *extra = &oracle->rows.extra;
    if (query->found_labels && !oracle->type->finds_labels) {
        for (size_t j = 0; j < extra->count; j++) {
            query->found_labels[j] = model_label(&found.model, points_at(extra, j));
        }
    }
    model_free(&answer->model);
    *answer = found;
    return true;
}

void oracle_destroy(struct oracle *oracle)
{
    if (!oracle) {
        return;
    }
    if (oracle->type->release) {
        oracle->type->release(oracle);
    }
    memory_free(oracle->costs);
    free(oracle);
}

bool oracle_call(const struct hypothesis_class *class, const struct oracle_rows *rows,
                 const struct oracle_query *query, struct oracle_answer *answer, struct error *err)
{
    struct oracle *oracle = oracle_prepare(class, rows, err);
    if (!oracle) {
        return false;
    }
    const bool ok = oracle_solve(oracle, query, answer, err);
    oracle_destroy(oracle);
    return ok;
}
