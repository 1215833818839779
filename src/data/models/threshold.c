/* A threshold on one feature: the label is +1 where x[feature] > low. */
#include "data/models/common.h"

static double score(const struct model *model, const double *x)
{
    return x[model->feature] - model->low;
}

static bool is_positive(const struct model *model, const double *x)
{
    return x[model->feature] > model->low;
}

static size_t list_cuts(const struct model *model, double *cuts)
{
    cuts[0] = model->low;
    return 1;
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    text_add(out, "threshold: +1 where ");
    describe_feature(model->feature, names, out);
    text_printf(out, " > %.4g", model->low);
}

static void save(const struct model *model, json_t *json)
{
    save_feature(model, json);
    json_object_set_new(json, "low", json_from_double(model->low));
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    if (!restore_feature(model, json, err)) {
        return false;
    }
    return restore_cut(&model->low, json, "low", err);
}

const struct model_type model_threshold = {
    .name = "threshold",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .is_positive = is_positive,
    .cuts = list_cuts,
};
