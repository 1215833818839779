/* A loop over items, shared among threads in chunks of a fixed size.
 * The chunks do not depend on the number of threads, and sums are taken chunk by chunk in order, so
 * neither does the result. */
#ifndef NLDP_BASE_CHUNKS_H
#define NLDP_BASE_CHUNKS_H

#include "base/threads.h"
#include "base/work.h"

struct chunk {
    size_t first, count;
    size_t thread; /* below the loop's `threads`, for choosing scratch space */
    double *sum;   /* the loop's `width` zeros, to add to */
};

/* The caller embeds this in a record that holds what `work` needs. */
struct chunk_loop {
    void (*work)(const struct chunk_loop *self, const struct chunk *chunk);
    size_t count;   /* of items */
    size_t size;    /* of a chunk: about 20 microseconds of work or more, and far below a second */
    size_t width;   /* how many numbers are summed; may be 0 */
    size_t threads; /* at most; 0 for as many as are available */
    struct progress *progress;
    const char *what; /* for the progress line */
};

/* Runs every chunk, and leaves the sums in `total`. Fails on a cancel, or for lack of memory. */
MUST_CHECK bool chunks_run(const struct chunk_loop *loop, double *total, struct error *err);

/* Work that cannot be shared out. The caller embeds this too. */
struct side_job {
    void (*work)(struct side_job *self);
};

/* The same, but this thread does `side` first, while the others start on the chunks. Unless it
 * fails, or there are no items, that has then been done. */
MUST_CHECK bool chunks_run_beside(const struct chunk_loop *loop, struct side_job *side,
                                  double *total, struct error *err);

/* Has the system supply the pages of a block whose content does not matter yet. Threads that first
 * write to a huge page together would each clear one. */
MUST_CHECK bool chunks_touch(void *block, size_t bytes, struct error *err);

/* The number of items that make a good chunk, if each takes about `cost` arithmetic operations. */
size_t chunk_size_for(size_t cost);

#endif
