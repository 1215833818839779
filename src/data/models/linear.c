/* A linear function of the clipped row, ⟨w, x / max(radius, ‖x‖)⟩. In regression that number is the
 * prediction, and in classification its sign is the label. */
#include "data/models/common.h"
#include "numeric/vector.h"

#include <float.h>

static double score(const struct model *model, const double *x)
{
    return vector_dot(model->w, x, model->d) * vector_clip_factor(x, model->d, model->radius);
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    text_add(out, "linear: ");
    describe_weights(model->w, model->d, names, out);
    text_printf(out, ", with x clipped at radius %.4g", model->radius);
}

static void save(const struct model *model, json_t *json)
{
    save_vector(model, json);
    json_object_set_new(json, "radius", json_from_double(model->radius));
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    if (!restore_vector(model, json, err)) {
        return false;
    }
    return member_number(json, "radius", 0, DBL_MAX, &model->radius, err);
}

const struct model_type model_linear = {
    .name = "linear",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .vectors = VECTORS_ONE,
    .regresses = true,
};
