/* Writing and reading a tape: each request, and then its numbers. */
#include "numeric/tape.h"

#include "base/memory.h"

#include <string.h>

enum distribution { DISTRIBUTION_UNIFORM, DISTRIBUTION_NORMAL };

/* A request for variates. Requests are compared as bytes, so the members are chosen to leave no
 * padding. */
struct request {
    struct random_key key;
    uint64_t distribution, nonce, first, count;
};

enum { REQUEST_CELLS = sizeof(struct request) / sizeof(double) };

static _Thread_local struct tape *running;

void tape_init(struct tape *tape, size_t bytes)
{
    struct error ignored;
    const size_t capacity = bytes / sizeof(double);
    *tape =
        (struct tape){.cells = memory_resize(NULL, capacity, sizeof(double), "noise", &ignored)};
    tape->capacity = tape->cells ? capacity : 0;
}

void tape_free(struct tape *tape)
{
    memory_free(tape->cells);
    *tape = (struct tape){0};
}

void tape_start(struct tape *tape, enum tape_mode mode)
{
    tape->mode = mode;
    tape->place = 0;
    if (mode == TAPE_RECORDING) {
        tape->length = 0;
    }
    running = tape;
}

void tape_stop(void)
{
    running = NULL;
}

/* Moves the tape past `request`. Returns the recorded variates when playing, and the place to write
 * them when recording. If the request does not match or does not fit, the tape stops, and the
 * result is NULL. */
static double *advance(struct tape *tape, const struct request *request)
{
    const size_t size = REQUEST_CELLS + (size_t)request->count, place = tape->place;
    if (tape->mode == TAPE_RECORDING && size <= tape->capacity - place) {
        memcpy(tape->cells + place, request, sizeof *request);
        tape->length += size;
    } else if (tape->mode != TAPE_PLAYING || place == tape->length ||
               memcmp((const char *)(tape->cells + place), request, sizeof *request) != 0) {
        tape->mode = TAPE_STOPPED;
        return NULL;
    }
    tape->place += size;
    return tape->cells + place + REQUEST_CELLS;
}

static const double *variates(const struct request *request, double *room)
{
    double *taped = running ? advance(running, request) : NULL;
    double *numbers = taped ? taped : room;
    if (taped && running->mode == TAPE_PLAYING) {
        return numbers;
    }
    const size_t count = (size_t)request->count;
    if (request->distribution == DISTRIBUTION_NORMAL) {
        random_noise_normals(&request->key, request->nonce, request->first, count, numbers);
    } else {
        random_noise_uniforms(&request->key, request->nonce, request->first, count, numbers);
    }
    return numbers;
}

const double *tape_normals(const struct random_key *key, uint64_t nonce, uint64_t first,
                           size_t count, double *room)
{
    return variates(&(struct request){*key, DISTRIBUTION_NORMAL, nonce, first, count}, room);
}

const double *tape_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first,
                            size_t count, double *room)
{
    return variates(&(struct request){*key, DISTRIBUTION_UNIFORM, nonce, first, count}, room);
}
