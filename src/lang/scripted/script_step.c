/* One step of a scripted learner: an `ask`, one step of the part that a `fit` runs, or the lines
 * from one `stage` to the next. */
#include "base/memory.h"
#include "lang/machine/backtrace.h"
#include "lang/machine/dispatch.h"
#include "lang/machine/undo.h"
#include "lang/scripted/script_run.h"
#include "learn/registry.h"
#include "numeric/vector.h"
#include "privacy/curated.h"
#include "privacy/server.h"

const struct instruction *script_instruction(const struct script_state *script)
{
    return machine_instruction(&script->machine, script->machine.frame_count - 1);
}

enum script_wait script_wait(const struct script_state *script)
{
    if (script->state != MACHINE_WAITING) {
        return WAITS_FOR_NOTHING;
    }
    const enum opcode opcode = script_instruction(script)->opcode;
    if (opcode == OP_STAGE) {
        return WAITS_AT_STAGE;
    }
    return opcode == OP_ASK ? WAITS_AT_ASK : WAITS_AT_FIT;
}

void script_state_free(struct script_state *script)
{
    machine_free(&script->machine);
    release_close(script->round);
    question_free(script->question);
    value_release(script->mean);
    value_release(script->exact);
    part_release(script->part);
}

void script_state_copy(struct script_state *copy, const struct script_state *script)
{
    *copy = (struct script_state){.draws = script->draws,
                                  .state = script->state,
                                  .heard = script->heard,
                                  .parts = script->parts,
                                  .part = script->fitting ? part_retain(script->part) : NULL,
                                  .fitting = script->fitting};
    machine_copy(&copy->machine, &script->machine);
    copy->machine.around.draws = &copy->draws;
}

bool script_run_on(struct script_state *script, struct error *err)
{
    script->state = machine_run(&script->machine, err);
    return script->state != MACHINE_FAILED;
}

bool script_pose_question(const struct script_run *self, struct script_state *script,
                          struct error *err)
{
    const struct learner_setup *setup = &self->host.setup;
    question_free(script->question);
    script->question =
        question_new(&script->machine, setup->public, &self->key, script->heard == 0, err);
    if (!script->question) {
        return false;
    }
    return check_unheard((struct users){script->heard, script->question->users}, setup->users.count,
                         err);
}

/* Sets script->mean to the mean of the reports that `users` send. */
static bool hear_reports(const struct script_run *self, struct script_state *script,
                         struct users users, struct error *err)
{
    struct value *mean = script->mean;
    script->round = release_round(self->host.release, users, &script->question->map, err);
    if (!script->round ||
        !server_sum_messages(script->round, (struct users){0, users.count}, mean->numbers, err)) {
        return false;
    }
    vector_scale(mean->numbers, 1 / (double)users.count, mean->numbers, mean->count);
    return true;
}

/* Sets script->mean to a curator's noisy mean over `users`. */
static bool hear_curator(const struct script_run *self, struct script_state *script,
                         struct users users, struct error *err)
{
    const struct learner_setup *setup = &self->host.setup;
    const struct curated_mean mean = {
        .map = &script->question->map,
        .rows = rows_slice(&setup->private, users.first, users.count),
        .first_user = setup->users.first + users.first,
        .eps = settings_number(setup->settings, &option_eps),
        .key = random_key_derive(&setup->key, "curator", users.first),
        .reveal = self->base.reveal,
    };
    script->exact = value_blank(mean.map->d, 0, err);
    if (!script->exact) {
        return false;
    }
    return curated_mean_release(&mean, script->exact->numbers, script->mean->numbers, err);
}

/* Puts the waiting question to the next users, and gives the script their mean. No `try` in the
 * script sees a failure here. */
static bool ask_users(const struct script_run *self, struct script_state *script, struct error *err)
{
    if (!script_pose_question(self, script, err)) {
        return false;
    }
    const struct users users = {script->heard, script->question->users};
    script->mean = value_blank(script->question->map.d, script->question->width, err);
    if (!script->mean) {
        return false;
    }
    const bool heard = self->host.release ? hear_reports(self, script, users, err)
                                          : hear_curator(self, script, users, err);
    if (!heard) {
        return false;
    }
    machine_answer(&script->machine, value_retain(script->mean));
    script->heard += users.count;
    return script_run_on(script, err);
}

/* Fails if `part`, which has heard nobody yet, needs a smaller crowd than a shuffler planned for.
 */
static bool check_crowd(const struct script_run *self, const struct learner_part *part,
                        struct error *err)
{
    const size_t planned = self->host.release ? release_crowd(self->host.release) : 0;
    size_t crowd = SIZE_MAX;
    if (planned > 0 && !part_crowd(part, &crowd, err)) {
        return false;
    }
    if (crowd < planned) {
        return error_set(err,
                         "%s hears %s user%s at once, but trust=shuffle has set ε₀ for crowds of "
                         "%s or more, as a dry run asked",
                         part->name, format_count(crowd).text, plural(crowd),
                         format_count(planned).text);
    }
    return true;
}

