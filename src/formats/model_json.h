/* A model and its recipe as JSON. docs/data-files.md describes every member. */
#ifndef NLDP_FORMATS_MODEL_JSON_H
#define NLDP_FORMATS_MODEL_JSON_H

#include "data/model.h"
#include "data/recipe.h"
#include "formats/json.h"

/* The oldest format of a saved model that holds both, which is the one to write. `recipe` may be
 * NULL. */
int model_format(const struct model *model, const struct recipe *recipe);
enum { MODEL_NEWEST_FORMAT = 2 };

/* Each returns a new reference, or NULL if some text is not UTF-8. */
json_t *model_to_json(const struct model *model);
json_t *recipe_to_json(const struct recipe *recipe);

/* These trust nothing in `json`, which may be NULL. `model` is {0}; free it after a failure too. */
MUST_CHECK bool model_from_json(struct model *model, const json_t *json, struct error *err);
MUST_CHECK struct recipe *recipe_from_json(const json_t *json, struct error *err);

/* Members of an object, with an error that names the one that is missing or wrong. A number lies in
 * [least, most], and a choice is the position of a string among the NULL-terminated `words`. */
MUST_CHECK bool member_number(const json_t *object, const char *key, double least, double most,
                              double *number, struct error *err);
MUST_CHECK bool member_choice(const json_t *object, const char *key, const char *const *words,
                              size_t *choice, struct error *err);
MUST_CHECK const char *member_string(const json_t *object, const char *key, struct error *err);

#endif
