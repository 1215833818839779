/* Counting blocks of memory against a limit, and finding how much memory the process may use. */
#include "base/memory.h"

#include "base/numeral.h"

#include <limits.h>
#include <math.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Lies just before each counted block, so that memory_free knows the block's size. */
union header {
    size_t bytes;
    max_align_t alignment;
};

static atomic_size_t held;
static atomic_size_t limit; /* 0 until it is first needed */
static _Thread_local size_t refusals;
static _Thread_local struct {
    size_t bytes, used; /* `bytes` is 0 while the thread has no allowance */
} allowance;

double memory_address_limit(void)
{
    struct rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = addresses;
    getrlimit(RLIMIT_AS, &addresses);
    getrlimit(RLIMIT_DATA, &data);
    return fmin((double)addresses.rlim_cur, (double)data.rlim_cur);
}

/* Returns the smallest limit in the files called `name` of the control group `group` and of its
 * parents. The groups are folders under `root`. */
static double cgroup_tree_bytes(const char *root, const char *group, const char *name)
{
    double least = INFINITY;
    char *folder = xstrdup(group);
    for (char *end = folder + strlen(folder); end; end = strrchr(folder, '/')) {
        *end = '\0';
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s/%s", root, folder, name);
        FILE *file = fopen(path, "re");
        if (file) {
            char line[64];
            const double bytes = fgets(line, sizeof line, file) ? strtod(line, NULL) : 0;
            least = bytes > 0 ? fmin(least, bytes) : least; /* "max" reads as 0 */
            fclose(file);
        }
    }
    free(folder);
    return least;
}

/* Returns the memory limit of the process's control group, by which Linux confines a container, or
 * infinity. Both versions of control groups are read. */
static double cgroup_bytes(void)
{
    double least = INFINITY;
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file) {
        return least;
    }
    char line[4096];
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        const char *version_1 = strstr(line, ":memory:");
        if (version_1) {
            least = fmin(least,
                         cgroup_tree_bytes("/sys/fs/cgroup/memory", version_1 + strlen(":memory:"),
                                           "memory.limit_in_bytes"));
        } else if (strncmp(line, "0::", 3) == 0) {
            least = fmin(least, cgroup_tree_bytes("/sys/fs/cgroup", line + 3, "memory.max"));
        }
    }
    fclose(file);
    return least;
}

size_t memory_limit(void)
{
    if (limit == 0) {
        const double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
        const double allowed = fmin(memory_address_limit(), cgroup_bytes());
        limit = (size_t)(fmin(fmin(machine, (double)SIZE_MAX), allowed) / 2);
    }
    return limit;
}

void memory_set_limit(size_t bytes)
{
    limit = bytes;
}

size_t memory_held(void)
{
    return held;
}

size_t memory_refusals(void)
{
    return refusals;
}

void memory_begin_allowance(size_t bytes)
{
    allowance.bytes = bytes;
    allowance.used = 0;
}

void memory_end_allowance(void)
{
    allowance.bytes = 0;
}

static bool refuse(double bytes, const char *what, struct error *err)
{
    refusals++;
    error_set(err,
              "%s would take %s, and with %s held that passes the memory limit of %s; "
              "ask for less, delete something, or raise it with 'set memory='",
              what, format_bytes(bytes).text, format_bytes((double)held).text,
              format_bytes((double)memory_limit()).text);
    err->kind = ERROR_NO_MEMORY;
    return false;
}

bool memory_admits(double bytes, const char *what, struct error *err)
{
    if (allowance.bytes > 0) {
        if (bytes <= (double)(allowance.bytes - allowance.used)) {
            return true;
        }
        return error_set(err, "%s would take this call past its allowance of %s of memory in all",
                         what, format_bytes((double)allowance.bytes).text);
    }
    const double most = fmin((double)memory_limit(), (double)(SIZE_MAX / 4));
    if (bytes + (double)held <= most) {
        return true;
    }
    return refuse(bytes, what, err);
}

/* Counts `bytes` as held. This can fail even after memory_admits has succeeded, since another
 * thread may have taken the room in between. */
static bool reserve(size_t bytes, const char *what, struct error *err)
{
    if (allowance.bytes > 0) {
        allowance.used += bytes;
        held += bytes;
        return true;
    }
    if (atomic_fetch_add(&held, bytes) + bytes > memory_limit()) {
        held -= bytes;
        return refuse((double)bytes, what, err);
    }
    return true;
}

/* Asks the system to back a large block with huge pages. Page faults would otherwise cost more than
 * drawing the numbers that fill the block. The request covers the block's whole mapping, since
 * realloc has to copy a mapping that was split. */
static void prefer_huge_pages(union header *header)
{
#ifdef MADV_HUGEPAGE
    if (header->bytes >= (size_t)4 << 20) {
        const size_t into_page = (uintptr_t)header % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)header - into_page, into_page + sizeof *header + header->bytes,
                MADV_HUGEPAGE);
    }
#else
    (void)header;
#endif
}

/* Makes a block, or resizes the block whose header is `old`, and counts the change in size. */
static void *allocate(union header *old, size_t count, size_t size, bool zeroed, const char *what,
                      struct error *err)
{
    const size_t old_bytes = old ? old->bytes : 0;
    const double growth = (double)count * (double)size - (double)old_bytes;
    if (growth > 0 && !memory_admits(growth, what, err)) {
        return NULL;
    }
    const size_t bytes = count * size;
    const size_t added = bytes - size_min(bytes, old_bytes);
    if (added > 0 && !reserve(added, what, err)) {
        return NULL;
    }
    union header *header =
        zeroed ? calloc(1, sizeof *header + bytes) : realloc(old, sizeof *header + bytes);
    if (!header) {
        held -= added;
        error_set(err, "the system has no memory for %s (%s)", what,
                  format_bytes((double)bytes).text);
        err->kind = ERROR_NO_MEMORY;
        return NULL;
    }
    held -= old_bytes - size_min(bytes, old_bytes);
    header->bytes = bytes;
    prefer_huge_pages(header);
    return header + 1;
}

void *memory_alloc(size_t count, size_t size, const char *what, struct error *err)
{
    return allocate(NULL, count, size, true, what, err);
}

void *memory_resize(void *block, size_t count, size_t size, const char *what, struct error *err)
{
    return allocate(block ? (union header *)block - 1 : NULL, count, size, false, what, err);
}

void memory_free(void *block)
{
    if (block) {
        union header *header = (union header *)block - 1;
        held -= header->bytes;
        free(header);
    }
}

static void *abort_if_null(void *block)
{
    if (!block) {
        abort();
    }
    return block;
}

void *xmalloc(size_t size)
{
    return abort_if_null(malloc(size));
}

void *xcalloc(size_t count, size_t size)
{
    return abort_if_null(calloc(size_max(count, 1), size_max(size, 1)));
}

void *xrealloc(void *block, size_t count, size_t size)
{
    const bool fits = size == 0 || count <= SIZE_MAX / size;
    return abort_if_null(fits ? realloc(block, size_max(count * size, 1)) : NULL);
}

void *xgrow(void *block, size_t count, size_t size)
{
    const bool full = (count & (count - 1)) == 0; /* the count is 0 or a power of 2 */
    return full ? xrealloc(block, 2 * count + 1, size) : block;
}

char *xstrdup(const char *string)
{
    return abort_if_null(strdup(string));
}

char *xstrndup(const char *string, size_t length)
{
    return abort_if_null(strndup(string, length));
}
