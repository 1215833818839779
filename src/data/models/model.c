/* The list of the kinds of model, and what is done alike to a model of any kind. */
#include "data/models/model.h"

#include "base/memory.h"
#include "numeric/vector.h"

const struct model_type *const model_types[] = {
#define MODEL(name) &model_##name,
#include "data/models/models.def"
#undef MODEL
    NULL,
};

const char *const model_type_names[] = {
#define MODEL(name) #name,
#include "data/models/models.def"
#undef MODEL
    NULL,
};

bool model_init(struct model *model, const struct model_type *type, size_t d, size_t members,
                struct error *err)
{
    *model = (struct model){.type = type, .d = d};
    if (type->vectors == VECTORS_NONE) {
        return true;
    }
    model->members = type->vectors == VECTORS_VOTE ? members : 1;
    model->w = memory_alloc(model->members, d * sizeof *model->w, "a model", err);
    return model->w != NULL;
}

/* Replaces `*array` by `count` zeros, or by NULL if `count` is 0. A failure leaves it alone. */
static bool replace_array(double **array, size_t count, struct error *err)
{
    double *zeros = NULL;
    if (count > 0) {
        zeros = memory_alloc(count, sizeof *zeros, "a model", err);
        if (!zeros) {
            return false;
        }
    }
    memory_free(*array);
    *array = zeros;
    return true;
}

bool model_make_numbers(struct model *model, size_t count, struct error *err)
{
    if (!replace_array(&model->numbers, count, err)) {
        return false;
    }
    model->count = count;
    return true;
}

/* A run copies its model after every step, so arrays that have the right size are kept. */
bool model_copy(struct model *into, const struct model *from, struct error *err)
{
    const size_t weights = from->members * from->d;
    if (into->count != from->count && !model_make_numbers(into, from->count, err)) {
        return false;
    }
    if (into->members * into->d != weights && !replace_array(&into->w, weights, err)) {
        return false;
    }
    const struct model old = *into;
    *into = *from;
    into->w = old.w;
    into->numbers = old.numbers;
    into->shared = model_shared_retain(from->shared);
    model_shared_release(old.shared);
    if (from->count > 0) {
        vector_copy(into->numbers, from->numbers, from->count);
    }
    if (weights > 0) {
        vector_copy(into->w, from->w, weights);
    }
    return true;
}

void model_free(struct model *model)
{
    memory_free(model->w);
    memory_free(model->numbers);
    model_shared_release(model->shared);
    *model = (struct model){0};
}

struct model_shared *model_shared_retain(struct model_shared *shared)
{
    if (shared) {
        atomic_fetch_add(&shared->references, 1);
    }
    return shared;
}

void model_shared_release(struct model_shared *shared)
{
    if (shared && atomic_fetch_sub(&shared->references, 1) == 1) {
        shared->destroy(shared);
    }
}

bool model_is_one_vector(const struct model *model)
{
    return model && model->type && model->type->vectors == VECTORS_ONE;
}

bool model_is_vote(const struct model *model)
{
    return model && model->type && model->type->vectors == VECTORS_VOTE;
}

double model_score(const struct model *model, const double *x)
{
    return model->type->score(model, x);
}

void model_scores(const struct model *model, const struct points *points, double *scores)
{
    if (model->type->scores) {
        model->type->scores(model, points, scores);
        return;
    }
    for (size_t i = 0; i < points->count; i++) {
        scores[i] = model_score(model, points_at(points, i));
    }
}

double model_label(const struct model *model, const double *x)
{
    if (model->type->is_positive) {
        return 2.0 * model->type->is_positive(model, x) - 1;
    }
    return model_label_scored(model, x, model_score(model, x));
}

double model_label_scored(const struct model *model, const double *x, double score)
{
    if (model->type->partial && isnan(score)) {
        return NAN;
    }
    const bool positive =
        model->type->is_positive ? model->type->is_positive(model, x) : score >= 0;
    return 2.0 * positive - 1;
}

size_t model_cost(const struct model *model)
{
    if (model->type->cost) {
        return model->type->cost(model);
    }
    return size_max(1, model->members * model->d + model->count);
}

double model_error(const struct model *model, const struct rows *rows, enum task task)
{
    double sum = 0, scores[MODEL_TILE];
    for (size_t first = 0; first < rows->count; first += MODEL_TILE) {
        const struct rows tile = rows_slice(rows, first, size_min(MODEL_TILE, rows->count - first));
        const struct points points = rows_points(&tile);
        model_scores(model, &points, scores);
        for (size_t i = 0; i < tile.count; i++) {
            if (task == TASK_CLASSIFY) {
                sum +=
                    fabs(model_label_scored(model, rows_at(&tile, i), scores[i]) - tile.y[i]) / 2;
            } else {
                sum += (scores[i] - tile.y[i]) * (scores[i] - tile.y[i]);
            }
        }
    }
    return rows->count > 0 ? sum / (double)rows->count : NAN;
}

void model_describe(const struct model *model, const char *const *names, struct text *out)
{
    model->type->describe(model, names, out);
}
