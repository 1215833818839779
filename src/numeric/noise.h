/* Adding noise to a secret number, so that the sum tells no more than the proofs allow.
 *
 * The proofs of privacy are about real numbers, but a sampler can give only certain values. Someone
 * who sees secret + noise to the last bit can try each possible secret, and ask whether what is
 * left is one of those values (Mironov 2012). So every noisy number is rounded at once, to a grid
 * of about a thousandth of the noise's standard deviation. Each point of the grid then stands for
 * thousands of the sampler's values, whatever the secret is. Rounding is post-processing, so it
 * cannot weaken the guarantee. It adds less than 1e-7 to the variance, as a share. */
#ifndef NLDP_NUMERIC_NOISE_H
#define NLDP_NUMERIC_NOISE_H

#include "numeric/stream.h"
#include "numeric/vector.h"

/* Returns the spacing of the grid for noise with the standard deviation `sd`. It is the power of
 * two that is above sd/2048 and at most sd/1024. If there is no noise the result is 0, which means
 * no rounding. */
double noise_grid(double sd);

/* Returns the number that rounds to multiples of `grid`, when it is added and then taken away. The
 * sum is so large that its last bit is worth `grid`, so the processor drops all that is finer. */
INLINED double noise_rounder(double grid)
{
    return 0x1.8p52 * grid;
}

/* Returns the multiple of `grid` that is nearest to `x`. `grid` must come from noise_grid. */
INLINED double noise_round(double x, double grid)
{
    const double raised = x + noise_rounder(grid);
    return raised - noise_rounder(grid);
}

/* Sets `y` to scale·x, rounded as by noise_round. `y` may be `x` itself. */
INLINED void noise_scale_and_round(double *y, double scale, const double *x, size_t d, double grid)
{
    const double rounder = noise_rounder(grid);
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        *(quad *)(y + i) = (scale * *(const quad *)(x + i) + rounder) - rounder;
    }
    for (; i < d; i++) {
        y[i] = noise_round(scale * x[i], grid);
    }
}

/* Sets `y` to a·x + b·z, rounded as by noise_round. `y` may be `x` or `z` itself. */
INLINED void noise_mix_and_round(double *y, double a, const double *x, double b, const double *z,
                                 size_t d, double grid)
{
    const double rounder = noise_rounder(grid);
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        const quad mixed = a * *(const quad *)(x + i) + b * *(const quad *)(z + i);
        *(quad *)(y + i) = (mixed + rounder) - rounder;
    }
    for (; i < d; i++) {
        y[i] = noise_round(a * x[i] + b * z[i], grid);
    }
}

/* A curator's three kinds of noise. Each is drawn in double precision, and each sum is rounded. */

/* Adds normal noise with the standard deviation `sd` to each of the `count` numbers in `values`.
 * The noise is the items from `first` on of the sequence that `key` and `nonce` name. */
void noise_add_normal(const struct random_key *key, uint64_t nonce, uint64_t first, double sd,
                      double *values, size_t count);

/* Returns `value` plus Laplace noise of this `scale`, which `key` decides. */
double noise_add_laplace(const struct random_key *key, double scale, double value);

/* Sets `sum` to the `d` numbers factor·x plus a vector b, which `key` decides. The density of b is
 * proportional to exp(-‖b‖/scale). `sum` must not overlap `x`. */
void noise_add_radial(const struct random_key *key, double scale, double factor, const double *x,
                      size_t d, double *sum);

/* The exponential mechanism. Returns one of the `count` indices, where i has a chance proportional
 * to exp(-rate·costs[i]). It is the first at which the chances add up to `uniform`, unless a coin
 * from `stream` calls for one of the choices that are too rare for that. */
size_t noise_choose(const double *costs, size_t count, double rate, double uniform,
                    struct stream *stream);

#endif
