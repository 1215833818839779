/* The oracle for linear functions ⟨w, clip(x)⟩ with ‖w‖ ≤ B: Newton's method, where each step
 * minimises the local quadratic on the ball.
 *
 * Under the squared loss that quadratic is the objective F itself, so the first step is exact, for
 * weights of any sign, and the sample is kept as its sufficient statistics alone. For a convex F,
 * F(w) - min F is at most ⟨∇F,w⟩ + B‖∇F‖, and at most ‖∇F‖²/2σ where its curvature is at least σ.
 * Newton's method stops once that gap is within the tolerance. Should it stall first, a known σ
 * lets accelerated descent finish, in a number of steps that does not depend on the sample's rows.
 */
#include "optim/oracles/oracle_type.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/vector.h"
#include "optim/accelerated.h"
#include "optim/quadratic.h"

enum { MAX_NEWTON_STEPS = 100, MAX_REFINEMENTS = 4, MAX_HALVINGS = 50 };

#define DEFAULT_TOLERANCE 1e-9 /* as a share of the objective's range */
#define VALUE_ROUNDING 1e-12   /* the same, for a change too small to trust */

struct iterate {
    double *w, *gradient;
    double value, gap;
};

struct linear {
    struct oracle base;
    bool squared;     /* whether the sample's loss is */
    double convexity; /* σ, in the current call */
    double *memory;

    /* The quadratic part of F, wᵀ·matrix·w/2 + ⟨slope,w⟩, and the sample's share of it. */
    double *matrix, *slope;
    double *sample_matrix, *sample_slope;
    double matrix_weight; /* the extra rows' common weight in `matrix`, or NaN */

    double *hessian;            /* of F, where the sample's loss is not squared */
    struct eigen axes;          /* of F's Hessian; empty where they are out of date */
    double *clips, *curvatures; /* of each row of the sample; the second at the last w evaluated */
    double *step, *spare;
    struct iterate at, trial;
};

/* The derivatives in f of the loss. */
static void differentiate(const struct loss *loss, double f, double y, double *first,
                          double *second)
{
    if (loss->kind == LOSS_LOGISTIC) {
        const double scale = loss->scale * y, wrong = sigmoid(-scale * f);
        *first = -scale * wrong;
        *second = scale * scale * wrong * (1 - wrong);
    } else if (loss->kind == LOSS_HUBER && fabs(f - y) > loss->scale) {
        *first = copysign(loss->scale, f - y);
        *second = 0;
    } else {
        *first = f - y;
        *second = 1;
    }
}

struct sample_pass {
    struct chunk_loop loop;
    const struct linear *linear;
    const double *w;
};

/* Sums the loss, and then its gradient. */
VECTORISED(add_rows, (const struct chunk_loop *loop, const struct chunk *chunk), (loop, chunk))
{
    const struct linear *self = ((const struct sample_pass *)loop)->linear;
    const double *w = ((const struct sample_pass *)loop)->w;
    const struct oracle_rows *rows = &self->base.rows;
    const size_t d = self->base.class.d;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const double *x = rows_at(&rows->sample, i), y = rows->sample.y[i];
        const double clip = self->clips[i] = vector_clip_factor(x, d, self->base.class.radius);
        const double f = clip > 0 ? clip * vector_dot(w, x, d) : 0;
        double derivative;
        differentiate(&rows->loss, f, y, &derivative, &self->curvatures[i]);
        chunk->sum[0] += loss_value(&rows->loss, f, y);
        vector_add(chunk->sum + 1, derivative * clip, x, d);
    }
}

/* Adds the sample's loss at `at->w` to its value and gradient. Summing by chunks keeps the rounding
 * error of a million rows below the tolerance. */
static bool add_sample(struct linear *self, struct iterate *at, struct error *err)
{
    const size_t d = self->base.class.d;
    const struct sample_pass pass = {{add_rows, self->base.rows.sample.count,
                                      size_max(64, chunk_size_for(3 * d + 50)), .width = 1 + d},
                                     self,
                                     at->w};
    if (!chunks_run(&pass.loop, self->spare, err)) {
        return false;
    }
    at->value += self->spare[0];
    vector_add(at->gradient, 1, self->spare + 1, d);
    return true;
}

