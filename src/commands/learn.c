/* learn and start: make a run, and finish it or leave it before its first step. */
#include "commands/charges.h"
#include "lang/command/command.h"
#include "lang/session/mentions.h"
#include "lang/session/state.h"
#include "learn/registry.h"
#include "run/variables.h"

#include <string.h>

enum { WORD_LEARNER, WORD_DATA };

static const struct option_spec option_watch = {
    "watch",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "variables or fields to add to run.history; a vector counts by its length",
};

/* Whether `call` has a w= that uses a variable or a function of the user's. */
static bool w_is_computed(const struct call *call)
{
    for (size_t i = 0; i < call->statement->word_count; i++) {
        const struct word *word = &call->statement->words[i];
        if (span_is(word->key, option_start_w.name)) {
            return mentions_anything(call->session, word->value);
        }
    }
    return false;
}

/* The run in the session whose model has exactly the weights `w`, or NULL. If several have, it is
 * the one that spent most. The value stays the session's. */
static const struct value *run_with_weights(const struct session *session, const struct setting *w)
{
    const struct value *found = NULL;
    for (size_t i = 0; i < session->variables.count; i++) {
        const struct value *value = session->variables.items[i].value;
        if (value->kind != VALUE_RUN) {
            continue;
        }
        const struct model *model = run_model(value->run);
        const bool same = model_is_one_vector(model) && model->d == w->count &&
                          memcmp(model->w, w->numbers, w->count * sizeof *w->numbers) == 0;
        if (same && (!found || run_spend(value->run).eps > run_spend(found->run).eps)) {
            found = value;
        }
    }
    return found;
}

/* Makes the run that `call` asks for, and charges it to the data set. The caller releases the
 * value. */
static struct value *create(const struct call *call, struct error *err)
{
    const struct value *data = call_argument(call, WORD_DATA)->value;
    const struct value *from = call_object(call, "from");
    if (from && from->kind != VALUE_RUN) {
        error_blame(err, "from", "from= takes a run, not %s", value_noun(from).text);
        return NULL;
    }
    const struct setting *w = settings_find(&call->subject_settings, option_start_w.name);
    const bool computed = w && w->spec == &option_start_w && w_is_computed(call);
    const struct value *source = computed ? run_with_weights(call->session, w) : from;
    const struct run_request request = {
        .type = learners[call_argument(call, WORD_LEARNER)->index],
        .settings = &call->subject_settings,
        .data = data->data,
        .key = call->key,
        .from = from ? from->run : NULL,
        .w_computed = computed,
        .source = source ? source->run : NULL,
    };
    struct run *run = create_for_budget(data, &request, err);
    const struct setting *watch = settings_find(&call->settings, option_watch.name);
    if (!run) {
        return NULL;
    }
    if (watch && !run_watch(run, (const char *const *)watch->words, watch->count, err)) {
        run_free(run);
        return NULL;
    }
    if (!charge_run(call, data, source, run, err)) {
        run_free(run);
        return NULL;
    }
    if (source) {
        return value_run(run, source->ledger);
    }
    return value_run(run, computed ? NULL : data->ledger);
}

static bool start(struct call *call, struct error *err)
{
    struct value *result = create(call, err);
    if (result) {
        call_yield(call, result);
    }
    return result != NULL;
}

/* Makes a run and takes it to its end. If the user pauses it instead, a saved session gets a
 * `start` and the steps that were taken, so that its replay stops at the same place. */
static bool learn(struct call *call, struct error *err)
{
    struct value *result = create(call, err);
    if (!result) {
        return false;
    }
    struct run *run = result->run;
    call_yield(call, result);
    const bool ok = run_view_finish(run, session_view_mode(call->session), err);
    if (!run_done(run) && (ok || err->kind == ERROR_INTERRUPTED)) {
        call_replay_as(call, "start");
        if (run->steps > 0) {
            call_replay(call, "step %s %zu", call_result_name(call, VALUE_RUN), run->steps);
        }
    } else if (!ok && err->kind != ERROR_INTERRUPTED) {
        charge_failed_run(call);
    }
    return ok;
}

const struct command command_learn = {
    .name = "learn",
    .group = GROUP_LEARNING,
    .usage = "learn METHOD [DATA] [OPTION=VALUE]...",
    .summary = "learn a model from a data set",
    .manual =
        "Runs a learning method on a data set, by default the newest. It reports the model's test "
        "error and the privacy that was really spent. The result is called a run, and is stored "
        "in the variable 'run'.\n\n"
        "eps= sets the privacy parameter ε, which is 1 by default; smaller is more private. n= "
        "and m= limit how many private and public rows are used. 'help METHOD' lists a method's "
        "other options. Good methods to try first are moment and selftrain.\n\n"
        "At a terminal you watch the run live, slowed to a few seconds ('set pace=' changes "
        "that). Space pauses, f finishes at full speed, and ? explains the screen. 'help keys' "
        "lists all the keys. At the prompt, q and Ctrl-C leave the run paused, and 'step' or "
        "'continue' takes it on. In a script, q finishes the run unwatched, and Ctrl-C ends the "
        "script.",
    .example = "generate mixture d=50 n=2000\n"
               "learn selftrain eps=1\n"
               "print run.weak, run.error",
    .words = {{"METHOD", WORD_SUBJECT, NEED_GIVEN, .catalog = &catalog_learners},
              {"DATA", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_watch),
    .result = RESULT_STORED,
    .random = true,
    .run = learn,
};

const struct command command_start = {
    .name = "start",
    .group = GROUP_STEPPING,
    .usage = "start METHOD [DATA] [OPTION=VALUE]...",
    .summary = "set up a learner, stopped before its first step",
    .manual =
        "Takes the same methods and options as 'learn', but waits before the first step. Move the "
        "run on with 'step', 'trace', 'next' or 'continue'. However you step it, it ends with the "
        "model that 'learn' would give. Its whole privacy cost is charged to the budget at once.",
    .example = "generate mixture d=50 n=2000\n"
               "start selftrain eps=1\n"
               "step\n"
               "continue",
    .words = {{"METHOD", WORD_SUBJECT, NEED_GIVEN, .catalog = &catalog_learners},
              {"DATA", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_watch),
    .result = RESULT_STORED,
    .random = true,
    .run = start,
};
