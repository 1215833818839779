/* The class of intervals, which label +1 where a < x ≤ b, and its exact oracle. The oracle sorts
 * the rows, and finds the run of neighbouring rows that costs least. */
#include "optim/oracles/levels.h"

#include "base/work.h"

/* Returns the interval that holds the levels between the cuts `from` and `to`. Every empty interval
 * is written as (0, 0]. */
static struct model interval_between(const struct levels_oracle *self, size_t from, size_t to)
{
    return (struct model){.type = &model_interval,
                          .d = self->base.class.d,
                          .feature = self->levels.feature,
                          .low = from < to ? levels_cut(&self->levels, from) : 0,
                          .high = from < to ? levels_cut(&self->levels, to) : 0};
}

/* The run between two cuts costs below[to] - below[from]. So the best run that ends at a cut starts
 * at the earlier cut where `below` is highest, which is `peak`. */
static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    struct levels_oracle *self = (struct levels_oracle *)oracle;
    const double *below = levels_sum(self, &self->levels);
    size_t peak = 0, from = 0, to = 0;
    for (size_t cut = 1; cut <= self->levels.count; cut++) {
        if (below[cut] - below[peak] < below[to] - below[from]) {
            from = peak;
            to = cut;
        }
        if (below[cut] > below[peak]) {
            peak = cut;
        }
    }
    const struct model rule = interval_between(self, from, to);
    return model_copy(&answer->model, &rule, err);
}

static double labellings(const struct hypothesis_class *class, double rows)
{
    (void)class;
    return rows * (rows + 1) / 2 + 1;
}

static bool list(struct oracle *oracle, struct cover *cover, struct error *err)
{
    const struct levels_oracle *self = (const struct levels_oracle *)oracle;
    const struct model empty = interval_between(self, 0, 0);
    cover_add(cover, &empty);
    for (size_t from = 0; from < self->levels.count; from++) {
        if (!cancel_poll(err)) {
            return false;
        }
        for (size_t to = from + 1; to <= self->levels.count; to++) {
            const struct model rule = interval_between(self, from, to);
            cover_add(cover, &rule);
        }
    }
    return true;
}

static const struct oracle_type oracle_interval = {
    .size = sizeof(struct levels_oracle),
    .model = &model_interval,
    .row_bytes = LEVELS_ROW_BYTES,
    .prepare = levels_prepare,
    .release = levels_release,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .price = levels_price,
};

static size_t vc(const struct hypothesis_class *class)
{
    (void)class;
    return 2;
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    text_printf(out, "intervals on feature %zu", class->feature + 1);
}

const struct class_type class_interval = {
    .name = "interval",
    .vc = vc,
    .describe = describe,
    .oracle = &oracle_interval,
    .options = OPTION_TABLE(&class_option_feature),
    .read = class_read_feature,
};
