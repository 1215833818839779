/* Empirical risk minimisation: one oracle call on the private rows, with no privacy. */
#include "learn/central/solver_options.h"
#include "learn/registry.h"

static void list(struct listing *out)
{
    list_heading(out, "Empirical risk minimisation, not private");
    list_line(out, "1", "return h = argmin over the class of Σᵢ ℓ(h(xᵢ), yᵢ)", "vc calls h");
}

static bool solve(struct learner *learner, struct error *err)
{
    struct curator *curator = (struct curator *)learner;
    const struct oracle_rows rows = {.sample = curator->private, .loss = curator->base.loss};
    return curator_call(curator, &rows, &(struct oracle_query){0}, &curator->result, err);
}

static void describe_solution(const struct learner *learner, struct text *out)
{
    const struct curator *curator = (const struct curator *)learner;
    text_add(out, "one oracle call searched the ");
    class_describe(&curator->class, out);
    text_printf(out, " for the least %s loss on %s private row%s, with no noise.",
                class_loss_name(&curator->base.loss), format_count(curator->private.count).text,
                plural(curator->private.count));
    curator_describe_result(curator, out);
    if (!curator->result.exact) {
        text_add(out, " It may not be the true minimum.");
    }
}

static const struct learner_plan plan = {
    .size = sizeof(struct curator),
    .stages = {{"solve", solve, describe_solution, 1}},
    .publish = curator_publish,
    .release = curator_release,
};

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    struct curator *curator = curator_new("erm", &plan, setup, class_type_asked(setup), 0, err);
    if (!curator) {
        return NULL;
    }
    if (!oracle_admits(&curator->class, curator->private.count, err)) {
        return learner_finish(&curator->base, false);
    }
    if (curator->class.chosen_oracle) {
        curator_forfeit(curator, "erm adds no noise, and oracle=sgd is a heuristic");
    } else {
        curator_forfeit(curator, "erm adds no noise");
    }
    return &curator->base;
}

static const struct option_spec *const options[] = {
    &option_n,
    &class_option_class,
#include "optim/oracles/class_options.def"
    &class_option_oracle,
    &solver_option_timeout,
    &class_option_loss,
    &class_option_bound,
    &option_radius,
    &option_reveal,
    NULL,
};

const struct learner_type learner_erm = {
    .name = "erm",
    .summary = "the best model of a class, not private; compare ftpl with it",
    .manual =
        "erm stands for empirical risk minimisation. It returns the model of the class that has "
        "the least loss on the private rows. It adds no noise, and has no guarantee. Run it "
        "beside ftpl, cover or ftrl with the same class=, and the difference in error is what "
        "their privacy costs.\n\n"
        "Thresholds, intervals, stumps and halfspaces in the plane are solved exactly, by "
        "sorting. Trees are solved exactly too, over tests that come from the public rows. In "
        "other dimensions, erm tries every halfspace with integer weights up to grid=, if there "
        "are not too many. oracle=sgd works at any size, but may miss the best model. For linear "
        "functions, erm clips the rows and minimises a convex loss= over weights of norm up to "
        "bound=.\n\n"
        "'help ftpl' shows how to use a class of your own, or an outside solver.",
    .example = "generate sphere d=2 n=10k\n"
               "learn erm\n"
               "print run.error",
    .options = options,
    .rules = OPTION_RULES(SOLVER_RULES, CLASS_RULES),
    .tasks = TAKES_BOTH,
    .access = learner_access_curator,
    .list = list,
    .create = create,
};
