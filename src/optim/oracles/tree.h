/* What the files of the class of trees share, and what `cover` needs in order to draw a tree. */
#ifndef NLDP_OPTIM_ORACLES_TREE_H
#define NLDP_OPTIM_ORACLES_TREE_H

#include "numeric/stream.h"
#include "optim/oracles/oracle.h"

/* The question "is x[feature] > cut?". */
struct tree_test {
    size_t feature;
    double cut;
};

/* The tests that the trees of a class may ask. Test 0 has the cut -∞, so every row passes it. */
struct tree_tests {
    struct tree_test *items;
    size_t count;
};

/* Returns a bound on the number of tests that tree_tests_choose gives for these `public` rows, with
 * up to `cuts` on each feature. It sorts nothing, and so is quick. */
size_t tree_tests_at_most(const struct points *public, size_t cuts);

/* Chooses the tests of `class` from its public rows alone. The caller frees `tests->items` with
 * memory_free, after a failure too. Fails if memory runs out or the user interrupts. */
MUST_CHECK bool tree_tests_choose(struct tree_tests *tests, const struct hypothesis_class *class,
                                  struct error *err);

/* Returns a table with an axis for each of `depth` tests. At depth 3, its item [a][b][c] is the
 * total cost of the oracle's rows that pass the tests a, b and c. The caller frees the table with
 * memory_free. Returns NULL if memory runs out or the user interrupts. */
MUST_CHECK double *tree_sums(const struct oracle *oracle, const struct tree_tests *tests,
                             size_t depth, struct error *err);

/* Returns how many trees of this `depth` can be written down with so many `tests`. */
double tree_count(size_t depth, size_t tests);

/* Says whether a call on so many `rows` takes about a second or less, for trees of the default
 * depth and cuts over these `public` rows. */
bool tree_usual_is_quick(const struct points *public, size_t rows);

/* The exponential mechanism over every tree of `class`. Replaces `tree`, which is {0} or an earlier
 * model, by a tree drawn with a chance proportional to exp(-rate·errors on `sample`). The caller
 * frees `tree`. Fails as oracle_prepare does. */
MUST_CHECK bool tree_draw(const struct hypothesis_class *class, const struct rows *sample,
                          double rate, struct stream *stream, struct model *tree,
                          struct error *err);

#endif
