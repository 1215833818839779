/* Loops shared among threads, in rounds of chunks. */
#include "base/chunks.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

/* A round is the chunks between two reports of progress. The sums of all its chunks are in memory
 * at once, so a round has fewer chunks where each has many sums. */
enum { CHUNKS_PER_ROUND = 256, SUMS_PER_ROUND = 1 << 19, CACHE_LINE_DOUBLES = 8 };

size_t chunk_size_for(size_t cost)
{
    return size_max(1, 50000 / size_max(cost, 1));
}

/* One round, as a job for the threads. */
struct chunk_round {
    struct team_job job;
    const struct chunk_loop *loop;
    size_t first, count; /* of chunks */
    double *sums;        /* the sums of each chunk, `stride` numbers apart */
    size_t stride;
    atomic_size_t taken;   /* how many of the chunks some thread has started */
    struct side_job *side; /* may be NULL */
    struct error *err;
    size_t failed_at; /* the first item of the first chunk that failed, or SIZE_MAX */
};

/* Chunks are taken in their order, so every chunk before this one has been started already. */
void chunk_fail(const struct chunk *chunk, const struct error *err)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct chunk_round *round = chunk->round;
    pthread_mutex_lock(&lock);
    if (chunk->first < round->failed_at) {
        round->failed_at = chunk->first;
        *round->err = *err;
    }
    round->taken = round->count;
    pthread_mutex_unlock(&lock);
}

/* Works on one chunk of the round after another, until none is left or the user cancels. */
static void take_chunks(struct team_job *job, size_t thread)
{
    struct chunk_round *round = (struct chunk_round *)job;
    const struct chunk_loop *loop = round->loop;
    if (thread == 0 && round->side) {
        round->side->work(round->side);
    }
    for (size_t i = round->taken++; i < round->count && !cancel_requested(); i = round->taken++) {
        const size_t first = (round->first + i) * loop->size;
        const struct chunk chunk = {first, size_min(loop->size, loop->count - first), thread,
                                    round->sums + i * round->stride, round};
        memset(chunk.sum, 0, loop->width * sizeof *chunk.sum);
        loop->work(loop, &chunk);
    }
}

bool chunks_run_beside(const struct chunk_loop *loop, struct side_job *side, double *total,
                       struct error *err)
{
    const size_t chunks = size_groups(loop->count, loop->size), width = loop->width;
    const size_t threads =
        size_min(loop->threads ? loop->threads : MAX_THREADS, threads_available());
    const size_t stride = width + CACHE_LINE_DOUBLES; /* threads share no cache line */
    const size_t most =
        size_min(chunks, size_min(CHUNKS_PER_ROUND, size_max(threads, SUMS_PER_ROUND / stride)));
    double *sums = memory_alloc(most * stride, sizeof *sums, "partial sums", err);
    if (!sums) {
        return false;
    }
    bool going = true;
    for (size_t j = 0; j < width; j++) {
        total[j] = 0;
    }
    for (size_t first = 0; going && first < chunks; first += most) {
        going = progress_report(loop->progress, loop->what, (double)(first * loop->size),
                                (double)loop->count, err);
        const size_t count = going ? size_min(most, chunks - first) : 0;
        struct chunk_round round = {{take_chunks, size_min(threads, count)},
                                    loop,
                                    first,
                                    count,
                                    sums,
                                    stride,
                                    0,
                                    first == 0 ? side : NULL,
                                    err,
                                    SIZE_MAX};
        threads_run(&round.job);
        if (going) {
            going = cancel_poll(err) && round.failed_at == SIZE_MAX;
        }
        for (size_t i = 0; going && i < count; i++) {
            for (size_t j = 0; j < width; j++) {
                total[j] += sums[i * stride + j];
            }
        }
    }
    memory_free(sums);
    return going;
}

bool chunks_run(const struct chunk_loop *loop, double *total, struct error *err)
{
    return chunks_run_beside(loop, NULL, total, err);
}

struct touch_loop {
    struct chunk_loop loop;
    char *bytes;
};

static void touch_pages(const struct chunk_loop *loop, const struct chunk *chunk)
{
    enum { PAGE = 4096 };
    for (size_t i = 0; i < chunk->count; i += PAGE) {
        ((const struct touch_loop *)loop)->bytes[chunk->first + i] = 0;
    }
}

bool chunks_touch(void *block, size_t bytes, struct error *err)
{
    enum { HUGE_PAGE = 2 << 20 };
    const size_t size = size_min((size_t)8 * HUGE_PAGE, bytes / threads_available() + 1);
    const struct touch_loop touching = {{touch_pages, bytes, size, .width = 0}, block};
    if (size < HUGE_PAGE || size > bytes) {
        return true; /* the block is too small to matter, or there is only one thread */
    }
    return chunks_run(&touching.loop, NULL, err);
}
