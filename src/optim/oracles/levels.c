/* Sorting rows into levels, and summing their costs. */
#include "optim/oracles/levels.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/sort.h"
#include "numeric/vector.h"

enum { PRICES_PER_POLL = 1 << 16 };

static const char sorted_rows[] = "the oracle's sorted rows";

/* Sorts `order` in one pass if its keys have at most two values, as a one-hot feature's do. A full
 * sort would be most of the cost of such a feature. If there are more values it returns false, with
 * the rows in some other order. */
static bool sort_two_values(struct keyed *order, size_t rows)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < rows; i++) {
        low = order[i].key < low ? order[i].key : low;
        high = order[i].key > high ? order[i].key : high;
    }
    for (size_t i = 0, lows = 0; i < rows; i++) {
        const struct keyed row = order[i];
        if (row.key == low) {
            order[i] = order[lows];
            order[lows++] = row;
        } else if (row.key != high) {
            return false;
        }
    }
    return true;
}

/* Fills in `levels`, whose feature is set, from the oracle's rows. `order` is room for a key for
 * each row. */
static bool group(const struct oracle *oracle, struct levels *levels, struct keyed *order,
                  struct error *err)
{
    const size_t rows = oracle->count;
    for (size_t i = 0; i < rows; i++) {
        order[i] = (struct keyed){oracle_row(oracle, i)[levels->feature], i};
    }
    if (!cancel_poll(err)) {
        return false;
    }
    const bool sorted = sort_two_values(order, rows);
    if (!sorted && !sort_keyed(order, rows, err)) {
        return false;
    }
    size_t distinct = rows > 0;
    for (size_t i = 1; i < rows; i++) {
        distinct += order[i].key != order[i - 1].key;
    }
    levels->values = memory_alloc(distinct, sizeof *levels->values, sorted_rows, err);
    levels->of_row = memory_alloc(rows, sizeof *levels->of_row, sorted_rows, err);
    if (!levels->values || !levels->of_row) {
        return false;
    }
    for (size_t i = 0; i < rows; i++) {
        if (i == 0 || order[i].key != order[i - 1].key) {
            levels->values[levels->count++] = order[i].key;
        }
        levels->of_row[order[i].index] = (uint32_t)(levels->count - 1);
    }
    return true;
}

static void free_levels(struct levels_oracle *self)
{
    memory_free(self->levels.values);
    memory_free(self->levels.of_row);
    self->levels = (struct levels){0};
    self->grouped = false;
}

bool levels_turn_to(struct levels_oracle *oracle, size_t feature, struct error *err)
{
    if (!oracle->grouped || oracle->levels.feature != feature) {
        free_levels(oracle);
        oracle->levels.feature = feature;
        if (!oracle->below) {
            oracle->below = memory_alloc(oracle->base.count + 1, sizeof(double), sorted_rows, err);
        }
        struct keyed *order = memory_alloc(oracle->base.count, sizeof *order, sorted_rows, err);
        oracle->grouped =
            oracle->below && order && group(&oracle->base, &oracle->levels, order, err);
        memory_free(order);
    }
    return oracle->grouped;
}

bool levels_prepare(struct oracle *oracle, struct error *err)
{
    return levels_turn_to((struct levels_oracle *)oracle, oracle->class.feature, err);
}

void levels_release(struct oracle *oracle)
{
    struct levels_oracle *self = (struct levels_oracle *)oracle;
    free_levels(self);
    memory_free(self->below);
}

const double *levels_sum(struct levels_oracle *oracle, const struct levels *levels)
{
    double *below = oracle->below;
    vector_zero(below, levels->count + 1);
    for (size_t i = 0; i < oracle->base.count; i++) {
        below[(size_t)levels->of_row[i] + 1] += oracle->base.costs[i];
    }
    for (size_t cut = 1; cut <= levels->count; cut++) {
        below[cut] += below[cut - 1];
    }
    return below;
}

double levels_cut(const struct levels *levels, size_t cut)
{
    if (cut == 0) {
        return -INFINITY;
    }
    if (cut == levels->count) {
        return INFINITY;
    }
    const double low = levels->values[cut - 1], high = levels->values[cut];
    const double middle = low / 2 + high / 2;
    /* Between neighbouring doubles the middle can round to `high`, which the rule x > middle
     * would then label -1. */
    return middle >= low && middle < high ? middle : low;
}

size_t levels_cut_at(const struct levels *levels, double threshold)
{
    size_t low = 0, high = levels->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (levels->values[middle] <= threshold) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool levels_price(struct oracle *oracle, const struct cover *cover, double *costs,
                  struct error *err)
{
    struct levels_oracle *self = (struct levels_oracle *)oracle;
    const struct levels *levels = &self->levels;
    for (size_t i = 0; i < cover->size; i++) {
        const struct model *rule = &cover->hypotheses[i];
        const bool next_feature = i == 0 || rule->feature != levels->feature;
        if ((next_feature || i % PRICES_PER_POLL == 0) && !cancel_poll(err)) {
            return false;
        }
        if (next_feature) {
            if (!levels_turn_to(self, rule->feature, err)) {
                return false;
            }
            levels_sum(self, levels);
        }
        const double *below = self->below;
        double cuts[MODEL_MOST_CUTS];
        const size_t cut_count = rule->type->cuts(rule, cuts);
        const size_t from = levels_cut_at(levels, cuts[0]);
        const size_t to = cut_count > 1 ? levels_cut_at(levels, cuts[1]) : levels->count;
        costs[i] = rule->reversed ? below[from] : below[to] - below[from];
    }
    return true;
}
