/* Comparing two samples, and finding where labels are flipped most, along many lines. */
#include "study/assumptions/slices.h"

#include "base/memory.h"
#include "numeric/sort.h"
#include "numeric/vector.h"
#include "study/assumptions/density.h"

#include <stdlib.h>

/* Returns where `x` lies on line number `line`. The line after the last measures length. */
static double place_on(struct lines lines, size_t line, const double *x, size_t d)
{
    return line < lines.count ? vector_dot(x, lines.directions + line * d, d) : vector_norm(x, d);
}

/* Returns the widest gap between the distribution functions of two samples of `each` rows. The rows
 * of the first have the indices below `each`. Keys that differ only by rounding count as a tie. */
static double widest_gap(const struct keyed *sorted, size_t each)
{
    double lead = 0, widest = 0;
    for (size_t i = 0; i + 1 < 2 * each; i++) {
        lead += sorted[i].index < each ? 1 : -1;
        if (sorted[i + 1].key - sorted[i].key > 1e-12 * fabs(sorted[i].key)) {
            widest = fmax(widest, fabs(lead));
        }
    }
    return widest / (double)each;
}

bool slices_compare(bool *alike, struct points a, struct points b, struct lines lines,
                    struct error *err)
{
    const size_t each = size_min(SLICES_MOST_ROWS, size_min(a.count, b.count));
    struct keyed *items = xcalloc(2 * each, sizeof *items);
    bool ok = true;
    *alike = true;
    for (size_t line = 0; ok && *alike && line <= lines.count; line++) {
        for (size_t i = 0; i < 2 * each; i++) {
            const double *x = i < each ? points_at(&a, i) : points_at(&b, i - each);
            items[i] = (struct keyed){.key = place_on(lines, line, x, a.d), .index = i};
        }
        ok = sort_keyed(items, 2 * each, err);

        /* Two samples of one law are further apart than this with a chance of 2e^(-20). */
        *alike = widest_gap(items, each) <= sqrt(20 / (double)each);
    }
    free(items);
    return ok;
}

bool slices_worst_flips(double *flips, struct rows rows, const double *truth, struct lines lines,
                        struct error *err)
{
    enum { NARROWEST = 100 };
    const size_t count = size_min(SLICES_MOST_ROWS, rows.count);
    struct keyed *items = xcalloc(count, sizeof *items);
    double *before = xcalloc(count + 1, sizeof *before); /* the errors among the first i rows */
    bool ok = true;
    *flips = 0;
    for (size_t line = 0; ok && line <= lines.count; line++) {
        for (size_t i = 0; i < count; i++) {
            items[i] =
                (struct keyed){.key = place_on(lines, line, rows_at(&rows, i), rows.d), .index = i};
        }
        ok = sort_keyed(items, count, err);
        for (size_t i = 0; i < count; i++) {
            const size_t row = items[i].index;
            const bool wrong = rows.y[row] * vector_dot(rows_at(&rows, row), truth, rows.d) < 0;
            before[i + 1] = before[i] + wrong;
        }
        for (size_t width = count; width >= NARROWEST; width /= 2) {
            for (size_t first = 0; first + width <= count; first += width / 2) {
                const double errors = before[first + width] - before[first];
                *flips = fmax(*flips, chance_limit(errors, (double)width, -1));
            }
        }
    }
    free(before);
    free(items);
    return ok;
}
