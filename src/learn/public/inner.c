/* Finding the inner learner, reading its mean, and deciding which of the bases' options apply. */
#include "learn/public/inner.h"

#include "learn/local/mean.h"
#include "learn/registry.h"

#include <string.h>

#define BUILT_IN_BASES "hinge", "logistic", "moment", "margin", "sgd", "massart", "selftrain"
enum { BUILT_IN = 7 };

const char *base_names[BUILT_IN + MOST_SCRIPTED + 1] = {BUILT_IN_BASES};

/* The rules are shared by learners whose base= differ in their defaults. So this spec serves only
 * to give the rules the option's name and choices, and `chosen_base` reads the learner's own. Its
 * last choice stands for every scripted learner. */
static const struct option_spec any_base = {"base", .type = OPTION_CHOICE,
                                            .choices = OPTION_CHOICES(BUILT_IN_BASES, "YOURS")};

struct referent base_look_up(const char *name)
{
    struct error unknown;
    const struct learner_type *type = learner_find(name, &unknown);
    return (struct referent){.learner = type, .script = type->script};
}

void bases_add(const struct learner_type *type)
{
    size_t count = BUILT_IN;
    while (base_names[count]) {
        count++;
    }
    base_names[count] = type->name;
}

void bases_forget_scripted(void)
{
    for (size_t i = BUILT_IN; base_names[i]; i++) {
        base_names[i] = NULL;
    }
}

const struct learner_type *base_type(const struct settings *settings,
                                     const struct option_spec *option)
{
    const struct learner_type *given = settings_referent(settings, option).learner;
    return given ? given : learner_built_in(base_names[(size_t)option->number]);
}

/* The outer learner's own options, such as steps=, stay its own even if the base has one of the
 * same name. */
struct settings base_settings(const struct learner_type *type, const struct settings *settings)
{
    const struct option_spec *const *shared =
        OPTION_TABLE(&option_eps, &option_reveal, BASE_OPTIONS);
    struct settings own = {0};
    settings_merge(&own, settings);
    for (size_t i = 0; i < settings->count; i++) {
        const struct option_spec *spec = settings->entries[i].spec;
        const struct option_spec *taken = option_find(type->options, spec->name);
        if (!option_find(shared, spec->name) || (type->script && taken != spec)) {
            settings_remove(&own, spec->name);
        }
    }
    return own;
}

enum access base_access(const struct settings *settings, const struct option_spec *option)
{
    const struct learner_type *type = base_type(settings, option);
    struct settings own = base_settings(type, settings);
    const enum access access = type->access(&own);
    settings_free(&own);
    return access == ACCESS_PUBLIC ? ACCESS_LOCAL : access; /* base_create refuses such a base */
}

struct learner *base_create(const struct learner_type *type, const struct learner_setup *setup,
                            struct error *err)
{
    struct settings settings = base_settings(type, setup->settings);
    struct learner_setup own = *setup;
    own.settings = &settings;
    struct learner *base = NULL;
    if (type->access(&settings) == ACCESS_PUBLIC) {
        error_blame(err, any_base.name,
                    "base= needs a learner that hears users, and %.60s has no ask or fit",
                    type->name);
    } else {
        base = learner_create(type, &own, err);
    }
    settings_free(&settings);
    return base;
}

void base_list(struct listing *out, const struct learner_type *type, const struct learner *last,
               const struct learner *next)
{
    const struct listing outer = *out;
    struct settings settings = base_settings(type, out->settings);
    out->type = type;
    out->settings = &settings;
    if (type->script) {
        list_heading(out, "The base, as you wrote it");
    }
    list_part(out, type->list, last, next);
    out->type = outer.type;
    out->settings = outer.settings;
    settings_free(&settings);
}

bool base_has_mean(const struct learner_type *type)
{
    return type == &learner_hinge || type == &learner_logistic || type == &learner_moment ||
           type == &learner_margin;
}

bool base_mean(const struct learner_type *type, const struct learner *base, double *M,
               struct error *err)
{
    if (type == &learner_hinge || type == &learner_logistic) {
        return descent_mean_report((const struct descent *)base, M, err);
    }
    const struct model *mean = &((const struct private_mean *)base)->M;
    vector_copy(M, mean->w, mean->d);
    return true;
}

static const struct learner_type *base_in(const struct option_context *context)
{
    return base_type(context->settings, option_find(context->type->options, any_base.name));
}

static size_t chosen_base(const struct option_context *context)
{
    const struct learner_type *type = base_in(context);
    size_t choice = 0;
    while (choice < BUILT_IN && strcmp(base_names[choice], type->name) != 0) {
        choice++;
    }
    return choice;
}

static bool base_takes(size_t choice, const struct option_spec *option)
{
    if (choice == BUILT_IN) {
        return option_find(OPTION_TABLE(&option_trust, &option_delta, &moment_option_mechanism),
                           option->name) != NULL;
    }

    /* A base that has a base of its own keeps the default one. */
    const struct learner_type *type = learner_built_in(base_names[choice]);
    const struct option_spec *inner = option_find(type->options, any_base.name);
    if (inner) {
        type = learner_built_in(base_names[(size_t)inner->number]);
    }
    return option_find(type->options, option->name) != NULL;
}

static bool base_uses_delta(const struct option_context *context)
{
    const struct learner_type *type = base_in(context);
    struct settings settings = base_settings(type, context->settings);
    const struct option_context inner = {type, &settings, context->task, context->d};
    const bool applies = option_applies(&inner, &option_delta);
    settings_free(&settings);
    return applies;
}

const struct option_rule base_rule_options = {
    OPTION_TABLE(BASE_OPTIONS),
    .with = &any_base,
    .takes = base_takes,
    .chosen = chosen_base,
};

const struct option_rule base_rule_central = {
    OPTION_TABLE(&option_trust),
    .value = "central",
    .with = &any_base,
    .choices = OPTION_CHOICES("moment", "sgd", "YOURS"),
    .chosen = chosen_base,
    .refusal = "has no form for a curator unless base=moment, base=sgd or a learner of your own; "
               "trust= can be local or shuffle",
};

const struct option_rule base_rule_delta = {
    OPTION_TABLE(&option_delta),
    .holds = base_uses_delta,
    .when = "where the base uses a δ",
    .harmless = true,
};
