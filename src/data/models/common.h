/* Pieces of describing, saving and restoring that several kinds of model have in common. */
#ifndef NLDP_DATA_MODELS_COMMON_H
#define NLDP_DATA_MODELS_COMMON_H

#include "base/json_members.h"
#include "data/models/model.h"

/* Adds the name of `feature`, counted from 0, to `out`. `names` is as for model_describe. */
void describe_feature(size_t feature, const char *const *names, struct text *out);

/* Adds the heaviest few terms of ⟨w,x⟩ to `out`, such as "0.8 x2 - 0.6 x1". `w` has `d` weights. */
void describe_weights(const double *w, size_t d, const char *const *names, struct text *out);

/* Adds the member "feature" to `json`. Saved files count features from 1. */
void save_feature(const struct model *model, json_t *json);

/* Reads the member "feature" into `model`. Fails unless the model's rows have such a feature. */
MUST_CHECK bool restore_feature(struct model *model, const json_t *json, struct error *err);

/* Reads the member `key`, a place on a feature that may be infinite, into `cut`. */
MUST_CHECK bool restore_cut(double *cut, const json_t *json, const char *key, struct error *err);

/* These serve as the `score`, `save` and `restore` of a kind whose model is one vector w, and whose
 * score is ⟨w,x⟩. */
double score_vector(const struct model *model, const double *x);
void save_vector(const struct model *model, json_t *json);
MUST_CHECK bool restore_vector(struct model *model, const json_t *json, struct error *err);

/* Reads `list` into the weights `w`. Fails unless `list` holds exactly `d` numbers. */
MUST_CHECK bool restore_weights(double *w, size_t d, const json_t *list, struct error *err);

#endif
