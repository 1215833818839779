/* Creating a run, the loop that advances it, and going back. */
#include "run/run.h"

#include "base/memory.h"
#include "data/recipe.h"
#include "learn/trust.h"
#include "numeric/vector.h"
#include "privacy/population.h"
#include "run/checkpoints.h"
#include "run/shuffled.h"
#include "run/start.h"

#include <stdlib.h>

/* A stage keeps a checkpoint for each of its first steps, where the model changes most, and about
 * STAGE_CHECKPOINTS more that are evenly spaced. */
enum { FIRST_CHECKPOINTS = 10, STAGE_CHECKPOINTS = 100 };

struct run *run_new(const char *name, const struct settings *settings, enum task task)
{
    struct run *run = xcalloc(1, sizeof *run);
    run->name = xstrdup(name);
    settings_merge(&run->settings, settings);
    run->task = task;
    run->ledger = ledger_new();
    run->weak.error = NAN;
    run->latest.error = NAN;
    return run;
}

void run_free(struct run *run)
{
    if (!run) {
        return;
    }
    learner_destroy(run->learner);
    population_free(run->population);
    checkpoints_keep_first(run, 0);
    words_free(&run->watch.names);
    free(run->checkpoints);
    model_free(&run->weak.model);
    model_free(&run->latest.model);
    memory_free(run->start);
    ledger_release(run->ledger);
    dataset_release(run->data);
    recipe_release(run->recipe);
    settings_free(&run->settings);
    settings_free(&run->local_settings);
    free(run->saved_options);
    free(run->name);
    free(run);
}

/* Lowers `count`, the number of rows of this `kind`, to what `option` (n= or m=) asks for. Fails if
 * it asks for more than there are. */
static bool take_rows(const struct run *run, const struct option_spec *option, const char *kind,
                      size_t *count, struct error *err)
{
    const size_t asked = settings_count_or(&run->settings, option, *count);
    if (asked > *count) {
        return error_blame(err, option->name, "%s=%zu is more than the %s %s row%s of this data",
                           option->name, asked, format_count(*count).text, kind, plural(*count));
    }
    *count = asked;
    return true;
}

/* Returns the key of the run's shuffle. Each learner has its own, as it has its own noise. If two
 * learners' messages were shuffled into the same order, the server could pair up each user's two
 * messages. */
static struct random_key shuffler_key(const struct run *run)
{
    const struct random_key shuffler = random_key_derive(&run->request.key, "the shuffler", 0);
    return random_key_derive(&shuffler, run->name, 0);
}

/* Creates the run's learner, and hands it only what its access allows: the public rows, a
 * population to ask, or the private rows themselves. */
static bool create_learner(struct run *run, struct error *err)
{
    const struct learner_type *type = run->request.type;
    struct rows private = dataset_private(run->data);
    const struct rows test = dataset_test(run->data);
    struct learner_setup setup = {
        .settings = &run->settings,
        .key = random_key_derive(&run->request.key, run->name, 0),
        .task = run->task,
        .d = run->data->d,
        .public = dataset_public(run->data),
        .mechanism = run->request.mechanism,
        .start = run->start,
        .gamma = run->data->gamma,
        .asked = rows_points(&test),
    };
    if (!take_rows(run, &option_n, "private", &private.count, err) ||
        !take_rows(run, &option_m, "public", &setup.public.count, err)) {
        return false;
    }
    const enum access access = type->access(&run->settings);
    if (access != ACCESS_PUBLIC) {
        if (private.count == 0) {
            return error_set(err, "%s needs private rows, and this data has none", run->name);
        }
        run->users = (struct users){0, private.count};
        setup.users = run->users;
    }
    if (access == ACCESS_LOCAL) {
        run->population = population_new(&private, run->ledger);
        population_number_rows(run->population, run->data->dealt_from);
        setup.population = run->population;
        if (type->has_parts) {
            setup.private = private;
        }
    } else if (access == ACCESS_CURATOR) {
        setup.private = private;
        setup.ledger = run->ledger;
    }
    if (access == ACCESS_LOCAL && trust_asked(&run->settings) == TRUST_SHUFFLE) {
        const struct random_key secret = shuffler_key(run);
        run->learner = shuffled_create(type, setup, &private, &secret, &run->local_settings, err);
    } else {
        run->learner = learner_create(type, &setup, err);
    }
    if (!run->learner) {
        return false;
    }
    if (access == ACCESS_CURATOR && run->ledger->count == 0) {
        ledger_forfeit(run->ledger, run->name, run->users, "it reads the private rows directly");
    }
    if (run->data->exposure) {
        ledger_forfeit(run->ledger, run->name, (struct users){0, private.count},
                       run->data->exposure);
    }
    return true;
}

