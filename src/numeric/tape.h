/* A recording of the random variates that one thread draws, for work that will draw them again.
 *
 * The runs of one trial share their key, so a sweep over ε asks for the same variates at each ε.
 * Reading them from a recording is quicker than making them anew. That cannot change a result,
 * since recorded variates are given only to a request with exactly the same key, nonce and
 * positions. */
#ifndef NLDP_NUMERIC_TAPE_H
#define NLDP_NUMERIC_TAPE_H

#include "numeric/random.h"

/* What a tape does with a request for variates: nothing, store them, or supply them. */
enum tape_mode { TAPE_STOPPED, TAPE_RECORDING, TAPE_PLAYING };

/* A recording. As {0} it holds nothing and has no room. */
struct tape {
    double *cells;           /* each request, followed by its variates */
    size_t capacity, length; /* the cells allocated, and those recorded */
    size_t place;            /* the cell at which the next request is written or expected */
    enum tape_mode mode;
};

/* Makes `tape` an empty tape with room for `bytes`, or with no room if memory is short. The caller
 * frees it with tape_free. */
void tape_init(struct tape *tape, size_t bytes);

/* Frees the memory of `tape`, and leaves it as {0}. */
void tape_free(struct tape *tape);

/* Starts recording or playing `tape` from its beginning, for the calls of tape_normals and
 * tape_uniforms on this thread. Recording ends when the tape is full, and playing ends at the first
 * request that differs from the recorded one. */
void tape_start(struct tape *tape, enum tape_mode mode);

/* Stops the tape that this thread has started, if any. */
void tape_stop(void);

/* Returns the `count` numbers that random_noise_normals would write. They lie either on this
 * thread's tape, where they stay until it records again, or in the caller's `room`, which must have
 * space for them. */
const double *tape_normals(const struct random_key *key, uint64_t nonce, uint64_t first,
                           size_t count, double *room);

/* Returns the `count` numbers that random_noise_uniforms would write, on the tape or in `room` as
 * with tape_normals. */
const double *tape_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first,
                            size_t count, double *room);

#endif
