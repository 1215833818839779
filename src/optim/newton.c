/* Newton's method: the passes over the rows, the linear solve and the line search. */
#include "optim/newton.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/batch.h"
#include "numeric/matrix.h"
#include "numeric/vector.h"
#include "optim/packed_rows.h"

#include <stdlib.h>

enum {
    MOST_SMALL = 12,
    MOST_FACTORISED = 100,
    MOST_CONJUGATE_STEPS = 250,
    MOST_HALVINGS = 60,
    BLOCK_ROWS = 32
};

/* What a pass over the rows sums. */
enum wanted {
    WANT_GRADIENT, /* the value, the gradient, and each row's curvature, which is stored */
    WANT_PRODUCT,  /* the Hessian times a vector, from the stored curvatures */
};

/* One pass over the rows, shared among threads. `vector` is the w at which the gradient is wanted,
 * or the vector that the Hessian multiplies. */
struct pass {
    struct chunk_loop loop;
    const struct newton_problem *problem;
    enum wanted wanted;
    const double *vector;
    double *curvatures;
};

/* The memory of a fit. All the arrays are in one block, which starts at `direction`. */
struct newton_workspace {
    double *sums; /* the value, then the gradient */
    double *curvatures, *hessian;
    bool current; /* the sums and the curvatures are those at w */
    double gain;  /* the share of the objective that the last step took off; 0 before the first */
    double *direction, *trial;           /* the Newton step, and a point along it */
    double *residual, *search, *product; /* for conjugate gradients */
    struct packed_rows *packed;          /* a copy of wide rows that is quicker to read, or NULL */
};

/* A row's loss and its first two derivatives. The loss is value + ln(factor). Logarithms are slow,
 * so the factors of a block of rows are multiplied, and one logarithm is taken of the product. */
struct derivatives {
    double value, factor, slope, curvature;
};

INLINED struct derivatives loss_at(enum newton_loss loss, double u, double y)
{
    if (loss == NEWTON_SQUARED) {
        return (struct derivatives){(u - y) * (u - y) / 2, 1, u - y, 1};
    }
    /* log(1 + e^(-yu)) = log(2 cosh(u/2)) - yu/2, so the loss without labels is the case y = 0. */
    const double small = exp(-fabs(u));
    const double share = 1 / (1 + small);
    return (struct derivatives){(fabs(u) - y * u) / 2, 1 + small, copysign(share - 0.5, u) - y / 2,
                                small * share * share};
}

/* Adds to `sum` what the pass wants from `count` rows, from row `first` on. `count` is at most
 * BLOCK_ROWS. */
static void add_block(const struct pass *pass, size_t first, size_t count, double *sum)
{
    const struct newton_problem problem = *pass->problem;
    const struct batch rows = {rows_at(&problem.rows, first), count, problem.rows.d, NULL};
    double *curvatures = pass->curvatures + first;
    double products[BLOCK_ROWS], scales[BLOCK_ROWS], factors[BLOCK_ROWS];
    batch_dots(&rows, pass->vector, products);
    if (pass->wanted == WANT_PRODUCT) {
        for (size_t i = 0; i < count; i++) {
            factors[i] = curvatures[i] * products[i];
        }
        batch_add(&rows, factors, sum);
        return;
    }
    if (problem.unit_rows) {
        batch_clip_factors(&rows, 0, scales);
    }
    double value = 0;
    double factor = 1;
    for (size_t i = 0; i < count; i++) {
        const double scale = problem.unit_rows ? scales[i] : 1;
        const double y = problem.loss == NEWTON_LOG_COSH ? 0 : problem.rows.y[first + i];
        const struct derivatives loss = loss_at(problem.loss, scale * products[i], y);
        value += loss.value;
        factor *= loss.factor;
        factors[i] = loss.slope * scale;
        curvatures[i] = loss.curvature * scale * scale;
    }
    sum[0] += value + log(factor);
    batch_add(&rows, factors, sum + 1);
}

static void add_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct pass *pass = (const struct pass *)loop;
    for (size_t done = 0; done < chunk->count; done += BLOCK_ROWS) {
        add_block(pass, chunk->first + done, size_min(BLOCK_ROWS, chunk->count - done), chunk->sum);
    }
}

/* Puts into `sums` what is `wanted` of the whole objective: the rows' share, and then the linear
 * and ridge terms. */
