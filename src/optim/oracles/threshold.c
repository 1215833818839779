/* The class of thresholds, which label +1 where x > t, and its exact oracle. The oracle sorts the
 * rows, and compares the running sums of their costs. */
#include "optim/oracles/levels.h"

/* Returns the threshold that labels +1 the levels above `cut`. */
static struct model threshold_at(const struct levels_oracle *self, size_t cut)
{
    return (struct model){.type = &model_threshold,
                          .d = self->base.class.d,
                          .feature = self->levels.feature,
                          .low = levels_cut(&self->levels, cut)};
}

/* A threshold labels +1 the rows above its cut. The total cost is fixed, so those rows cost least
 * at the cut where the rows below cost most. */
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

static double position(const struct model *hypothesis)
{
    return hypothesis->low;
}

static const struct class_curve curve = {"threshold", "threshold", position};

static const struct oracle_type oracle_threshold = {
    .size = sizeof(struct levels_oracle),
    .model = &model_threshold,
    .row_bytes = LEVELS_ROW_BYTES,
    .prepare = levels_prepare,
    .release = levels_release,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .price = levels_price,
    .curve = &curve,
};

static size_t vc(const struct hypothesis_class *class)
{
    (void)class;
    return 1;
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    text_printf(out, "thresholds on feature %zu", class->feature + 1);
}

const struct class_type class_threshold = {
    .name = "threshold",
    .vc = vc,
    .describe = describe,
    .oracle = &oracle_threshold,
    .options = OPTION_TABLE(&class_option_feature),
    .read = class_read_feature,
    .nested = true,
};
