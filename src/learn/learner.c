/* What every learner shares: common options, its record's memory, and stepping through a plan. */
#include "learn/learner.h"

#include "base/memory.h"
#include "learn/trust.h"
#include "numeric/stats.h"
#include "numeric/vector.h"
#include "privacy/population.h"

#include <assert.h>
#include <stdlib.h>

const struct option_spec option_n = {
    "n",
    .type = OPTION_COUNT,
    .min = 1,
    .max = INFINITY,
    .computed = "all",
    .help = "how many of the private rows to use, counted from the first",
};
const struct option_spec option_m = {
    "m",
    .type = OPTION_COUNT,
    .min = 0,
    .max = INFINITY,
    .computed = "all",
    .help = "how many of the public rows to use, counted from the first",
};
const struct option_spec option_reveal = {
    "reveal",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .help = "show secret values and values without noise; the run then has no privacy guarantee",
};
const struct option_spec option_assumed_gamma = {
    "gamma",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1,
    .ends = ENDS_OPEN_MIN,
    .computed = "the generator's gamma, else 0.05",
    .help = "the margin to assume; it is never measured on private rows",
};
const struct option_spec option_radius = {
    "radius",
    .type = OPTION_NUMBER,
    .min = 1e-100,
    .max = 1e100,
    .computed = "the median norm of the public rows",
    .help = "the clipping radius R: each row x is divided by the larger of R and its norm",
};
const struct option_spec option_start_from = {
    "from",
    .type = OPTION_OBJECT,
    .computed = "none",
    .help = "start from this run's halfspace; the privacy that it spent carries over",
};
const struct option_spec option_start_w = {
    "w",
    .type = OPTION_NUMBERS,
    .computed = "none",
    .help = "start from these weights, which are taken to be public",
};
const struct option_spec option_start_angle = {
    "angle",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = M_PI,
    .computed = "none",
    .help = "on generated data, start at this angle to w*, in radians",
};

enum access learner_access_local(const struct settings *settings)
{
    (void)settings;
    return ACCESS_LOCAL;
}

enum access learner_access_curator(const struct settings *settings)
{
    (void)settings;
    return ACCESS_CURATOR;
}

struct learner *learner_new(const struct learner_plan *plan)
{
    struct learner *learner = xcalloc(1, plan->size);
    learner->plan = plan;
    for (size_t i = 0; i < LEARNER_MAX_STAGES && plan->stages[i].name; i++) {
        learner->stages[learner->stage_count++] = plan->stages[i];
        learner->stages[i].steps = size_max(1, plan->stages[i].steps);
    }
    return learner;
}

struct learner *learner_finish(struct learner *learner, bool ok)
{
    if (!ok) {
        learner_destroy(learner);
        return NULL;
    }
    return learner;
}

bool learner_numbers(struct learner *learner, double **numbers, size_t count, const char *what,
                     struct error *err)
{
    assert(learner->block_count < LEARNER_MAX_BLOCKS);
    *numbers = memory_alloc(count, sizeof **numbers, what, err);
    learner->blocks[learner->block_count++] = *numbers;
    return *numbers != NULL;
}

bool learner_halfspace(struct learner *learner, struct model *model, size_t d, struct error *err)
{
    *model = (struct model){.type = &model_halfspace, .d = d, .members = 1};
    return learner_numbers(learner, &model->w, d, "a model", err);
}

void learner_add_stages_of(struct learner *learner, const struct learner *part, struct stage how)
{
    for (size_t i = 0; i < part->stage_count; i++) {
        assert(learner->stage_count < LEARNER_MAX_STAGES);
        learner->stages[learner->stage_count++] =
            (struct stage){part->stages[i].name, how.step, how.describe, part->stages[i].steps};
    }
}

void learner_end_stage(struct learner *learner)
{
    learner->stages[learner->stage].steps = learner->step + 1;
}

bool learner_began(const struct learner *learner, size_t stage)
{
    return learner->stage > stage || (learner->stage == stage && learner->step > 0);
}

const struct randomizer_type *learner_mechanism(const struct learner_setup *setup)
{
    if (setup->mechanism) {
        return setup->mechanism;
    }
    const struct setting *named = settings_find(setup->settings, "mechanism");
    return named ? randomizer_find(named->words[0]) : &randomizer_privunit;
}

bool learner_radius(const struct learner_setup *setup, double *radius, struct error *err)
{
    *radius = settings_number_or(setup->settings, &option_radius, 0);
    if (*radius > 0) {
        return true;
    }
    const struct points *public = &setup->public;
    if (public->count == 0) {
        return error_set(err, "there are no public rows to take the clipping radius from, and the "
                              "private ones must not be used for it; give radius=");
    }
    double *norms = memory_alloc(public->count, sizeof *norms, "the public rows' norms", err);
    if (!norms) {
        return false;
    }
    for (size_t i = 0; i < public->count; i++) {
        norms[i] = vector_norm(points_at(public, i), public->d);
    }
    *radius = stats_median(norms, public->count);
    memory_free(norms);
    if (*radius < option_radius.min || *radius > option_radius.max) {
        return error_set(err, "the median norm of the public rows is %g; give radius=", *radius);
    }
    return true;
}

bool learner_need_public(const struct learner_setup *setup, const char *name, size_t least,
                         struct error *err)
{
    if (setup->public.count >= least) {
        return true;
    }
    return error_blame(err, option_m.name,
                       "%s needs at least %zu public row%s, and has %zu; give the data more with "
                       "public=%s",
                       name, least, plural(least), setup->public.count,
                       settings_has(setup->settings, &option_m) ? ", or raise m=" : "");
}

