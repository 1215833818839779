/* Writing and reading a tape: each request, and then its variates. Those are single-precision
 * numbers to begin with, so floats hold them exactly. */
#include "numeric/tape.h"

#include "base/memory.h"
#include "numeric/vector.h"

enum { REQUEST_CELLS = sizeof(struct tape_request) / sizeof(float) };

static _Thread_local struct tape *running;

void tape_init(struct tape *tape, size_t bytes)
{
    struct error ignored;
    const size_t capacity = bytes / sizeof(float);
    *tape = (struct tape){.cells = memory_resize(NULL, capacity, sizeof(float), "noise", &ignored)};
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
    tape->length = mode == TAPE_RECORDING ? 0 : tape->length;
    running = tape;
}

void tape_stop(void)
{
    running = NULL;
}

VECTORISED(widen, (const float *cells, size_t count, double *out), (cells, count, out))
{
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        *(quad *)(out + i) = QUAD_OF_FLOATS(cells + i);
    }
    for (; i < count; i++) {
        out[i] = cells[i];
    }
}

bool tape_play(const struct tape_request *request, double *out)
{
    struct tape *tape = running;
    if (!tape || tape->mode != TAPE_PLAYING) {
        return false;
    }
    if (tape->place == tape->length ||
        memcmp((const char *)(tape->cells + tape->place), request, sizeof *request) != 0) {
        tape->mode = TAPE_STOPPED;
        return false;
    }
    widen(tape->cells + tape->place + REQUEST_CELLS, (size_t)request->count, out);
    tape->place += REQUEST_CELLS + (size_t)request->count;
    return true;
}

void tape_record(const struct tape_request *request, const double *normals)
{
    struct tape *tape = running;
    if (!tape || tape->mode != TAPE_RECORDING) {
        return;
    }
    if (REQUEST_CELLS + request->count > tape->capacity - tape->length) {
        tape->mode = TAPE_STOPPED;
        return;
    }
    memcpy(tape->cells + tape->length, request, sizeof *request);
    vector_narrow(tape->cells + tape->length + REQUEST_CELLS, normals, (size_t)request->count);
    tape->length += REQUEST_CELLS + (size_t)request->count;
}
