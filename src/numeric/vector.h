/* Dense vectors of `d` doubles. The short loops are inline because d is often 2 to 50, where a call
 * into BLAS costs more than the arithmetic. Sums have one fixed order on every processor. */
#ifndef NLDP_NUMERIC_VECTOR_H
#define NLDP_NUMERIC_VECTOR_H

#include "numeric/cpu.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Four doubles, at any address that a double may have. */
typedef double quad __attribute__((vector_size(32), aligned(8), may_alias));

/* Returns ⟨a,b⟩. The four partial sums are a plain array, which the compiler puts in vector
 * registers. A quad would be kept in memory on a processor without AVX. */
INLINED double vector_dot(const double *a, const double *b, size_t d)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        sums[0] += a[i] * b[i];
        sums[1] += a[i + 1] * b[i + 1];
        sums[2] += a[i + 2] * b[i + 2];
        sums[3] += a[i + 3] * b[i + 3];
    }
    double sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; i < d; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Adds scale·x to `y`. */
INLINED void vector_add(double *y, double scale, const double *x, size_t d)
{
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        *(quad *)(y + i) += scale * *(const quad *)(x + i);
    }
    for (; i < d; i++) {
        y[i] += scale * x[i];
    }
}

/* Sets `y` to scale·x. `y` may be `x` itself. */
INLINED void vector_scale(double *y, double scale, const double *x, size_t d)
{
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        *(quad *)(y + i) = scale * *(const quad *)(x + i);
    }
    for (; i < d; i++) {
        y[i] = scale * x[i];
    }
}

/* Sets `y` to a·x + b·z. `y` may be `x` or `z` itself. */
INLINED void vector_mix(double *y, double a, const double *x, double b, const double *z, size_t d)
{
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        *(quad *)(y + i) = a * *(const quad *)(x + i) + b * *(const quad *)(z + i);
    }
    for (; i < d; i++) {
        y[i] = a * x[i] + b * z[i];
    }
}

/* Copies `x` to `y`. The two must not overlap. */
INLINED void vector_copy(double *y, const double *x, size_t d)
{
    memcpy(y, x, d * sizeof *y);
}

/* Sets every entry of `y` to 0. */
INLINED void vector_zero(double *y, size_t d)
{
    memset(y, 0, d * sizeof *y);
}

/* Returns ‖x‖ by a slow method that is right even where the squares would overflow or round to
 * 0. */
double vector_norm_careful(const double *x, size_t d);

/* Returns ‖x‖, for a caller that already has `square`, which is ⟨x,x⟩. */
INLINED double vector_norm_from(double square, const double *x, size_t d)
{
    return square > 1e-280 && square < 1e280 ? sqrt(square) : vector_norm_careful(x, d);
}

/* Returns the Euclidean length ‖x‖. */
INLINED double vector_norm(const double *x, size_t d)
{
    return vector_norm_from(vector_dot(x, x, d), x, d);
}

/* Returns 1/max(radius, norm), or 0 if both are too small to divide by. */
INLINED double clip_factor_at(double norm, double radius)
{
    const double divisor = norm > radius ? norm : radius;
    return divisor > 1e-300 ? 1 / divisor : 0;
}

/* Returns the factor that turns x into clip(x) = x/max(radius, ‖x‖), whose length is at most 1.
 * Radius 0 gives x/‖x‖, and the zero vector stays 0. */
INLINED double vector_clip_factor(const double *x, size_t d, double radius)
{
    return clip_factor_at(vector_norm(x, d), radius);
}

/* Sets `y` to x/max(radius, ‖x‖). `y` may be `x` itself. With radius 1 this is the projection onto
 * the unit ball. */
INLINED void vector_clip(double *y, const double *x, size_t d, double radius)
{
    vector_scale(y, vector_clip_factor(x, d, radius), x, d);
}

/* Scales `x` to length 1. The zero vector stays 0. */
INLINED void vector_normalise(double *x, size_t d)
{
    vector_clip(x, x, d, 0);
}

/* Copies `x` to `y`, rounded to single precision. */
void vector_narrow(float *y, const double *x, size_t d);

/* Returns the angle between `a` and `b` in radians, which is accurate even when it is small. It is
 * π/2 if either vector is 0. */
double vector_angle(const double *a, const double *b, size_t d);

/* Whether no entry of `x` is infinite or NaN. */
bool vector_is_finite(const double *x, size_t d);

#endif
