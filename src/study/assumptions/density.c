/* Counting projected rows in cells, to find where their density and their tail are worst. */
#include "study/assumptions/density.h"

#include "base/memory.h"
#include "numeric/vector.h"
#include "results/roles.h"

#include <stdlib.h>

enum half { CHOOSING, MEASURING, HALVES };

/* The standard deviations by which a count must stand out before it is taken as evidence. They are
 * many, because 100,000 windows are tried, and a fluke would leave few rows to measure with. */
static const double CAUTION = 6;

static enum half half_of(struct projection rows, size_t row)
{
    return row < rows.count / 2 ? CHOOSING : MEASURING;
}

static double size_of(struct projection rows, enum half half)
{
    const size_t first = rows.count / 2;
    return (double)(half == CHOOSING ? first : rows.count - first);
}

static double root_mean_square(const double *values, size_t count)
{
    return vector_norm(values, count) / sqrt((double)count);
}

double chance_limit(double hits, double trials, double side)
{
    const double square = CAUTION * CAUTION;
    const double spread = CAUTION * sqrt(hits * (trials - hits) / trials + square / 4);
    return fmax(0, (hits + square / 2 + side * spread) / (trials + square));
}

struct estimate estimate_worse(struct estimate a, struct estimate b)
{
    return b.evidence > a.evidence ? b : a;
}

/* The disc of radius r is cut into rings of equal width, and into sectors. */
enum { RINGS = 48, SECTORS = 64 };

/* inside[half][k][s] counts the rows that are in sector s, and in one of the first k rings. */
struct disc {
    double inside[HALVES][RINGS + 1][SECTORS];
};

static void count_in_disc(struct disc *disc, struct projection rows, double r)
{
    for (size_t i = 0; i < rows.count; i++) {
        const double a = rows.along[i] / r, b = rows.across[i] / r;
        const double ring = RINGS * sqrt(a * a + b * b);
        if (ring < RINGS) {
            /* Each axis runs through the middle of a sector, so a gap along it can empty one. */
            const size_t sector = (size_t)(SECTORS * (atan2(b, a) / (2 * M_PI) + 1) + 0.5);
            disc->inside[half_of(rows, i)][(size_t)ring + 1][sector % SECTORS]++;
        }
    }
    for (enum half half = CHOOSING; half < HALVES; half++) {
        for (size_t ring = 1; ring <= RINGS; ring++) {
            vector_add(disc->inside[half][ring], 1, disc->inside[half][ring - 1], SECTORS);
        }
    }
}

/* Returns 1 over the least density in the rings from `inner` up to `outer`, among windows of 1, 2,
 * 4, … sectors. */
static struct estimate emptiest_window(const struct disc *disc, struct projection rows,
                                       size_t inner, size_t outer, double r)
{
    const double ring_area = M_PI * r * r * (double)(outer * outer - inner * inner) / RINGS / RINGS;
    struct estimate worst = {0};
    for (size_t first = 0; first < SECTORS; first++) {
        double counts[HALVES] = {0};
        for (size_t width = 1; width <= SECTORS; width++) {
            const size_t sector = (first + width - 1) % SECTORS;
            for (enum half half = CHOOSING; half < HALVES; half++) {
                counts[half] +=
                    disc->inside[half][outer][sector] - disc->inside[half][inner][sector];
            }
            if ((width & (width - 1)) == 0) {
                const double area = ring_area * (double)width / SECTORS;
                const struct estimate window = {
                    area / chance_limit(counts[CHOOSING], size_of(rows, CHOOSING), 1),
                    area * size_of(rows, MEASURING) / counts[MEASURING]};
                worst = estimate_worse(worst, window);
            }
        }
    }
    return worst;
}

/* Returns 1 over the least density within `r` of the origin. Every window lies inside that disc, so
 * a law whose rows end at r is measured rightly. */
static struct estimate deepest_hole(struct projection rows, double r)
{
    struct disc *disc = xcalloc(1, sizeof *disc);
    count_in_disc(disc, rows, r);
    struct estimate worst = {0};
    for (size_t depth = 1; depth <= RINGS; depth += (depth + 1) / 2) {
        for (size_t outer = RINGS; outer >= depth; outer -= (depth + 1) / 2) {
            worst = estimate_worse(worst, emptiest_window(disc, rows, outer - depth, outer, r));
        }
    }
    worst = estimate_worse(worst, emptiest_window(disc, rows, 0, RINGS, r));
    free(disc);
    return worst;
}

/* A square grid about the origin, with an odd number of cells on a side. */
struct grid {
    size_t side;
    double width, height; /* of a cell */
};

