/* Finding the inner learner, reading its mean, and deciding which of the bases' options apply. */
#include "learn/public/inner.h"

#include "learn/local/mean.h"
#include "learn/registry.h"

/* The rules are shared by learners whose base= differ in their defaults. So this spec serves only
 * to give the rules the option's name and choices, and `chosen_base` reads the learner's own. */
static const struct option_spec any_base = {"base", .type = OPTION_CHOICE, .choices = BASE_CHOICES};

static const struct learner_type *base_numbered(size_t choice)
{
    return learner_built_in(any_base.choices[choice]);
}

const struct learner_type *base_type(const struct settings *settings,
                                     const struct option_spec *option)
{
    return base_numbered(settings_choice(settings, option));
}

bool base_mean(const struct learner_type *type, const struct learner *base, double *M,
               struct error *err)
{
    if (type != &learner_moment) {
        return descent_mean_report((const struct descent *)base, M, err);
    }
    const struct model *mean = &((const struct private_mean *)base)->M;
    vector_copy(M, mean->w, mean->d);
    return true;
}

static size_t chosen_base(const struct option_context *context)
{
    return settings_choice(context->settings, option_find(context->type->options, any_base.name));
}

static bool base_takes(size_t choice, const struct option_spec *option)
{
    return option_find(base_numbered(choice)->options, option->name) != NULL;
}

static bool base_uses_delta(const struct option_context *context)
{
    struct option_context inner = *context;
    inner.type = base_numbered(chosen_base(context));
    return option_applies(&inner, &option_delta);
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
    .choices = OPTION_CHOICES("moment"),
    .chosen = chosen_base,
    .refusal = "has no form for a curator unless base=moment; trust= can be local or shuffle",
};

const struct option_rule base_rule_delta = {
    OPTION_TABLE(&option_delta),
    .holds = base_uses_delta,
    .when = "where the base uses a δ",
    .harmless = true,
};
