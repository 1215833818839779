/* A learner that is written in the language: its type record, and the start of a run.
 *
 * The learner is private whatever the script does, for four reasons. First, its machine is sealed
 * off from the session, and is given only n, d, ε, the public rows and its options. Second, all
 * that an `ask` hears from a user is one report, which the run's randomizer makes from a value
 * that it has clipped, and which is 0 if the device fails; or a curator adds noise to the mean of
 * those values. Third, a `fit` hears only the model of a part, which runs only if its own charges
 * are within what every user was charged at the start. Fourth, users are handed out in order and
 * `heard` only grows, so nobody is in two of these. */
#include "lang/scripted/scripted_learner.h"

#include "base/memory.h"
#include "lang/scripted/script_run.h"
#include "learn/local/moment.h"
#include "privacy/population.h"

#include <stdlib.h>

const struct option_spec *const scripted_learner_options[] = {
    &option_eps, &moment_option_mechanism, &option_trust, &option_delta, &option_n,
    &option_m,   &option_reveal,           NULL};

/* Lowers `*crowd` to the fewest users that the script hears at once in a dry run. */
static bool foresee_crowd(const struct learner *learner, size_t *crowd, struct error *err)
{
    struct forecast forecast;
    if (!forecast_make((const struct script_run *)learner, true, &forecast, err)) {
        return false;
    }
    *crowd = size_min(*crowd, forecast.crowd);
    return true;
}

static struct hearing last_hearing(const struct learner *learner)
{
    const struct script_state *now = &((const struct script_run *)learner)->now;
    if (now->part && now->part->users.count > 0) {
        return (struct hearing){.part = now->part->type, .settings = &now->part->settings};
    }
    return (struct hearing){.map = now->question ? &now->question->map : NULL};
}

static void release(struct learner *learner)
{
    struct script_run *self = (struct script_run *)learner;
    script_state_free(&self->now);
    release_close(self->host.release);
    settings_free(&self->settings);
}

static const struct learner_plan plan = {
    .size = sizeof(struct script_run),
    .stages = {{"script", script_step, script_describe, 1}},
    .publish = script_publish,
    .release = release,
    .foresee_crowd = foresee_crowd,
    .last_hearing = last_hearing,
};

/* Gives the script its options and n, d, eps and public, on a machine that sees no globals. */
static void start_script(struct script_run *self, const struct learner_setup *setup)
{
    const struct routine *routine = self->type->sources.routines[0];
    const size_t options = routine->definition->parameter_count;
    struct operand locals[MOST_PARAMETERS + GIVEN_COUNT];
    for (size_t i = 0; i < options; i++) {
        locals[i] = operand_number(settings_number(setup->settings, &self->type->parameters[i]));
    }
    locals[options + GIVEN_N] = operand_number((double)setup->users.count);
    locals[options + GIVEN_D] = operand_number((double)setup->d);
    locals[options + GIVEN_EPS] = operand_number(settings_number(setup->settings, &option_eps));
    locals[options + GIVEN_PUBLIC] =
        operand_take(value_lent(setup->public.x, setup->public.count * setup->d, setup->d, NULL));

    const struct random_key key = random_key_derive(&setup->key, "server", 0);
    draws_open(&self->now.draws, &key, 0);
    self->now.machine.around =
        (struct surroundings){self->type->sources.library, &self->now.draws, .may_ask = true};
    machine_start_call(&self->now.machine, routine, locals, options + GIVEN_COUNT);
}

/* Opens the one release in which every user will speak, unless there is a curator, and sets what
 * an `ask` spends. */
static bool open_release(struct script_run *self, const struct learner_setup *setup,
                         struct error *err)
{
    if (setup->ledger) {
        const double eps = settings_number(setup->settings, &option_eps);
        self->charged = guarantee_spend((struct guarantee){TRUST_CENTRAL, .eps = eps});
        return true;
    }
    const struct randomizer_type *mechanism = self->host.setup.mechanism;
    struct randomizer randomizer;
    const size_t length = mechanism->one_number ? 1 : setup->d;
    if (!randomizer_init(&randomizer, mechanism, length, setup->settings, err)) {
        return false;
    }
    if (setup->population) {
        const struct random_key key = random_key_derive(&setup->key, "reports", 0);
        self->host.release = release_open_rounds(setup->population, setup->type->name, setup->users,
                                                 &randomizer, &key);
        self->charged = guarantee_spend(randomizer_guarantee(&randomizer));
    }
    return true;
}

/* Gives the learner the stages that a dry run finds. */
static bool plan_stages(struct script_run *self, struct error *err)
{
    struct forecast forecast;
    if (!forecast_make(self, false, &forecast, err)) {
        return false;
    }
    if (forecast.crowded) {
        for (; forecast.stage_count > 1; forecast.stage_count--) {
            forecast.stages[0].steps += forecast.stages[forecast.stage_count - 1].steps;
        }
        forecast.stages[0].name = "script";
    }
    self->forecast = forecast;
    self->base.stage_count = size_max(1, forecast.stage_count);
    for (size_t i = 0; i < forecast.stage_count; i++) {
        const struct stage *stage = &forecast.stages[i];
        self->base.stages[i] =
            (struct stage){stage->name, script_step, script_describe, size_max(1, stage->steps)};
    }
    return true;
}

