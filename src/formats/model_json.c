/* Models and recipes, to JSON and back. */
#include "formats/model_json.h"

#include "base/memory.h"
#include "data/words.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The words for enum column_use and enum label_kind, in their order. These words are in users'
 * files, so they never change. */
static const char *const column_uses[] = {"number",   "category", "label",     "row name",
                                          "excluded", "constant", "scattered", "row number",
                                          "date",     NULL};
static const char *const label_kinds[] = {"pair", "one", "above", "range", NULL};

/* Reads the member `key` of `object` into `*number`. Fails unless it is a finite number. */
static bool member_finite(const json_t *object, const char *key, double *number, struct error *err)
{
    return member_number(object, key, -DBL_MAX, DBL_MAX, number, err);
}

json_t *model_to_json(const struct model *model)
{
    json_t *json = json_pack("{ss sI}", "kind", model->type->name, "d", (json_int_t)model->d);
    model->type->save(model, json);
    return json;
}

bool model_from_json(struct model *model, const json_t *json, struct error *err)
{
    size_t kind, d;
    if (!json_is_object(json)) {
        return member_refuse("model", "an object", err);
    }
    if (!member_choice(json, "kind", model_type_names, &kind, err) ||
        !member_count(json, "d", MAX_FEATURES, &d, err) ||
        !model_init(model, model_types[kind], d, 1, err)) {
        return false;
    }
    return model->type->restore(model, json, err);
}

/* In the formats of json_pack, `s?` writes null for a NULL string, and `s*` and `o*` leave out a
 * member whose value is NULL. */
static json_t *column_to_json(const struct recipe_column *column)
{
    const char *use = column_uses[column->use];
    if (column->use == USE_NUMBER) {
        return json_pack("{ss ss ss* sf sf}", "name", column->name, "use", use, "unit",
                         column->unit, "mean", column->mean, "sd", column->sd);
    }
    json_t *values = column->use == USE_CATEGORY ? json_array() : NULL;
    for (size_t i = 0; i < column->value_count; i++) {
        json_array_append_new(values, json_pack("{ss? sf}", "value", column->values[i].value,
                                                "share", column->values[i].share));
    }
    return json_pack("{ss ss ss* so*}", "name", column->name, "use", use, "unit", column->unit,
                     "values", values);
}

static json_t *label_to_json(const struct label_rule *rule)
{
    const char *kind = label_kinds[rule->kind];
    if (rule->kind == LABEL_RANGE) {
        return json_pack("{ss sf sf}", "kind", kind, "low", rule->low, "high", rule->high);
    }
    return json_pack("{ss ss ss so*}", "kind", kind, "negative", rule->classes[0], "positive",
                     rule->classes[1], "above",
                     rule->kind == LABEL_ABOVE ? json_real(rule->low) : NULL);
}

json_t *recipe_to_json(const struct recipe *recipe)
{
    json_t *columns = json_array();
    for (size_t i = 0; i < recipe->width; i++) {
        json_array_append_new(columns, column_to_json(&recipe->columns[i]));
    }
    const struct read_rules *rules = &recipe->rules;
    json_t *missing = rules->missing.count > 0 ? json_array() : NULL;
    for (uint32_t i = 0; i < rules->missing.count; i++) {
        json_array_append_new(missing, json_string(words_at(&rules->missing, i)));
    }
    return json_pack("{sb so* so* so* so* so* so so}", "named", recipe->named, "tidy",
                     rules->tidy ? json_true() : NULL, "as_is", recipe->as_is ? json_true() : NULL,
                     "missing", missing, "hash",
                     rules->hash > 0 ? json_integer((json_int_t)rules->hash) : NULL, "selected",
                     rules->selected ? json_true() : NULL, "label", label_to_json(&recipe->label),
                     "columns", columns);
}

/* Reads the categories of `column` from the list `values`. */
static bool values_from_json(struct recipe_column *column, const json_t *values, struct error *err)
{
    const size_t count = json_array_size(values);
    if (count == 0 || count > MAX_FEATURES) {
        return member_refuse("values", "a list of categories", err);
    }
    column->values = xcalloc(count, sizeof *column->values);
    column->value_count = count;
    for (size_t i = 0; i < count; i++) {
        const json_t *category = json_array_get(values, i);
        const json_t *value = json_object_get(category, "value");
        if (json_is_string(value)) {
            column->values[i].value = xstrdup(json_string_value(value));
        } else if (!json_is_null(value)) {
            return member_refuse("value", "a string or null", err);
        }
        if (!member_number(category, "share", 0, 1, &column->values[i].share, err)) {
            return false;
        }
    }
    return true;
}