/* Creates the learner and takes the first checkpoint. A learner that reads no private rows starts
 * in its public stage, so its first model is the weak one. */
static bool begin(struct run *run, struct error *err)
{
    if (!create_learner(run, err)) {
        return false;
    }
    if (run->users.count == 0) {
        checkpoint_take_model(&run->weak, run, 0);
    }
    checkpoints_add(run, 0);
    return true;
}

/* Returns a new run that holds `request`, but has no learner yet. */
static struct run *run_for(const struct run_request *request)
{
    struct run *run = run_new(request->type->name, request->settings, request->data->task);
    run->data = dataset_retain(request->data);
    run->request = *request;
    run->request.settings = &run->settings;
    run->request.from = NULL;
    run->request.source = NULL;
    run->request.mechanism = learner_mechanism(
        &(struct learner_setup){.settings = request->settings, .mechanism = request->mechanism});
    return run;
}

/* Works out the run's starting weights, if any. A run that starts from another's weights inherits
 * its spend, and one that starts from other computed weights has no guarantee. */
static bool resolve_start(struct run *run, const struct run_request *request, struct error *err)
{
    const struct run *from = request->from;
    const struct model *model = from ? run_model(from) : NULL;
    if (from && !model_is_one_vector(model)) {
        return error_blame(err, "from", "from= needs a run whose model is a halfspace; this %s %s",
                           from->name, run_done(from) ? "run's is not" : "run has none yet");
    }
    if (from || request->source) {
        run->inherited = run_spend(from ? from : request->source);
        run->request.w_computed = false;
    } else if (request->w_computed) {
        run->inherited = guarantee_spend((struct guarantee){.trust = TRUST_NONE});
    }
    return start_resolve(&run->settings, model, run->data, &run->request.key, &run->start, err);
}

struct run *run_create(const struct run_request *request, struct error *err)
{
    const double began = clock_seconds();
    struct run *run = run_for(request);
    if (!resolve_start(run, request, err) || !begin(run, err)) {
        run_free(run);
        return NULL;
    }
    run->seconds = clock_seconds() - began;
    return run;
}

/* Brings the new run `copy` to the state of `run`, by giving it the same start and taking the same
 * steps. */
static bool replay(struct run *copy, const struct run *run, struct error *err)
{
    copy->ledger->posted = run->ledger->posted;
    copy->inherited = run->inherited;
    if (run->start) {
        copy->start = memory_alloc(run->data->d, sizeof *copy->start, "the starting weights", err);
        if (!copy->start) {
            return false;
        }
        vector_copy(copy->start, run->start, run->data->d);
    }
    copy->watch.read = run->watch.read;
    for (uint32_t i = 0, code = 0; i < run->watch.names.count; i++) {
        const char *name = words_at(&run->watch.names, i);
        if (!words_add(&copy->watch.names, name, strlen(name), &code, err)) {
            return false;
        }
    }
    if (!begin(copy, err)) {
        return false;
    }
    if (run->steps == 0) {
        return true; /* a stop at 0 steps would mean no stop at all */
    }
    return run_advance(copy, (struct run_stop){.steps = run->steps}, err);
}

struct run *run_clone(const struct run *run, struct error *err)
{
    if (!run->learner) {
        error_set(err, "a restored run is finished");
        return NULL;
    }
    struct run *copy = run_for(&run->request);
    if (!replay(copy, run, err)) {
        run_free(copy);
        return NULL;
    }
    copy->seconds = run->seconds;
    return copy;
}

/* Takes one step, and a checkpoint if one is due. */
static bool take_step(struct run *run, struct error *err)
{
    struct learner *learner = run->learner;
    const size_t stage = learner->stage;
    if (!cancel_poll(err) || !learner_step(learner, err)) {
        return false;
    }
    run->steps++;
    if (learner->stage != stage) {
        run->stage_ends[stage] = run->steps;
        if (learner->stage == learner->public_stage) {
            checkpoint_take_model(&run->weak, run, stage);
        }
        checkpoints_add(run, stage);
    } else if (learner->step <= FIRST_CHECKPOINTS ||
               learner->step % size_groups(learner->stages[stage].steps, STAGE_CHECKPOINTS) == 0) {
        checkpoints_add(run, stage);
    }
    return true;
}

