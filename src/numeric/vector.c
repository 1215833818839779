/* The operations on vectors that are too long or too rare to inline. */
#include "numeric/vector.h"

double vector_norm_careful(const double *x, size_t d)
{
    double norm = 0;
    for (size_t i = 0; i < d; i++) {
        norm = hypot(norm, x[i]);
    }
    return norm;
}

typedef float float_quad __attribute__((vector_size(16), aligned(4), may_alias));

VECTORISED(narrow, (float *y, const double *x, size_t d), (y, x, d))
{
    size_t i = 0;
    for (; i + 4 <= d; i += 4) {
        *(float_quad *)(y + i) = __builtin_convertvector(*(const quad *)(x + i), float_quad);
    }
    for (; i < d; i++) {
        y[i] = (float)x[i];
    }
}

void vector_narrow(float *y, const double *x, size_t d)
{
    narrow(y, x, d);
}

double vector_angle(const double *a, const double *b, size_t d)
{
    const double a_scale = vector_clip_factor(a, d, 0);
    const double b_scale = vector_clip_factor(b, d, 0);
    if (a_scale == 0 || b_scale == 0) {
        return M_PI_2;
    }
    /* The diagonals of the rhombus on the two unit vectors; acos would lose small angles. */
    double across = 0;
    double along = 0;
    for (size_t i = 0; i < d; i++) {
        const double difference = a_scale * a[i] - b_scale * b[i];
        const double sum = a_scale * a[i] + b_scale * b[i];
        across += difference * difference;
        along += sum * sum;
    }
    return 2 * atan2(sqrt(across), sqrt(along));
}

bool vector_is_finite(const double *x, size_t d)
{
    for (size_t i = 0; i < d; i++) {
        if (!isfinite(x[i])) {
            return false;
        }
    }
    return true;
}