/* Returns the number of the cell that `row` falls in, or side² if it falls outside the grid. */
static size_t cell_of(struct grid grid, struct projection rows, size_t row)
{
    const double side = (double)grid.side;
    const double i = rows.along[row] / grid.width + side / 2;
    const double j = rows.across[row] / grid.height + side / 2;
    if (i >= 0 && i < side && j >= 0 && j < side) {
        return (size_t)j * grid.side + (size_t)i;
    }
    return grid.side * grid.side;
}

/* Returns the highest density, on a fine grid that reaches 4 deviations to each side. */
static struct estimate highest_spike(struct projection rows)
{
    enum { SIDE = 201, CELLS = SIDE * SIDE };
    const struct grid grid = {SIDE, 8 * root_mean_square(rows.along, rows.count) / SIDE,
                              8 * root_mean_square(rows.across, rows.count) / SIDE};
    const double area = grid.width * grid.height;
    if (area == 0) {
        return (struct estimate){INFINITY, INFINITY}; /* the rows lie on a line */
    }
    double(*counts)[HALVES] = xcalloc(CELLS + 1, sizeof *counts);
    for (size_t i = 0; i < rows.count; i++) {
        counts[cell_of(grid, rows, i)][half_of(rows, i)]++;
    }
    size_t top = 0;
    for (size_t cell = 1; cell < CELLS; cell++) {
        top = counts[cell][CHOOSING] > counts[top][CHOOSING] ? cell : top;
    }
    const struct estimate spike = {
        chance_limit(counts[top][CHOOSING], size_of(rows, CHOOSING), -1) / area,
        counts[top][MEASURING] / size_of(rows, MEASURING) / area};
    free(counts);
    return spike;
}

struct estimate density_constant(struct projection rows, double r)
{
    const struct estimate hole = deepest_hole(rows, r);
    if (isinf(hole.value)) {
        return hole;
    }
    return estimate_worse(hole, highest_spike(rows));
}

struct estimate tail_constant(struct projection rows)
{
    /* Level j is t = scale·2^((j - MIDDLE)/4). */
    enum { LEVELS = 128, MIDDLE = 80 };
    const double scale = root_mean_square(rows.along, rows.count);
    struct estimate worst = {0};
    if (scale == 0) {
        return worst;
    }
    double counts[LEVELS][HALVES] = {{0}};
    for (size_t i = 0; i < rows.count; i++) {
        const double square = (rows.along[i] / scale) * (rows.along[i] / scale);
        const double level = logb(square * square) + MIDDLE;
        if (level >= 0) {
            counts[level < LEVELS ? (size_t)level : LEVELS - 1][half_of(rows, i)]++;
        }
    }
    double beyond[HALVES] = {0};
    for (size_t level = LEVELS; level-- > 0;) {
        vector_add(beyond, 1, counts[level], HALVES);
        const double t = scale * exp2(((double)level - MIDDLE) / 4);
        const struct estimate here = {
            t / log(1 / chance_limit(beyond[CHOOSING], size_of(rows, CHOOSING), -1)),
            t / log(size_of(rows, MEASURING) / beyond[MEASURING])};
        worst = estimate_worse(worst, here);
    }
    return worst;
}

/* Returns the least of 1, 2, 2.5 and 5 times a power of ten that is at least `size`. */
static double round_size(double size)
{
    static const double steps[] = {1, 2, 2.5, 5};
    const double power = pow(10, floor(log10(size)));
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i] * power >= size) {
            return steps[i] * power;
        }
    }
    return 10 * power;
}

struct table *density_table(struct projection rows, double r, struct error *err)
{
    enum { REACH = 12, SIDE = 2 * REACH + 1, CELLS = SIDE * SIDE };
    const double spread =
        fmax(root_mean_square(rows.along, rows.count), root_mean_square(rows.across, rows.count));
    const double step = round_size(fmax(1.1 * r, 2.2 * spread) / REACH);
    double counts[CELLS + 1] = {0};
    for (size_t i = 0; i < rows.count; i++) {
        counts[cell_of((struct grid){SIDE, step, step}, rows, i)]++;
    }
    struct table *table = table_new();
    for (size_t cell = 0; cell < CELLS; cell++) {
        const size_t column = cell % SIDE, line = cell / SIDE;
        const struct cell cells[] = {
            {"along", .number = step * ((double)column - REACH)},
            {"across", .number = step * ((double)line - REACH)},
            {"density", .number = counts[cell] / (double)rows.count / step / step}};
        if (!table_append(table, cells, COUNT_OF(cells), err)) {
            table_release(table);
            return NULL;
        }
    }
    results_give_role(table, "along", ROLE_KEY);
    results_give_role(table, "across", ROLE_KEY);
    results_mark_result(table, "density");
    table_hint(&table->hints.x, "along");
    table_hint(&table->hints.y, "across");
    table_hint(&table->hints.z, "density");
    return table;
}
