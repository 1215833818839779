/* Summing a scripted map over a curator's rows, on every thread. */
#include "privacy/curated.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/batch.h"
#include "numeric/noise.h"
#include "numeric/vector.h"

#include <stdlib.h>

struct sum_loop {
    struct chunk_loop loop;
    const struct curated_mean *mean;
};

static void add_rows(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct sum_loop *self = (const struct sum_loop *)loop;
    const struct curated_mean *mean = self->mean;
    const struct rows rows = rows_slice(&mean->rows, chunk->first, chunk->count);
    const size_t d = mean->map->d;
    double *z = xcalloc(rows.count * d, sizeof *z);
    struct error failure = {0};
    row_map_apply(mean->map, &rows, mean->first_user + chunk->first, z, &failure);
    if (failure.kind == ERROR_INTERRUPTED || (failure.kind != ERROR_NONE && mean->reveal)) {
        chunk_fail(chunk, &failure);
    }
    keep_in_ball(z, rows.count, d);
    batch_add(&(struct batch){z, rows.count, d, NULL}, NULL, chunk->sum);
    free(z);
}

double curated_scale(size_t users, double eps)
{
    return BALL_DIAMETER / (double)users / eps;
}

bool curated_mean_release(const struct curated_mean *mean, double *exact, double *noisy,
                          struct error *err)
{
    enum { CHUNK_NUMBERS = 10000 };
    const size_t d = mean->map->d, users = mean->rows.count;
    const struct sum_loop sum = {
        {add_rows, users, size_max(1, CHUNK_NUMBERS / (d + 8)), .width = d}, mean};
    if (!chunks_run(&sum.loop, exact, err)) {
        return false;
    }
    noise_add_radial(&mean->key, curated_scale(users, mean->eps), 1 / (double)users, exact, d,
                     noisy);
    vector_scale(exact, 1 / (double)users, exact, d);
    return true;
}
