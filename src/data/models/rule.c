/* A user's own rule: the label is +1 where their function of the row and the model's `numbers` is
 * positive. */
#include "data/models/rule.h"

#include "base/json_members.h"
#include "base/memory.h"

#include <math.h>

enum { MOST_SHOWN = 8 }; /* parameters in a description */

static rule_compiler *compile;

void rules_compile_with(rule_compiler *compiler)
{
    compile = compiler;
}

static const struct rule *rule_of(const struct model *model)
{
    return (const struct rule *)model->shared;
}

double rule_score(double value)
{
    return isfinite(value) && value != 0 ? value : -1;
}

static void score_rows(const struct model *model, const struct points *points, double *scores)
{
    const struct rule *rule = rule_of(model);
    rule->apply(rule, model->numbers, model->count, points, scores, NULL);
    for (size_t i = 0; i < points->count; i++) {
        scores[i] = rule_score(scores[i]);
    }
}

static double score(const struct model *model, const double *x)
{
    double result = 0;
    score_rows(model, &(struct points){x, 1, model->d}, &result);
    return result;
}

/* Nobody knows what a script costs. A high guess makes its callers look for Ctrl-C often. */
static size_t cost(const struct model *model)
{
    (void)model;
    return 100000;
}

void rule_describe_call(const struct rule *rule, const double *p, size_t width, struct text *out)
{
    text_printf(out, "%.60s(x, %s", rule->name, width > 1 ? "[" : "");
    for (size_t j = 0; j < size_min(width, MOST_SHOWN); j++) {
        text_printf(out, "%s%s", j > 0 ? ", " : "", format_number(p[j], 6).text);
    }
    if (width > MOST_SHOWN) {
        text_printf(out, " and %zu more", width - MOST_SHOWN);
    }
    text_add(out, width > 1 ? "])" : ")");
}

static void describe(const struct model *model, const char *const *names, struct text *out)
{
    (void)names;
    text_add(out, "rule: +1 where ");
    rule_describe_call(rule_of(model), model->numbers, model->count, out);
    text_add(out, " > 0");
}

static void save(const struct model *model, json_t *json)
{
    json_object_set_new(json, "params", json_from_numbers(model->numbers, model->count));

    /* Unchecked, so that a script which is not UTF-8 fails the save and is not left out. */
    json_object_set_new(json, "script", json_string_nocheck(rule_of(model)->script));
}

static bool restore(struct model *model, const json_t *json, struct error *err)
{
    static const char wanted[] = "a list of 1 to 10,000 numbers";
    const json_t *list = json_object_get(json, "params");
    const size_t count = json_array_size(list);
    if (count == 0 || count > RULE_MOST_PARAMETERS) {
        return member_refuse("params", wanted, err);
    }
    if (!model_make_numbers(model, count, err)) {
        return false;
    }
    if (!json_to_numbers(list, model->numbers, count)) {
        return member_refuse("params", wanted, err);
    }
    const char *script = member_string(json, "script", err);
    if (!script) {
        return false;
    }
    if (!compile) {
        return error_set(err, "its rule is a script, which only a session can read");
    }
    struct rule *rule = compile(script, err);
    if (!rule) {
        return error_prefix(err, "in \"script\", ");
    }
    model->shared = &rule->shared;
    return true;
}

const struct model_type model_rule = {
    .name = "rule",
    .score = score,
    .describe = describe,
    .save = save,
    .restore = restore,
    .scores = score_rows,
    .cost = cost,
};
