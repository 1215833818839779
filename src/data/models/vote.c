/* A majority vote among halfspaces. A tie gives the label +1. */
#include "data/models/vote.h"

#include "base/memory.h"
#include "data/models/common.h"
#include "numeric/batch.h"

struct model model_member(const struct model *vote, size_t index)
{
    return (struct model){
        .type = &model_halfspace, .d = vote->d, .members = 1, .w = vote->w + index * vote->d};
}

size_t model_votes(const struct model *vote, const double *x)
{
    size_t votes = 0;
    double scores[16];
    for (size_t first = 0; first < vote->members; first += COUNT_OF(scores)) {
        const size_t count = size_min(COUNT_OF(scores), vote->members - first);
        batch_dots(&(struct batch){vote->w + first * vote->d, count, vote->d, NULL}, x, scores);
        for (size_t i = 0; i < count; i++) {
            votes += scores[i] >= 0;
        }
    }
    return votes;
}

/* The score is the mean of the members' labels, so it lies between -1 and 1. */
static double score(const struct model *model, const double *x)
{
    return 2 * (double)model_votes(model, x) / (double)model->members - 1;
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    (void)names;
    text_printf(out, "majority vote of %zu halfspace%s", model->members, plural(model->members));
}

static void save(const struct model *model, json_t *json)
{
    json_object_set_new(json, "weights", json_from_matrix(model->w, model->members, model->d));
}

/* Only the file says how many members there are, so the model is made again with that many. */
static bool restore(struct model *model, const json_t *json, struct error *err)
{
    const json_t *lists = json_object_get(json, "weights");
    const size_t d = model->d;
    model_free(model);
    if (!model_init(model, &model_vote, d, size_max(json_array_size(lists), 1), err)) {
        return false;
    }
    for (size_t i = 0; i < model->members; i++) {
        if (!restore_weights(model->w + i * d, d, json_array_get(lists, i), err)) {
            return false;
        }
    }
    return true;
}

const struct model_type model_vote = {
    .name = "vote",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .vectors = VECTORS_VOTE,
};
