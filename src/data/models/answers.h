/* A model that is only a list of answers: the labels that an outside solver gave to some rows. The
 * rule behind the labels stays in the solver. So the model cannot be saved, and its kind has no
 * line in models.def. */
#ifndef NLDP_DATA_MODELS_ANSWERS_H
#define NLDP_DATA_MODELS_ANSWERS_H

#include "data/models/model.h"

/* The score of a listed row is its label, and the score of any other row is NaN. */
extern const struct model_type model_answers;

/* Fills in `model`, which model_init has just made of this kind, with one of `labels` for each of
 * `rows`. Of equal rows, any one may give the label. Fails if there is no memory. */
MUST_CHECK bool answers_fill(struct model *model, const struct points *rows, const double *labels,
                             struct error *err);

#endif
