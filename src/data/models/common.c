/* Features and weights, in words and in JSON. */
#include "data/models/common.h"

#include "base/memory.h"
#include "numeric/vector.h"

#include <math.h>

enum { MOST_TERMS = 4 }; /* in a description */

void describe_feature(size_t feature, const char *const *names, struct text *out)
{
    if (names) {
        text_add(out, names[feature]);
    } else {
        text_printf(out, "x%zu", feature + 1);
    }
}

/* Returns the feature with the largest weight in size, leaving out the `count` in `shown`. */
static size_t heaviest_not_shown(const double *w, size_t d, const size_t *shown, size_t count)
{
    size_t best = d;
    for (size_t j = 0; j < d; j++) {
        bool taken = false;
        for (size_t earlier = 0; earlier < count; earlier++) {
            taken = taken || shown[earlier] == j;
        }
        if (!taken && (best == d || fabs(w[j]) > fabs(w[best]))) {
            best = j;
        }
    }
    return best;
}

void describe_weights(const double *w, size_t d, const char *const *names, struct text *out)
{
    size_t shown[MOST_TERMS] = {0};
    const size_t terms = size_min(d, MOST_TERMS);
    for (size_t term = 0; term < terms; term++) {
        const size_t feature = heaviest_not_shown(w, d, shown, term);
        shown[term] = feature;
        if (term > 0) {
            text_add(out, w[feature] < 0 ? " - " : " + ");
        } else if (w[feature] < 0) {
            text_add(out, "-");
        }
        text_printf(out, "%.3g ", fabs(w[feature]));
        describe_feature(feature, names, out);
    }
    if (d > terms) {
        text_printf(out, " + %zu smaller term%s", d - terms, plural(d - terms));
    }
}

void save_feature(const struct model *model, json_t *json)
{
    json_object_set_new(json, "feature", json_integer((json_int_t)model->feature + 1));
}

bool restore_feature(struct model *model, const json_t *json, struct error *err)
{
    size_t from_one = 0;
    if (!member_count(json, "feature", model->d, &from_one, err)) {
        return false;
    }
    model->feature = from_one - 1;
    return true;
}

bool restore_cut(double *cut, const json_t *json, const char *key, struct error *err)
{
    return member_number(json, key, -INFINITY, INFINITY, cut, err);
}

bool restore_weights(double *w, size_t d, const json_t *list, struct error *err)
{
    if (!json_to_numbers(list, w, d)) {
        return error_set(err, "\"weights\" does not hold a number for each of the %zu features", d);
    }
    return true;
}

double score_vector(const struct model *model, const double *x)
{
    return vector_dot(model->w, x, model->d);
}

void save_vector(const struct model *model, json_t *json)
{
    json_object_set_new(json, "weights", json_from_numbers(model->w, model->d));
}

bool restore_vector(struct model *model, const json_t *json, struct error *err)
{
    return restore_weights(model->w, model->d, json_object_get(json, "weights"), err);
}
