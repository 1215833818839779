/* A model and its recipe as JSON. docs/data-files.md describes every member. */
#ifndef NLDP_FORMATS_MODEL_JSON_H
#define NLDP_FORMATS_MODEL_JSON_H

#include "data/models/model.h"
#include "data/recipe.h"
#include "formats/json.h"

/* The format in which models are saved. Every earlier format can still be read. */
enum { MODEL_NEWEST_FORMAT = 3 };

/* Returns `model` as a JSON object. The caller owns the new reference. */
json_t *model_to_json(const struct model *model);

/* Returns `recipe` as a JSON object, which the caller owns, or NULL if some text in the recipe is
 * not UTF-8. */
json_t *recipe_to_json(const struct recipe *recipe);

/* Fills `model`, which is {0}, from `json`. Fails, naming the member at fault, if `json` is NULL or
 * is not a whole model. The caller frees the model, after a failure too. */
MUST_CHECK bool model_from_json(struct model *model, const json_t *json, struct error *err);

/* Returns the recipe in `json`, which the caller releases. Fails, naming the member at fault, if
 * `json` is NULL or is not a whole recipe. */
MUST_CHECK struct recipe *recipe_from_json(const json_t *json, struct error *err);

#endif
