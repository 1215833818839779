/* The exact oracle for thresholds, +1 iff x > t: sort, then compare prefix sums. */
#include "optim/oracles/levels.h"

static struct model threshold_at(const struct levels_oracle *self, size_t cut)
{
    return (struct model){.type = &model_threshold,
                          .d = self->base.class.d,
                          .feature = self->levels.feature,
                          .low = levels_cut(&self->levels, cut)};
}

/* The rows above a cut cost least where those below it cost most. */
static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    struct levels_oracle *self = (struct levels_oracle *)oracle;
    const double *below = levels_sum(self, &self->levels);
    size_t best = 0;
    for (size_t cut = 1; cut <= self->levels.count; cut++) {
        if (below[cut] > below[best]) {
            best = cut;
        }
    }
    const struct model rule = threshold_at(self, best);
    return model_copy(&answer->model, &rule, err);
}

static double labellings(const struct hypothesis_class *class, double rows)
{
    (void)class;
    return rows + 1;
}

static bool list(struct oracle *oracle, struct cover *cover, struct error *err)
{
    (void)err;
    const struct levels_oracle *self = (const struct levels_oracle *)oracle;
    for (size_t cut = 0; cut <= self->levels.count; cut++) {
        const struct model rule = threshold_at(self, cut);
        cover_add(cover, &rule);
    }
    return true;
}

const struct oracle_type oracle_threshold = {
    .size = sizeof(struct levels_oracle),
    .model = &model_threshold,
    .row_bytes = LEVELS_ROW_BYTES,
    .prepare = levels_prepare,
    .release = levels_release,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .price = levels_price,
};