/* At the w of the last add_sample. */
static bool add_sample_hessian(const struct linear *self, double *hessian, struct error *err)
{
    const struct rows *sample = &self->base.rows.sample;
    const struct weighted_rows rows = {sample->x, sample->count, self->base.class.d,
                                       self->curvatures, self->clips};
    return matrix_add_gram(hessian, 1, rows, err);
}

static bool prepare(struct oracle *oracle, struct error *err)
{
    struct linear *self = (struct linear *)oracle;
    const size_t d = oracle->class.d;
    const struct {
        double **array;
        size_t rows;
    } parts[] = {
        {&self->matrix, d},       {&self->slope, 1},          {&self->sample_matrix, d},
        {&self->sample_slope, 1}, {&self->hessian, d},        {&self->step, 1},
        {&self->spare, 3},        {&self->at.w, 1},           {&self->at.gradient, 1},
        {&self->trial.w, 1},      {&self->trial.gradient, 1},
    };
    size_t rows = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        rows += parts[i].rows;
    }
    const size_t n = oracle->rows.sample.count;
    self->memory = memory_alloc(rows * d + 2 * n, sizeof(double), "the oracle's matrices", err);
    if (!self->memory) {
        return false;
    }
    self->clips = self->memory + rows * d;
    self->curvatures = self->clips + n;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        rows -= parts[i].rows;
        *parts[i].array = self->memory + rows * d;
    }
    self->matrix_weight = NAN;
    self->squared = oracle->rows.loss.kind == LOSS_SQUARED || oracle->rows.sample.count == 0;
    struct iterate origin = {.w = self->at.w, .gradient = self->sample_slope};
    return !self->squared ||
           (add_sample(self, &origin, err) && add_sample_hessian(self, self->sample_matrix, err));
}

static void release(struct oracle *oracle)
{
    struct linear *self = (struct linear *)oracle;
    memory_free(self->memory);
    eigen_free(&self->axes);
}

/* Keeps the matrix, and so its axes, where only labels and slopes differ from the last call. */
static bool set_matrix(struct linear *self, const struct oracle_query *query, struct error *err)
{
    if (!query->weights && query->weight == self->matrix_weight) {
        return true;
    }
    const size_t d = self->base.class.d;
    eigen_free(&self->axes);
    self->matrix_weight = NAN;
    vector_copy(self->matrix, self->sample_matrix, d * d);
    const struct points *extra = &self->base.rows.extra;
    const struct weighted_rows rows = {extra->x, extra->count, d, query->weights, NULL};
    if (!matrix_add_gram(self->matrix, query->weights ? 1 : query->weight, rows, err)) {
        return false;
    }
    self->matrix_weight = query->weights ? NAN : query->weight;
    return true;
}

/* Also gives a rough bound on how far F ranges over the ball. */
static bool set_slope(struct linear *self, const struct oracle_query *query, double *range,
                      struct error *err)
{
    const struct points *extra = &self->base.rows.extra;
    const size_t d = self->base.class.d;
    double mass = 1 + (double)self->base.rows.sample.count;
    vector_copy(self->slope, self->sample_slope, d);
    for (size_t j = 0; j < extra->count; j++) {
        const double weight = oracle_weight(query, j);
        if (weight < 0 && !self->squared) {
            return error_set(err, "the oracle for linear functions takes negative weights under "
                                  "the squared loss only");
        }
        const double slope = (query->slopes ? query->slopes[j] : 0) -
                             (query->labels ? weight * query->labels[j] : 0);
        vector_add(self->slope, slope, points_at(extra, j), d);
        mass += fabs(weight) + fabs(slope);
    }
    *range = mass * self->base.class.bound * (1 + self->base.class.bound);
    return true;
}

static bool evaluate(struct linear *self, struct iterate *at, struct error *err)
{
    const size_t d = self->base.class.d;
    vector_copy(at->gradient, self->slope, d);
    quadratic_multiply_add(at->gradient, self->matrix, at->w, d);
    at->value = (vector_dot(at->gradient, at->w, d) + vector_dot(self->slope, at->w, d)) / 2;
    if (!self->squared && !add_sample(self, at, err)) {
        return false;
    }
    const double steepness = vector_norm(at->gradient, d);
    at->gap = vector_dot(at->gradient, at->w, d) + self->base.class.bound * steepness;
    if (self->convexity > 0) {
        at->gap = fmin(at->gap, steepness * steepness / (2 * self->convexity));
    }
    return true;
}

