/* Making, applying and describing plain models. */
#include "data/model.h"

#include "base/memory.h"
#include "data/basis.h"
#include "numeric/batch.h"
#include "numeric/vector.h"

bool model_init(struct model *model, enum model_kind kind, size_t d, size_t members,
                struct error *err)
{
    *model = (struct model){.kind = kind, .d = d};
    if (kind == MODEL_HALFSPACE || kind == MODEL_LINEAR || kind == MODEL_VOTE) {
        model->members = kind == MODEL_VOTE ? members : 1;
        model->w = memory_alloc(model->members, d * sizeof *model->w, "a model", err);
        return model->w != NULL;
    }
    return true;
}

bool model_make_pieces(struct model *model, size_t pieces, struct error *err)
{
    double *ends = pieces > 0 ? memory_alloc(2 * pieces, sizeof *ends, "a model", err) : NULL;
    if (pieces > 0 && !ends) {
        return false;
    }
    memory_free(model->ends);
    model->ends = ends;
    model->pieces = pieces;
    return true;
}

bool model_set_basis(struct model *model, struct basis *basis, struct error *err)
{
    double *terms = basis ? memory_alloc(basis_size(basis), sizeof *terms, "a model", err) : NULL;
    if (basis && !terms) {
        return false;
    }
    struct basis *old = model->basis;
    memory_free(model->terms);
    model->terms = terms;
    model->basis = basis ? basis_retain(basis) : NULL;
    basis_release(old);
    return true;
}

bool model_copy(struct model *into, const struct model *from, struct error *err)
{
    if (into->basis != from->basis && !model_set_basis(into, from->basis, err)) {
        return false;
    }
    if (into->pieces != from->pieces && !model_make_pieces(into, from->pieces, err)) {
        return false;
    }
    double *ends = into->ends, *terms = into->terms;
    const size_t weights = from->members * from->d;
    double *w = into->w;
    if (into->members * into->d != weights) {
        w = weights > 0 ? memory_alloc(weights, sizeof *w, "a model", err) : NULL;
        if (weights > 0 && !w) {
            return false;
        }
        memory_free(into->w);
    }
    *into = *from;
    into->w = w;
    into->ends = ends;
    into->terms = terms;
    if (from->basis) {
        vector_copy(terms, from->terms, basis_size(from->basis));
    }
    if (from->pieces > 0) {
        vector_copy(ends, from->ends, 2 * from->pieces);
    }
    if (weights > 0) {
        vector_copy(w, from->w, weights);
    }
    return true;
}

void model_free(struct model *model)
{
    memory_free(model->w);
    memory_free(model->ends);
    memory_free(model->terms);
    basis_release(model->basis);
    *model = (struct model){0};
}

