/* Reading the options of an outside solver, and deciding whether its run can have a guarantee. */
#include "learn/central/solver_options.h"

#include "base/confine.h"
#include "optim/oracles/outside.h"

#include <stdlib.h>

#define ROUNDING 1e-6 /* an excess below this is put down to the solver's arithmetic */

const struct option_spec solver_option_gap = {
    .name = "gap",
    .type = OPTION_NUMBER,
    .max = 1e6,
    .help = "the most by which the solver's cost exceeds the least; the noise grows 1+gap times",
};

const struct option_spec solver_option_timeout = {
    .name = "timeout",
    .type = OPTION_NUMBER,
    .min = 0.001,
    .max = 1e6,
    .computed = "none",
    .help = "the seconds that a call of the solver may take; the run then has no guarantee",
};

const struct solver *solver_asked(const struct settings *settings)
{
    return solver_find(settings_word(settings, &class_option_oracle));
}

double solver_gap(const struct settings *settings)
{
    return solver_asked(settings) ? settings_number(settings, &solver_option_gap) : 0;
}

static bool has_solver(const struct option_context *context)
{
    return solver_asked(context->settings) != NULL;
}

static bool lacks_solver(const struct option_context *context)
{
    return !has_solver(context);
}

const struct option_rule solver_rule_limits = {
    OPTION_TABLE(&solver_option_gap, &solver_option_timeout),
    .holds = has_solver,
    .when = "where oracle= names an outside solver",
};

static const char own_class[] = "leaves the hypotheses to the outside solver that oracle= names, "
                                "and so takes no class= and no option of a class";

const struct option_rule solver_rule_class = {
    OPTION_TABLE(&class_option_class, &class_option_loss, &class_option_bound, &option_radius),
    .holds = lacks_solver,
    .refusal = own_class,
};

const struct option_rule solver_rule_class_options = {
    class_own_options,
    .holds = lacks_solver,
    .refusal = own_class,
};

bool solver_read(const struct learner_setup *setup, struct solver_use *use, struct error *err)
{
    *use = (struct solver_use){
        .solver = solver_asked(setup->settings),
        .gap = solver_gap(setup->settings),
        .timeout = settings_number(setup->settings, &solver_option_timeout),
        .asked = setup->asked,
        .reveal = settings_yes(setup->settings, &option_reveal),
        .remembers = !setup->audited,
        .key = random_key_derive(&setup->key, "the outside solver", 0),
    };
    if (!confine_check("start an outside solver", err)) {
        return false;
    }
    if (setup->task == TASK_REGRESS) {
        return error_blame(
            err, "oracle",
            "an outside solver gives two classes, and these labels are real numbers");
    }
    if (setup->depth > 0) {
        return error_blame(err, "oracle", "fit returns weights, and an outside solver gives none");
    }
    if (use->asked.count == 0) {
        return error_blame(err, "oracle",
                           "an outside solver's model is its labels for the test rows, and this "
                           "data has none");
    }
    return true;
}

bool solver_vet(struct curator *curator, const struct learner_setup *setup, struct error *err)
{
    const struct solver_use *use = &curator->class.outside;
    if (!use->solver) {
        return true;
    }
    if (use->timeout > 0) {
        curator_forfeit(curator, "whether the solver beats timeout= depends on the private rows");
    }
    if (setup->audited) {
        return true; /* an audit tests the claim in its own way */
    }
    double excess = 0;
    if (!outside_try(&curator->class, &setup->public, &excess, err)) {
        if (err->kind == ERROR_FAILED) {
            error_prefix(err, "in a trial on public rows, before anything was charged, ");
        }
        return false;
    }
    if (excess > use->gap + ROUNDING) {
        char *reason = text_format("in a trial on public rows, the solver %s missed the least cost "
                                   "by %.3g or more, and gap= is %g",
                                   use->solver->name, excess, use->gap);
        curator_forfeit(curator, reason);
        free(reason);
    }
    return true;
}