/* Fails if `part`, which has heard nobody yet, would spend more than its users were charged. */
static bool check_spend(const struct script_run *self, const struct learner_part *part,
                        struct error *err)
{
    const struct spend spend = part_spend(part), charged = self->charged;
    const bool passes = spend.trust > charged.trust || spend.eps > charged.eps * (1 + 1e-10) ||
                        spend_delta_passes(spend, charged.delta) ||
                        (spend.claimed && !charged.claimed);
    if (!passes || charged.trust == TRUST_NONE || self->base.reveal) {
        return true;
    }
    struct text words = {0};
    text_printf(&words, "%s has ", part->name);
    spend_describe(spend, &words);
    text_add(&words, ", but this run was charged ");
    spend_describe(charged, &words);
    error_set(err,
              "%s; the charge comes from a dry run on made-up answers, which did not reach this "
              "part, so fit such a part before the script branches",
              text_string(&words));
    text_free(&words);
    return false;
}

/* Hands the next users to the part that the waiting `fit` names. */
static bool begin_part(const struct script_run *self, struct script_state *script,
                       struct error *err)
{
    bool by_numbers;
    script->part = part_read_call(&self->host, &script->machine, script->heard, &by_numbers, err);
    if (!script->part ||
        !part_start(script->part, &self->host, script->parts, self->base.reveal, err) ||
        !part_check_model(script->part, err) || !check_crowd(self, script->part, err) ||
        !check_spend(self, script->part, err)) {
        return false;
    }
    script->heard += script->part->users.count;
    script->parts++;
    script->fitting = true;
    return true;
}

/* Takes one step of the part. After its last, the script gets its weights and goes on. A part that
 * is done already took its last step in a try that failed later. */
static bool step_part(const struct script_run *self, struct script_state *script, struct error *err)
{
    if (!script->fitting && !begin_part(self, script, err)) {
        return false;
    }
    struct learner *learner = script->part->learner;
    const size_t planned = learner_planned_steps(learner);
    if (!learner_done(learner) && !learner_step(learner, err)) {
        return false;
    }
    script->spared = planned - size_min(planned, learner_planned_steps(learner));
    if (!learner_done(learner)) {
        return true;
    }
    struct value *w = value_blank(self->model.d, 0, err);
    if (!w) {
        return false;
    }
    if (!part_weights(script->part, self->host.setup.task, w->numbers)) {
        value_release(w);
        return error_set(err, "%s has ended without weights", script->part->name);
    }
    machine_answer(&script->machine, w);
    script->fitting = false;
    return script_run_on(script, err);
}

/* Does the work of one step on `script`. */
static bool advance(const struct script_run *self, struct script_state *script, struct error *err)
{
    if (script->state == MACHINE_RUNNING && !script_run_on(script, err)) {
        return false;
    }
    if (script_wait(script) == WAITS_AT_STAGE && !script_run_on(script, err)) {
        return false;
    }
    switch (script_wait(script)) {
    case WAITS_AT_ASK:
        return ask_users(self, script, err);
    case WAITS_AT_FIT:
        return step_part(self, script, err);
    default:
        return true;
    }
}

/* The numbers of `operand` if they can be a model's weights: `d` finite numbers. Else NULL. */
static const double *weights_in(const struct operand *operand, size_t d)
{
    const bool listed = operand->kind == OPERAND_VALUE && operand->value->kind == VALUE_NUMBERS &&
                        operand->value->count == d;
    const double *w = NULL;
    if (listed) {
        w = operand->value->numbers;
    } else if (d == 1 && operand_is_number(*operand)) {
        w = &operand->number;
    }
    return w && vector_is_finite(w, d) ? w : NULL;
}

/* Sets the learner's model to the weights that the script returned, and fails if it returned
 * something else. Until the script returns, the model is that of the part at work, or else the
 * script's variable w, if that holds weights. */
static bool take_model(struct script_run *self, const struct script_state *script,
                       struct error *err)
{
    const struct machine *machine = &script->machine;
    const struct code *code = machine->frames[0].code;
    const size_t d = self->model.d;
    const double *w = NULL;
    for (size_t i = 0; !script->fitting && i < code->local_count; i++) {
        if (strcmp(code->locals[i], "w") == 0) {
            w = weights_in(&machine->stack[i], d);
        }
    }
    if (script->state == MACHINE_DONE) {
        struct operand result = machine->result;
        struct value room;
        const struct value *value = operand_view(&result, &room);
        w = weights_in(&machine->result, d);
        if (!w) {
            return error_set(
                err,
                "a learner returns %zu finite weight%s, one for each feature, and this is %s%s", d,
                plural(d), value_noun(value).text,
                value->kind == VALUE_NUMBERS && value->count == d ? " with nan or inf" : "");
        }
    }
    if (w) {
        vector_copy(self->model.w, w, d);
        self->base.model = &self->model;
    } else if (script->part && part_weights(script->part, self->host.setup.task, self->model.w)) {
        self->base.model = &self->model;
    }
    return true;
}

