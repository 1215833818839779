/* Models and recipes, to JSON and back. */
#include "formats/model_json.h"

#include "base/memory.h"
#include "data/words.h"
#include "formats/basis_json.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* In the order of their enums. These words are in users' files, so they never change. */
static const char *const model_kinds[] = {"halfspace", "vote",  "threshold", "interval", "stump",
                                          "linear",    "union", "spectral",  NULL};
static const char *const column_uses[] = {"number",   "category", "label",     "row name",
                                          "excluded", "constant", "scattered", NULL};
static const char *const label_kinds[] = {"pair", "one", "above", "range", NULL};

static bool refuse_member(const char *key, const char *wanted, struct error *err)
{
    return error_set(err, "\"%s\" is missing, or is not %s", key, wanted);
}

bool member_number(const json_t *object, const char *key, double least, double most, double *number,
                   struct error *err)
{
    return (json_to_double(json_object_get(object, key), number) && *number >= least &&
            *number <= most) ||
           refuse_member(key, "a number within its range", err);
}

const char *member_string(const json_t *object, const char *key, struct error *err)
{
    const char *string = json_string_value(json_object_get(object, key));
    if (!string) {
        refuse_member(key, "a string", err);
    }
    return string;
}

bool member_choice(const json_t *object, const char *key, const char *const *words, size_t *choice,
                   struct error *err)
{
    const char *word = json_string_value(json_object_get(object, key));
    for (*choice = 0; word && words[*choice]; ++*choice) {
        if (strcmp(word, words[*choice]) == 0) {
            return true;
        }
    }
    struct text wanted = {0};
    text_add_list(&wanted, words, "or");
    refuse_member(key, text_string(&wanted), err);
    text_free(&wanted);
    return false;
}

static bool member_finite(const json_t *object, const char *key, double *number, struct error *err)
{
    return member_number(object, key, -DBL_MAX, DBL_MAX, number, err);
}

/* A whole number from 1 to `most`. */
static bool member_count(const json_t *object, const char *key, size_t most, size_t *count,
                         struct error *err)
{
    double number;
    if (!member_number(object, key, 1, (double)most, &number, err)) {
        return false;
    }
    *count = (size_t)number;
    return (double)*count == number || refuse_member(key, "a whole number", err);
}

static bool member_switch(const json_t *object, const char *key, bool *value, struct error *err)
{
    const json_t *member = json_object_get(object, key);
    *value = json_is_true(member);
    return json_is_boolean(member) || refuse_member(key, "true or false", err);
}

static bool has_weights(enum model_kind kind)
{
    return kind == MODEL_HALFSPACE || kind == MODEL_VOTE || kind == MODEL_LINEAR;
}

int model_format(const struct model *model, const struct recipe *recipe)
{
    /* A reader of format 1 would pass over these rules, and make other features. */
    const bool has_rules = recipe && (recipe->rules.missing.count > 0 || recipe->rules.hash > 0 ||
                                      recipe->rules.selected);
    return model->kind <= MODEL_LINEAR && !has_rules ? 1 : 2;
}

json_t *model_to_json(const struct model *model)
{
    json_t *json =
        json_pack("{ss sI}", "kind", model_kinds[model->kind], "d", (json_int_t)model->d);
    if (model->kind == MODEL_VOTE) {
        json_t *members = json_array();
        for (size_t i = 0; i < model->members; i++) {
            json_array_append_new(members, json_from_numbers(model->w + i * model->d, model->d));
        }
        json_object_set_new(json, "weights", members);
    } else if (model->kind == MODEL_SPECTRAL) {
        spectral_to_json(model, json);
    } else if (has_weights(model->kind)) {
        json_object_set_new(json, "weights", json_from_numbers(model->w, model->d));
    } else {
        json_object_set_new(json, "feature", json_integer((json_int_t)model->feature + 1));
        if (model->kind == MODEL_UNION) {
            json_object_set_new(json, "ends", json_from_numbers(model->ends, 2 * model->pieces));
        } else {
            json_object_set_new(json, "low", json_from_double(model->low));
        }
    }
    if (model->kind == MODEL_INTERVAL) {
        json_object_set_new(json, "high", json_from_double(model->high));
    } else if (model->kind == MODEL_STUMP) {
        json_object_set_new(json, "reversed", json_boolean(model->reversed));
    } else if (model->kind == MODEL_LINEAR) {
        json_object_set_new(json, "radius", json_from_double(model->radius));
    }
    return json;
}