struct model model_member(const struct model *vote, size_t index)
{
    return (struct model){
        .kind = MODEL_HALFSPACE, .d = vote->d, .members = 1, .w = vote->w + index * vote->d};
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

/* An odd number means that the value is inside the union. */
static size_t ends_below(const struct model *model, double value)
{
    size_t count = 0;
    while (count < 2 * model->pieces && model->ends[count] < value) {
        count++;
    }
    return count;
}

/* The distance to the nearest end, negative outside the union. */
static double union_score(const struct model *model, double value)
{
    const size_t below = ends_below(model, value);
    const double distance = fmin(below > 0 ? value - model->ends[below - 1] : INFINITY,
                                 below < 2 * model->pieces ? model->ends[below] - value : INFINITY);
    return below % 2 ? distance : -distance;
}

static double spectral_score(const struct model *model, const double *x)
{
    double score = 0;
    basis_combine(model->basis, model->terms, 1, &(struct points){x, 1, model->d}, &score);
    return score;
}

double model_score(const struct model *model, const double *x)
{
    switch (model->kind) {
    case MODEL_HALFSPACE:
        return vector_dot(model->w, x, model->d);
    case MODEL_VOTE:
        return 2 * (double)model_votes(model, x) / (double)model->members - 1;
    case MODEL_THRESHOLD:
    case MODEL_STUMP:
        return model->reversed ? model->low - x[model->feature] : x[model->feature] - model->low;
    case MODEL_INTERVAL:
        return fmin(x[model->feature] - model->low, model->high - x[model->feature]);
    case MODEL_UNION:
        return union_score(model, x[model->feature]);
    case MODEL_SPECTRAL:
        return spectral_score(model, x);
    case MODEL_LINEAR:
        return vector_dot(model->w, x, model->d) * vector_clip_factor(x, model->d, model->radius);
    }
    return NAN;
}

void model_scores(const struct model *model, const struct points *points, double *scores)
{
    if (model->basis) {
        basis_combine(model->basis, model->terms, 1, points, scores);
        return;
    }
    if (model->kind == MODEL_HALFSPACE) {
        batch_dots(&(struct batch){points->x, points->count, model->d, NULL}, model->w, scores);
        return;
    }
    for (size_t i = 0; i < points->count; i++) {
        scores[i] = model_score(model, points_at(points, i));
    }
}

size_t model_cost(const struct model *model)
{
    enum { LOOK_UP = 40, EXPONENTIAL = 40 };
    const struct basis *basis = model->basis;
    return basis ? basis->d * (basis->axes + LOOK_UP) + basis->bumps * (basis->axes + EXPONENTIAL)
                 : size_max(1, model->members * model->d + model->pieces);
}

double model_label(const struct model *model, const double *x)
{
    const bool by_score = model->members > 0 || model->basis;
    return model_label_scored(model, x, by_score ? model_score(model, x) : 0);
}

/* A rule on one feature goes by the feature, since its intervals are open at one end. */
double model_label_scored(const struct model *model, const double *x, double score)
{
    bool positive = false;
    if (model->kind == MODEL_THRESHOLD || model->kind == MODEL_STUMP) {
        positive = (x[model->feature] > model->low) != model->reversed;
    } else if (model->kind == MODEL_INTERVAL) {
        positive = x[model->feature] > model->low && x[model->feature] <= model->high;
    } else if (model->kind == MODEL_UNION) {
        positive = ends_below(model, x[model->feature]) % 2;
    } else {
        positive = score >= 0;
    }
    return 2.0 * positive - 1;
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

static void add_feature(const char *const *names, size_t feature, struct text *out)
{
    if (names) {
        text_add(out, names[feature]);
    } else {
        text_printf(out, "x%zu", feature + 1);
    }
}

/* The heaviest few terms of ⟨w,x⟩. */
static void describe_weights(const struct model *model, const char *const *names, struct text *out)
{
    enum { MOST_TERMS = 4 };
    size_t shown[MOST_TERMS];
    const size_t terms = size_min(model->d, MOST_TERMS);
    for (size_t term = 0; term < terms; term++) {
        size_t best = model->d;
        for (size_t j = 0; j < model->d; j++) {
            bool taken = false;
            for (size_t earlier = 0; earlier < term; earlier++) {
                taken = taken || shown[earlier] == j;
            }
            if (!taken && (best == model->d || fabs(model->w[j]) > fabs(model->w[best]))) {
                best = j;
            }
        }
        shown[term] = best;
        const bool negative = model->w[best] < 0;
        const char *sign = term == 0 ? (negative ? "-" : "") : (negative ? " - " : " + ");
        text_printf(out, "%s%.3g ", sign, fabs(model->w[best]));
        add_feature(names, best, out);
    }
    if (model->d > terms) {
        text_printf(out, " + %zu smaller term%s", model->d - terms, plural(model->d - terms));
    }
}

static void describe_union(const struct model *model, const char *const *names, struct text *out)
{
    enum { MOST_SHOWN = 3 };
    if (model->pieces == 0) {
        text_add(out, "union of no intervals: -1 everywhere");
        return;
    }
    text_add(out, "union: +1 where ");
    add_feature(names, model->feature, out);
    for (size_t i = 0; i < size_min(model->pieces, MOST_SHOWN); i++) {
        text_printf(out, " %s (%.4g, %.4g]", i == 0 ? "is in" : "or", model->ends[2 * i],
                    model->ends[2 * i + 1]);
    }
    if (model->pieces > MOST_SHOWN) {
        text_printf(out, " or %zu more", model->pieces - MOST_SHOWN);
    }
}

static void describe_spectral(const struct model *model, const char *const *names, struct text *out)
{
    const size_t bumps = model->basis->bumps;
    text_printf(out, "spectral: +1 where %.3g, plus %zu bump%s, plus in ranks ",
                model->terms[model->d + bumps], bumps, plural(bumps));
    describe_weights(&(struct model){.d = model->d, .w = model->terms}, names, out);
    text_add(out, " >= 0");
}

void model_describe(const struct model *model, const char *const *names, struct text *out)
{
    switch (model->kind) {
    case MODEL_HALFSPACE:
        text_add(out, "halfspace: +1 where ");
        describe_weights(model, names, out);
        text_add(out, " >= 0");
        break;
    case MODEL_VOTE:
        text_printf(out, "majority vote of %zu halfspace%s", model->members,
                    plural(model->members));
        break;
    case MODEL_THRESHOLD:
    case MODEL_STUMP:
        text_add(out, model->kind == MODEL_STUMP ? "stump: +1 where " : "threshold: +1 where ");
        add_feature(names, model->feature, out);
        text_printf(out, " %s %.4g", model->reversed ? "<=" : ">", model->low);
        break;
    case MODEL_INTERVAL:
        text_printf(out, "interval: +1 where %.4g < ", model->low);
        add_feature(names, model->feature, out);
        text_printf(out, " <= %.4g", model->high);
        break;
    case MODEL_UNION:
        describe_union(model, names, out);
        break;
    case MODEL_SPECTRAL:
        describe_spectral(model, names, out);
        break;
    case MODEL_LINEAR:
        text_add(out, "linear: ");
        describe_weights(model, names, out);
        text_printf(out, ", with x clipped at radius %.4g", model->radius);
        break;
    }
}
