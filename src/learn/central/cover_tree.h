/* The learner `cover` for class=tree. */
#ifndef NLDP_LEARN_CENTRAL_COVER_TREE_H
#define NLDP_LEARN_CENTRAL_COVER_TREE_H

#include "learn/learner.h"

/* Writes the algorithm to `out`, as the `list` of a learner does. */
void cover_tree_list(struct listing *out);

/* Returns the learner, as the `create` of a learner does. The setup has some public rows. */
MUST_CHECK struct learner *cover_tree_create(const struct learner_setup *setup, struct error *err);

#endif
