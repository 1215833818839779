/* When a learner's options apply.
 *
 * Some options have an effect only together with others, or on some data: lhmn's stepsize= matters
 * only with printed=yes. A learner declares each such condition as a rule, beside its table of
 * options. `learn` refuses an option that breaks a rule, a sweep drops that option and names it in
 * the column `ignored`, and the help page prints the rule. An option without a rule always applies.
 *
 *     const struct option_rule lhmn_rule_stepsize = {
 *         OPTION_TABLE(&lhmn_option_stepsize),
 *         .with = &sphere_option_printed,
 *         .choices = OPTION_CHOICES("yes"),
 *     };
 */
#ifndef NLDP_LEARN_OPTION_RULES_H
#define NLDP_LEARN_OPTION_RULES_H

#include "base/settings.h"
#include "numeric/rows.h"

struct learner_type;

/* All that decides whether an option applies: the learner, its options, and the kind of data. */
struct option_context {
    const struct learner_type *type;
    const struct settings *settings;
    enum task task;
    size_t d;
};

/* A condition that must hold for some options to apply. It has `with` or `holds`. */
struct option_rule {
    const struct option_spec *const *options; /* the options that the rule is about */
    const char *value; /* if it is not NULL, the rule is only about this choice of those options */

    /* The options apply only with some choices of the option `with`. Either `choices` lists those,
     * or `takes` says whether choice number `choice` has a use for `option`. If the default of
     * `with` is computed, `chosen` returns the number of the choice in force. */
    const struct option_spec *with;
    const char *const *choices;
    bool (*takes)(size_t choice, const struct option_spec *option);
    size_t (*chosen)(const struct option_context *context);

    /* Or the options apply only where `holds` is true. `when` says that in words that can follow
     * "applies only", such as "in regression". If the rule has `with` too, its
     * error names that option's choice. A rule with a
     * `refusal` may do without `when`, and is then left out of the help. */
    bool (*holds)(const struct option_context *context);
    const char *when;

    /* What to say after the learner's name when the rule is broken; NULL for the usual message. */
    const char *refusal;

    /* `learn` accepts the options even where they have no effect, since the run still gives the
     * user what they asked for. */
    bool harmless;
};

/* Writes the NULL-terminated list that is a learner's `rules`. */
#define OPTION_RULES(...) ((const struct option_rule *const[]){__VA_ARGS__, NULL})

/* Returns whether `option`, one of the learner's, has an effect in `context`. The option need not
 * have been given. To ask about one of its choices, put that choice in the context's settings. */
bool option_applies(const struct option_context *context, const struct option_spec *option);

/* Fails, blaming the option, if the context's settings give an option that does not apply. */
MUST_CHECK bool option_rules_check(const struct option_context *context, struct error *err);

/* Adds to `out` when `option` applies for the learner `type`, as in "only with printed=yes". Adds
 * nothing if the option always applies. */
void option_rules_describe(const struct learner_type *type, const struct option_spec *option,
                           struct text *out);

#endif
