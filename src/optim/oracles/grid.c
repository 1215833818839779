/* The exact oracle for halfspaces with integer weights in [-B, B]: try them all. Minimising the 0-1
 * loss of a halfspace is NP-hard once d may grow, so the size is limited. */
#include "optim/oracles/halfspace.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/vector.h"

/* The limit on the number of hypotheses times the number of rows. Setting up a hypothesis costs as
 * much as LEAST_ROWS rows. */
#define MAX_WORK 1e10

enum {
    LEAST_ROWS = 20,
    MAX_GRID_FEATURES = 18, /* 3^19 · LEAST_ROWS passes MAX_WORK */
    BATCH = 256,
    ROW_CHUNK = 512,
};

static double labellings(const struct hypothesis_class *class, double rows)
{
    (void)rows;
    return pow(2 * (double)class->grid + 1, (double)class->d);
}

/* Returns the most rows on which the whole class can be tried within MAX_WORK, or 0 if the class is
 * too large for any. */
static double rows_allowed(const struct hypothesis_class *class)
{
    const double rows = floor(MAX_WORK / labellings(class, 0));
    return rows >= LEAST_ROWS ? rows : 0;
}

static bool admits(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    const double needed = (double)size_max(rows, 1);
    if (needed <= rows_allowed(class)) {
        return true;
    }
    error_blame(
        err, "class",
        "an exact answer means trying %zu^%zu halfspaces on %s row%s, and the limit on that "
        "product is %s; these would fit: ",
        2 * class->grid + 1, class->d, format_count(rows).text, plural(rows),
        format_number(MAX_WORK, 3).text);
    struct hypothesis_class coarser = *class;
    while (coarser.grid > 0 && needed > rows_allowed(&coarser)) {
        coarser.grid--;
    }
    if (coarser.grid > 0) {
        error_append(err, "grid=%zu, ", coarser.grid);
    }
    if (rows_allowed(class) > 0) {
        error_append(err, "n= and m= that add up to %.0f, ", rows_allowed(class));
    }
    return error_append(err,
                        "class=stump, or (in ftpl and erm) oracle=sgd, which has no guarantee");
}

static void suggest_smaller_cover(const struct hypothesis_class *class, size_t rows,
                                  struct error *err)
{
    struct hypothesis_class coarser = *class;
    while (coarser.grid > 0 && labellings(&coarser, (double)rows) > COVER_MAX_SIZE) {
        coarser.grid--;
    }
    if (coarser.grid > 0) {
        error_append(err, "; grid=%zu would fit", coarser.grid);
    } else {
        error_append(err, "; class=stump would fit");
    }
}

/* Puts into `w` the weights of halfspace `number`: its digits in base 2B + 1, each less B. The
 * first and the last halfspace are opposites, w and -w, as are the second and the second last, and
 * so on. So `solve` need only go through half of them. */
static void weights_numbered(const struct hypothesis_class *class, size_t number, double *w)
{
    const size_t base = 2 * class->grid + 1;
    for (size_t j = 0; j < class->d; j++, number /= base) {
        w[j] = (double)(number % base) - (double)class->grid;
    }
}

/* Vectors w to be priced in one pass over the rows. */
struct weight_batch {
    struct chunk_loop loop;
    const struct oracle *oracle;
    size_t count;
    double w[BATCH][MAX_GRID_FEATURES];
    double costs[2 * BATCH]; /* costs[2k] is the cost of w[k], and costs[2k + 1] that of -w[k] */
};

/* Adds the costs of one chunk of rows to the sums of every vector in the batch. The sign comes from
 * vector_dot, as a model's does, so the oracle and the model agree even where rounding decides. */
static void price_chunk(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct weight_batch *batch = (const struct weight_batch *)loop;
    const size_t d = batch->oracle->class.d;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const double *x = oracle_row(batch->oracle, i);
        /* Indexing is faster than an `if`, whose outcome the processor could not predict. */
        const double charged[] = {0, batch->oracle->costs[i]};
        for (size_t k = 0; k < batch->count; k++) {
            const double score = vector_dot(batch->w[k], x, d);
            chunk->sum[2 * k] += charged[score >= 0];
            chunk->sum[2 * k + 1] += charged[score <= 0];
        }
    }
}

static bool price_batch(const struct oracle *oracle, struct weight_batch *batch, struct error *err)
{
    batch->oracle = oracle;
    batch->loop = (struct chunk_loop){
        .work = price_chunk, .count = oracle->count, .size = ROW_CHUNK, .width = 2 * batch->count};
    return chunks_run(&batch->loop, batch->costs, err);
}

/* Makes sign·w the `best` halfspace if its `cost` is below `least`, or is equal and its norm is
 * smaller. */
static void consider(struct model *best, double *least, double sign, const double *w, double cost)
{
    const size_t d = best->d;
    if (cost < *least ||
        (cost == *least && vector_dot(w, w, d) < vector_dot(best->w, best->w, d))) {
        *least = cost;
        for (size_t j = 0; j < d; j++) {
            best->w[j] = w[j] == 0 ? 0 : sign * w[j];
        }
    }
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    (void)query;
    const size_t half = (size_t)labellings(&oracle->class, 0) / 2 + 1;
    double least = INFINITY;
    struct weight_batch batch;
    for (size_t first = 0; first < half; first += BATCH) {
        batch.count = size_min(BATCH, half - first);
        for (size_t k = 0; k < batch.count; k++) {
            weights_numbered(&oracle->class, first + k, batch.w[k]);
        }
        if (!price_batch(oracle, &batch, err)) {
            return false;
        }
        for (size_t k = 0; k < batch.count; k++) {
            consider(&answer->model, &least, 1, batch.w[k], batch.costs[2 * k]);
            consider(&answer->model, &least, -1, batch.w[k], batch.costs[2 * k + 1]);
        }
    }
    return true;
}

static bool list(struct oracle *oracle, struct cover *cover, struct error *err)
{
    const size_t d = oracle->class.d, total = (size_t)labellings(&oracle->class, 0);
    double w[MAX_GRID_FEATURES] = {0};
    const struct model halfspace = {.type = &model_halfspace, .d = d, .members = 1, .w = w};
    for (size_t number = 0; number < total; number++) {
        weights_numbered(&oracle->class, number, w);
        uint64_t fingerprint = 0;
        for (size_t i = 0; i < oracle->count; i++) {
            fingerprint += cover_tag(i) * (vector_dot(w, oracle_row(oracle, i), d) >= 0);
        }
        if (!cancel_poll(err) || !cover_add_distinct(cover, &halfspace, fingerprint, err)) {
            return false;
        }
    }
    return true;
}

static bool price(struct oracle *oracle, const struct cover *cover, double *costs,
                  struct error *err)
{
    struct weight_batch batch;
    for (size_t first = 0; first < cover->size; first += BATCH) {
        batch.count = size_min(BATCH, cover->size - first);
        for (size_t k = 0; k < batch.count; k++) {
            vector_copy(batch.w[k], cover->hypotheses[first + k].w, oracle->class.d);
        }
        if (!price_batch(oracle, &batch, err)) {
            return false;
        }
        for (size_t k = 0; k < batch.count; k++) {
            costs[first + k] = batch.costs[2 * k];
        }
    }
    return true;
}

const struct oracle_type oracle_grid = {
    .size = sizeof(struct oracle),
    .model = &model_halfspace,
    .admits = admits,
    .solve = solve,
    .labellings = labellings,
    .list = list,
    .price = price,
    .suggest_smaller_cover = suggest_smaller_cover,
};
