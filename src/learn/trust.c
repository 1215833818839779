/* The option trust=, the access that it asks for, and the rules that go with it. */
#include "learn/trust.h"

const struct option_spec option_trust = {
    "trust",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("local", "shuffle", "central"),
    .help = "whom users trust: local is nobody, shuffle is a shuffler who hides who sent each "
            "message, and central, which only some methods allow, is a curator who sees the "
            "rows",
};

static bool is_not_local(const struct option_context *context)
{
    return context->type->access(context->settings) != ACCESS_LOCAL;
}

const struct option_rule trust_rule_central = {
    OPTION_TABLE(&option_trust),
    .value = "central",
    .holds = is_not_local,
    .when = "where the method has a form for a curator",
    .refusal = "has no form for a curator; trust= can be local or shuffle",
};

/* A needless delta= is harmless, because pure ε-privacy implies (ε, δ)-privacy for every δ. */
const struct option_rule trust_rule_delta = {
    OPTION_TABLE(&option_delta),
    .with = &option_trust,
    .choices = OPTION_CHOICES("shuffle"),
    .harmless = true,
};

enum trust trust_asked(const struct settings *settings)
{
    return (enum trust)settings_choice(settings, &option_trust);
}

enum access learner_access_by_trust(const struct settings *settings)
{
    return trust_asked(settings) == TRUST_CENTRAL ? ACCESS_CURATOR : ACCESS_LOCAL;
}
