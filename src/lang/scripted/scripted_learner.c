/* A learner that is written in the language. Each of its steps is one `ask`.
 *
 * The learner is private whatever the script does, for three reasons. First, its machine is sealed
 * off from the session, and is given only n, d, ε, the public rows and its options. Second, all
 * that the script hears from a user is one report, which the run's randomizer makes from a value
 * that it has clipped, and which is 0 if the device fails. Third, users are asked in order and
 * `heard` only grows, so nobody answers two questions. */
#include "lang/scripted/scripted_learner.h"

#include "base/memory.h"
#include "lang/machine/backtrace.h"
#include "lang/machine/dispatch.h"
#include "lang/machine/undo.h"
#include "lang/scripted/question.h"
#include "learn/local/moment.h"
#include "learn/shown_message.h"
#include "privacy/server.h"

#include <stdlib.h>

const struct option_spec *const scripted_learner_options[] = {
    &option_eps, &moment_option_mechanism, &option_trust, &option_delta, &option_n,
    &option_m,   &option_reveal,           NULL};

/* How far the learner's script has run. A step works on a copy of this, so a step that fails
 * changes nothing. */
struct script_state {
    struct machine machine;
    struct draws draws;
    enum machine_state state;
    size_t heard; /* the users who have spoken */

    /* The question that the last `ask` put to the users, the release of their reports, and the
     * reports' mean. All are NULL if the step had no `ask`. */
    struct script_question *question;
    struct release *round;
    struct value *mean;
};

/* The learner's state in one run. */
struct script_run {
    struct learner base;
    const struct scripted_learner *type;
    struct points public;
    size_t users;
    struct random_key key;   /* of the draws that the users' functions make */
    struct release *release; /* of all the users; NULL if the script has no `ask` */
    struct script_state now;
    struct model model;
};

static void script_state_free(struct script_state *script)
{
    machine_free(&script->machine);
    release_close(script->round);
    question_free(script->question);
    value_release(script->mean);
}

/* Copies `script`, but leaves out the question that it last put to the users, and their reports.
 * The caller frees the copy. */
static void script_state_copy(struct script_state *copy, const struct script_state *script)
{
    *copy = (struct script_state){
        .draws = script->draws, .state = script->state, .heard = script->heard};
    machine_copy(&copy->machine, &script->machine);
    copy->machine.around.draws = &copy->draws;
}

/* Runs the script up to its next call of `ask`, or to its end. */
static bool run_on(struct script_state *script, struct error *err)
{
    script->state = machine_run(&script->machine, err);
    return script->state != MACHINE_FAILED;
}

/* Reads the `ask` at which the script waits into script->question. Fails if it asks more users than
 * have yet to speak. */
static bool pose_question(const struct script_run *self, struct script_state *script,
                          struct error *err)
{
    question_free(script->question);
    script->question =
        question_new(&script->machine, self->public, &self->key, script->heard == 0, err);
    if (!script->question) {
        return false;
    }
    const size_t asked = script->question->users, left = self->users - script->heard;
    if (asked > left) {
        return error_set(
            err,
            "this asks %s user%s, and only %s of the %s %s not spoken yet; nobody speaks twice",
            format_count(asked).text, plural(asked), format_count(left).text,
            format_count(self->users).text, left == 1 ? "has" : "have");
    }
    return true;
}

/* Puts the waiting question to the next users, and gives the script their mean report. No `try` in
 * the script sees a failure here. */
static bool ask_users(const struct script_run *self, struct script_state *script, struct error *err)
{
    if (!pose_question(self, script, err)) {
        return false;
    }
    const struct script_question *question = script->question;
    const struct users users = {script->heard, question->users};
    script->round = release_round(self->release, users, &question->map, err);
    if (!script->round) {
        return false;
    }
    struct value *mean = value_blank(question->map.d, question->width, err);
    script->mean = mean;
    if (!mean ||
        !server_sum_messages(script->round, (struct users){0, users.count}, mean->numbers, err)) {
        return false;
    }
    vector_scale(mean->numbers, 1 / (double)users.count, mean->numbers, mean->count);
    machine_answer(&script->machine, value_retain(mean));
    script->heard += users.count;
    return true;
}

/* The numbers of `operand` if they can be a halfspace's weights: `d` finite numbers. Else NULL. */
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
 * something else. Until the script returns, the model is its variable w, if that holds weights. */
static bool take_model(struct script_run *self, const struct script_state *script,
                       struct error *err)
{
    const struct machine *machine = &script->machine;
    const struct code *code = machine->frames[0].code;
    const size_t d = self->model.d;
    const double *w = NULL;
    for (size_t i = 0; i < code->local_count; i++) {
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
    }
    return true;
}

