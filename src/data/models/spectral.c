/* A spectral model: the label is +1 where a weighted sum of the ranks and bumps of
 * data/models/basis.h is at least 0. The model's `numbers` are the weights, and its `shared` part
 * is the basis. docs/spectral.md describes the members of a saved one. */
#include "data/models/spectral.h"

#include "base/memory.h"
#include "data/models/common.h"

static const struct basis *basis_of(const struct model *model)
{
    return (const struct basis *)model->shared;
}

bool model_set_basis(struct model *model, struct basis *basis, struct error *err)
{
    if (!model_make_numbers(model, basis_size(basis), err)) {
        return false;
    }
    struct model_shared *old = model->shared;
    model->shared = model_shared_retain(&basis->shared);
    model_shared_release(old);
    return true;
}

static void score_many(const struct model *model, const struct points *points, double *scores)
{
    basis_combine(basis_of(model), model->numbers, 1, points, scores);
}

static double score(const struct model *model, const double *x)
{
    double result = 0;
    score_many(model, &(struct points){x, 1, model->d}, &result);
    return result;
}

static size_t cost(const struct model *model)
{
    enum { LOOK_UP = 40, EXPONENTIAL = 40 }; /* what each costs, in multiplications */
    const struct basis *basis = basis_of(model);
    return basis->d * (basis->axes + LOOK_UP) + basis->bumps * (basis->axes + EXPONENTIAL);
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    const size_t bumps = basis_of(model)->bumps;
    text_printf(out, "spectral: +1 where %.3g, plus %zu bump%s, plus in ranks ",
                model->numbers[model->d + bumps], bumps, plural(bumps));
    describe_weights(model->numbers, model->d, names, out);
    text_add(out, " >= 0");
}

static json_t *rank_table_to_json(const struct rank_table *table)
{
    json_t *x = json_array(), *a = json_array(), *g = json_array();
    for (const struct knot *knot = table->knots; knot < table->knots + table->count; knot++) {
        json_array_append_new(x, json_from_double(knot->x));
        json_array_append_new(a, json_from_double(knot->a));
        json_array_append_new(g, json_from_double(knot->g));
    }
    return json_pack("{so so so}", "x", x, "a", a, "g", g);
}

static void save(const struct model *model, json_t *json)
{
    const struct basis *basis = basis_of(model);
    json_t *ranks = json_array();
    for (size_t j = 0; j < basis->d; j++) {
        json_array_append_new(ranks, rank_table_to_json(&basis->ranks[j]));
    }
    json_object_set_new(json, "weights", json_from_numbers(model->numbers, model->count));
    json_object_set_new(json, "ranks", ranks);
    json_object_set_new(json, "metric", json_from_matrix(basis->metric, basis->axes, basis->d));
    json_object_set_new(json, "landmarks",
                        json_from_matrix(basis->landmarks, basis->bumps, basis->axes));
}

/* Reads the member `key` into `matrix`, which has room for as many rows as that member holds. */
static bool restore_matrix(double *matrix, size_t columns, const json_t *json, const char *key,
                           struct error *err)
{
    const json_t *rows = json_object_get(json, key);
    bool ok = json_is_array(rows);
    for (size_t i = 0; ok && i < json_array_size(rows); i++) {
        ok = json_to_numbers(json_array_get(rows, i), matrix + i * columns, columns);
    }
    if (!ok) {
        return error_set(err, "\"%s\" is missing, or is not a list of rows of %zu numbers", key,
                         columns);
    }
    return true;
}

static bool restore_rank_table(struct rank_table *table, const json_t *json, struct error *err)
{
    const json_t *x = json_object_get(json, "x"), *a = json_object_get(json, "a"),
                 *g = json_object_get(json, "g");
    const size_t count = json_array_size(x);
    table->knots = memory_alloc(count, sizeof *table->knots, "the ranks", err);
    if (!table->knots) {
        return false;
    }
    table->count = count;
    bool ok = count > 0 && json_array_size(a) == count && json_array_size(g) == count;
    for (size_t i = 0; ok && i < count; i++) {
        const json_t *cells[] = {json_array_get(x, i), json_array_get(a, i), json_array_get(g, i)};
        table->knots[i] = (struct knot){json_number_value(cells[0]), json_number_value(cells[1]),
                                        json_number_value(cells[2])};
        ok = json_is_number(cells[0]) && json_is_number(cells[1]) && json_is_number(cells[2]) &&
             (i == 0 || table->knots[i].x > table->knots[i - 1].x);
    }
    if (!ok) {
        return error_set(err, "a table in \"ranks\" needs a rising \"x\", and as many numbers in "
                              "\"a\" and \"g\"");
    }
    return true;
}

static bool restore_basis(struct basis *basis, const json_t *json, struct error *err)
{
    const json_t *ranks = json_object_get(json, "ranks");
    if (json_array_size(ranks) != basis->d) {
        return error_set(err, "\"ranks\" does not hold a table for each of the %zu features",
                         basis->d);
    }
    for (size_t j = 0; j < basis->d; j++) {
        if (!restore_rank_table(&basis->ranks[j], json_array_get(ranks, j), err)) {
            return false;
        }
    }
    if (!restore_matrix(basis->metric, basis->d, json, "metric", err)) {
        return false;
    }
    return restore_matrix(basis->landmarks, basis->axes, json, "landmarks", err);
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    const size_t axes = json_array_size(json_object_get(json, "metric"));
    const size_t bumps = json_array_size(json_object_get(json, "landmarks"));
    if (axes > model->d || bumps > BASIS_MOST_BUMPS || (axes == 0) != (bumps == 0)) {
        return error_set(err,
                         "\"metric\" needs from 1 to %zu rows and \"landmarks\" from 1 to %d, "
                         "unless both are empty",
                         model->d, BASIS_MOST_BUMPS);
    }
    struct basis *basis = basis_new(model->d, axes, bumps, err);
    if (!basis) {
        return false;
    }
    const bool ok = restore_basis(basis, json, err) && model_set_basis(model, basis, err);
    basis_release(basis);
    if (!ok) {
        return false;
    }
    if (!json_to_numbers(json_object_get(json, "weights"), model->numbers, model->count)) {
        return error_set(err, "\"weights\" does not hold a number for each feature and each "
                              "landmark, and one more");
    }
    return true;
}

const struct model_type model_spectral = {
    .name = "spectral",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .scores = score_many,
    .cost = cost,
};
