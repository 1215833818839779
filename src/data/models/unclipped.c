/* The linear function ⟨w,x⟩ of the row as it is, which a scripted learner of real labels returns.
 */
#include "data/models/common.h"

static double score(const struct model *model, const double *x)
{
    return model_halfspace.score(model, x);
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    text_add(out, "linear: ");
    describe_weights(model->w, model->d, names, out);
}

static void save(const struct model *model, json_t *json)
{
    model_halfspace.save(model, json);
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    return model_halfspace.restore(model, json, err);
}

const struct model_type model_unclipped = {
    .name = "unclipped",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .vectors = VECTORS_ONE,
    .regresses = true,
    .scales_with_row = true,
};