static bool evaluate(const struct newton_problem *problem, enum wanted wanted, const double *vector,
                     struct newton_workspace *room, double *sums, struct error *err)
{
    const size_t d = problem->rows.d;
    const size_t width = d + (wanted == WANT_GRADIENT);
    const struct pass pass = {
        .loop = {.work = add_rows,
                 .count = problem->rows.count,
                 .size = size_max(64, chunk_size_for(2 * d + 50)),
                 .width = width},
        problem,
        wanted,
        vector,
        room->curvatures,
    };
    bool summed;
    if (wanted == WANT_PRODUCT && room->packed) {
        summed = packed_rows_multiply(room->packed, room->curvatures, vector, sums, err);
    } else if (pass.loop.count <= BLOCK_ROWS) { /* too few to be worth a loop of chunks */
        vector_zero(sums, width);
        add_block(&pass, 0, pass.loop.count, sums);
        summed = cancel_poll(err);
    } else {
        summed = chunks_run(&pass.loop, sums, err);
    }
    if (!summed) {
        return false;
    }
    vector_scale(sums, problem->weight, sums, width);
    if (wanted == WANT_PRODUCT) {
        vector_add(sums, problem->ridge, vector, d);
        return true;
    }
    sums[0] += problem->ridge * vector_dot(vector, vector, d) / 2;
    sums[0] += problem->linear ? vector_dot(problem->linear, vector, d) : 0;
    for (size_t j = 0; j < d; j++) {
        sums[1 + j] += problem->ridge * vector[j] + (problem->linear ? problem->linear[j] : 0);
    }
    return true;
}

/* Does what solve_by_factorising does, for a problem so small that calls of BLAS would cost more
 * than the arithmetic. Gauss's elimination works on the upper triangle of H, four numbers at a
 * time. */
VECTORISED(solve_small,
           (const struct newton_problem *problem, struct newton_workspace *room, bool *solved),
           (problem, room, solved))
{
    enum { QUADS = MOST_SMALL / 4 };
    const size_t d = problem->rows.d, quads = size_groups(d, 4);
    quad H[MOST_SMALL][QUADS], x[BLOCK_ROWS][QUADS];
    double *direction = room->direction;
    for (size_t i = 0; i < problem->rows.count; i++) {
        x[i][quads - 1] = (quad){0};
        memcpy(x[i], rows_at(&problem->rows, i), d * sizeof(double));
    }
    for (size_t j = 0; j < d; j++) {
        double factors[BLOCK_ROWS];
        for (size_t i = 0; i < problem->rows.count; i++) {
            factors[i] = problem->weight * room->curvatures[i] * rows_at(&problem->rows, i)[j];
        }
        size_t k = j / 4; /* the quad that holds the diagonal */
        do {
            quad sum = {0};
            for (size_t i = 0; i < problem->rows.count; i++) {
                sum += factors[i] * x[i][k];
            }
            H[j][k] = sum;
        } while (++k < quads);
        direction[j] = room->sums[1 + j];
    }
    double inverses[MOST_SMALL];
    for (size_t j = 0; j < d; j++) {
        const double *row = (const double *)H[j], pivot = row[j] + problem->ridge;
        if (!(pivot > 0)) {
            return;
        }
        inverses[j] = 1 / pivot;
        for (size_t i = j + 1; i < d; i++) {
            const double factor = row[i] * inverses[j];
            for (size_t k = i / 4; k < quads; k++) {
                H[i][k] -= factor * H[j][k];
            }
            direction[i] -= factor * direction[j];
        }
    }
    for (size_t j = d; j-- > 0;) {
        const double solution = direction[j] *= inverses[j];
        for (size_t i = 0; i < j; i++) {
            direction[i] -= ((const double *)H[i])[j] * solution;
        }
    }
    *solved = true;
}

/* Solves H·direction = gradient by Cholesky's method. `solved` becomes false if rounding has made
 * the Hessian H singular. */
static bool solve_by_factorising(const struct newton_problem *problem,
                                 struct newton_workspace *room, bool *solved, struct error *err)
{
    const size_t d = problem->rows.d;
    if (d <= MOST_SMALL && problem->rows.count <= BLOCK_ROWS) {
        solve_small(problem, room, solved);
        return true;
    }
    const struct weighted_rows rows = {problem->rows.x, problem->rows.count, d, room->curvatures,
                                       NULL};
    vector_zero(room->hessian, d * d);
    for (size_t j = 0; j < d; j++) {
        room->hessian[j * d + j] = problem->ridge;
    }
    vector_copy(room->direction, room->sums + 1, d);
    if (!matrix_add_gram(room->hessian, problem->weight, rows, err) ||
        !matrix_cholesky(room->hessian, d, solved, err)) {
        return false;
    }
    if (!*solved) {
        return true;
    }
    if (!matrix_solve((struct matrix){room->hessian, d, d, false}, room->direction, 1, err)) {
        return false;
    }
    return matrix_solve((struct matrix){room->hessian, d, d, true}, room->direction, 1, err);
}

/* Solves H·direction = gradient roughly, until the residual is a hundredth as long as the
 * gradient. A tenth will do while the steps still gain much, since the minimum is then far. */
static bool solve_by_conjugate_gradients(const struct newton_problem *problem,
                                         struct newton_workspace *room, struct error *err)
{
    const size_t d = problem->rows.d;
    vector_zero(room->direction, d);
    vector_copy(room->residual, room->sums + 1, d);
    vector_copy(room->search, room->residual, d);
    double square = vector_dot(room->residual, room->residual, d);
    const double goal = (room->gain > 0.01 ? 1e-2 : 1e-4) * square;
    for (size_t i = 0; i < MOST_CONJUGATE_STEPS && square > goal; i++) {
        if (!evaluate(problem, WANT_PRODUCT, room->search, room, room->product, err)) {
            return false;
        }
        const double length = square / vector_dot(room->search, room->product, d);
        vector_add(room->direction, length, room->search, d);
        vector_add(room->residual, -length, room->product, d);
        const double previous = square;
        square = vector_dot(room->residual, room->residual, d);
        vector_mix(room->search, 1, room->residual, square / previous, room->search, d);
    }
    return true;
}