/* Runs the script through one call of `ask`, and on to the next call or to its end. */
static bool run_one_ask(const struct script_run *self, struct script_state *script,
                        struct error *err)
{
    if (script->state == MACHINE_RUNNING && !run_on(script, err)) {
        return false;
    }
    if (script->state != MACHINE_WAITING) {
        return true;
    }
    if (!ask_users(self, script, err)) {
        return false;
    }
    return run_on(script, err);
}

static bool step(struct learner *learner, struct error *err)
{
    struct script_run *self = (struct script_run *)learner;
    struct script_state next;
    struct undo undo = {.original = &self->now.machine};
    script_state_copy(&next, &self->now);
    next.machine.undo = &undo;
    if (!run_one_ask(self, &next, err) || !take_model(self, &next, err)) {
        backtrace_write(&next.machine, err);
        script_state_free(&next);
        undo_take_back(&undo);
        return false;
    }
    undo_keep(&undo);
    next.machine.undo = NULL;
    script_state_free(&self->now);
    self->now = next;
    self->now.machine.around.draws = &self->now.draws;

    /* The number of steps to come is a guess: that the script goes on asking as many users at a
     * time until none are left. */
    size_t more = 0;
    if (next.state != MACHINE_DONE) {
        more = size_max(1, (self->users - next.heard) / next.question->users);
    }
    learner->stages[0].steps = learner->step + 1 + more;
    return true;
}

/* Lowers `*crowd` to the fewest users that the script asks at once, in a dry run whose answers are
 * random unit vectors. No user is asked. */
static bool foresee_crowd(const struct learner *learner, size_t *crowd, struct error *err)
{
    const struct script_run *self = (const struct script_run *)learner;
    const struct random_key key = random_key_derive(&self->key, "made-up answers", 0);
    struct script_state dry_run;
    script_state_copy(&dry_run, &self->now);
    bool ok = run_on(&dry_run, err);
    for (uint64_t round = 0; ok && dry_run.state == MACHINE_WAITING; round++) {
        struct value *mean = NULL;
        if (pose_question(self, &dry_run, err)) {
            mean = value_blank(dry_run.question->map.d, dry_run.question->width, err);
        }
        if (!mean) {
            ok = false;
            break;
        }
        random_normals(&key, round, 0, mean->count, mean->numbers);
        vector_normalise(mean->numbers, mean->count);
        *crowd = size_min(*crowd, dry_run.question->users);
        dry_run.heard += dry_run.question->users;
        machine_answer(&dry_run.machine, mean);
        ok = run_on(&dry_run, err);
    }
    if (!ok && err->kind != ERROR_INTERRUPTED) {
        backtrace_write(&dry_run.machine, err);
        error_append(err,
                     " (in a dry run on made-up answers, by which trust=shuffle finds its crowds)");
    }
    script_state_free(&dry_run);
    return ok;
}

/* Says in words what the last step did. */
static void describe(const struct learner *learner, struct text *out)
{
    const struct script_run *self = (const struct script_run *)learner;
    const struct script_state *now = &self->now;
    if (now->question) {
        const size_t users = now->question->users;
        const struct randomizer *randomizer = &release_message(now->round)->parts[0].randomizer;
        text_printf(out,
                    "%s user%s sent one %s report of %s. The mean has length %.3g, with noise of "
                    "length about %.2g",
                    format_count(users).text, users == 1 ? " has" : "s have each",
                    randomizer->type->name, now->question->function->name.text,
                    vector_norm(now->mean->numbers, now->mean->count),
                    sqrt((double)randomizer->d * randomizer->variance / (double)users));
    } else {
        text_add(out, "the script ran to its end, and asked nobody");
    }
}

/* Publishes one variable of the script, if it holds numbers or a single string. */
static void publish_local(struct named_values *out, const char *name, const struct operand *local,
                          enum knower knower, const char *meaning)
{
    const struct value *value = local->kind == OPERAND_VALUE ? local->value : NULL;
    if (operand_is_number(*local)) {
        publish_number(out, knower, name, local->number, meaning);
    } else if (value && (value->kind & VALUE_ARRAY) && value->count > 0) {
        publish(out, (struct named_value){name, meaning, knower, .numbers = value->numbers,
                                          value->count, value->width});
    } else if (value && value->count == 1) {
        publish(out, (struct named_value){name, meaning, knower, .text = value->texts[0]});
    }
}

