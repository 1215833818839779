/* Draws taken one after another from a sequence of random.h. They are for code that cannot know
 * beforehand how many it needs. A stream owns nothing, and may be copied to be replayed. */
#ifndef NLDP_NUMERIC_STREAM_H
#define NLDP_NUMERIC_STREAM_H

#include "numeric/random.h"

enum { STREAM_BUFFER = 64 };

struct stream_buffer {
    uint64_t drawn;
    double items[STREAM_BUFFER];
};

struct stream {
    struct random_key key;
    uint64_t nonce;
    struct stream_buffer uniforms, normals;
};

/* Costs nothing until the first draw. `nonce` is below 2^63: a user, a block or a step. */
void stream_open(struct stream *stream, const struct random_key *key, uint64_t nonce);

double stream_uniform(struct stream *stream);               /* strictly between 0 and 1 */
size_t stream_below(struct stream *stream, size_t bound);   /* 0 to bound - 1 */
double stream_sign(struct stream *stream);                  /* a fair -1 or +1 */
double stream_normal(struct stream *stream);                /* mean 0, variance 1 */
double stream_laplace(struct stream *stream, double scale); /* variance 2·scale² */
double stream_gamma(struct stream *stream, double shape, double scale);

/* Puts the items in an order that is uniformly random. */
void stream_shuffle(struct stream *stream, size_t *items, size_t count);

/* The start of that: it settles the `last` places, and a call on the others goes on from there. */
void stream_shuffle_last(struct stream *stream, size_t *items, size_t count, size_t last);

/* A point uniform on the unit sphere in `d` dimensions. */
void stream_direction(struct stream *stream, size_t d, double *out);

/* The Laplace(1) value at a uniform `u`. */
double laplace_quantile(double u);

#endif
