/* A halfspace through the origin: the label is +1 where ⟨w,x⟩ ≥ 0. */
#include "data/models/common.h"
#include "numeric/batch.h"
#include "numeric/vector.h"

static double score(const struct model *model, const double *x)
{
    return vector_dot(model->w, x, model->d);
}

static void score_many(const struct model *model, const struct points *points, double *scores)
{
    batch_dots(&(struct batch){points->x, points->count, model->d, NULL}, model->w, scores);
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    text_add(out, "halfspace: +1 where ");
    describe_weights(model->w, model->d, names, out);
    text_add(out, " >= 0");
}

static void save(const struct model *model, json_t *json)
{
    json_object_set_new(json, "weights", json_from_numbers(model->w, model->d));
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    return restore_weights(model->w, model->d, json_object_get(json, "weights"), err);
}

const struct model_type model_halfspace = {
    .name = "halfspace",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .vectors = VECTORS_ONE,
    .scales_with_row = true,
    .scores = score_many,
};
