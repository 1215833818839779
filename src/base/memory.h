/* Allocating memory, of two kinds.
 *
 * Blocks whose size follows the user's data come from memory_alloc. They are counted against the
 * memory limit, so asking for one can fail, and they go back to memory_free. Small records of
 * bounded size come from xmalloc and its relatives, which never fail, and go back to free(). */
#ifndef NLDP_BASE_MEMORY_H
#define NLDP_BASE_MEMORY_H

#include "base/error.h"

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns the smaller of `a` and `b`. */
static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Returns the larger of `a` and `b`. */
static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* Returns how many groups of `size` are needed for `count` things: count/size, rounded up. */
static inline size_t size_groups(size_t count, size_t size)
{
    return count / size + (count % size != 0);
}

/* Returns a zeroed block of `count` items of `size` bytes; `count` may be 0. The caller frees it
 * with memory_free. Fails if the block would pass the memory limit or the system has no room, with
 * a message that names `what`, such as "the private rows". Safe on any thread. */
MUST_CHECK void *memory_alloc(size_t count, size_t size, const char *what, struct error *err);

/* Changes the size of `block`, which may be NULL, to `count` items of `size` bytes, and returns its
 * new address. Added items are not zeroed. Fails as memory_alloc does, and then `block` is intact
 * and still the caller's to free. */
MUST_CHECK void *memory_resize(void *block, size_t count, size_t size, const char *what,
                               struct error *err);

/* Frees a block from memory_alloc or memory_resize. Accepts NULL. */
void memory_free(void *block);

/* Checks that `bytes` more would fit under the limit, and fails as memory_alloc does if not. It
 * reserves nothing, and serves to refuse a large job before any of it is done. */
MUST_CHECK bool memory_admits(double bytes, const char *what, struct error *err);

/* Makes this thread's requests draw on an allowance of `bytes` in all, in place of the limit, until
 * memory_end_allowance. What is freed is not given back. Whether a request succeeds then depends on
 * the thread's own requests alone, and not on what other threads hold. */
void memory_begin_allowance(size_t bytes);

/* Puts this thread's requests back under the limit. */
void memory_end_allowance(void);

/* Returns how many of this thread's requests the limit has refused so far. That includes those
 * where the caller carried on without the memory. */
size_t memory_refusals(void);

/* Returns the bytes in all counted blocks that have not been freed. */
size_t memory_held(void);

/* Returns the smaller of the limits that `ulimit -v` and `ulimit -d` set, in bytes. */
double memory_address_limit(void);

/* Returns the most bytes that counted blocks may take together. */
size_t memory_limit(void);

/* Sets the limit to `bytes`. 0 restores the default, which is half of what the machine, the
 * process's resource limits and its control group allow. */
void memory_set_limit(size_t bytes);

/* The functions below abort if the system has no memory. The default limit leaves half of the
 * process's memory for them. Their names are hidden from shared libraries, since Readline has an
 * xrealloc of its own and would call ours instead. */
#define NEVER_NULL __attribute__((returns_nonnull, visibility("hidden")))

/* Returns `size` bytes that are not zeroed. The caller frees them with free(). */
NEVER_NULL void *xmalloc(size_t size);

/* Returns `count` zeroed items of `size` bytes. The caller frees them with free(). */
NEVER_NULL void *xcalloc(size_t count, size_t size);

/* Resizes `block`, which may be NULL, to `count` items of `size` bytes, and returns its new
 * address. The caller frees it with free(). */
NEVER_NULL void *xrealloc(void *block, size_t count, size_t size);

/* Returns `block`, which holds `count` items of `size` bytes, with room for one more. `block` is
 * NULL or came from this function. The room doubles when it runs out, so adding items one at a time
 * takes linear time. The caller frees the block with free(). */
NEVER_NULL void *xgrow(void *block, size_t count, size_t size);

/* Returns a copy of `string`, which the caller frees. */
NEVER_NULL char *xstrdup(const char *string);

/* Returns a copy of at most `length` bytes of `string`, ended by a NUL. The caller frees it. */
NEVER_NULL char *xstrndup(const char *string, size_t length);

#endif
