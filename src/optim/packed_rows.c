/* Packing rows, sparsely or in single precision, and the product in each form. */
#include "optim/packed_rows.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/stats.h"
#include "numeric/vector.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    VOTERS = 101,     /* the first rows, which decide what the usual row is */
    SPARSE_SHARE = 6, /* rows are sparse if fewer than one value in this many is unusual */
    CHUNK_NUMBERS = 1 << 18,
};

static const double NEGLIGIBLE = 1e-4; /* a share of the mean weight */

/* One place where a row differs from the usual row, and by how much. */
struct difference {
    uint32_t column;
    double value;
};

/* Rows in one of two forms: dense, in single precision, or sparse, as lists of differences. */
struct packed_rows {
    size_t count, d;

    float *dense;    /* the rows, in some order; NULL if they are sparse */
    size_t *origins; /* for each place in `dense`, the number of the row that is there */
    float *unit_v;   /* room for v, at length 1 */

    double *usual; /* the usual row */
    size_t *ends;  /* for each row, the index just past its last difference */
    struct difference *differences;
};

/* A pass over the rows, shared among threads. */
struct row_loop {
    struct chunk_loop loop;
    const struct packed_rows *packed;
    const double *x;                 /* the rows, while packing */
    const double *weights, *v;       /* while multiplying */
    double mean_weight, usual_score; /* the second is ⟨usual, v⟩ */
};

/* Runs `work` on every chunk of rows, and adds up the `width` sums of the chunks in `sums`. */
static bool run(struct row_loop *rows,
                void (*work)(const struct chunk_loop *, const struct chunk *), size_t width,
                double *sums, struct error *err)
{
    const struct packed_rows *packed = rows->packed;
    rows->loop = (struct chunk_loop){work, packed->count, size_groups(CHUNK_NUMBERS, packed->d),
                                     .width = width};
    return chunks_run(&rows->loop, sums, err);
}

/* Puts into `usual` each column's majority value among the first rows, if it has one, by Boyer and
 * Moore's vote. Returns whether those rows seldom differ from `usual`. */
static bool find_usual_row(const struct points *points, double *usual)
{
    const size_t voters = size_min(points->count, VOTERS);
    size_t differences = 0;
    for (size_t j = 0; j < points->d; j++) {
        for (size_t i = 0, lead = 0; i < voters; i++) {
            usual[j] = lead == 0 ? points_at(points, i)[j] : usual[j];
            lead = points_at(points, i)[j] == usual[j] ? lead + 1 : lead - 1;
        }
        for (size_t i = 0; i < voters; i++) {
            differences += points_at(points, i)[j] != usual[j];
        }
    }
    return differences * SPARSE_SHARE < voters * points->d;
}

VECTORISED(count_differences, (const struct chunk_loop *loop, const struct chunk *chunk),
           (loop, chunk))
{
    const struct row_loop *rows = (const struct row_loop *)loop;
    const struct packed_rows packed = *rows->packed;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        size_t count = 0;
        for (size_t j = 0; j < packed.d; j++) {
            count += rows->x[i * packed.d + j] != packed.usual[j];
        }
        packed.ends[i] = count;
    }
}

static void store_differences(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct row_loop *rows = (const struct row_loop *)loop;
    const struct packed_rows packed = *rows->packed;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const double *x = rows->x + i * packed.d;
        for (size_t j = 0, k = i > 0 ? packed.ends[i - 1] : 0; k < packed.ends[i]; j++) {
            packed.differences[k] = (struct difference){(uint32_t)j, x[j] - packed.usual[j]};
            k += x[j] != packed.usual[j];
        }
    }
}

static bool pack_sparsely(struct packed_rows *packed, struct row_loop *rows, struct error *err)
{
    packed->ends = memory_alloc(packed->count, sizeof *packed->ends, "packed rows", err);
    if (!packed->ends || !run(rows, count_differences, 0, NULL, err)) {
        return false;
    }
    for (size_t i = 1; i < packed->count; i++) {
        packed->ends[i] += packed->ends[i - 1];
    }
    packed->differences = memory_alloc(packed->ends[packed->count - 1], sizeof *packed->differences,
                                       "packed rows", err);
    if (!packed->differences) {
        return false;
    }
    return run(rows, store_differences, 0, NULL, err);
}

/* Stores a chunk of rows in single precision. The chunk's sum counts the rows that are too long or
 * too short for that. */
