/* A dry run of a scripted learner, in which every `ask` and `fit` gives a random unit vector.
 *
 * A run is charged before its first step, and a shuffler sets ε₀ then too. The dry run finds the
 * parts, the crowds and the stages in time for that. It is only a forecast: the real run holds each
 * part to the charge and to the crowd, and so no guarantee rests on it. */
#include "base/memory.h"
#include "base/work.h"
#include "lang/machine/backtrace.h"
#include "lang/scripted/script_run.h"
#include "numeric/vector.h"

/* Made-up answers may never end a loop that real ones would, so the work between users is bounded.
 */
enum { MOST_TURNS = 10000000, MOST_PUBLIC_FITS = 1000 };

/* Once it can find nothing more than stages, a dry run goes through only so many more elements of
 * lists. Otherwise a long public stage would be worked out twice, the first time unseen. */
enum { MOST_IDLE_ELEMENTS = 100000000 };

struct dry_run {
    const struct script_run *self;
    struct forecast *forecast;
    bool for_shuffler;
    struct script_state script;
    size_t answers, public_fits;
    bool certain; /* the failure would come after any answers */
};

/* Whether the rest of the script can change neither the charge nor the smallest crowd. */
static bool only_stages_remain(const struct dry_run *dry)
{
    return dry->script.heard == dry->self->host.setup.users.count ||
           (!dry->for_shuffler && !dry->self->type->sources.fits);
}

/* Runs the script until it waits or ends, or until it has worked long to no purpose. */
static bool run_on(struct dry_run *dry, struct error *err)
{
    struct machine *machine = &dry->script.machine;
    if (machine->around.most_elements == 0 && only_stages_remain(dry)) {
        machine->around.most_elements = machine->elements + MOST_IDLE_ELEMENTS;
    }
    return script_run_on(&dry->script, err);
}

/* Answers the waiting call with a random unit vector of `count` numbers, and runs on. */
static bool make_up_answer(struct dry_run *dry, size_t count, size_t width, struct error *err)
{
    const struct random_key key = random_key_derive(&dry->self->key, "made-up answers", 0);
    struct value *answer = value_blank(count, width, err);
    if (!answer) {
        return false;
    }
    random_normals(&key, dry->answers++, 0, count, answer->numbers);
    vector_normalise(answer->numbers, count);
    machine_answer(&dry->script.machine, answer);
    return run_on(dry, err);
}

/* Notes that the present stage takes `steps` more steps, in which it hears `users` users. */
static void note_steps(struct dry_run *dry, size_t steps, size_t users)
{
    struct forecast *forecast = dry->forecast;
    forecast->stages[forecast->stage_count - 1].steps += steps;
    dry->script.heard += users;
    if (users > 0) {
        forecast->private_stages = forecast->stage_count;
    }
}

static bool rehearse_ask(struct dry_run *dry, struct error *err)
{
    if (!script_pose_question(dry->self, &dry->script, err)) {
        return false;
    }
    const struct script_question *question = dry->script.question;
    dry->forecast->crowd = size_min(dry->forecast->crowd, question->users);
    note_steps(dry, 1, question->users);
    return make_up_answer(dry, question->map.d, question->width, err);
}

/* Notes what the started `part` spends, and for a shuffler its smallest crowd. */
static bool note_part(struct dry_run *dry, const struct learner_part *part, struct error *err)
{
    struct forecast *forecast = dry->forecast;
    const struct spend spend = part_spend(part);
    if (part->users.count > 0 && (!forecast->weakest || spend.trust > forecast->spend.trust)) {
        forecast->weakest = part->name;
    }
    forecast->spend = spend_worse(forecast->spend, spend);
    note_steps(dry, learner_planned_steps(part->learner), part->users.count);
    dry->public_fits += part->users.count == 0;
    if (!dry->for_shuffler) {
        return true;
    }
    size_t crowd;
    if (!part_crowd(part, &crowd, err) || !learner_foresee_crowd(part->learner, &crowd, err)) {
        return false;
    }
    forecast->crowd = size_min(forecast->crowd, crowd);
    return true;
}

static bool rehearse_fit(struct dry_run *dry, struct error *err)
{
    const struct part_host *host = &dry->self->host;
    bool by_numbers;
    struct learner_part *part =
        part_read_call(host, &dry->script.machine, dry->script.heard, &by_numbers, err);
    if (!part) {
        dry->certain = !by_numbers;
        return false;
    }
    const bool started = part_start(part, host, dry->script.parts++, false, err);
    dry->certain = started && !part_check_model(part, err);
    const bool noted = started && !dry->certain && note_part(dry, part, err);
    part_release(part);
    if (!noted) {
        return false;
    }
    return make_up_answer(dry, host->setup.d, 0, err);
}

/* Starts a new stage in the forecast, if the next step starts one. */
static bool note_stage(struct dry_run *dry, struct error *err)
{
    struct forecast *forecast = dry->forecast;
    const char *name = script_stage_ahead(dry->self, &dry->script);
    const size_t count = forecast->stage_count;
    if (count > 0 && (!name || strcmp(name, forecast->stages[count - 1].name) == 0)) {
        return true;
    }
    if (count < LEARNER_MAX_STAGES) {
        forecast->stages[forecast->stage_count++].name = name ? name : "script";
        return true;
    }
    if (dry->self->type->names_stages) {
        dry->certain = true;
        return script_refuse_stage(err);
    }
    forecast->crowded = true;
    return true;
}

/* Passes over what one or more steps of the real run would do. */
static bool rehearse_step(struct dry_run *dry, struct error *err)
{
    if (!cancel_poll(err) || !note_stage(dry, err)) {
        return false;
    }
    if (script_wait(&dry->script) == WAITS_AT_STAGE && !run_on(dry, err)) {
        return false;
    }
    switch (script_wait(&dry->script)) {
    case WAITS_AT_ASK:
        return rehearse_ask(dry, err);
    case WAITS_AT_FIT:
        return rehearse_fit(dry, err);
    default:
        note_steps(dry, 1, 0);
        return true;
    }
}

bool forecast_make(const struct script_run *self, bool for_shuffler, struct forecast *forecast,
                   struct error *err)
{
    struct dry_run dry = {self, forecast, .for_shuffler = for_shuffler};
    *forecast = (struct forecast){.crowd = SIZE_MAX};
    script_state_copy(&dry.script, &self->now);
    dry.script.machine.around.most_turns = for_shuffler ? 0 : MOST_TURNS;
    bool ok = run_on(&dry, err);
    while (ok && dry.script.state == MACHINE_WAITING && dry.public_fits < MOST_PUBLIC_FITS) {
        ok = rehearse_step(&dry, err);
    }
    const size_t most_elements = dry.script.machine.around.most_elements;
    const bool idled = most_elements > 0 && dry.script.machine.elements > most_elements;
    ok = ok || (idled && err->kind != ERROR_INTERRUPTED);
    forecast->complete = ok && (idled || dry.script.state == MACHINE_DONE);
    const bool overran = dry.script.machine.turns > MOST_TURNS;
    const bool fails = !ok && (for_shuffler || dry.certain || (dry.answers == 0 && !overran) ||
                               err->kind == ERROR_INTERRUPTED || err->kind == ERROR_NO_MEMORY);
    if (fails && err->kind != ERROR_INTERRUPTED) {
        backtrace_write(&dry.script.machine, err);
    }
    if (fails && for_shuffler && err->kind != ERROR_INTERRUPTED) {
        error_append(err,
                     " (in a dry run on made-up answers, by which trust=shuffle finds its crowds)");
    }
    script_state_free(&dry.script);
    return !fails;
}
