/* A heuristic for halfspaces in any dimension: stochastic gradient descent over the unit sphere, on
 * a sigmoid that sharpens toward the 0-1 loss. It may stop in a local minimum, so its answers are
 * never marked exact.
 *
 * A row of cost c asks for the label -sign(c) with strength |c|, so rows are drawn with
 * probability proportional to |c|. */
#include "optim/oracles/halfspace.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/stream.h"
#include "numeric/vector.h"

enum { STEPS = 4000, BATCH = 32, CANDIDATES = 10, ROWS_PER_POLL = 1024 };

#define FINAL_WIDTH 0.05 /* of the sigmoid, for rows of norm √d */

/* The oracle's record. */
struct sgd {
    struct oracle base;
    double *strength; /* strength[i] is the sum of |cost| over rows 0 to i */
    double *w, *step;
};

static bool prepare(struct oracle *oracle, struct error *err)
{
    struct sgd *self = (struct sgd *)oracle;
    self->strength = memory_alloc(oracle->count, sizeof(double), "the oracle's weights", err);
    self->w = memory_alloc(oracle->class.d, sizeof(double), "the oracle's iterate", err);
    self->step = memory_alloc(oracle->class.d, sizeof(double), "the oracle's iterate", err);
    return self->strength && self->w && self->step;
}

static void release(struct oracle *oracle)
{
    struct sgd *self = (struct sgd *)oracle;
    memory_free(self->strength);
    memory_free(self->w);
    memory_free(self->step);
}

/* Sums the strengths, and points w along the weighted mean of what the rows ask for. */
static bool start(struct sgd *self, struct error *err)
{
    const struct oracle *oracle = &self->base;
    const size_t d = oracle->class.d;
    vector_zero(self->w, d);
    double total = 0;
    for (size_t i = 0; i < oracle->count; i++) {
        if (i % ROWS_PER_POLL == 0 && !cancel_poll(err)) {
            return false;
        }
        const double *x = oracle_row(oracle, i);
        vector_scale(self->step, vector_clip_factor(x, d, 0), x, d);
        vector_add(self->w, -oracle->costs[i], self->step, d);
        total += fabs(oracle->costs[i]);
        self->strength[i] = total;
    }
    vector_normalise(self->w, d);
    return true;
}

/* Draws the number of a row, with probability proportional to its strength. */
static size_t draw_row(const struct sgd *self, struct stream *stream)
{
    size_t low = 0, high = self->base.count - 1;
    const double target = stream_uniform(stream) * self->strength[high];
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (self->strength[middle] < target) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Takes step number `t`: w moves along the sphere, down the gradient of the sigmoid loss of a batch
 * of rows. */
static void descend(struct sgd *self, size_t t, struct stream *stream)
{
    const struct oracle *oracle = &self->base;
    const size_t d = oracle->class.d;
    const double width = fmax(FINAL_WIDTH, pow(FINAL_WIDTH, 2.0 * (double)t / STEPS));
    vector_zero(self->step, d);
    for (size_t k = 0; k < BATCH; k++) {
        const size_t i = draw_row(self, stream);
        const double *x = oracle_row(oracle, i);
        const double scale =
            copysign(sqrt((double)d), -oracle->costs[i]) * vector_clip_factor(x, d, 0);
        const double wrong = sigmoid(-scale * vector_dot(self->w, x, d) / width);
        vector_add(self->step, wrong * (1 - wrong) * scale, x, d);
    }
    vector_add(self->step, -vector_dot(self->step, self->w, d), self->w, d);
    vector_add(self->w, 0.5 / (BATCH * sqrt(1 + (double)t / 100)), self->step, d);
    vector_normalise(self->w, d);
}

/* Makes the current w the `best` halfspace if its true cost, under the 0-1 loss, is at most
 * `least`. */
static bool consider(const struct sgd *self, struct model *best, double *least, struct error *err)
{
    const struct oracle *oracle = &self->base;
    double cost = 0;
    for (size_t i = 0; i < oracle->count; i++) {
        if (i % ROWS_PER_POLL == 0 && !cancel_poll(err)) {
            return false;
        }
        cost += oracle->costs[i] * (vector_dot(self->w, oracle_row(oracle, i), best->d) >= 0);
    }
    if (cost <= *least) {
        *least = cost;
        vector_copy(best->w, self->w, best->d);
    }
    return true;
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    struct sgd *self = (struct sgd *)oracle;
    answer->exact = false;
    struct stream stream;
    stream_open(&stream, &oracle->class.key, 0);
    double least = INFINITY;
    bool ok = start(self, err) && consider(self, &answer->model, &least, err);
    /* For a single row the start is already the best answer. */
    for (size_t t = 0; ok && oracle->count > 1 && t < STEPS; t++) {
        descend(self, t, &stream);
        if ((t + 1) % (STEPS / CANDIDATES) == 0) {
            ok = consider(self, &answer->model, &least, err);
        } else {
            ok = cancel_poll(err);
        }
    }
    return ok;
}

const struct oracle_type oracle_sgd = {
    .size = sizeof(struct sgd),
    .model = &model_halfspace,
    .row_bytes = sizeof(double),
    .heuristic = true,
    .prepare = prepare,
    .release = release,
    .solve = solve,
};
