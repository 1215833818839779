/* A decision tree in the words of the user's file: its columns, their units and its classes. */
#ifndef NLDP_VIEW_PRINT_TREE_OUTLINE_H
#define NLDP_VIEW_PRINT_TREE_OUTLINE_H

#include "data/models/tree.h"
#include "run/run.h"

/* One question of a tree, or one leaf. Its strings have no control characters. */
struct outline_node {
    size_t depth;  /* how many questions lie above it */
    size_t parent; /* the place in the outline of the question just above it */
    bool is_yes;   /* whether the answer to that question was yes */
    double label;  /* of a leaf, -1 or +1; it is 0 for a question */
    char *lead;    /* the lines that join it to the question above, such as "│  └─ no:  " */
    char *subject; /* such as "age", or "predict" */
    char *rest;    /* such as "> 37?", or the name of a class */
};

/* The nodes of a tree in the order of reading: a question, its yes branch, and its no branch. */
struct tree_outline {
    size_t count;
    struct outline_node nodes[TREE_MOST_NODES];
};

/* Says whether `run` has a model, and that model is a tree. */
bool run_has_tree(const struct run *run);

/* Returns the outline of the tree that `run` has. The caller frees it with tree_outline_free. */
struct tree_outline *tree_outline_of(const struct run *run);

/* Frees `outline`, which may be NULL. */
void tree_outline_free(struct tree_outline *outline);

/* Adds the model of `run` in words to `out`. A tree takes a line for each node, and any other model
 * takes one line. The last line has no newline. */
void run_describe_model(const struct run *run, struct text *out);

#endif
