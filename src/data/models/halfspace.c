/* A halfspace through the origin: the label is +1 where ⟨w,x⟩ ≥ 0. */
#include "data/models/common.h"
#include "numeric/batch.h"
#include "numeric/vector.h"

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

const struct model_type model_halfspace = {
    .name = "halfspace",
    .score = score_vector,
    .describe = describe,
    .save = save_vector,
    .restore = restore_vector,
    .vectors = VECTORS_ONE,
    .scales_with_row = true,
    .scores = score_many,
};
