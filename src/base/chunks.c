#include "base/chunks.h"

#include "base/memory.h"

#include <string.h>

/* A round is the chunks between two looks at the cancel flag. Its sums are all held at once. */
enum { CHUNKS_PER_ROUND = 256, SUMS_PER_ROUND = 1 << 19, CACHE_LINE_DOUBLES = 8 };

size_t chunk_size_for(size_t cost)
{
    return size_max(1, 50000 / size_max(cost, 1));
}

static void run_chunk(const struct chunk_loop *loop, size_t index, size_t thread, double *sum)
{
    const size_t first = index * loop->size;
    const struct chunk chunk = {first, size_min(loop->size, loop->count - first), thread, sum};
    memset(sum, 0, loop->width * sizeof *sum);
    loop->work(loop, &chunk);
}

/* An OpenMP loop waits for all of its threads. If another program holds a core, that can take far
 * longer than a short round's work, so after such a wait the next rounds go without helpers. Only a
 * thread that is outside any parallel loop reads or writes this. */
static double alone_until;

static void run_shared(const struct chunk_loop *loop, size_t first, size_t count, double *sums,
                       size_t stride, size_t threads)
{
    (void)threads; /* without OpenMP */
    const double began = clock_seconds();
    double working = 0; /* this thread's time in chunks */
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) num_threads((int)threads)
#endif
    for (size_t i = 0; i < count; i++) {
        const size_t thread = threads_index();
        const double start = clock_seconds();
        run_chunk(loop, first + i, thread, sums + i * stride);
        if (thread == 0) {
            working += clock_seconds() - start;
        }
    }
    const double ended = clock_seconds();
    const double lost = ended - began - 2 * working;
    if (lost > 0.001) {
        alone_until = ended + 20 * (lost < 0.01 ? lost : 0.01);
    }
}

static void run_round(const struct chunk_loop *loop, size_t first, size_t count, double *sums,
                      size_t stride)
{
    const size_t available = (size_t)threads_available();
    const size_t threads = loop->threads > 0 ? size_min(loop->threads, available) : available;
    if (threads > 1 && count > 1 && clock_seconds() >= alone_until) {
        run_shared(loop, first, count, sums, stride, threads);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        run_chunk(loop, first + i, 0, sums + i * stride);
    }
}

bool chunks_run(const struct chunk_loop *loop, double *total, struct error *err)
{
    const size_t chunks = size_groups(loop->count, loop->size);
    const size_t stride = loop->width + CACHE_LINE_DOUBLES; /* threads share no cache line */
    const size_t round =
        size_min(chunks, size_min(CHUNKS_PER_ROUND, size_max(8, SUMS_PER_ROUND / stride)));
    double *sums = memory_alloc(round * stride, sizeof *sums, "partial sums", err);
    bool going = sums != NULL;
    for (size_t j = 0; j < loop->width; j++) {
        total[j] = 0;
    }
    for (size_t first = 0; going && first < chunks; first += round) {
        going = progress_report(loop->progress, loop->what, (double)(first * loop->size),
                                (double)loop->count, err);
        const size_t count = going ? size_min(round, chunks - first) : 0;
        run_round(loop, first, count, sums, stride);
        for (size_t i = 0; i < count; i++) {
            for (size_t j = 0; j < loop->width; j++) {
                total[j] += sums[i * stride + j];
            }
        }
    }
    memory_free(sums);
    return going;
}
