/* Loading OpenBLAS when it is first needed, without threads of its own.
 *
 * If OpenBLAS were linked in the usual way, it would start a thread for every core before `main`,
 * and its sums would depend on the number of those threads. Only environment variables can prevent
 * that, so nldp sets them and then loads the library.
 *
 * OpenBLAS also maps a large buffer for each call in progress, and retries for ever if it cannot.
 * So only as many calls are admitted at once as there is room for. */
#include "numeric/blas.h"

#include "base/memory.h"
#include "config.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

enum { BUFFER_BYTES = 129 << 20, MOST_CALLS = 48 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t left; /* signalled when a call ends */
    bool loaded;
    size_t free_places; /* how many more calls may start now */
    struct blas routines;
} library = {.lock = PTHREAD_MUTEX_INITIALIZER, .left = PTHREAD_COND_INITIALIZER};

/* ISO C has no conversion from dlsym's result to a function pointer, but POSIX allows this one. */
#define FIND(handle, pointer, name) ((*(void **)&(pointer) = dlsym(handle, name)) != NULL)

static bool load(struct error *err)
{
    struct blas *blas = &library.routines;
    int (*is_threaded)(void) = NULL;
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    setenv("OMP_NUM_THREADS", "1", 1);
    void *handle = dlopen(OPENBLAS_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!handle || !FIND(handle, blas->dgemm, "dgemm_") || !FIND(handle, blas->dsyrk, "dsyrk_") ||
        !FIND(handle, blas->dtrsm, "dtrsm_") || !FIND(handle, blas->dpotrf, "dpotrf_") ||
        !FIND(handle, blas->dsyevd, "dsyevd_") ||
        !FIND(handle, is_threaded, "openblas_get_parallel")) {
        return error_set(err, "cannot load OpenBLAS: %s", dlerror());
    }
    /* Try for one buffer here, where a failure can be reported. */
    void *volatile room = malloc(BUFFER_BYTES);
    if (!room) {
        return error_set(err, "OpenBLAS needs 130 MB of address space; raise 'ulimit -v'");
    }
    free(room);
    /* The buffers may take half as much as the memory limit. A build of OpenBLAS without threads
     * has no locks, so it takes one call at a time. */
    const size_t places = size_min(memory_limit() / 2 / BUFFER_BYTES + 1, MOST_CALLS);
    library.free_places = is_threaded() ? places : 1;
    return true;
}

bool blas_load(struct error *err)
{
    pthread_mutex_lock(&library.lock);
    if (!library.loaded) {
        library.loaded = load(err);
    }
    const bool loaded = library.loaded;
    pthread_mutex_unlock(&library.lock);
    return loaded;
}

const struct blas *blas_enter(void)
{
    pthread_mutex_lock(&library.lock);
    while (library.free_places == 0) {
        pthread_cond_wait(&library.left, &library.lock);
    }
    library.free_places--;
    pthread_mutex_unlock(&library.lock);
    return &library.routines;
}

void blas_leave(void)
{
    pthread_mutex_lock(&library.lock);
    library.free_places++;
    pthread_cond_signal(&library.left);
    pthread_mutex_unlock(&library.lock);
}