VECTORISED(round_rows, (const struct chunk_loop *loop, const struct chunk *chunk), (loop, chunk))
{
    const struct row_loop *rows = (const struct row_loop *)loop;
    const size_t d = rows->packed->d;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const double *x = rows->x + i * d, norm = vector_norm(x, d);
        if (!(norm < 1e12) || (norm > 0 && norm < 1e-12)) {
            chunk->sum[0]++;
            continue;
        }
        vector_narrow(rows->packed->dense + i * d, x, d);
        rows->packed->origins[i] = i;
    }
}

static bool pack_densely(struct packed_rows *packed, struct row_loop *rows, struct error *err)
{
    double misfits = 0;
    packed->unit_v = xcalloc(packed->d, sizeof *packed->unit_v);
    packed->dense = memory_alloc(packed->count, packed->d * sizeof(float), "packed rows", err);
    packed->origins = memory_alloc(packed->count, sizeof *packed->origins, "packed rows", err);
    if (!packed->dense || !packed->origins || !run(rows, round_rows, 1, &misfits, err)) {
        return false;
    }
    return misfits == 0;
}

struct packed_rows *packed_rows_new(const struct points *points)
{
    struct error ignored;
    struct packed_rows *packed = xcalloc(1, sizeof *packed);
    struct row_loop rows = {.packed = packed, .x = points->x};
    *packed =
        (struct packed_rows){points->count, points->d, .usual = xcalloc(points->d, sizeof(double))};
    bool ok;
    if (find_usual_row(points, packed->usual)) {
        ok = pack_sparsely(packed, &rows, &ignored);
    } else {
        ok = pack_densely(packed, &rows, &ignored);
    }
    if (!ok) {
        packed_rows_free(packed);
        return NULL;
    }
    return packed;
}

void packed_rows_free(struct packed_rows *packed)
{
    if (packed) {
        memory_free(packed->dense);
        memory_free(packed->origins);
        memory_free(packed->ends);
        memory_free(packed->differences);
        free(packed->unit_v);
        free(packed->usual);
    }
    free(packed);
}

/* Adds up a chunk's share of the product, from the rows' differences alone. Sum number d is the
 * multiple of the usual row that the caller still has to add. */
static void multiply_sparse(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct row_loop *rows = (const struct row_loop *)loop;
    const struct packed_rows packed = *rows->packed;
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const struct difference *first = packed.differences + (i > 0 ? packed.ends[i - 1] : 0);
        const struct difference *end = packed.differences + packed.ends[i];
        double score = rows->usual_score;
        for (const struct difference *at = first; at < end; at++) {
            score += at->value * rows->v[at->column];
        }
        score *= rows->weights[i];
        for (const struct difference *at = first; at < end; at++) {
            chunk->sum[at->column] += score * at->value;
        }
        chunk->sum[packed.d] += score;
    }
}

static void swap_rows(const struct packed_rows *packed, size_t a, size_t b)
{
    float *x = packed->dense + a * packed->d, *y = packed->dense + b * packed->d, held[256];
    for (size_t j = 0; j < packed->d; j += COUNT_OF(held)) {
        const size_t bytes = size_min(COUNT_OF(held), packed->d - j) * sizeof *held;
        memcpy(held, x + j, bytes);
        memcpy(x + j, y + j, bytes);
        memcpy(y + j, held, bytes);
    }
    const size_t origin = packed->origins[a];
    packed->origins[a] = packed->origins[b];
    packed->origins[b] = origin;
}

/* Moves `row` back to its own place. A row that is not in its own place has changed places with
 * exactly one other, so one swap is enough. */
static void put_back(const struct packed_rows *packed, size_t row)
{
    if (packed->origins[row] != row) {
        swap_rows(packed, row, packed->origins[row]);
    }
}

/* Moves the rows whose weight is not negligible to the front of the chunk, and returns how many
 * they are. Skipping over the other rows would take as long as reading them, and the same weights
 * serve for many products, so moving pays. The order of the rows decides the rounding. It must
 * therefore depend on the present weights alone, and not on earlier ones. */
