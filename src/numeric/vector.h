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

/* The compiler makes vectors of the four sums. As a quad, they would be kept in memory without AVX.
 */
KERNEL double vector_dot(const double *a, const double *b, size_t d)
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

/* y += scale·x */
KERNEL void vector_add(double *y, double scale, const double *x, size_t d)
{
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        *(quad *)(y + i) += scale * *(const quad *)(x + i);
    }
    for (; i < d; i++) {
        y[i] += scale * x[i];
    }
}

/* y = scale·x, where y may be x */
KERNEL void vector_scale(double *y, double scale, const double *x, size_t d)
{
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        *(quad *)(y + i) = scale * *(const quad *)(x + i);
    }
    for (; i < d; i++) {
        y[i] = scale * x[i];
    }
}

/* y = a·x + b·z, where y may be x or z */
KERNEL void vector_mix(double *y, double a, const double *x, double b, const double *z, size_t d)
{
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        *(quad *)(y + i) = a * *(const quad *)(x + i) + b * *(const quad *)(z + i);
    }
    for (; i < d; i++) {
        y[i] = a * x[i] + b * z[i];
    }
}

KERNEL void vector_copy(double *y, const double *x, size_t d)
{
    memcpy(y, x, d * sizeof *y);
}

KERNEL void vector_zero(double *y, size_t d)
{
    memset(y, 0, d * sizeof *y);
}

/* ‖x‖, right even where the squares would overflow or vanish. */
double vector_norm_careful(const double *x, size_t d);

/* ‖x‖, given ⟨x,x⟩. */
KERNEL double vector_norm_from(double square, const double *x, size_t d)
{
    return square > 1e-280 && square < 1e280 ? sqrt(square) : vector_norm_careful(x, d);
}

KERNEL double vector_norm(const double *x, size_t d)
{
    return vector_norm_from(vector_dot(x, x, d), x, d);
}

KERNEL double clip_factor_at(double norm, double radius)
{
    const double divisor = norm > radius ? norm : radius;
    return divisor > 1e-300 ? 1 / divisor : 0;
}

/* The factor that makes clip(x) = x / max(radius, ‖x‖). Radius 0 gives x/‖x‖, and 0 stays 0. */
KERNEL double vector_clip_factor(const double *x, size_t d, double radius)
{
    return clip_factor_at(vector_norm(x, d), radius);
}

/* y = clip(x), where y may be x. With radius 1 it is the projection onto the unit ball. */
KERNEL void vector_clip(double *y, const double *x, size_t d, double radius)
{
    vector_scale(y, vector_clip_factor(x, d, radius), x, d);
}

KERNEL void vector_normalise(double *x, size_t d)
{
    vector_clip(x, x, d, 0);
}

/* y = x, rounded to single precision. */
void vector_narrow(float *y, const double *x, size_t d);

/* In radians, accurate when small; π/2 if either vector is 0. */
double vector_angle(const double *a, const double *b, size_t d);

bool vector_is_finite(const double *x, size_t d);

#endif
