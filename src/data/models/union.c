/* A union of intervals of one feature: the label is +1 where x[feature] lies in any of them.
 *
 * The model's `numbers` are the ends of the intervals, in increasing order, so that interval i is
 * (numbers[2i], numbers[2i + 1]]. */
#include "base/memory.h"
#include "data/models/common.h"
#include "numeric/vector.h"

enum { MOST_SHOWN = 3 }; /* intervals in a description */

/* Counts the ends that lie below `value`. The count is odd if `value` is inside the union. */
static size_t ends_below(const struct model *model, double value)
{
    size_t below = 0;
    while (below < model->count && model->numbers[below] < value) {
        below++;
    }
    return below;
}

/* The score is the distance to the nearest end, and is negative outside the union. */
static double score(const struct model *model, const double *x)
{
    const double value = x[model->feature];
    const size_t below = ends_below(model, value);
    const double down = below > 0 ? value - model->numbers[below - 1] : INFINITY;
    const double up = below < model->count ? model->numbers[below] - value : INFINITY;
    const double distance = fmin(down, up);
    return below % 2 ? distance : -distance;
}

static bool is_positive(const struct model *model, const double *x)
{
    return ends_below(model, x[model->feature]) % 2;
}

/* A row is compared with half of the ends, on average. */
static size_t cost(const struct model *model)
{
    return size_max(1, model->count / 2);
}

static size_t list_cuts(const struct model *model, double *cuts)
{
    if (model->count > 0) {
        vector_copy(cuts, model->numbers, model->count);
    }
    return model->count;
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    const size_t pieces = model->count / 2;
    if (pieces == 0) {
        text_add(out, "union of no intervals: -1 everywhere");
        return;
    }
    text_add(out, "union: +1 where ");
    describe_feature(model->feature, names, out);
    for (size_t i = 0; i < size_min(pieces, MOST_SHOWN); i++) {
        text_printf(out, " %s (%.4g, %.4g]", i == 0 ? "is in" : "or", model->numbers[2 * i],
                    model->numbers[2 * i + 1]);
    }
    if (pieces > MOST_SHOWN) {
        text_printf(out, " or %zu more", pieces - MOST_SHOWN);
    }
}

static void save(const struct model *model, json_t *json)
{
    save_feature(model, json);
    json_object_set_new(json, "ends", json_from_numbers(model->numbers, model->count));
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    static const char wanted[] = "an increasing list of two numbers for each interval";
    if (!restore_feature(model, json, err)) {
        return false;
    }
    const json_t *list = json_object_get(json, "ends");
    const size_t count = json_array_size(list);
    if (!json_is_array(list) || count % 2 != 0 || count > MODEL_MOST_CUTS) {
        return member_refuse("ends", wanted, err);
    }
    if (!model_make_numbers(model, count, err)) {
        return false;
    }
    double *ends = model->numbers;
    for (size_t i = 0; i < count; i++) {
        if (!json_to_double(json_array_get(list, i), &ends[i]) ||
            (i > 0 && ends[i] < ends[i - 1])) {
            return member_refuse("ends", wanted, err);
        }
    }
    return true;
}

const struct model_type model_union = {
    .name = "union",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .is_positive = is_positive,
    .cost = cost,
    .cuts = list_cuts,
};