static bool weights_from_json(struct model *model, const json_t *weights, struct error *err)
{
    for (size_t member = 0; member < model->members; member++) {
        const json_t *vector =
            model->kind == MODEL_VOTE ? json_array_get(weights, member) : weights;
        bool ok = json_array_size(vector) == model->d;
        for (size_t i = 0; ok && i < model->d; i++) {
            ok = json_is_number(json_array_get(vector, i));
            model->w[member * model->d + i] = json_number_value(json_array_get(vector, i));
        }
        if (!ok) {
            return error_set(err, "\"weights\" does not hold a number for each of the %zu features",
                             model->d);
        }
    }
    return true;
}

static bool ends_from_json(struct model *model, const json_t *ends, struct error *err)
{
    const size_t count = json_array_size(ends);
    bool ok = json_is_array(ends) && count % 2 == 0 && count / 2 <= MODEL_MOST_PIECES;
    if (ok && !model_make_pieces(model, count / 2, err)) {
        return false;
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = json_to_double(json_array_get(ends, i), &model->ends[i]) &&
             model->ends[i] >= (i > 0 ? model->ends[i - 1] : -INFINITY);
    }
    return ok || refuse_member("ends", "an increasing list of two numbers for each interval", err);
}

bool model_from_json(struct model *model, const json_t *json, struct error *err)
{
    size_t kind, d;
    if (!json_is_object(json)) {
        return refuse_member("model", "an object", err);
    }
    if (!member_choice(json, "kind", model_kinds, &kind, err) ||
        !member_count(json, "d", MAX_FEATURES, &d, err)) {
        return false;
    }
    const json_t *weights = json_object_get(json, "weights");
    if (!model_init(model, (enum model_kind)kind, d, size_max(json_array_size(weights), 1), err)) {
        return false;
    }
    if (kind == MODEL_SPECTRAL) {
        return spectral_from_json(model, json, err);
    }
    if (has_weights(model->kind)) {
        return weights_from_json(model, weights, err) &&
               (kind != MODEL_LINEAR ||
                member_number(json, "radius", 0, DBL_MAX, &model->radius, err));
    }
    if (!member_count(json, "feature", d, &model->feature, err)) {
        return false;
    }
    model->feature--;
    if (kind == MODEL_UNION) {
        return ends_from_json(model, json_object_get(json, "ends"), err);
    }
    return member_number(json, "low", -INFINITY, INFINITY, &model->low, err) &&
           (kind != MODEL_INTERVAL ||
            member_number(json, "high", -INFINITY, INFINITY, &model->high, err)) &&
           (kind != MODEL_STUMP || member_switch(json, "reversed", &model->reversed, err));
}

static json_t *column_to_json(const struct recipe_column *column)
{
    const char *use = column_uses[column->use];
    if (column->use == USE_NUMBER) {
        return json_pack("{ss ss sf sf}", "name", column->name, "use", use, "mean", column->mean,
                         "sd", column->sd);
    }
    json_t *values = column->use == USE_CATEGORY ? json_array() : NULL;
    for (size_t i = 0; i < column->value_count; i++) {
        json_array_append_new(values, json_pack("{ss? sf}", "value", column->values[i].value,
                                                "share", column->values[i].share));
    }
    return json_pack("{ss ss so*}", "name", column->name, "use", use, "values", values);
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
    return json_pack("{sb so* so* so* so so}", "named", recipe->named, "missing", missing, "hash",
                     rules->hash > 0 ? json_integer((json_int_t)rules->hash) : NULL, "selected",
                     rules->selected ? json_true() : NULL, "label", label_to_json(&recipe->label),
                     "columns", columns);
}