bool run_advance(struct run *run, struct run_stop stop, struct error *err)
{
    const double began = clock_seconds();
    double looked = began;
    size_t stride = 1; /* steps between looks at the clock, which can cost as much as a step */
    bool going = true;
    for (size_t taken = 1; !run_done(run); taken++) {
        going = take_step(run, err);
        const bool stage_ended = run->learner->step == 0;
        if (!going || taken == stop.steps || (stop.stage_end && stage_ended)) {
            break;
        }
        if (stop.seconds > 0 && (stage_ended || taken % stride == 0)) {
            const double now = clock_seconds();
            if (now - began >= stop.seconds) {
                break;
            }
            if (stage_ended) {
                stride = 1; /* the next stage's steps may be far slower */
            } else if (now - looked < 1e-4) {
                stride *= 2;
            }
            looked = now;
        }
    }
    run->seconds += clock_seconds() - began;
    return going;
}

/* Brings the run's new learner to step `steps`, from the last checkpoint before it that kept the
 * learner's state. */
static bool replay_learner(const struct run *run, size_t steps, struct progress *progress,
                           struct error *err)
{
    enum { STEPS_PER_REPORT = 64 };
    for (size_t done = checkpoints_resume(run, run->learner, steps); done < steps; done++) {
        const bool report = done % STEPS_PER_REPORT == 0;
        if (!progress_report(report ? progress : NULL, "replaying", (double)done, (double)steps,
                             err) ||
            !learner_step(run->learner, err)) {
            return false;
        }
    }
    return cancel_poll(err);
}

/* Drops all that the run has recorded after step `steps`, to which its learner has been taken
 * back. */
static void forget_after(struct run *run, size_t steps)
{
    size_t kept = run->checkpoint_count;
    while (kept > 0 && run->checkpoints[kept - 1].step > steps) {
        kept--;
    }
    checkpoints_keep_first(run, kept);
    for (size_t stage = run->learner->stage; stage < LEARNER_MAX_STAGES; stage++) {
        run->stage_ends[stage] = 0;
    }
    if (run->weak.step > steps) {
        model_free(&run->weak.model);
        run->weak = (struct checkpoint){.error = NAN};
    }
    run->latest.error = NAN;
    run->steps = steps;
}

bool run_rewind(struct run *run, size_t steps, struct progress *progress, struct error *err)
{
    /* The old learner, population and ledger are set aside until the replay has succeeded. In the
     * end `spare` holds whichever three are not kept. */
    struct run spare = *run;
    run->learner = NULL;
    run->population = NULL;
    run->ledger = ledger_new();
    run->ledger->posted = spare.ledger->posted; /* it stands for the same releases */
    bool ok = create_learner(run, err);
    if (ok) {
        ok = replay_learner(run, steps, progress, err);
    }
    if (ok) {
        forget_after(run, steps);
    } else {
        const struct run failed = *run;
        run->learner = spare.learner;
        run->population = spare.population;
        run->ledger = spare.ledger;
        spare = failed;
    }
    learner_destroy(spare.learner);
    population_free(spare.population);
    ledger_release(spare.ledger);
    return ok;
}

bool run_done(const struct run *run)
{
    return !run->learner || learner_done(run->learner);
}

const char *run_stage(const struct run *run)
{
    return run_done(run) ? "done" : run->learner->stages[run->learner->stage].name;
}

size_t run_planned_steps(const struct run *run)
{
    return run->learner ? learner_planned_steps(run->learner) : 0;
}

void run_describe_step(const struct run *run, struct text *out)
{
    if (!run->learner || run->steps == 0) {
        text_add(out, run->learner ? "No step has been taken yet." : "Restored from a file.");
        return;
    }
    text_printf(out, "Step %s: ", format_count(run->steps).text);
    learner_describe(run->learner, out);
    if (out->bytes[out->length - 1] != '.') {
        text_add_char(out, '.');
    }
}

const struct model *run_model(const struct run *run)
{
    return run->learner ? run->learner->model : &run->latest.model;
}

struct spend run_spend(const struct run *run)
{
    /* A run that starts from another and reads no private rows only post-processes, which is
     * free. */
    return run->ledger->count > 0 ? ledger_total(run->ledger, TRUST_NONE) : run->inherited;
}

const char *run_forfeit_reason(const struct run *run)
{
    for (size_t i = 0; i < run->ledger->count; i++) {
        if (run->ledger->entries[i].reason) {
            return run->ledger->entries[i].reason;
        }
    }
    if (run_spend(run).trust != TRUST_NONE) {
        return NULL;
    }
    if (run->request.w_computed) {
        return "w= was computed, and may tell of private rows";
    }
    return run->learner ? "it starts from a run that has none" : "the saved run had none";
}
