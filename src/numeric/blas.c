/* Loading OpenBLAS when it is first needed, without threads of its own.
 *
 * If OpenBLAS were linked in the usual way, it would start a thread for every core before `main`,
 * and its sums would depend on the number of those threads. Only environment variables can prevent
 * that, so nldp sets them and then loads the library. Some builds of GSL link OpenBLAS all the
 * same, so it is also told to use one thread.
 *
 * OpenBLAS maps a large buffer for each call in progress, and retries for ever if it cannot. So
 * only as many calls are admitted at once as there is room for. */
#include "numeric/blas.h"

#include "base/memory.h"
#include "base/numeral.h"
#include "config.h"

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum { BUFFER_BYTES = 129 << 20, CODE_BYTES = 48 << 20, MOST_CALLS = 48 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t left; /* signalled when a call ends */
    bool loaded;
    size_t calls, most_calls; /* those in progress, and how many the library can take at once */
    double addresses;         /* the bytes that the process may map */
    struct blas routines;
} library = {.lock = PTHREAD_MUTEX_INITIALIZER, .left = PTHREAD_COND_INITIALIZER};

/* ISO C has no conversion from dlsym's result to a function pointer, but POSIX allows this one. */
#define FIND(handle, pointer, name) ((*(void **)&(pointer) = dlsym(handle, name)) != NULL)

void blas_prepare(void)
{
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    setenv("OMP_NUM_THREADS", "1", 1);
}

/* Fails unless `bytes` can be mapped now. OpenBLAS itself would not report that they cannot. */
static bool check_room(size_t bytes, struct error *err)
{
    void *volatile room = malloc(bytes);
    if (!room) {
        return error_set(err, "OpenBLAS needs %s more address space; raise 'ulimit -v'",
                         format_bytes((double)bytes).text);
    }
    free(room);
    return true;
}

static bool load(struct error *err)
{
    struct blas *blas = &library.routines;
    int (*is_threaded)(void) = NULL;
    void (*set_threads)(int) = NULL;
    /* A build for OpenMP maps a buffer while it is being loaded. */
    if (!check_room(CODE_BYTES + BUFFER_BYTES, err)) {
        return false;
    }
    void *handle = dlopen(OPENBLAS_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!handle || !FIND(handle, blas->dgemm, "dgemm_") || !FIND(handle, blas->dsyrk, "dsyrk_") ||
        !FIND(handle, blas->dtrsm, "dtrsm_") || !FIND(handle, blas->dpotrf, "dpotrf_") ||
        !FIND(handle, blas->dgesvx, "dgesvx_") || !FIND(handle, blas->dsyevd, "dsyevd_") ||
        !FIND(handle, is_threaded, "openblas_get_parallel") ||
        !FIND(handle, set_threads, "openblas_set_num_threads")) {
        return error_set(err, "cannot load OpenBLAS: %s", dlerror());
    }
    set_threads(1);
    if (!check_room(BUFFER_BYTES, err)) {
        return false;
    }
    /* A first call maps the first buffer, before anything else can take the room. */
    const int one = 1;
    double matrix = 1;
    int info = 0;
    blas->dpotrf("L", &one, &matrix, &one, &info, 1);

    /* A build of OpenBLAS without threads has no locks, so it takes one call at a time. */
    library.most_calls = is_threaded() ? MOST_CALLS : 1;
    library.addresses = memory_address_limit();
    return true;
}

/* How many calls may be in progress at once. The buffers after the first may take half as much as
 * the memory limit, and a quarter of the addresses that are left when that limit is reached. The
 * other addresses are for the program's code, and the threads' stacks and heaps. */
static size_t places(void)
{
    const double limit = (double)memory_limit();
    const double bytes = fmin(limit / 2, fmax(library.addresses - limit - BUFFER_BYTES, 0) / 4);
    return size_min((size_t)(bytes / BUFFER_BYTES) + 1, library.most_calls);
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
    while (library.calls >= places()) {
        pthread_cond_wait(&library.left, &library.lock);
    }
    library.calls++;
    pthread_mutex_unlock(&library.lock);
    return &library.routines;
}

void blas_leave(void)
{
    pthread_mutex_lock(&library.lock);
    library.calls--;
    pthread_cond_signal(&library.left);
    pthread_mutex_unlock(&library.lock);
}
