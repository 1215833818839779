/* Samplers of the distributions that a stream offers. */
#include "numeric/stream.h"

#include "base/memory.h"
#include "numeric/vector.h"

#include <gsl/gsl_randist.h>

void stream_open(struct stream *stream, const struct random_key *key, uint64_t nonce)
{
    stream->key = *key;
    stream->nonce = nonce;
    stream->uniforms.drawn = 0;
    stream->normals.drawn = 0;
}

double stream_uniform(struct stream *stream)
{
    struct stream_buffer *buffer = &stream->uniforms;
    if (buffer->drawn % STREAM_BUFFER == 0) {
        random_uniforms(&stream->key, 2 * stream->nonce, buffer->drawn, STREAM_BUFFER,
                        buffer->items);
    }
    return buffer->items[buffer->drawn++ % STREAM_BUFFER];
}

double stream_noise_uniform(struct stream *stream)
{
    const uint64_t index = stream->uniforms.drawn;
    return random_refine_uniform(&stream->key, 2 * stream->nonce, index, stream_uniform(stream));
}

double stream_normal(struct stream *stream)
{
    struct stream_buffer *buffer = &stream->normals;
    if (buffer->drawn % STREAM_BUFFER == 0) {
        random_normals(&stream->key, 2 * stream->nonce + 1, buffer->drawn, STREAM_BUFFER,
                       buffer->items);
    }
    return buffer->items[buffer->drawn++ % STREAM_BUFFER];
}

size_t stream_below(struct stream *stream, size_t bound)
{
    return size_min((size_t)(stream_uniform(stream) * (double)bound), bound - 1);
}

double stream_sign(struct stream *stream)
{
    return stream_uniform(stream) < 0.5 ? -1 : 1;
}

double laplace_quantile(double u)
{
    if (u < 0) {
        return -log(-2 * u);
    }
    return u < 0.5 ? log(2 * u) : -log(2 * (1 - u));
}

double exponential_quantile(double u)
{
    return u < 0 ? -log1p(u) : -log(u);
}

double stream_laplace(struct stream *stream, double scale)
{
    return scale * laplace_quantile(stream_noise_uniform(stream));
}

double stream_cube(struct stream *stream, double scale, size_t d, double *out)
{
    /* A sum of exponentials, unlike stream_gamma, has a tail that goes on, as privacy needs. */
    double r = 0;
    for (size_t j = 0; j <= d; j++) {
        r += scale * exponential_quantile(stream_noise_uniform(stream));
    }
    for (size_t j = 0; j < d; j++) {
        out[j] = r * (2 * stream_uniform(stream) - 1);
    }
    return r;
}

/* A stream as a GSL generator, for GSL's samplers. GSL's interface has no type for the state. */
static unsigned long gsl_word(void *stream)
{
    return (unsigned long)(stream_uniform(stream) * 0x1p32);
}

static double gsl_uniform(void *stream)
{
    return stream_uniform(stream);
}

static const gsl_rng_type stream_type = {
    .name = "chacha20", .max = UINT32_MAX, .get = gsl_word, .get_double = gsl_uniform};

double stream_gamma(struct stream *stream, double shape, double scale)
{
    const gsl_rng generator = {&stream_type, stream};
    return gsl_ran_gamma(&generator, shape, scale);
}

/* Fisher and Yates's shuffle, from the end: each place swaps with a random place at or before it.
 * Those places are drawn a few at a time, so that the processor can fetch them from memory
 * together. */
void stream_shuffle_last(struct stream *stream, size_t *items, size_t count, size_t last)
{
    size_t others[32];
    for (size_t left = count, end = size_max(1, count - last); left > end;) {
        const size_t some = size_min(COUNT_OF(others), left - end);
        for (size_t i = 0; i < some; i++) {
            others[i] = stream_below(stream, left - i);
            __builtin_prefetch(items + others[i], 1);
        }
        for (size_t i = 0; i < some; i++) {
            const size_t kept = items[others[i]];
            items[others[i]] = items[--left];
            items[left] = kept;
        }
    }
}

void stream_shuffle(struct stream *stream, size_t *items, size_t count)
{
    stream_shuffle_last(stream, items, count, count);
}

void stream_direction(struct stream *stream, size_t d, double *out)
{
    do {
        for (size_t i = 0; i < d; i++) {
            out[i] = stream_normal(stream);
        }
    } while (vector_norm(out, d) == 0);
    vector_normalise(out, d);
}