static bool find_direction(const struct newton_problem *problem, const double *w,
                           struct newton_workspace *room, struct error *err)
{
    if (!room->current && !evaluate(problem, WANT_GRADIENT, w, room, room->sums, err)) {
        return false;
    }
    bool solved = false;
    if (problem->rows.d <= MOST_FACTORISED && !solve_by_factorising(problem, room, &solved, err)) {
        return false;
    }
    if (solved) {
        return true;
    }
    return solve_by_conjugate_gradients(problem, room, err);
}

/* Moves `w` against the direction, halving the step until it gains a fair part of what the gradient
 * promises. Each trial works out the gradient too, which saves the next step a pass over the
 * rows. */
static bool search_line(const struct newton_problem *problem, double *w,
                        struct newton_workspace *room, struct newton_outcome *outcome,
                        struct error *err)
{
    const size_t d = problem->rows.d;
    const double before = room->sums[0];
    const double promised = vector_dot(room->sums + 1, room->direction, d);
    if (!isfinite(before) || !isfinite(promised) || !vector_is_finite(room->sums + 1, d)) {
        return error_set(err, "the fit overflowed: some feature values are too large");
    }
    /* Near the minimum a Newton step squares the error, so from here one step is enough. */
    const bool close = promised <= 1e-9 * fabs(before);
    /* While the logistic loss falls like an exponential, a Newton step is much too short. Where
     * passes are costly a double step is then tried first, and must gain what a single one would.
     */
    const bool plunging =
        problem->loss == NEWTON_LOGISTIC && d > MOST_FACTORISED && room->gain > 0.35;
    for (int halvings = plunging ? -1 : 0; halvings < MOST_HALVINGS; halvings++) {
        const double length = ldexp(1, -halvings);
        vector_mix(room->trial, 1, w, -length, room->direction, d);
        if (!evaluate(problem, WANT_GRADIENT, room->trial, room, room->sums, err)) {
            return false;
        }
        const double after = room->sums[0];
        const double share = halvings < 0 ? 0.5 : 1e-4 * length;
        if (after <= before - share * promised) {
            vector_copy(w, room->trial, d);
            *outcome = (struct newton_outcome){before, after, close, room};
            return true;
        }
        if (close) {
            break;
        }
    }
    *outcome = (struct newton_outcome){before, before, true, room}; /* only rounding is left */
    return true;
}

static struct newton_workspace *new_workspace(const struct newton_problem *problem,
                                              struct error *err)
{
    const size_t d = problem->rows.d, n = problem->rows.count;
    const bool wide = d > MOST_FACTORISED;
    double *block =
        memory_alloc(6 * d + 2 + n + (wide ? 0 : d * d), sizeof *block, "a Newton step", err);
    if (!block) {
        return NULL;
    }
    const struct points points = rows_points(&problem->rows);
    struct newton_workspace *room = xcalloc(1, sizeof *room);
    *room = (struct newton_workspace){
        .direction = block,
        .trial = block + d,
        .residual = block + 2 * d,
        .search = block + 3 * d,
        .product = block + 4 * d,
        .sums = block + 5 * d + 1,
        .curvatures = block + 6 * d + 2,
        .hessian = block + 6 * d + 2 + n,
        .packed = wide ? packed_rows_new(&points) : NULL,
    };
    return room;
}

void newton_release(struct newton_outcome *outcome)
{
    if (outcome->workspace) {
        packed_rows_free(outcome->workspace->packed);
        memory_free(outcome->workspace->direction);
    }
    free(outcome->workspace);
    outcome->workspace = NULL;
}

bool newton_step(const struct newton_problem *problem, double *w, struct newton_outcome *outcome,
                 struct error *err)
{
    if (!outcome->workspace) {
        outcome->workspace = new_workspace(problem, err);
    }
    struct newton_workspace *room = outcome->workspace;
    if (room && outcome->before != 0) {
        room->gain = (outcome->before - outcome->after) / fabs(outcome->before);
    }
    if (!room || !find_direction(problem, w, room, err) ||
        !search_line(problem, w, room, outcome, err)) {
        newton_release(outcome);
        return false;
    }
    room->current = true;
    if (outcome->converged) {
        newton_release(outcome);
    }
    return true;
}

void newton_describe(const struct newton_outcome *outcome, struct text *out)
{
    if (outcome->converged) {
        text_printf(out, "Newton's method has converged, with the objective at %.6g",
                    outcome->after);
    } else {
        text_printf(out, "a Newton step lowered the objective by %.3g, to %.6g",
                    outcome->before - outcome->after, outcome->after);
    }
}
