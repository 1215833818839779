/* Fitting rank tables, and looking values up in them. */
#include "data/models/ranks.h"

#include "base/memory.h"
#include "numeric/sort.h"

#include <math.h>
#include <string.h>

enum { TILE = 32 }; /* rows that stay in the cache while each table is applied to them */

static const double TIE_CAP = 0.05;         /* of the rows */
static const double FINEST_GAP = 1.0 / 128; /* of a scale */

/* A distinct value, and how often it was seen. */
struct level {
    struct knot knot;
    double seen;
};

/* Fills `levels` with the distinct values of `feature` in rising order, and sets `*count`.
 * `between` is scratch room for every row. Only the values strictly between the least and the
 * greatest are sorted, since most features have few of those or none. */
static bool find_levels(const struct points *public, size_t feature, struct keyed *between,
                        struct level *levels, size_t *count, struct error *err)
{
    const double *x = public->x + feature;
    struct level least = {.knot.x = x[0]}, most = least;
    for (size_t i = 0; i < public->count; i++) {
        const double value = x[i * public->d];
        least.knot.x = value < least.knot.x ? value : least.knot.x;
        most.knot.x = value > most.knot.x ? value : most.knot.x;
    }
    size_t inner = 0;
    for (size_t i = 0; i < public->count; i++) {
        const double value = x[i * public->d];
        least.seen += value == least.knot.x;
        most.seen += value == most.knot.x;
        between[inner].key = value;
        inner += value > least.knot.x && value < most.knot.x;
    }
    if (!sort_keyed(between, inner, err)) {
        return false;
    }
    struct level *last = levels;
    *last = least;
    for (size_t i = 0; i < inner; i++) {
        if (between[i].key > last->knot.x) {
            *++last = (struct level){.knot.x = between[i].key};
        }
        last->seen++;
    }
    if (most.knot.x > least.knot.x) {
        *++last = most;
    }
    *count = (size_t)(last - levels) + 1;
    return true;
}

/* Puts each level at the middle of its stretch of each scale. Two levels are put at 0 and 1. */
static void place_levels(struct level *levels, size_t count, double rows)
{
    double a = 0, g = 0;
    for (size_t i = 0; i < count; i++) {
        const double capped = fmin(levels[i].seen, TIE_CAP * rows), root = sqrt(levels[i].seen);
        levels[i].knot.a = count > 2 ? a + capped / 2 : (double)i;
        levels[i].knot.g = count > 2 ? g + root / 2 : (double)i;
        a += capped;
        g += root;
    }
}

/* Shifts both scales to mean 0. With more than two levels, it also scales them to variance 1. */
static void standardise(struct level *levels, size_t count, double rows)
{
    struct knot mean = {0}, square = {0};
    for (const struct level *level = levels; level < levels + count; level++) {
        mean.a += level->knot.a * level->seen / rows;
        mean.g += level->knot.g * level->seen / rows;
    }
    for (struct level *level = levels; level < levels + count; level++) {
        level->knot.a -= mean.a;
        level->knot.g -= mean.g;
        square.a += level->knot.a * level->knot.a * level->seen / rows;
        square.g += level->knot.g * level->knot.g * level->seen / rows;
    }
    for (size_t i = 0; count > 2 && i < count; i++) {
        levels[i].knot.a /= sqrt(square.a);
        levels[i].knot.g /= sqrt(square.g);
    }
}

/* Removes each level whose two neighbours are close to each other on both scales, and returns how
 * many levels are left. */
static size_t thin(struct level *levels, size_t count)
{
    const double a_gap = FINEST_GAP * (levels[count - 1].knot.a - levels[0].knot.a);
    const double g_gap = FINEST_GAP * (levels[count - 1].knot.g - levels[0].knot.g);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        const struct knot *before = &levels[kept - 1].knot;
        if (i + 1 == count || levels[i + 1].knot.a - before->a > a_gap ||
            levels[i + 1].knot.g - before->g > g_gap) {
            levels[kept++] = levels[i];
        }
    }
    return kept;
}

bool rank_table_fit(struct rank_table *table, const struct points *public, size_t feature,
                    struct error *err)
{
    *table = (struct rank_table){0};
    struct keyed *between = memory_alloc(public->count, sizeof *between, "the ranks", err);
    struct level *levels = memory_alloc(public->count, sizeof *levels, "the ranks", err);
    size_t count = 0;
    if (between && levels && find_levels(public, feature, between, levels, &count, err)) {
        place_levels(levels, count, (double)public->count);
        standardise(levels, count, (double)public->count);
        count = thin(levels, count);
        table->knots = memory_alloc(count, sizeof *table->knots, "the ranks", err);
        for (; table->knots && table->count < count; table->count++) {
            table->knots[table->count] = levels[table->count].knot;
        }
    }
    memory_free(between);
    memory_free(levels);
    return table->knots != NULL;
}

/* Sets below[i] to the last knot at or below x[i], or to 0 if there is none. The binary searches
 * advance together, so that the processor can overlap them. */
static void find_knots(struct rank_table table, const double *x, size_t count, size_t *below)
{
    memset(below, 0, count * sizeof *below);
    for (size_t left = table.count; left > 1; left -= left / 2) {
        for (size_t i = 0; i < count; i++) {
            below[i] += left / 2 & -(size_t)(table.knots[below[i] + left / 2].x <= x[i]);
        }
    }
}

/* The ranks of `x`, where `knot` is what find_knots found for it. */
static inline struct knot interpolate(struct rank_table table, size_t knot, double x)
{
    const struct knot *below = table.knots + knot;
    if (!(x > below->x) || knot + 1 == table.count) {
        return *below;
    }
    const double along = (x - below->x) / (below[1].x - below->x);
    const double t = along <= 1 ? along : 1; /* it is NaN where both differences overflow */
    return (struct knot){x, below->a + t * (below[1].a - below->a),
                         below->g + t * (below[1].g - below->g)};
}

void ranks_apply(const struct rank_table *tables, const struct points *points, double *a,
                 size_t a_step, double *g)
{
    const size_t d = points->d;
    double x[TILE];
    size_t below[TILE];
    for (size_t first = 0; first < points->count; first += TILE) {
        const size_t count = size_min(TILE, points->count - first);
        for (size_t j = 0; j < d; j++) {
            for (size_t i = 0; i < count; i++) {
                x[i] = points->x[(first + i) * d + j];
            }
            find_knots(tables[j], x, count, below);
            for (size_t i = 0; i < count; i++) {
                const struct knot ranks = interpolate(tables[j], below[i], x[i]);
                a[(first + i) * a_step + j] = ranks.a;
                g[(first + i) * d + j] = ranks.g;
            }
        }
    }
}