/* The name of the method that the waiting `fit` names, or NULL if it names none. */
static const char *method_ahead(const struct script_run *self, const struct script_state *script)
{
    const struct operand *first = machine_operands(&script->machine);
    if (script_instruction(script)->takes == 0 || first->kind != OPERAND_VALUE) {
        return NULL;
    }
    const struct value *value = first->value;
    const char *name = value->texts && value->count == 1 ? value->texts[0] : value->function;
    const struct routine *routine =
        name ? library_find(self->type->sources.library, name_of(name)) : NULL;
    if (routine) {
        return routine->name.text;
    }
    const struct learner_type *type = name ? learner_built_in(name) : NULL;
    return type ? type->name : NULL;
}

/* A script that has parts, but does not name its stages, gets a stage for each part. */
const char *script_stage_ahead(const struct script_run *self, const struct script_state *script)
{
    const enum script_wait wait = script_wait(script);
    if (wait == WAITS_AT_STAGE) {
        return script_instruction(script)->name.text;
    }
    if (self->type->names_stages || !self->type->sources.fits || self->forecast.crowded ||
        script->fitting || wait == WAITS_FOR_NOTHING) {
        return NULL;
    }
    return wait == WAITS_AT_ASK ? "ask" : method_ahead(self, script);
}

bool script_refuse_stage(struct error *err)
{
    return error_set(err, "a learner has at most %d stages, and each change of name starts one",
                     LEARNER_MAX_STAGES);
}

/* Sets `*name` to that of the stage which begins after this step, or to NULL if none does. */
static bool find_next_stage(const struct script_run *self, const struct script_state *script,
                            const char **name, struct error *err)
{
    const struct learner *learner = &self->base;
    *name = script_stage_ahead(self, script);
    if (*name && strcmp(*name, learner->stages[learner->stage].name) == 0) {
        *name = NULL;
    }
    if (*name && learner->stage + 1 == LEARNER_MAX_STAGES) {
        *name = NULL;
        if (self->type->names_stages) {
            return script_refuse_stage(err);
        }
    }
    return true;
}

/* Guesses how many steps the present stage has after this one. Without a forecast, the guess is
 * that the script goes on asking as many users at a time until none are left. A forecast counts the
 * most steps that each part can take, so it falls when a part needs fewer. */
static size_t steps_to_come(const struct script_run *self)
{
    const struct learner *learner = &self->base;
    const struct script_state *now = &self->now;
    if (self->forecast.stage_count == 0 && now->question) {
        return size_max(1, (self->host.setup.users.count - now->heard) / now->question->users);
    }
    const size_t foreseen = learner->stages[learner->stage].steps - learner->step - 1;
    return size_max(1, foreseen - size_min(foreseen, now->spared));
}

/* Ends the present stage with this step. The `next` stage follows it, or none if that is NULL. The
 * weak model is the one with which the last stage that hears users ends. */
static void end_stage(struct script_run *self, const char *next)
{
    struct learner *learner = &self->base;
    const size_t after = learner->stage + 1;
    learner_end_stage(learner);
    const bool seems_last = next && after >= self->forecast.private_stages;
    if (self->stage_heard && (seems_last || learner->public_stage > 0)) {
        learner->public_stage = after;
    }
    self->stage_heard = false;
    if (!next) {
        learner->stage_count = after;
    } else if (after == learner->stage_count || strcmp(learner->stages[after].name, next) != 0) {
        learner->stages[after] = (struct stage){next, script_step, script_describe, 1};
        learner->stage_count = after + 1;
    }
}

bool script_step(struct learner *learner, struct error *err)
{
    struct script_run *self = (struct script_run *)learner;
    struct script_state next;
    struct undo undo = {.original = &self->now.machine};
    const char *next_stage = NULL;
    script_state_copy(&next, &self->now);
    next.machine.undo = &undo;
    if (!advance(self, &next, err) || !find_next_stage(self, &next, &next_stage, err) ||
        !take_model(self, &next, err)) {
        backtrace_write(&next.machine, err);
        script_state_free(&next);
        undo_take_back(&undo);
        return false;
    }
    undo_keep(&undo);
    next.machine.undo = NULL;
    self->stage_heard = self->stage_heard || next.heard > self->now.heard;
    script_state_free(&self->now);
    self->now = next;
    self->now.machine.around.draws = &self->now.draws;
    learner->public_risk = next.part ? next.part->learner->public_risk : NULL;
    if (next_stage || next.state == MACHINE_DONE) {
        end_stage(self, next_stage);
    } else {
        learner->stages[learner->stage].steps = learner->step + 1 + steps_to_come(self);
    }
    return true;
}
