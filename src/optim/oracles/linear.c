/* The class of linear functions ⟨w, clip(x)⟩ with ‖w‖ ≤ B, and its oracle. The oracle minimises the
 * objective F by Newton's method, where each step minimises the local quadratic on the ball.
 *
 * Under the squared loss that quadratic is F itself, so the first step is exact, for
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
#include "optim/subspace.h"

enum { MAX_NEWTON_STEPS = 100, MAX_REFINEMENTS = 4, MAX_HALVINGS = 50 };

/* The oracle holds a few d×d matrices, and factors them in time d³. */
enum { MAX_LINEAR_FEATURES = 1000 };

/* With more features than this, a step is first sought without forming or decomposing the Hessian.
 */
enum { FEW_FEATURES = 200 };

#define DEFAULT_TOLERANCE 1e-9 /* as a share of the objective's range */
#define VALUE_ROUNDING 1e-12   /* a change in F below this share is too small to trust */

/* A point w, with F's gradient and value there. `gap` is an upper bound on F(w) - min F. */
struct iterate {
    double *w, *gradient;
    double value, gap;
};

/* The oracle's record. */
struct linear {
    struct oracle base;
    bool squared;     /* whether the sample has the squared loss, or is empty */
    double convexity; /* σ, in the current call */
    bool decomposes; /* whether steps come from the Hessian's eigenvectors, and not from products */
    double *memory;  /* the one block that holds all the arrays below */

    /* The quadratic part of F, wᵀ·matrix·w/2 + ⟨slope,w⟩, and the sample's share of it. */
    double *matrix, *slope;
    double *sample_matrix, *sample_slope;
    double matrix_weight; /* the extra rows' common weight in `matrix`, or NaN */

    double *hessian;    /* of F, where the sample's loss is not squared */
    struct eigen axes;  /* the eigenvectors of F's Hessian; empty if out of date */
    double *clips;      /* the factor that clips each row of the sample */
    double *curvatures; /* the second derivative of each row's loss, at the last w evaluated */
    double *step, *spare;
    struct iterate at, trial; /* the best point so far, and the next one to try */
};

/* Gives the first and second derivatives of the loss with respect to the prediction `f`. */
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

/* One pass over the sample at the point `w`, shared among threads. */
struct sample_pass {
    struct chunk_loop loop;
    const struct linear *linear;
    const double *w;
};

/* Adds one chunk of the sample to the chunk's sums, which hold the loss and then its gradient. */
VECTORISED(add_rows, (const struct chunk_loop *loop, const struct chunk *chunk), (loop, chunk))
{
    const struct linear *self = ((const struct sample_pass *)loop)->linear;
    const double *w = ((const struct sample_pass *)loop)->w;
    const struct oracle_rows *rows = &self->base.rows;
    const size_t d = self->base.class.d;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const double *x = rows_at(&rows->sample, i), y = rows->sample.y[i];
        const double clip = vector_clip_factor(x, d, self->base.class.radius);
        self->clips[i] = clip;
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

/* Adds to `hessian` the Hessian of the sample's loss, at the w of the last add_sample. */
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
    if (!self->squared) {
        return true;
    }
    /* The squared loss of the sample is known everywhere from its gradient and Hessian at 0. */
    struct iterate origin = {.w = self->at.w, .gradient = self->sample_slope};
    if (!add_sample(self, &origin, err)) {
        return false;
    }
    return add_sample_hessian(self, self->sample_matrix, err);
}

static void release(struct oracle *oracle)
{
    struct linear *self = (struct linear *)oracle;
    memory_free(self->memory);
    eigen_free(&self->axes);
}

/* Sets `matrix` for this call. If only the labels and slopes differ from the last call, the matrix
 * and its eigenvectors are kept. */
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

/* Sets `slope` for this call, and puts into `range` a rough bound on how far F varies over the
 * ball. */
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

/* Works out F's value, gradient and gap at `at->w`. */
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

/* Brings `axes` up to date. Under the squared loss the Hessian is `matrix`, which is the same at
 * every w. */
static bool find_axes(struct linear *self, struct error *err)
{
    const size_t d = self->base.class.d;
    if (self->squared) {
        if (self->axes.d > 0) {
            return true;
        }
        return eigen_decompose(&self->axes, self->matrix, d, EIGEN_VECTORS_TOO, err);
    }
    vector_copy(self->hessian, self->matrix, d * d);
    if (!add_sample_hessian(self, self->hessian, err)) {
        return false;
    }
    return eigen_decompose(&self->axes, self->hessian, d, EIGEN_VECTORS_TOO, err);
}

/* Adds a chunk's share of the product of the sample's Hessian, at the w of the last add_sample,
 * with the pass's vector. */
