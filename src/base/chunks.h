/* A loop over items, shared among threads.
 *
 * The items are cut into chunks of a fixed size. Each chunk adds to sums of its own, and those are
 * then added up in the order of the chunks. Neither the cut nor the order depends on the number of
 * threads, so the result is the same, bit for bit, on any number of them. */
#ifndef NLDP_BASE_CHUNKS_H
#define NLDP_BASE_CHUNKS_H

#include "base/threads.h"
#include "base/work.h"

/* The items `first` to `first + count - 1`, which one thread works on in one call. */
struct chunk {
    size_t first, count;
    size_t thread;             /* which thread this is, from 0, for choosing its scratch space */
    double *sum;               /* the chunk's own `width` sums, which start at 0 */
    struct chunk_round *round; /* for chunk_fail */
};

/* Makes the loop of `chunk` fail with `err`, and start no further chunk. If several chunks fail,
 * the error is that of the first, whichever thread was quickest. */
void chunk_fail(const struct chunk *chunk, const struct error *err);

/* A loop to run. The caller makes this the first member of a record that holds what `work` needs,
 * and `work`, which is called once for each chunk, casts `self` back to that record. */
struct chunk_loop {
    void (*work)(const struct chunk_loop *self, const struct chunk *chunk);
    size_t count;   /* of items */
    size_t size;    /* items in a chunk: 20 microseconds of work or more, and far below a second */
    size_t width;   /* how many numbers are summed; may be 0 */
    size_t threads; /* the most threads to use; 0 for as many as are available */
    struct progress *progress; /* may be NULL */
    const char *what;          /* for the progress line */
};

/* Runs every chunk of `loop`, and writes the loop's `width` sums to `total`, which may be NULL if
 * there are none. Fails on a cancel, for lack of memory or after chunk_fail, perhaps with some
 * chunks done. */
MUST_CHECK bool chunks_run(const struct chunk_loop *loop, double *total, struct error *err);

/* Work that only one thread can do. The caller embeds this in a record, as with a chunk_loop. */
struct side_job {
    void (*work)(struct side_job *self);
};

/* Runs `loop` as chunks_run does, except that the calling thread does the job `side` while the
 * other threads start on the chunks. On success `side` has been done, unless the loop has no
 * items. */
MUST_CHECK bool chunks_run_beside(const struct chunk_loop *loop, struct side_job *side,
                                  double *total, struct error *err);

/* Makes the system supply the pages of a large `block` now, by writing zeros into it here and
 * there, so use it only before the block is filled. Otherwise several threads that first write to
 * one huge page at the same moment would each clear a page. Fails as chunks_run does. */
MUST_CHECK bool chunks_touch(void *block, size_t bytes, struct error *err);

/* Returns a good number of items for a chunk, if each item takes about `cost` arithmetic
 * operations. */
size_t chunk_size_for(size_t cost);

#endif