/* Publishes the variables of every call that is under way, and what the last `ask` gave. */
static void publish_values(const struct learner *learner, struct named_values *out)
{
    static const char *const givens[] = {"the users", "the features", "what each user spends",
                                         "the public rows"};
    const struct script_state *now = &((const struct script_run *)learner)->now;
    const struct machine *machine = &now->machine;
    for (size_t f = 0; f < machine->frame_count; f++) {
        const struct frame *frame = &machine->frames[f];
        const size_t options = frame->routine->definition->parameter_count;
        for (size_t i = 0; i < frame->code->local_count; i++) {
            const bool given = f == 0 && i < options + GIVEN_COUNT;
            const char *meaning = "a variable of the script";
            if (given) {
                meaning = i < options ? "an option" : givens[i - options];
            }
            publish_local(out, frame->code->locals[i], &machine->stack[frame->base + i],
                          given ? BY_ALL : BY_SERVER, meaning);
        }
    }
    if (now->question) {
        const size_t d = now->mean->count;
        const struct shown_message last = publish_sender(out, now->round, now->question->users - 1);
        publish_vector(out, ONLY_USER, "true_z", last.truth, d, "what the user reports on");
        publish_vector(out, BY_SERVER, "r", last.sent, d, "the user's report");
        publish_vector(out, BY_SERVER, "answer", now->mean->numbers, d,
                       "the mean report of the last ask");
        publish_vector(out, ONLY_WATCHER, "true_answer",
                       true_mean_message(out, now->round, (struct users){0, now->question->users}),
                       d, "that mean with no noise");
        publish_number(out, BY_ALL, "heard", (double)now->heard, "users so far");
    }
}

static void release(struct learner *learner)
{
    struct script_run *self = (struct script_run *)learner;
    script_state_free(&self->now);
    release_close(self->release);
}

static const struct learner_plan plan = {
    .size = sizeof(struct script_run),
    .stages = {{"script", step, describe, 1}},
    .publish = publish_values,
    .release = release,
    .foresee_crowd = foresee_crowd,
};

static const struct instruction *current_instruction(const struct script_state *script)
{
    return machine_instruction(&script->machine, script->machine.frame_count - 1);
}

/* Writes the listing, with marks on the lines that ran last and the line that comes next. */
static void list(struct listing *out)
{
    const struct script_state *last =
        out->last ? &((const struct script_run *)out->last)->now : NULL;
    const struct script_state *next =
        out->next ? &((const struct script_run *)out->next)->now : NULL;
    struct script_marks marks = {0};
    if (last && last->question) {
        marks.asked = last->question->ask;
    }
    if (last && last->state == MACHINE_DONE) {
        marks.returned = current_instruction(last);
    }
    if (next) {
        marks.next =
            next->state == MACHINE_WAITING ? current_instruction(next) : next->machine.next;
    }
    script_listing_write(&((const struct scripted_learner *)out->type)->listing, marks, out);
}

/* Gives the script its options and n, d, eps and public, on a machine that sees no globals. */
static void start_script(struct script_run *self, const struct learner_setup *setup)
{
    const struct routine *routine = self->type->sources.routines[0];
    const size_t options = routine->definition->parameter_count;
    struct operand locals[MOST_PARAMETERS + GIVEN_COUNT];
    for (size_t i = 0; i < options; i++) {
        locals[i] = operand_number(settings_number(setup->settings, &self->type->parameters[i]));
    }
    locals[options + GIVEN_N] = operand_number((double)self->users);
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

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    struct learner *learner = learner_new(&plan);
    struct script_run *self = (struct script_run *)learner;
    self->type = (const struct scripted_learner *)setup->type;
    self->public = (struct points){setup->public.x, setup->public.count, setup->d};
    self->users = setup->users.count;
    self->key = random_key_derive(&setup->key, "devices", 0);
    start_script(self, setup);
    const struct randomizer_type *mechanism = learner_mechanism(setup);
    struct randomizer randomizer;
    const size_t length = mechanism->one_number ? 1 : setup->d;
    if (!learner_halfspace(learner, &self->model, setup->d, err) ||
        !randomizer_init(&randomizer, mechanism, length, setup->settings, err)) {
        return learner_finish(learner, false);
    }
    if (setup->population) {
        const struct random_key key = random_key_derive(&setup->key, "reports", 0);
        self->release = release_open_rounds(setup->population, setup->type->name, setup->users,
                                            &randomizer, &key);
    }
    return learner_finish(learner, true);
}

/* A script that has no `ask` reads only the public rows. */
static enum access access_public(const struct settings *settings)
{
    (void)settings;
    return ACCESS_PUBLIC;
}

struct scripted_learner *scripted_learner_new(struct library *library,
                                              const struct routine *routine)
{
    const struct definition *definition = routine->definition;
    struct scripted_learner *made = xcalloc(1, sizeof *made);
    made->sources = sources_of(library, routine);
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
        .access = made->sources.asks ? learner_access_local : access_public,
        .list = list,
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