static bool values_from_json(struct recipe_column *column, const json_t *values, struct error *err)
{
    const size_t count = json_array_size(values);
    if (count == 0 || count > MAX_FEATURES) {
        return refuse_member("values", "a list of categories", err);
    }
    column->values = xcalloc(count, sizeof *column->values);
    column->value_count = count;
    for (size_t i = 0; i < count; i++) {
        const json_t *category = json_array_get(values, i);
        const json_t *value = json_object_get(category, "value");
        if (json_is_string(value)) {
            column->values[i].value = xstrdup(json_string_value(value));
        } else if (!json_is_null(value)) {
            return refuse_member("value", "a string or null", err);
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
    if (use == USE_NUMBER) {
        return member_finite(json, "mean", &column->mean, err) &&
               member_number(json, "sd", DBL_TRUE_MIN, DBL_MAX, &column->sd, err);
    }
    return use != USE_CATEGORY || values_from_json(column, json_object_get(json, "values"), err);
}

static bool columns_from_json(struct recipe *recipe, const json_t *columns, struct error *err)
{
    struct words names = {0};
    size_t labels = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < recipe->width; i++) {
        struct recipe_column *column = &recipe->columns[i];
        uint32_t code;
        ok = column_from_json(column, json_array_get(columns, i), err) &&
             words_add(&names, column->name, strlen(column->name), &code, err) &&
             (code == i || error_set(err, "its name is repeated"));
        if (!ok) {
            error_prefix(err, "in column %zu, ", i + 1);
        } else if (column->use == USE_LABEL) {
            recipe->label_column = i;
            labels++;
        }
    }
    words_free(&names);
    return ok && (labels == 1 || error_set(err, "%zu of its columns are the label", labels));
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
        return member_finite(json, "low", &rule->low, err) &&
               member_finite(json, "high", &rule->high, err) &&
               (rule->low / 2 < rule->high / 2 || refuse_member("high", "above \"low\"", err));
    }
    for (size_t i = 0; i < COUNT_OF(class_keys); i++) {
        const char *word = member_string(json, class_keys[i], err);
        if (!word) {
            return false;
        }
        rule->classes[i] = xstrdup(word);
    }
    return kind != LABEL_ABOVE || member_finite(json, "above", &rule->low, err);
}

static bool rules_from_json(struct read_rules *rules, const json_t *json, struct error *err)
{
    const json_t *missing = json_object_get(json, "missing");
    bool ok =
        !missing || json_is_array(missing) || refuse_member("missing", "a list of words", err);
    for (size_t i = 0; ok && i < json_array_size(missing); i++) {
        const char *word = json_string_value(json_array_get(missing, i));
        uint32_t code;
        ok = word ? words_add(&rules->missing, word, strlen(word), &code, err)
                  : refuse_member("missing", "a list of words", err);
    }
    return ok &&
           (!json_object_get(json, "hash") ||
            member_count(json, "hash", MAX_FEATURES, &rules->hash, err)) &&
           (!json_object_get(json, "selected") ||
            member_switch(json, "selected", &rules->selected, err));
}

struct recipe *recipe_from_json(const json_t *json, struct error *err)
{
    const json_t *columns = json_object_get(json, "columns");
    if (json_array_size(columns) == 0 || json_array_size(columns) > 2 * (size_t)MAX_FEATURES) {
        refuse_member("recipe", "an object with a list of \"columns\"", err);
        return NULL;
    }
    struct recipe *recipe = recipe_new(json_array_size(columns));
    recipe->constant = true;
    if (!member_switch(json, "named", &recipe->named, err) ||
        !rules_from_json(&recipe->rules, json, err) ||
        !label_from_json(&recipe->label, json_object_get(json, "label"), err) ||
        !columns_from_json(recipe, columns, err) || !recipe_finish(recipe, err)) {
        recipe_release(recipe);
        return NULL;
    }
    return recipe;
}
