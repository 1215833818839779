/* The signs of a matrix product, counted in the processor's registers and never stored.
 *
 * The points are packed in blocks of BLOCK, feature by feature, so that one vector instruction
 * works on the same feature of eight points. */
#include "numeric/sides.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/vector.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    LANES = 8,
    BLOCK = 2 * LANES,
    GROUP = 4,   /* halfspaces that are scored together */
    PANEL = 256, /* halfspaces in one pass over the points, which bounds the wait after Ctrl-C */
};

typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t integers __attribute__((vector_size(4 * LANES)));

/* Writes the rows of `points` at length 1 to `packed`, in blocks of `block` rows. */
static void pack(const struct points *points, size_t block, float *packed)
{
    const size_t d = points->d;
    double *unit = xcalloc(d, sizeof *unit);
    for (size_t i = 0; i < points->count; i++) {
        float *first = packed + i / block * block * d + i % block;
        vector_clip(unit, points_at(points, i), d, 0);
        for (size_t j = 0; j < d; j++) {
            first[j * block] = (float)unit[j];
        }
    }
    free(unit);
}

float *sides_pack(const struct points *points, struct error *err)
{
    float *packed = memory_alloc(size_groups(points->count, BLOCK) * BLOCK,
                                 points->d * sizeof *packed, "packed rows", err);
    if (packed) {
        pack(points, BLOCK, packed);
    }
    return packed;
}

/* One pass over the blocks of points, shared among threads. */
struct sides_pass {
    struct chunk_loop loop;
    const float *points, *halfspaces;
    size_t point_count, halfspace_count, d;
    double *counts;
};

/* Adds to `tallies` -1 for each of a GROUP of halfspaces `w` that accepts a point of block `x`. */
INLINED void tally_group(const float *x, const float *w, size_t d, integers tallies[2])
{
    floats low[GROUP] = {{0}}, high[GROUP] = {{0}};
    for (size_t j = 0; j < d; j++, x += BLOCK, w += GROUP) {
#pragma GCC unroll 4
        for (size_t k = 0; k < GROUP; k++) {
            low[k] += w[k] * *(const floats *)x;
            high[k] += w[k] * *(const floats *)(x + LANES);
        }
    }
#pragma GCC unroll 4
    for (size_t k = 0; k < GROUP; k++) {
        tallies[0] += low[k] >= 0;
        tallies[1] += high[k] >= 0;
    }
}

VECTORISED(count_blocks, (const struct chunk_loop *loop, const struct chunk *chunk), (loop, chunk))
{
    const struct sides_pass pass = *(const struct sides_pass *)loop;
    const size_t padded = size_groups(pass.halfspace_count, GROUP) * GROUP;
    /* The zeros that fill up the last group accept every point. */
    const double padding = (double)(padded - pass.halfspace_count);
    for (size_t block = chunk->first; block < chunk->first + chunk->count; block++) {
        const size_t first = block * BLOCK;
        integers tallies[2] = {{0}};
        for (size_t k = 0; k < padded; k += GROUP) {
            tally_group(pass.points + first * pass.d, pass.halfspaces + k * pass.d, pass.d,
                        tallies);
        }
        int32_t sums[BLOCK];
        memcpy(sums, tallies, sizeof sums);
        for (size_t i = 0; i < size_min(BLOCK, pass.point_count - first); i++) {
            pass.counts[first + i] -= sums[i] + padding;
        }
    }
}

bool sides_count(const float *packed, size_t count, const struct points *halfspaces, double *counts,
                 struct error *err)
{
    const size_t d = halfspaces->d,
                 room = size_groups(size_min(PANEL, halfspaces->count), GROUP) * GROUP * d;
    float *panel = memory_alloc(room, sizeof *panel, "packed rows", err);
    bool ok = panel != NULL;
    vector_zero(counts, count);
    for (size_t first = 0; ok && first < halfspaces->count; first += PANEL) {
        const struct points some = {points_at(halfspaces, first),
                                    size_min(PANEL, halfspaces->count - first), d};
        memset(panel, 0, room * sizeof *panel);
        pack(&some, GROUP, panel);
        const struct sides_pass pass = {
            {count_blocks, size_groups(count, BLOCK), chunk_size_for(some.count * d), .width = 0},
            packed,
            panel,
            count,
            some.count,
            d,
            counts};
        ok = chunks_run(&pass.loop, NULL, err);
    }
    memory_free(panel);
    return ok;
}
