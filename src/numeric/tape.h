/* A recording of the variates that one thread draws, for work that will draw them again.
 *
 * The runs of one trial share their key, so a sweep over ε asks for the same variates at each ε.
 * Playing them back cannot change a result: a stretch is played only to a request for exactly that
 * stretch. */
#ifndef NLDP_NUMERIC_TAPE_H
#define NLDP_NUMERIC_TAPE_H

#include "numeric/random.h"

enum tape_mode { TAPE_STOPPED, TAPE_RECORDING, TAPE_PLAYING };

/* Zeroed, it holds nothing and has no room. */
struct tape {
    double *cells;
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

/* What random_normals and random_uniforms give. The numbers lie on this thread's tape, until that
 * records anew, or else in `room`. */
const double *tape_normals(const struct random_key *key, uint64_t nonce, uint64_t first,
                           size_t count, double *room);
const double *tape_uniforms(const struct random_key *key, uint64_t nonce, uint64_t first,
                            size_t count, double *room);

#endif
