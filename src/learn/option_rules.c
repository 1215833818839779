/* Deciding from a learner's rules whether an option applies, and saying so in words. */
#include "learn/option_rules.h"

#include "base/memory.h"
#include "learn/trust.h"

#include <stdlib.h>
#include <string.h>

static bool is_about(const struct option_rule *rule, const struct option_spec *option)
{
    return option_find(rule->options, option->name) != NULL;
}

/* Returns whether `option` applies with choice number `choice` of the rule's option `with`. */
static bool allows(const struct option_rule *rule, size_t choice, const struct option_spec *option)
{
    if (rule->takes) {
        return rule->takes(choice, option);
    }
    for (size_t i = 0; rule->choices[i]; i++) {
        if (strcmp(rule->choices[i], rule->with->choices[choice]) == 0) {
            return true;
        }
    }
    return false;
}

static size_t choice_in_force(const struct option_rule *rule, const struct option_context *context)
{
    return rule->chosen ? rule->chosen(context) : settings_choice(context->settings, rule->with);
}

static bool breaks(const struct option_context *context, const struct option_spec *option,
                   const struct option_rule *rule)
{
    if (!is_about(rule, option)) {
        return false;
    }
    if (rule->value) {
        const char *given = settings_word(context->settings, option);
        if (!given || strcmp(given, rule->value) != 0) {
            return false;
        }
    }
    if (rule->holds) {
        return !rule->holds(context);
    }
    return !allows(rule, choice_in_force(rule, context), option);
}

/* Returns the first rule that `option` breaks, or NULL. After the learner's own rules comes the one
 * that every learner has, so that none can quietly run without the curator that was asked for.
 * Harmless rules count only if `all_rules`. */
static const struct option_rule *broken_rule(const struct option_context *context,
                                             const struct option_spec *option, bool all_rules)
{
    for (const struct option_rule *const *rule = context->type->rules; rule && *rule; rule++) {
        if ((all_rules || !(*rule)->harmless) && breaks(context, option, *rule)) {
            return *rule;
        }
    }
    return breaks(context, option, &trust_rule_central) ? &trust_rule_central : NULL;
}

bool option_applies(const struct option_context *context, const struct option_spec *option)
{
    return broken_rule(context, option, true) == NULL;
}

/* Adds the words that follow "only", such as "with class=threshold, interval or union". */
static void describe_condition(const struct option_rule *rule, const struct option_spec *option,
                               struct text *out)
{
    if (rule->holds) {
        text_add(out, rule->when);
        return;
    }
    size_t count = 0;
    while (rule->with->choices[count]) {
        count++;
    }
    const char **allowed = xcalloc(count + 1, sizeof *allowed);
    for (size_t i = 0, found = 0; i < count; i++) {
        if (allows(rule, i, option)) {
            allowed[found++] = rule->with->choices[i];
        }
    }
    text_printf(out, "with %s=", rule->with->name);
    text_add_list(out, allowed, "or");
    free(allowed);
}

/* Fills in `err` for an `option` that breaks `rule`, and returns false. */
static bool refuse(const struct option_context *context, const struct option_spec *option,
                   const struct option_rule *rule, struct error *err)
{
    if (rule->refusal) {
        return error_blame(err, option->name, "%s %s", context->type->name, rule->refusal);
    }
    struct text message = {0};
    text_printf(&message, "%s=%s has no effect ", option->name, rule->value ? rule->value : "");
    if (rule->with) {
        const char *given = settings_word(context->settings, rule->with);
        text_printf(&message, "with %s=%s", rule->with->name,
                    given ? given : rule->with->choices[choice_in_force(rule, context)]);
    } else {
        text_add(&message, "here");
    }
    text_add(&message, "; it applies only ");
    describe_condition(rule, option, &message);
    error_blame(err, option->name, "%s", text_string(&message));
    text_free(&message);
    return false;
}

bool option_rules_check(const struct option_context *context, struct error *err)
{
    for (const struct option_spec *const *option = context->type->options; *option; option++) {
        if (!settings_has(context->settings, *option)) {
            continue;
        }
        const struct option_rule *rule = broken_rule(context, *option, false);
        if (rule) {
            return refuse(context, *option, rule, err);
        }
    }
    return true;
}

/* Returns whether help should mention `rule` for `option`. A rule about base= says nothing about an
 * option that every base takes. */
static bool restricts(const struct option_rule *rule, const struct option_spec *option)
{
    if (!is_about(rule, option)) {
        return false;
    }
    if (rule->holds) {
        return rule->when != NULL;
    }
    for (size_t i = 0; rule->with->choices[i]; i++) {
        if (!allows(rule, i, option)) {
            return true;
        }
    }
    return false;
}

void option_rules_describe(const struct learner_type *type, const struct option_spec *option,
                           struct text *out)
{
    const char *separator = "";
    for (const struct option_rule *const *rule = type->rules; rule && *rule; rule++) {
        if (restricts(*rule, option)) {
            text_add(out, separator);
            if ((*rule)->value) {
                text_printf(out, "%s ", (*rule)->value);
            }
            text_add(out, "only ");
            describe_condition(*rule, option, out);
            separator = ", and ";
        }
    }
}
