/* Random draws taken one after another from the sequences of random.h, for code that cannot know
 * beforehand how many it needs. */
#ifndef NLDP_NUMERIC_STREAM_H
#define NLDP_NUMERIC_STREAM_H

#include "numeric/random.h"

enum { STREAM_BUFFER = 64 };

/* Variates of one kind, fetched STREAM_BUFFER at a time, and how many have been drawn in all. */
struct stream_buffer {
    uint64_t drawn;
    double items[STREAM_BUFFER];
};

/* A position in a sequence of uniforms and in one of normals. It owns no memory, and a copy of a
 * stream gives the same draws as the original. */
struct stream {
    struct random_key key;
    uint64_t nonce;
    struct stream_buffer uniforms, normals;
};

/* Starts `stream` at the beginning of the draws that `key` and `nonce` name. Nothing is computed
 * until the first draw. `nonce` must be below 2^63, and is usually the number of a user, a block or
 * a step. */
void stream_open(struct stream *stream, const struct random_key *key, uint64_t nonce);

/* Draws a number uniformly from strictly between 0 and 1. */
double stream_uniform(struct stream *stream);

/* Draws the next uniform as a noise uniform, which random_noise_uniforms explains. */
double stream_noise_uniform(struct stream *stream);

/* Draws a whole number uniformly from 0 to `bound` - 1. */
size_t stream_below(struct stream *stream, size_t bound);

/* Draws -1 or +1, with equal chances. */
double stream_sign(struct stream *stream);

/* Draws from the normal distribution with mean 0 and variance 1. */
double stream_normal(struct stream *stream);

/* Draws from the Laplace distribution with mean 0 and variance 2·scale². */
double stream_laplace(struct stream *stream, double scale);

/* Writes to `out` a point w in `d` dimensions whose density is proportional to
 * exp(-max|wⱼ|/scale). It draws r from Gamma(d + 1, scale), and then w uniformly from the cube
 * [-r, r]^d. Returns r. */
double stream_cube(struct stream *stream, double scale, size_t d, double *out);

/* Draws from the gamma distribution with this `shape` and `scale`, whose mean is their product. */
double stream_gamma(struct stream *stream, double shape, double scale);

/* Puts the `count` items in an order that is uniformly random. */
void stream_shuffle(struct stream *stream, size_t *items, size_t count);

/* Does the first steps of stream_shuffle, which settle the `last` places at the end of `items`. A
 * further call on the other `count - last` items continues the same shuffle. */
void stream_shuffle_last(struct stream *stream, size_t *items, size_t count, size_t last);

/* Writes to `out` a point that is uniform on the unit sphere in `d` dimensions. */
void stream_direction(struct stream *stream, size_t d, double *out);

/* Returns the value below which the Laplace distribution of scale 1 has probability `u`. This turns
 * a uniform variate, or a noise uniform, into a Laplace variate. */
double laplace_quantile(double u);

/* Returns -ln u, which turns a uniform variate or a noise uniform into an exponential variate with
 * mean 1. */
double exponential_quantile(double u);

#endif
