/* The basis of a spectral model. The model's `numbers` are the weights of the basis's functions. */
#ifndef NLDP_DATA_MODELS_SPECTRAL_H
#define NLDP_DATA_MODELS_SPECTRAL_H

#include "data/models/basis.h"

/* Gives the spectral `model` a reference to `basis`, and a weight of 0 for each of the basis's
 * functions. A failure leaves the model as it was. */
MUST_CHECK bool model_set_basis(struct model *model, struct basis *basis, struct error *err);

#endif
