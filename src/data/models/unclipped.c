/* The linear function ⟨w,x⟩ of the row as it is, which a scripted learner of real labels returns.
 */
#include "data/models/common.h"

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    text_add(out, "linear: ");
    describe_weights(model->w, model->d, names, out);
}

const struct model_type model_unclipped = {
    .name = "unclipped",
    .score = score_vector,
    .describe = describe,
    .save = save_vector,
    .restore = restore_vector,
    .vectors = VECTORS_ONE,
    .regresses = true,
    .scales_with_row = true,
};
