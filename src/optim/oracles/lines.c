/* Sorting rows of the plane by angle, exactly. */
#include "optim/oracles/lines.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/sort.h"

#include <math.h>
#include <stdlib.h>

enum { ROWS_PER_POLL = 1 << 16 };

static const char sorted_rows[] = "the oracle's sorted rows";

static int sign_of(double value)
{
    return (value > 0) - (value < 0);
}

/* Returns the sign of ab - cd, exactly. Taking out the exponents rules out overflow and underflow.
 * Where the rounded products agree, fma gives what each rounding dropped. */
static int compare_products(double a, double b, double c, double d)
{
    int ea, eb, ec, ed;
    a = frexp(a, &ea);
    b = frexp(b, &eb);
    c = frexp(c, &ec);
    d = frexp(d, &ed);
    const int excess = ea + eb - ec - ed;
    a = ldexp(a, (int)fmin(fmax(excess, -3), 3)); /* a factor of 8 already decides the sign */
    const double left = a * b, right = c * d;
    if (left != right) {
        return sign_of(left - right);
    }
    return sign_of(fma(a, b, -left) - fma(c, d, -right));
}

int direction_of(double x, double y, struct direction *direction)
{
    const int side = y != 0 ? sign_of(y) : sign_of(x);
    *direction = (struct direction){side * x, fabs(y)};
    return side;
}

/* Returns a number that grows with the angle of `direction`. It takes one correctly rounded
 * division, which can give two angles the same key, but can never swap their order. */
static double angle_key(struct direction direction)
{
    return direction.y > 0 ? -direction.x / direction.y : -INFINITY;
}

int direction_compare(struct direction a, struct direction b)
{
    const double key_a = angle_key(a), key_b = angle_key(b);
    if (key_a != key_b) {
        return key_a < key_b ? -1 : 1;
    }
    return a.x == b.x && a.y == b.y ? 0 : compare_products(a.y, b.x, a.x, b.y);
}

/* A row, with the direction of its line. */
struct ray {
    struct direction direction;
    size_t row;
};

static int compare_rays(const void *left, const void *right)
{
    const struct ray *a = left, *b = right;
    const int order = direction_compare(a->direction, b->direction);
    return order != 0 ? order : (a->row > b->row) - (a->row < b->row);
}

/* Puts in exact order each run of rays that the keys could not tell apart. */
static bool settle_ties(struct ray *rays, const struct keyed *order, size_t count,
                        struct error *err)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool sorted = true;
        for (end = first + 1; end < count && order[end].key == order[first].key; end++) {
            sorted = sorted && compare_rays(&rays[end - 1], &rays[end]) < 0;
            if (end % ROWS_PER_POLL == 0 && !cancel_poll(err)) {
                return false;
            }
        }
        if (!sorted) {
            qsort(rays + first, end - first, sizeof *rays, compare_rays);
        }
    }
    return true;
}

/* Fills `rays` with the rows that are not 0, in order, and notes each row's side. */
static bool sort_rays(struct lines *lines, const struct oracle *oracle, struct ray *rays,
                      size_t *count, struct error *err)
{
    struct keyed *order = memory_alloc(oracle->count, sizeof *order, sorted_rows, err);
    if (!order) {
        return false;
    }
    for (size_t i = 0; i < oracle->count; i++) {
        const double *x = oracle_row(oracle, i);
        struct direction direction;
        lines->side_of_row[i] = (int8_t)direction_of(x[0], x[1], &direction);
        if (lines->side_of_row[i] != 0) {
            order[(*count)++] = (struct keyed){angle_key(direction), i};
        }
    }
    bool ok = sort_keyed(order, *count, err);
    for (size_t i = 0; ok && i < *count; i++) {
        const double *x = oracle_row(oracle, order[i].index);
        rays[i].row = order[i].index;
        direction_of(x[0], x[1], &rays[i].direction);
        if (i % ROWS_PER_POLL == 0) {
            ok = cancel_poll(err);
        }
    }
    if (ok) {
        ok = settle_ties(rays, order, *count, err);
    }
    memory_free(order);
    return ok;
}

bool lines_sort(struct lines *lines, const struct oracle *oracle, struct error *err)
{
    lines->items = memory_alloc(oracle->count, sizeof *lines->items, sorted_rows, err);
    lines->of_row = memory_alloc(oracle->count, sizeof *lines->of_row, sorted_rows, err);
    lines->side_of_row = memory_alloc(oracle->count, sizeof *lines->side_of_row, sorted_rows, err);
    struct ray *rays = memory_alloc(oracle->count, sizeof *rays, sorted_rows, err);
    size_t count = 0;
    bool ok = lines->items && lines->of_row && lines->side_of_row && rays &&
              sort_rays(lines, oracle, rays, &count, err);

    for (size_t i = 0; ok && i < count; i++) {
        if (i == 0 || direction_compare(rays[i - 1].direction, rays[i].direction) != 0) {
            lines->items[lines->count++].direction = rays[i].direction;
        }
        struct row_line *line = &lines->items[lines->count - 1];
        line->forward |= lines->side_of_row[rays[i].row] > 0;
        line->backward |= lines->side_of_row[rays[i].row] < 0;
        lines->of_row[rays[i].row] = (uint32_t)(lines->count - 1);
        if (i % ROWS_PER_POLL == 0) {
            ok = cancel_poll(err);
        }
    }
    memory_free(rays);
    return ok;
}

void lines_free(struct lines *lines)
{
    memory_free(lines->items);
    memory_free(lines->of_row);
    memory_free(lines->side_of_row);
    *lines = (struct lines){0};
}
