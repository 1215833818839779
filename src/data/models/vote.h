/* Looking inside a vote, which is a model that holds several halfspaces, called its members. */
#ifndef NLDP_DATA_MODELS_VOTE_H
#define NLDP_DATA_MODELS_VOTE_H

#include "data/models/model.h"

/* Returns member number `index` of `vote`, counted from 0, as a halfspace. Its weights stay the
 * vote's, so the caller must not free it. */
struct model model_member(const struct model *vote, size_t index);

/* Returns how many members of `vote` label the row `x` +1. */
size_t model_votes(const struct model *vote, const double *x);

#endif
