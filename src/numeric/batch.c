/* Dot products and sums of four vectors at a time. */
#include "numeric/batch.h"

#include "numeric/vector.h"

/* Vectors at least this long are read from memory best as four streams that lie far apart. */
enum { LONG_VECTOR = 128 };

INLINED const double *vector_at(const struct batch batch, size_t i)
{
    return batch.x + (batch.chosen ? batch.chosen[i] : i) * batch.d;
}

/* Writes the four products ⟨w[k],x[k]⟩ to `dots`. The terms are added in the order that vector_dot
 * uses, so the results have the same bits. */
INLINED void dot_four(const double *const w[4], const double *const x[4], size_t d, quad *dots)
{
    quad a = {0}, b = {0}, c = {0}, e = {0};
    size_t j = 0;
    for (; j + 4 <= d; j += 4) {
        a += *(const quad *)(w[0] + j) * *(const quad *)(x[0] + j);
        b += *(const quad *)(w[1] + j) * *(const quad *)(x[1] + j);
        c += *(const quad *)(w[2] + j) * *(const quad *)(x[2] + j);
        e += *(const quad *)(w[3] + j) * *(const quad *)(x[3] + j);
    }
    const quad ac = (quad){a[0], a[1], c[0], c[1]} + (quad){a[2], a[3], c[2], c[3]};
    const quad be = (quad){b[0], b[1], e[0], e[1]} + (quad){b[2], b[3], e[2], e[3]};
    *dots = (quad){ac[0], be[0], ac[2], be[2]} + (quad){ac[1], be[1], ac[3], be[3]};
    for (; j < d; j++) {
        *dots +=
            (quad){w[0][j], w[1][j], w[2][j], w[3][j]} * (quad){x[0][j], x[1][j], x[2][j], x[3][j]};
    }
}

/* Writes ⟨x,x⟩ for each vector x if `squares` is set, and otherwise ⟨w,x⟩. The four vectors that
 * are taken together are neighbours if they are short, and a quarter of the batch apart if they are
 * long. */
INLINED void dot_all(const struct batch batch, bool squares, const double *w, double *out)
{
    const size_t fours = batch.count / 4;
    const size_t apart = batch.d >= LONG_VECTOR ? fours : 1, step = batch.d >= LONG_VECTOR ? 1 : 4;
    for (size_t i = 0; i < fours * step; i += step) {
        const double *const x[] = {vector_at(batch, i), vector_at(batch, i + apart),
                                   vector_at(batch, i + 2 * apart),
                                   vector_at(batch, i + 3 * apart)};
        quad dots;
        dot_four(squares ? x : (const double *const[]){w, w, w, w}, x, batch.d, &dots);
        out[i] = dots[0];
        out[i + apart] = dots[1];
        out[i + 2 * apart] = dots[2];
        out[i + 3 * apart] = dots[3];
    }
    for (size_t i = 4 * fours; i < batch.count; i++) {
        out[i] = vector_dot(squares ? vector_at(batch, i) : w, vector_at(batch, i), batch.d);
    }
}

VECTORISED(dots_with, (const struct batch *batch, const double *w, double *out), (batch, w, out))
{
    dot_all(*batch, false, w, out);
}

VECTORISED(dots_with_self, (const struct batch *batch, double *out), (batch, out))
{
    dot_all(*batch, true, NULL, out);
}

void batch_dots(const struct batch *batch, const double *w, double *out)
{
    dots_with(batch, w, out);
}

void batch_squares(const struct batch *batch, double *out)
{
    dots_with_self(batch, out);
}

void batch_clip_factors(const struct batch *batch, double radius, double *out)
{
    batch_squares(batch, out);
    for (size_t i = 0; i < batch->count; i++) {
        out[i] = clip_factor_at(vector_norm_from(out[i], vector_at(*batch, i), batch->d), radius);
    }
}

VECTORISED(add_all, (const struct batch *vectors, const double *factors, double *sum),
           (vectors, factors, sum))
{
    const struct batch batch = *vectors;
    size_t i = 0;
    for (; i + 4 <= batch.count; i += 4) {
        const double *a = vector_at(batch, i), *b = vector_at(batch, i + 1);
        const double *c = vector_at(batch, i + 2), *e = vector_at(batch, i + 3);
        const quad f = factors ? *(const quad *)(factors + i) : (quad){1, 1, 1, 1};
        size_t j = 0;
        for (; j + 4 <= batch.d; j += 4) {
            *(quad *)(sum + j) = *(quad *)(sum + j) + f[0] * *(const quad *)(a + j) +
                                 f[1] * *(const quad *)(b + j) + f[2] * *(const quad *)(c + j) +
                                 f[3] * *(const quad *)(e + j);
        }
        for (; j < batch.d; j++) {
            sum[j] = sum[j] + f[0] * a[j] + f[1] * b[j] + f[2] * c[j] + f[3] * e[j];
        }
    }
    for (; i < batch.count; i++) {
        vector_add(sum, factors ? factors[i] : 1, vector_at(batch, i), batch.d);
    }
}

void batch_add(const struct batch *batch, const double *factors, double *sum)
{
    add_all(batch, factors, sum);
}