/* Records that reveal=yes has cost the run its guarantee. The outermost learner gets here first, so
 * the learners inside it find that done, and add no second entry to the ledger. */
static void forfeit_for_reveal(const char *name, const struct learner_setup *setup)
{
    static const char reason[] = "reveal=yes shows secrets that no noise protects";
    if (setup->population) {
        population_reveal(setup->population, name, reason);
    } else if (setup->ledger && ledger_total(setup->ledger, TRUST_NONE).trust != TRUST_NONE) {
        ledger_forfeit(setup->ledger, name, setup->users, reason);
    }
}

struct learner *learner_create(const struct learner_type *type, const struct learner_setup *setup,
                               struct error *err)
{
    if (type->tasks == TAKES_CLASSES && setup->task == TASK_REGRESS) {
        error_set(err,
                  "%s learns two classes, and this data has real labels; for regression use ftrl, "
                  "ftpl, erm or baseline",
                  type->name);
        return NULL;
    }
    if (type->tasks == TAKES_REAL_VALUES && setup->task == TASK_CLASSIFY) {
        error_set(err, "%s learns real values, and this data has two classes", type->name);
        return NULL;
    }
    const struct option_context context = {type, setup->settings, setup->task, setup->d};
    if (!option_rules_check(&context, err)) {
        return NULL;
    }
    const bool reveal = settings_yes(setup->settings, &option_reveal);
    if (reveal) {
        forfeit_for_reveal(type->name, setup);
    }
    struct learner_setup own = *setup;
    own.type = type;
    struct learner *learner = type->create(&own, err);
    if (learner) {
        learner->reveal = reveal;
    }
    return learner;
}

bool learner_step(struct learner *learner, struct error *err)
{
    assert(!learner_done(learner));
    const struct stage *stage = &learner->stages[learner->stage];
    if (!stage->step(learner, err)) {
        return false;
    }
    learner->last_stage = learner->stage;
    learner->last_step = learner->step++;
    if (learner->step == stage->steps) {
        learner->stage++;
        learner->step = 0;
    }
    return true;
}

void learner_describe(const struct learner *learner, struct text *out)
{
    learner->stages[learner->last_stage].describe(learner, out);
}

size_t learner_planned_steps(const struct learner *learner)
{
    size_t steps = 0;
    for (size_t i = 0; i < learner->stage_count; i++) {
        steps += learner->stages[i].steps;
    }
    return steps;
}

bool learner_foresee_crowd(const struct learner *learner, size_t *crowd, struct error *err)
{
    if (!learner->plan->foresee_crowd) {
        return true;
    }
    return learner->plan->foresee_crowd(learner, crowd, err);
}

bool learner_done(const struct learner *learner)
{
    return learner->stage == learner->stage_count;
}

void learner_destroy(struct learner *learner)
{
    if (learner && learner->plan->release) {
        learner->plan->release(learner);
    }
    for (size_t i = 0; learner && i < learner->block_count; i++) {
        memory_free(learner->blocks[i]);
    }
    free(learner);
}

bool learner_keep(struct learner *learner, struct kept_state *state)
{
    if (!learner->plan->keep) {
        return false;
    }
    keep_count(state, &learner->stage);
    keep_count(state, &learner->step);
    keep_count(state, &learner->last_stage);
    keep_count(state, &learner->last_step);
    keep_count(state, &learner->public_used);
    for (size_t i = 0; i < learner->stage_count; i++) {
        keep_count(state, &learner->stages[i].steps);
    }
    return learner->plan->keep(learner, state);
}

struct listing learner_listing(const struct learner_type *type, const struct settings *settings,
                               enum task task, const struct learner *learner)
{
    struct listing listing = {type, .settings = settings, .task = task};
    if (trust_asked(settings) == TRUST_SHUFFLE) {
        list_heading(&listing, "With trust=shuffle");
        list_line(&listing, "S1",
                  "every ε below is the larger ε₀ that the crowd allows (run.eps0),", "");
        list_line(&listing, "S2", "and messages reach the server in a secret, random order", "");
    }
    if (type->list) {
        const bool has_stepped = learner && learner_began(learner, 0);
        const bool will_step = learner && !learner_done(learner);
        list_part(&listing, type->list, has_stepped ? learner : NULL, will_step ? learner : NULL);
    }
    return listing;
}

void learner_publish(const struct learner *learner, struct named_values *out)
{
    if (learner && learner->plan->publish) {
        const bool outer = out->reveal;
        out->reveal = learner->reveal;
        learner->plan->publish(learner, out);
        out->reveal = outer;
    }
}

/* Returns the value called `name` or, if `name` is NULL, the first that has one of the bits
 * `use`. */
static struct named_value find_value(const struct learner *learner, const char *name, unsigned use)
{
    struct named_values values = {0};
    learner_publish(learner, &values);
    for (size_t i = 0; i < values.count; i++) {
        if (name && strcmp(values.items[i].name, name) == 0) {
            return values.items[i];
        }
        if (!name && (values.items[i].uses & use) != 0) {
            return values.items[i];
        }
    }
    return (struct named_value){0};
}

struct named_value learner_value(const struct learner *learner, const char *name)
{
    return find_value(learner, name, 0);
}

struct named_value learner_value_for(const struct learner *learner, enum value_use use)
{
    return find_value(learner, NULL, use);
}
