/* The grid that noisy numbers are rounded to, and the noise that curators add. */
#include "numeric/noise.h"

#include "base/memory.h"

enum { GRID_BITS = 10 };

double noise_grid(double sd)
{
    return isnormal(sd) ? ldexp(1, ilogb(sd) - GRID_BITS) : 0;
}

void noise_add_normal(const struct random_key *key, uint64_t nonce, uint64_t first, double sd,
                      double *values, size_t count)
{
    double normals[256];
    for (size_t done = 0; done < count; done += COUNT_OF(normals)) {
        const size_t some = size_min(COUNT_OF(normals), count - done);
        random_precise_normals(key, nonce, first + done, some, normals);
        noise_mix_and_round(values + done, 1, values + done, sd, normals, some, noise_grid(sd));
    }
}

double noise_add_laplace(const struct random_key *key, double scale, double value)
{
    struct stream stream;
    stream_open(&stream, key, 0);
    return noise_round(value + stream_laplace(&stream, scale), noise_grid(M_SQRT2 * scale));
}

/* Draws from Gamma(shape, 1), given that the result is above `start`, which must be above `shape`.
 * It proposes `start` plus an exponential variate whose density falls more slowly than the gamma's,
 * and accepts with the ratio of the two densities. */
static double gamma_beyond(struct stream *stream, double shape, double start)
{
    const double rate = 1 - (shape - 1) / start;
    for (;;) {
        const double excess = exponential_quantile(stream_noise_uniform(stream)) / rate;
        const double cost = (shape - 1) * (excess / start - log1p(excess / start));
        if (exponential_quantile(stream_noise_uniform(stream)) >= cost) {
            return start + excess;
        }
    }
}

/* Draws from Gamma(shape, 1), and mends two faults of GSL's sampler. Its tail ends, so a draw that
 * falls in the last millionth or so is made again. Its values are also about 1e-7 apart, so the
 * draw is stretched by a random hair, which fills the gaps. A stretch only adds noise. */
static double noise_length(struct stream *stream, double shape)
{
    const double tail = shape + 5 * sqrt(shape) + 8;
    double length = stream_gamma(stream, shape, 1);
    if (length > tail) {
        length = gamma_beyond(stream, shape, tail);
    }
    return length * (1 + 0x1p-14 / sqrt(shape) * stream_uniform(stream));
}

/* Such a b has a uniform direction, and a length that is Gamma(d, scale). Each of its coordinates
 * has the variance (d + 1)·scale². */
void noise_add_radial(const struct random_key *key, double scale, double factor, const double *x,
                      size_t d, double *sum)
{
    struct stream stream;
    stream_open(&stream, key, 0); /* its uniforms are sequence 0, and its normals go unused */
    random_precise_normals(key, 1, 0, d, sum);
    vector_normalise(sum, d);
    noise_mix_and_round(sum, scale * noise_length(&stream, (double)d), sum, factor, x, d,
                        noise_grid(scale * sqrt((double)d + 1)));
}

/* The choices whose costs are from `least` up to `end`, which is not included. A choice weighs
 * exp(-rate·(cost - least)), so the weights cannot all round to 0. */
struct tier {
    double least, end;
    double weight, dearer_weight; /* of the tier's choices, and of all that cost more */
};

/* Returns the tier of the cheapest choices that cost at least `from`. Its weights are within a
 * factor of e^20 of each other. */
static struct tier tier_from(const double *costs, size_t count, double rate, double from)
{
    struct tier tier = {.least = INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (costs[i] >= from) {
            tier.least = fmin(tier.least, costs[i]);
        }
    }
    tier.end = tier.least + 20 / rate;
    for (size_t i = 0; i < count; i++) {
        if (costs[i] >= tier.end) {
            tier.dearer_weight += exp(-rate * (costs[i] - tier.least));
        } else if (costs[i] >= tier.least) {
            tier.weight += exp(-rate * (costs[i] - tier.least));
        }
    }
    return tier;
}

/* One uniform cannot give a choice a chance below 1e-16, yet pure ε needs every chance to be right,
 * however small. So coins first pick a tier of similar chances, and the uniform picks within it. */
size_t noise_choose(const double *costs, size_t count, double rate, double uniform,
                    struct stream *stream)
{
    struct tier tier = tier_from(costs, count, rate, -INFINITY);
    while (random_plain_uniform(stream_noise_uniform(stream)) <
           tier.dearer_weight / (tier.weight + tier.dearer_weight)) {
        tier = tier_from(costs, count, rate, tier.end);
    }
    size_t chosen = 0;
    double sum = 0;
    for (size_t i = 0; i < count && sum < uniform * tier.weight; i++) {
        if (costs[i] >= tier.least && costs[i] < tier.end) {
            sum += exp(-rate * (costs[i] - tier.least));
            chosen = i;
        }
    }
    return chosen;
}