static size_t gather_weighty(const struct row_loop *rows, const struct chunk *chunk)
{
    const struct packed_rows *packed = rows->packed;
    const double least = NEGLIGIBLE * rows->mean_weight;
    size_t front = chunk->first, back = chunk->first + chunk->count;
    while (front < back) {
        if (rows->weights[front] > least) {
            put_back(packed, front++);
            continue;
        }
        back--;
        if (rows->weights[back] > least) {
            if (packed->origins[front] != back) {
                put_back(packed, front);
                put_back(packed, back);
                swap_rows(packed, front, back);
            }
            front++;
        } else {
            put_back(packed, back);
        }
    }
    return front - chunk->first;
}

/* Four rows that are multiplied together, each with its weight. */
struct four_rows {
    const float *x[4];
    float weights[4];
};

typedef float floats __attribute__((vector_size(32), aligned(4), may_alias));
#define FLOATS(x) (*(const floats *)(x))

/* Adds the rows of `last`, times their weights, to `sum`, and multiplies each weight of `next` by
 * its row's ⟨x,v⟩. Both happen in one loop, so that the arithmetic on `last` fills the wait for the
 * rows of `next` to come from memory. */
INLINED void add_and_score(const struct four_rows last, struct four_rows *next, const float *v,
                           double *sum, size_t d)
{
    const float *const *x = last.x, *const y[] = {next->x[0], next->x[1], next->x[2], next->x[3]};
    const float *s = last.weights;
    floats dots[4] = {{0}};
    size_t j = 0;
    for (; j + 8 <= d; j += 8) {
#pragma GCC unroll 4
        for (size_t r = 0; r < 4; r++) {
            dots[r] += FLOATS(v + j) * FLOATS(y[r] + j);
        }
        const floats part = (s[0] * FLOATS(x[0] + j) + s[1] * FLOATS(x[1] + j)) +
                            (s[2] * FLOATS(x[2] + j) + s[3] * FLOATS(x[3] + j));
        for (size_t k = 0; k < 8; k++) {
            sum[j + k] += part[k];
        }
    }
#pragma GCC unroll 4
    for (size_t r = 0; r < 4; r++) {
        const floats dot = dots[r];
        float score =
            ((dot[0] + dot[4]) + (dot[1] + dot[5])) + ((dot[2] + dot[6]) + (dot[3] + dot[7]));
        for (size_t k = j; k < d; k++) {
            score += v[k] * y[r][k];
            sum[k] += s[r] * x[r][k];
        }
        next->weights[r] *= score;
    }
}

/* Adds up a chunk's share of the product, from the dense rows. It takes a row from each quarter of
 * the chunk at a time, since four streams are read from memory faster than one. Past the last row,
 * the weights are 0. */
VECTORISED(multiply_dense, (const struct chunk_loop *loop, const struct chunk *chunk),
           (loop, chunk))
{
    const struct row_loop *rows = (const struct row_loop *)loop;
    const struct packed_rows packed = *rows->packed;
    const size_t count = gather_weighty(rows, chunk), quarter = size_groups(count, 4);
    const float *any = packed.dense + chunk->first * packed.d;
    struct four_rows last = {{any, any, any, any}, {0}}, next;
    for (size_t i = 0; i <= quarter; i++, last = next) {
        for (size_t r = 0; r < 4; r++) {
            const bool real = i < quarter && r * quarter + i < count;
            const size_t row = chunk->first + (real ? r * quarter + i : 0);
            next.x[r] = packed.dense + row * packed.d;
            next.weights[r] =
                real ? (float)(rows->weights[packed.origins[row]] / rows->mean_weight) : 0;
        }
        add_and_score(last, &next, packed.unit_v, chunk->sum, packed.d);
    }
}

bool packed_rows_multiply(struct packed_rows *packed, const double *weights, const double *v,
                          double *product, struct error *err)
{
    const size_t d = packed->d;
    struct row_loop rows = {.packed = packed, .weights = weights, .v = v};
    if (!packed->dense) {
        rows.usual_score = vector_dot(packed->usual, v, d);
        const bool ok = run(&rows, multiply_sparse, d + 1, product, err);
        vector_add(product, product[d], packed->usual, d);
        return ok;
    }
    /* Weights and v are brought to size 1, so that nothing leaves the range of a float. */
    rows.mean_weight = stats_mean(weights, packed->count);
    vector_clip(product, v, d, 0);
    vector_narrow(packed->unit_v, product, d);
    const bool ok = run(&rows, multiply_dense, d, product, err);
    vector_scale(product, rows.mean_weight * vector_norm(v, d), product, d);
    return ok;
}