static bool column_from_json(struct recipe_column *column, const json_t *json, struct error *err)
{
    const char *name = member_string(json, "name", err);
    size_t use;
    if (!name || !member_choice(json, "use", column_uses, &use, err)) {
        return false;
    }
    column->name = xstrdup(name);
    column->use = (enum column_use)use;
    if (json_object_get(json, "unit")) {
        const char *unit = member_string(json, "unit", err);
        if (!unit) {
            return false;
        }
        column->unit = xstrdup(unit);
    }
    if (use == USE_NUMBER) {
        return member_finite(json, "mean", &column->mean, err) &&
               member_number(json, "sd", DBL_TRUE_MIN, DBL_MAX, &column->sd, err);
    }
    if (use == USE_CATEGORY) {
        return values_from_json(column, json_object_get(json, "values"), err);
    }
    return true;
}

/* Reads every column of `recipe`. Fails if a name is repeated, or unless exactly one column is the
 * label. */
static bool columns_from_json(struct recipe *recipe, const json_t *columns, struct error *err)
{
    struct words names = {0};
    size_t labels = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < recipe->width; i++) {
        struct recipe_column *column = &recipe->columns[i];
        uint32_t code;
        ok = column_from_json(column, json_array_get(columns, i), err) &&
             words_add(&names, column->name, strlen(column->name), &code, err);
        if (ok && code != i) {
            ok = error_set(err, "its name is repeated");
        }
        if (!ok) {
            error_prefix(err, "in column %zu, ", i + 1);
        } else if (column->use == USE_LABEL) {
            recipe->label_column = i;
            labels++;
        }
    }
    words_free(&names);
    if (ok && labels != 1) {
        return error_set(err, "%zu of its columns are the label", labels);
    }
    return ok;
}

static bool label_from_json(struct label_rule *rule, const json_t *json, struct error *err)
{
    static const char *const class_keys[] = {"negative", "positive"};
    size_t kind;
    if (!member_choice(json, "kind", label_kinds, &kind, err)) {
        return error_prefix(err, "in \"label\", ");
    }
    rule->kind = (enum label_kind)kind;
    if (kind == LABEL_RANGE) {
        if (!member_finite(json, "low", &rule->low, err) ||
            !member_finite(json, "high", &rule->high, err)) {
            return false;
        }
        if (rule->low / 2 >= rule->high / 2) {
            return member_refuse("high", "above \"low\"", err);
        }
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(class_keys); i++) {
        const char *word = member_string(json, class_keys[i], err);
        if (!word) {
            return false;
        }
        rule->classes[i] = xstrdup(word);
    }
    if (kind == LABEL_ABOVE) {
        return member_finite(json, "above", &rule->low, err);
    }
    return true;
}

/* Reads the members of a recipe that say how later files must be read. Each may be absent. */
static bool rules_from_json(struct read_rules *rules, const json_t *json, struct error *err)
{
    const json_t *missing = json_object_get(json, "missing");
    if (missing && !json_is_array(missing)) {
        return member_refuse("missing", "a list of words", err);
    }
    for (size_t i = 0; i < json_array_size(missing); i++) {
        const char *word = json_string_value(json_array_get(missing, i));
        uint32_t code;
        if (!word) {
            return member_refuse("missing", "a list of words", err);
        }
        if (!words_add(&rules->missing, word, strlen(word), &code, err)) {
            return false;
        }
    }
    if (json_object_get(json, "hash") &&
        !member_count(json, "hash", MAX_FEATURES, &rules->hash, err)) {
        return false;
    }
    if (json_object_get(json, "tidy") && !member_switch(json, "tidy", &rules->tidy, err)) {
        return false;
    }
    if (json_object_get(json, "selected")) {
        return member_switch(json, "selected", &rules->selected, err);
    }
    return true;
}

struct recipe *recipe_from_json(const json_t *json, struct error *err)
{
    const json_t *columns = json_object_get(json, "columns");
    if (json_array_size(columns) == 0 || json_array_size(columns) > 2 * (size_t)MAX_FEATURES) {
        member_refuse("recipe", "an object with a list of \"columns\"", err);
        return NULL;
    }
    struct recipe *recipe = recipe_new(json_array_size(columns));
    if (json_object_get(json, "as_is") && !member_switch(json, "as_is", &recipe->as_is, err)) {
        recipe_release(recipe);
        return NULL;
    }
    recipe->constant = !recipe->as_is;
    if (!member_switch(json, "named", &recipe->named, err) ||
        !rules_from_json(&recipe->rules, json, err) ||
        !label_from_json(&recipe->label, json_object_get(json, "label"), err) ||
        !columns_from_json(recipe, columns, err) || !recipe_finish(recipe, err)) {
        recipe_release(recipe);
        return NULL;
    }
    return recipe;
}
