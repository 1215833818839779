/* Choosing the tests of a class of trees from the public rows.
 *
 * A feature with few values, such as a category's, is cut just above each value but the last. Any
 * other feature is cut at the quantiles of an even mix of its rows and its distinct values. The
 * rows alone would give almost no cut to a feature that is mostly 0. */
#include "optim/oracles/tree.h"

#include "base/memory.h"
#include "base/work.h"
#include "numeric/sort.h"

#include <math.h>
#include <stdlib.h>

/* Returns how many distinct values `feature` has in `public`, or `most` if it has more. `seen` is
 * room for that many. */
static size_t count_values(const struct points *public, size_t feature, double *seen, size_t most)
{
    size_t count = 0;
    for (size_t i = 0; i < public->count && count < most; i++) {
        const double value = points_at(public, i)[feature];
        size_t place = 0;
        while (place < count && seen[place] != value) {
            place++;
        }
        if (place == count) {
            seen[count++] = value;
        }
    }
    return count;
}

size_t tree_tests_at_most(const struct points *public, size_t cuts)
{
    double *seen = xcalloc(cuts + 1, sizeof *seen);
    size_t tests = 1;
    for (size_t j = 0; j<public->d &&public->count> 0; j++) {
        tests += count_values(public, j, seen, cuts + 1) - 1;
    }
    free(seen);
    return tests;
}

/* Adds up to `cuts` tests on `feature`, whose `count` public values are `sorted`. */
static void add_cuts(struct tree_tests *tests, size_t feature, const struct keyed *sorted,
                     size_t count, size_t cuts)
{
    size_t values = 1;
    for (size_t i = 1; i < count; i++) {
        values += sorted[i - 1].key < sorted[i].key;
    }
    size_t values_below = 0, quantiles_below = 0;
    for (size_t i = 1; i < count; i++) {
        if (sorted[i - 1].key == sorted[i].key) {
            continue;
        }
        values_below++;
        const double share =
            ((double)i / (double)count + (double)values_below / (double)values) / 2;
        const size_t quantiles = size_min(cuts, (size_t)(share * (double)(cuts + 1)));
        if (values <= cuts + 1 || quantiles > quantiles_below) {
            tests->items[tests->count++] = (struct tree_test){feature, sorted[i - 1].key};
        }
        quantiles_below = quantiles;
    }
}

bool tree_tests_choose(struct tree_tests *tests, const struct hypothesis_class *class,
                       struct error *err)
{
    const struct points *public = &class->public;
    *tests = (struct tree_tests){
        .items = memory_alloc(class->most_tests, sizeof *tests->items, "the tree's tests", err)};
    if (!tests->items) {
        return false;
    }
    tests->items[tests->count++] = (struct tree_test){.cut = -INFINITY};
    struct keyed *sorted = memory_alloc(public->count, sizeof *sorted, "the tree's tests", err);
    bool ok = sorted != NULL;
    for (size_t j = 0; ok && j < public->d; j++) {
        for (size_t i = 0; i < public->count; i++) {
            sorted[i] = (struct keyed){points_at(public, i)[j], i};
        }
        ok = cancel_poll(err) && sort_keyed(sorted, public->count, err);
        if (ok) {
            add_cuts(tests, j, sorted, public->count, class->cuts);
        }
    }
    memory_free(sorted);
    return ok;
}