VECTORISED(multiply_rows, (const struct chunk_loop *loop, const struct chunk *chunk), (loop, chunk))
{
    const struct sample_pass *pass = (const struct sample_pass *)loop;
    const struct linear *self = pass->linear;
    const size_t d = self->base.class.d;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const double *x = rows_at(&self->base.rows.sample, i), clip = self->clips[i];
        if (clip > 0 && self->curvatures[i] > 0) {
            const double score = clip * vector_dot(pass->w, x, d);
            vector_add(chunk->sum, self->curvatures[i] * score * clip, x, d);
        }
    }
}

/* F's local quadratic, as a problem that is solved by products with its Hessian. */
struct local_quadratic {
    struct subspace_problem base;
    const struct linear *linear;
};

static bool multiply(const struct subspace_problem *problem, const double *v, double *product,
                     struct error *err)
{
    const struct linear *self = ((const struct local_quadratic *)problem)->linear;
    const size_t d = problem->d, rows = self->squared ? 0 : self->base.rows.sample.count;
    const struct sample_pass pass = {
        {multiply_rows, rows, size_max(64, chunk_size_for(2 * d)), .width = d}, self, v};
    if (!chunks_run(&pass.loop, product, err)) {
        return false;
    }
    quadratic_multiply_add(product, self->matrix, v, d);
    return true;
}

/* Sets `step` to the move to the local quadratic's minimiser. Once products have proved too slow,
 * the call keeps to eigenvectors. Under the squared loss the first step is meant to be exact. */
static bool find_step(struct linear *self, struct error *err)
{
    const double bound = self->base.class.bound;
    if (!self->decomposes) {
        const struct local_quadratic local = {{multiply, self->base.class.d, self->at.w,
                                               self->at.gradient, bound,
                                               self->squared ? 1e-11 : 1e-2},
                                              self};
        bool solved = false;
        if (!subspace_step_on_ball(&local.base, self->step, &solved, err)) {
            return false;
        }
        if (solved) {
            return true;
        }
        self->decomposes = true;
    }
    if (!find_axes(self, err)) {
        return false;
    }
    quadratic_step_on_ball(&self->axes, self->at.gradient, self->at.w, bound, self->step,
                           self->spare);
    return true;
}

/* Moves `at` along `step`, halving the step until F falls enough. Near the minimum F's change is
 * lost in rounding, and a smaller gap counts instead. `moved` becomes false if no length helps. */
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
        if (self->squared) {
            *moved = true;
        } else if (visible) {
            *moved = change <= 0.1 * length * promised;
        } else {
            *moved = trial->gap < at.gap;
        }
    }
    if (*moved) {
        self->at = *trial;
        *trial = at;
    }
    return true;
}

/* F as a problem for accelerated descent. */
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

/* Finishes by accelerated descent, once Newton's method has stalled. The sample's loss is not
 * squared here, so `matrix` and `slope` come from the extra rows alone. On a clipped row, that loss
 * has a slope of at most its scale s, and a curvature of at most max(1, s²). */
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
    const bool surely_convex = !query->weights && query->weight >= 0;
    self->decomposes = d <= FEW_FEATURES || !surely_convex;
    vector_zero(self->at.w, d);
    if (!set_slope(self, query, &range, err) || !set_matrix(self, query, err) ||
        !evaluate(self, &self->at, err)) {
        return false;
    }
    const double tolerance = query->tolerance > 0 ? query->tolerance : DEFAULT_TOLERANCE * range;
    int steps_left = self->squared ? MAX_REFINEMENTS : MAX_NEWTON_STEPS;
    bool moved;
    do {
        if (!find_step(self, err) || !search_line(self, range, &moved, err)) {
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

static bool admits(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    (void)rows;
    if (class->d > MAX_LINEAR_FEATURES) {
        return error_set(err,
                         "the oracle for linear functions takes at most %s features, and the data "
                         "has %s; generate it with a smaller d=, or load it with keep= or drop=",
                         format_count(MAX_LINEAR_FEATURES).text, format_count(class->d).text);
    }
    return true;
}

static const struct oracle_type oracle_linear = {
    .size = sizeof(struct linear),
    .model = &model_linear,
    .row_bytes = 2 * sizeof(double),
    .admits = admits,
    .prepare = prepare,
    .release = release,
    .solve = solve,
};

static size_t vc(const struct hypothesis_class *class)
{
    return class->d;
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    text_printf(out, "linear functions of norm up to %s", format_number(class->bound, 4).text);
}

const struct class_type class_linear = {
    .name = "linear",
    .vc = vc,
    .describe = describe,
    .oracle = &oracle_linear,
    .real_valued = true,
};
