/* An interval of one feature: the label is +1 where low < x[feature] ≤ high. */
#include "data/models/common.h"

#include <math.h>

/* The score is the distance to the nearer end, and is negative outside the interval. */
static double score(const struct model *model, const double *x)
{
    return fmin(x[model->feature] - model->low, model->high - x[model->feature]);
}

static bool is_positive(const struct model *model, const double *x)
{
    return x[model->feature] > model->low && x[model->feature] <= model->high;
}

static size_t list_cuts(const struct model *model, double *cuts)
{
    cuts[0] = model->low;
    cuts[1] = model->high;
    return 2;
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    text_printf(out, "interval: +1 where %.4g < ", model->low);
    describe_feature(model->feature, names, out);
    text_printf(out, " <= %.4g", model->high);
}

static void save(const struct model *model, json_t *json)
{
    save_feature(model, json);
    json_object_set_new(json, "low", json_from_double(model->low));
    json_object_set_new(json, "high", json_from_double(model->high));
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    if (!restore_feature(model, json, err) || !restore_cut(&model->low, json, "low", err)) {
        return false;
    }
    return restore_cut(&model->high, json, "high", err);
}

const struct model_type model_interval = {
    .name = "interval",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .is_positive = is_positive,
    .cuts = list_cuts,
};