static bool find_axes(struct linear *self, struct error *err)
{
    const size_t d = self->base.class.d;
    if (self->squared) {
        return self->axes.d > 0 ||
               eigen_decompose(&self->axes, self->matrix, d, EIGEN_VECTORS_TOO, err);
    }
    vector_copy(self->hessian, self->matrix, d * d);
    return add_sample_hessian(self, self->hessian, err) &&
           eigen_decompose(&self->axes, self->hessian, d, EIGEN_VECTORS_TOO, err);
}

/* Moves along the step, halved until F falls. Near the minimum F's change is lost in rounding, and
 * the gap decides instead. `moved` is false if nothing helps. */
static bool search_line(struct linear *self, double range, bool *moved, struct error *err)
{
    const size_t d = self->base.class.d;
    const struct iterate at = self->at;
    struct iterate *trial = &self->trial;
    const double promised = vector_dot(at.gradient, self->step, d);
    *moved = false;
    for (int halvings = 0; halvings < MAX_HALVINGS && !*moved; halvings++) {
        const double length = ldexp(1, -halvings), bound = self->base.class.bound;
        vector_mix(trial->w, 1, at.w, length, self->step, d);
        vector_scale(trial->w, bound / fmax(bound, vector_norm(trial->w, d)), trial->w, d);
        if (!evaluate(self, trial, err)) {
            return false;
        }
        const double change = trial->value - at.value;
        const bool visible = fabs(change) > VALUE_ROUNDING * fmin(range, fabs(at.value));
        *moved =
            self->squared || (visible ? change <= 0.1 * length * promised : trial->gap < at.gap);
    }
    if (*moved) {
        self->at = *trial;
        *trial = at;
    }
    return true;
}

struct fallback {
    struct convex_problem base;
    struct linear *linear;
};

static const double *gradient_at(const struct convex_problem *problem, const double *w,
                                 struct error *err)
{
    struct linear *self = ((const struct fallback *)problem)->linear;
    vector_copy(self->trial.w, w, problem->d);
    return evaluate(self, &self->trial, err) ? self->trial.gradient : NULL;
}

/* For a loss that is not squared, so that `matrix` and `slope` come from the extra rows alone. On a
 * clipped row its slope is at most its scale s, and its curvature at most max(1, s²). */
static bool fall_back(struct linear *self, double tolerance, struct error *err)
{
    const size_t d = self->base.class.d;
    const double n = (double)self->base.rows.sample.count, s = self->base.rows.loss.scale;
    const double bound = self->base.class.bound;
    double trace = 0;
    for (size_t j = 0; j < d; j++) {
        trace += self->matrix[j * d + j];
    }
    const double steepest = n * s + vector_norm(self->slope, d) + trace * bound;
    const struct fallback fallback = {{gradient_at, d, bound, self->convexity,
                                       n * fmax(1, s * s) + trace, 2 * bound * steepest, tolerance},
                                      self};
    return accelerated_descend(&fallback.base, self->at.w, err);
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    struct linear *self = (struct linear *)oracle;
    const size_t d = oracle->class.d;
    double range = 0;
    self->convexity = query->convexity;
    vector_zero(self->at.w, d);
    if (!set_slope(self, query, &range, err) || !set_matrix(self, query, err) ||
        !evaluate(self, &self->at, err)) {
        return false;
    }
    const double tolerance = query->tolerance > 0 ? query->tolerance : DEFAULT_TOLERANCE * range;
    int steps_left = self->squared ? MAX_REFINEMENTS : MAX_NEWTON_STEPS;
    bool moved;
    do {
        if (!find_axes(self, err)) {
            return false;
        }
        quadratic_step_on_ball(&self->axes, self->at.gradient, self->at.w, oracle->class.bound,
                               self->step, self->spare);
        if (!search_line(self, range, &moved, err)) {
            return false;
        }
    } while (moved && self->at.gap > tolerance && --steps_left > 0);

    const bool stalled = !(self->at.gap <= tolerance);
    if (stalled && self->convexity > 0 && !self->squared && !fall_back(self, tolerance, err)) {
        return false;
    }
    vector_copy(answer->model.w, self->at.w, d);
    answer->model.radius = oracle->class.radius;
    answer->exact = !stalled || self->convexity > 0;
    return true;
}

const struct oracle_type oracle_linear = {
    .size = sizeof(struct linear),
    .model = &model_linear,
    .row_bytes = 2 * sizeof(double),
    .prepare = prepare,
    .release = release,
    .solve = solve,
};
