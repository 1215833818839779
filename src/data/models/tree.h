/* A decision tree. Each inner node asks whether one feature is above a cut, and each leaf has a
 * label. The nodes are numbered from the root, 0, and tree_child gives a node's two children. */
#ifndef NLDP_DATA_MODELS_TREE_H
#define NLDP_DATA_MODELS_TREE_H

#include "data/models/model.h"

enum {
    TREE_MOST_DEPTH = 3, /* tests on the way from the root to a leaf */
    TREE_MOST_NODES = (2 << TREE_MOST_DEPTH) - 1,
};

/* One node: a leaf, or else the test "is x[feature] > cut?". */
struct tree_node {
    bool is_leaf;
    double label;   /* of a leaf: -1 or +1 */
    size_t feature; /* counted from 0 */
    double cut;
};

/* Returns the number of the node that a row reaches from node `parent`, if it `passes` that node's
 * test or if it does not. */
static inline size_t tree_child(size_t parent, bool passes)
{
    return 2 * parent + (passes ? 1 : 2);
}

/* Returns node `number` of `tree`, whose parent must not be a leaf. */
struct tree_node tree_node_at(const struct model *tree, size_t number);

/* Returns how many leaves `tree` has at node `number` and below it. */
size_t tree_leaves(const struct model *tree, size_t number);

/* Makes `tree`, which model_init has made, label every row as the TREE_MOST_NODES `nodes` do. It
 * leaves out a test whose answer follows from the tests above it, and a test whose two branches are
 * the same. A cut of -∞ is thus a way to skip a level. Fails if there is no memory. */
MUST_CHECK bool tree_set(struct model *tree, const struct tree_node *nodes, struct error *err);

#endif
