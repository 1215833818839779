/* Allocating memory, of two kinds.
 *
 * Blocks whose size follows the user's data count against a limit, and asking for one can fail.
 * Small records of bounded size come from the x-functions, and go to free(). */
#ifndef NLDP_BASE_MEMORY_H
#define NLDP_BASE_MEMORY_H

#include "base/error.h"

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* The number of groups of `size` that hold `count` things. */
static inline size_t size_groups(size_t count, size_t size)
{
    return count / size + (count % size != 0);
}

/* A zeroed block of `count` items, which may be 0, to be given back with memory_free. Fails, naming
 * `what` ("the private rows") and the limit, if it would pass the limit. Safe on any thread. */
MUST_CHECK void *memory_alloc(size_t count, size_t size, const char *what, struct error *err);

/* The same block, or NULL, at a new size. Added items are not zeroed.
 * On failure `block` is intact. */
MUST_CHECK void *memory_resize(void *block, size_t count, size_t size, const char *what,
                               struct error *err);
void memory_free(void *block);

/* Whether `bytes` more would fit, for refusing work before any of it is done. */
MUST_CHECK bool memory_admits(double bytes, const char *what, struct error *err);

/* How many requests of this thread have passed the limit, even where it then did without. */
size_t memory_refusals(void);

size_t memory_held(void);
size_t memory_limit(void);

/* 0 restores the default: half of what the machine, the rlimits and the cgroup allow. */
void memory_set_limit(size_t bytes);

/* The limit leaves half of the process's memory for these. They are hidden from shared libraries,
 * since Readline has an xrealloc of its own, and would call ours. */
#define NEVER_NULL __attribute__((returns_nonnull, visibility("hidden")))
NEVER_NULL void *xmalloc(size_t size);
NEVER_NULL void *xcalloc(size_t count, size_t size);
NEVER_NULL void *xrealloc(void *block, size_t count, size_t size);
NEVER_NULL char *xstrdup(const char *string);
NEVER_NULL char *xstrndup(const char *string, size_t length);

#endif
