/* A recording of the normal variates that one thread draws, for work that will draw them again.
 *
 * The runs of one trial share their key, so a sweep over ε asks for the same variates at each ε.
 * Playing them back takes a fraction of the time, and cannot change a result: a stretch is played
 * only to a request for exactly that stretch. */
#ifndef NLDP_NUMERIC_TAPE_H
#define NLDP_NUMERIC_TAPE_H

#include "numeric/random.h"

#include <stdbool.h>

enum tape_mode { TAPE_STOPPED, TAPE_RECORDING, TAPE_PLAYING };

/* Zeroed, it holds nothing and has no room. */
struct tape {
    float *cells;
    size_t capacity, length, place;
    enum tape_mode mode;
};

/* Gives it this much room, or none if memory is short. */
void tape_init(struct tape *tape, size_t bytes);
void tape_free(struct tape *tape);

/* Until tape_stop, this thread's variates go to the tape, or come from it, from its beginning.
 * Recording ends when it is full, and playing at the first request that differs. */
void tape_start(struct tape *tape, enum tape_mode mode);
void tape_stop(void);

/* For random_normals: which variates are asked for. */
struct tape_request {
    struct random_key key;
    uint64_t nonce, first, count;
};

/* Whether this thread's tape has written them to `out`. */
bool tape_play(const struct tape_request *request, double *out);
void tape_record(const struct tape_request *request, const double *normals);

#endif