/* Charges every user the most that one `ask` or one part spends. Nobody is in two of those, so the
 * charges do not add up. */
static void charge_users(struct script_run *self, const struct learner_setup *setup)
{
    const struct forecast *forecast = &self->forecast;
    const struct sources *sources = &self->type->sources;
    const bool only_parts =
        forecast->complete && forecast->weakest && !sources->asks && !setup->ledger;
    const double eps = self->charged.eps;
    self->charged = only_parts ? forecast->spend : spend_worse(self->charged, forecast->spend);
    const struct spend spend = self->charged;
    const bool bounded = spend.trust != TRUST_NONE;
    const struct guarantee guarantee = {spend.trust, bounded ? spend.eps : eps,
                                        .slack = spend.delta, .claimed = spend.claimed};
    char *what = text_format("%s: %s%s", setup->type->name,
                             sources->fits ? "the weakest of its parts" : "a noisy mean",
                             spend.claimed ? " (claimed)" : "");
    char *reason = bounded ? NULL : text_format("its part %s has none", forecast->weakest);
    if (self->host.release) {
        release_restate(self->host.release, what, guarantee, reason);
    } else if (bounded) {
        ledger_charge(setup->ledger, what, setup->users, guarantee);
    } else {
        ledger_forfeit(setup->ledger, what, setup->users, reason);
    }
    free(reason);
    free(what);
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    struct learner *learner = learner_new(&plan);
    struct script_run *self = (struct script_run *)learner;
    self->type = (const struct scripted_learner *)setup->type;
    settings_merge(&self->settings, setup->settings);
    self->host = (struct part_host){&self->type->sources, *setup, NULL};
    self->host.setup.settings = &self->settings;
    self->host.setup.mechanism = learner_mechanism(setup);
    self->key = random_key_derive(&setup->key, "devices", 0);
    start_script(self, setup);
    const bool fits = self->type->sources.fits;
    if (!learner_halfspace(learner, &self->model, setup->d, err) ||
        !open_release(self, setup, err) ||
        ((fits || self->type->names_stages) && !plan_stages(self, err))) {
        return learner_finish(learner, false);
    }
    if (setup->task == TASK_REGRESS) {
        self->model.type = &model_unclipped;
    }
    if (fits || setup->ledger) {
        charge_users(self, setup);
    }
    return learner;
}

/* A script that has no `ask` and no `fit` reads only the public rows. */
static enum access access_public(const struct settings *settings)
{
    (void)settings;
    return ACCESS_PUBLIC;
}

static bool names_stages(const struct code *code)
{
    for (size_t i = 0; i < code->count; i++) {
        if (code->instructions[i].opcode == OP_STAGE) {
            return true;
        }
    }
    return false;
}

static const struct option_rule *const rules[] = {&moment_rule_mechanism, NULL};

struct scripted_learner *scripted_learner_new(struct library *library,
                                              const struct routine *routine)
{
    const struct definition *definition = routine->definition;
    struct scripted_learner *made = xcalloc(1, sizeof *made);
    made->sources = sources_of(library, routine);
    made->names_stages = names_stages(&routine->code);
    made->listing = script_listing_of(&made->sources);
    made->example =
        text_format("%s\ngenerate sphere\nlearn %s", made->sources.text, definition->name);
    for (size_t i = 0; i < definition->parameter_count; i++) {
        made->parameters[i] = (struct option_spec){definition->parameters[i].name,
                                                   .type = OPTION_NUMBER,
                                                   .min = -INFINITY,
                                                   .max = INFINITY,
                                                   .number = routine->presets[i],
                                                   .help = "a parameter of the script"};
        made->options[i] = &made->parameters[i];
    }
    memcpy(made->options + definition->parameter_count, scripted_learner_options,
           sizeof scripted_learner_options);
    made->type = (struct learner_type){
        .name = definition->name,
        .summary = made->sources.summary,
        .manual = "It was defined in this session, and the example has its source. 'help learner' "
                  "says what such a learner sees, and why it is private.",
        .example = made->example,
        .script = made->sources.text,
        .options = made->options,
        .rules = rules,
        .tasks = TAKES_BOTH,
        .has_parts = made->sources.fits,
        .access =
            made->sources.asks || made->sources.fits ? learner_access_by_trust : access_public,
        .list = script_list,
        .create = create,
    };
    return made;
}

void scripted_learner_free(struct scripted_learner *learner)
{
    if (learner) {
        script_listing_free(&learner->listing);
        sources_free(&learner->sources);
        free(learner->example);
    }
    free(learner);
}
