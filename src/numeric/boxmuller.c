/* Box and Muller's transform, on eight pairs at a time: if u is uniform on (0, 1) and θ is a
 * uniform angle, then √(-2 ln u)·(cos θ, sin θ) is a pair of independent standard normals.
 *
 * Unlike the ziggurat method it has no branches, and it takes exactly one word for each variate, so
 * any user's noise can be found by its position in the sequence. It works in single precision. u
 * has 31 bits, which ends the tail at √(64 ln 2) = 6.66; a true normal passes that once in 3.6e10
 * draws. boxmuller_precise is the same transform for words that come with further bits. */
#include "numeric/boxmuller.h"

#include "numeric/cpu.h"

#include <math.h>

enum { LANES = BOXMULLER_PAIRS };

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t bits __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

/* Writes -2 ln u to `square`, for u = (word/2 + 1/2)/2^31. With u = m·2^e and m within a factor √2
 * of 1, ln m = 2 atanh s, where s = (m - 1)/(m + 1) is small enough for five terms of the
 * series. */
INLINED void squared_radius(const bits *word, floats *square)
{
    const int32_t root_half = 0x3f3504f3; /* the bits of √½ */
    const floats u = (__builtin_convertvector((ints)(*word >> 1), floats) + 0.5F) * 0x1p-31F;
    const ints offset = (ints)u - root_half;
    const floats e = __builtin_convertvector(offset >> 23, floats);
    const floats m = (floats)((offset & 0x7fffff) + root_half);
    const floats s = (m - 1.0F) / (m + 1.0F);
    const floats q = s * s;
    const floats series =
        (-4.0F + q * (-4.0F / 3)) + q * q * (-4.0F / 5 + q * (-4.0F / 7 + q * (-4.0F / 9)));
    *square = s * series + e * (float)(-2 * M_LN2);
}

/* Turns `word` into a point (x, y) that is uniform on the unit circle. 30 bits give θ in
 * (-π/4, π/4), where Taylor's series are exact to single precision. One more bit mirrors the point
 * in the diagonal, and the last mirrors it through the origin. */
INLINED void direction(const bits *word, floats *x, floats *y)
{
    const floats theta =
        (__builtin_convertvector((ints)*word >> 2, floats) + 0.5F) * (float)(M_PI_4 * 0x1p-29);
    const floats q = theta * theta;
    const floats q2 = q * q;
    const floats sine = theta * ((1.0F - q * (1.0F / 6)) +
                                 q2 * (1.0F / 120 - q * (1.0F / 5040) + q2 * (1.0F / 362880)));
    const floats cosine =
        (1.0F - q * 0.5F) + q2 * (1.0F / 24 - q * (1.0F / 720) + q2 * (1.0F / 40320));
    const bits swap = ((bits)sine ^ (bits)cosine) & (bits)((ints)(*word << 30) >> 31);
    const bits sign = *word << 31;
    *x = (floats)((bits)cosine ^ swap ^ sign);
    *y = (floats)((bits)sine ^ swap ^ sign);
}

VECTORISED(transform, (const uint32_t *words, size_t count, double *restrict normals, bool *far),
           (words, count, normals, far))
{
    ints far_lanes = {0};
    for (size_t i = 0; i < count; i += BOXMULLER_GROUP) {
        floats radius;
        floats x;
        floats y;
        far_lanes |= (ints)(*(const bits *)(words + i) >> 1) - BOXMULLER_FAR / 2;
        squared_radius((const bits *)(words + i), &radius);
        direction((const bits *)(words + i + LANES), &x, &y);
        for (size_t lane = 0; lane < LANES; lane++) {
            radius[lane] = sqrtf(radius[lane]);
        }
        x *= radius;
        y *= radius;
        for (size_t lane = 0; lane < LANES; lane++) {
            normals[i + lane] = x[lane];
            normals[i + LANES + lane] = y[lane];
        }
    }
    int32_t any = 0; /* negative if any radius word was below BOXMULLER_FAR */
    for (size_t lane = 0; lane < LANES; lane++) {
        any |= far_lanes[lane];
    }
    *far = any < 0;
}

bool boxmuller(const uint32_t *words, size_t count, double *normals)
{
    bool far = false;
    transform(words, count, normals, &far);
    return far;
}

struct normal_pair boxmuller_precise(uint32_t radius_word, double radius_place, uint32_t angle_word,
                                     double angle_place)
{
    /* u = (k + place)/2^31. Above ½ it is 1 - u that has full precision. */
    const double k = radius_word >> 1;
    double log_u = log((k + radius_place) * 0x1p-31);
    if (k >= 0x1p30) {
        log_u = log1p((k - 0x1p31 + radius_place) * 0x1p-31);
    }
    const double radius = (angle_word & 1 ? -1 : 1) * sqrt(-2 * log_u);
    const double theta = (((int32_t)angle_word >> 2) + angle_place) * M_PI_4 * 0x1p-29;
    const double along = radius * cos(theta), across = radius * sin(theta);
    if (angle_word & 2) {
        return (struct normal_pair){across, along};
    }
    return (struct normal_pair){along, across};
}
