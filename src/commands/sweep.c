/* sweep: every combination of methods and options, many times over. */
#include "commands/experiment_call.h"
#include "study/sweep/manifest.h"
#include "study/sweep/shard.h"

#include <stdlib.h>

static const struct option_spec option_trials = {
    "trials",        .type = OPTION_COUNT, .min = 1,
    .max = MAX_RUNS, .number = 10,         .help = "how often to run each combination",
};
static const struct option_spec option_measure = {
    "measure",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "other numbers of a run to average, such as auc; run_NAME where NAME is a key too",
};
static const struct option_spec option_raw = {
    "raw",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .help = "give a row for each trial",
};
static const struct option_spec option_shard = {
    "shard",
    .type = OPTION_TEXT,
    .computed = "the whole sweep",
    .help = "run part I of N, written I/N, for merge to put together",
};

/* Reads shard= into `shard`, which is {1, 1} if the option was left out. */
static bool read_shard(const struct call *call, struct shard *shard, struct error *err)
{
    const char *text = settings_word(&call->settings, &option_shard);
    *shard = (struct shard){1, 1};
    if (!text) {
        return true;
    }
    if (!shard_parse(text, shard, err)) {
        return false;
    }
    if (!call->seed_chosen) {
        return error_blame(err, "shard",
                           "shards must share a seed, and none was set; add seed=1, or any number");
    }
    return true;
}

static bool read_measures(const struct call *call, struct trials *trials, struct error *err)
{
    const struct setting *measures = settings_find(&call->settings, option_measure.name);
    bool ok = true;
    for (size_t i = 0; ok && measures && i < measures->count; i++) {
        ok = trials_add_measure(trials, measures->words[i], err);
    }
    return ok;
}

/* Runs the sweep and yields its table. After Ctrl-C it fails, but still yields a table of the
 * trials that finished. */
static bool run_and_yield(struct call *call, struct sweep *sweep, struct shard shard,
                          struct error *err)
{
    const bool sharded = settings_has(&call->settings, &option_shard);
    char *plan = sharded ? manifest_write(sweep, err) : NULL;
    if (sharded && !plan) {
        return false;
    }
    struct progress *progress = experiment_watch(&sweep->experiment, call, "sweep");
    const bool finished = sweep_run(sweep, shard, progress, err);
    study_view_close(progress);
    struct table *table = NULL;
    if (finished || (err->kind == ERROR_INTERRUPTED && trials_finished(&sweep->trials) > 0)) {
        table = sharded ? shard_table(sweep, shard, plan, err) : sweep_table(sweep, err);
    }
    free(plan);
    const bool yielded = call_yield_table(call, table);
    return yielded && finished;
}

static bool run_sweep(struct call *call, struct error *err)
{
    struct sweep sweep = {
        .repeats = settings_count(&call->settings, &option_trials),
        .raw = settings_yes(&call->settings, &option_raw),
    };
    struct shard shard;
    const bool ok = read_shard(call, &shard, err) && read_measures(call, &sweep.trials, err) &&
                    experiment_from_call(&sweep.experiment, call, 0, err) &&
                    sweep_prepare(&sweep, err) && run_and_yield(call, &sweep, shard, err);
    sweep_free(&sweep);
    return ok;
}

const struct command command_sweep = {
    .name = "sweep",
    .group = GROUP_STUDY,
    .usage = "sweep METHOD[,METHOD]... [DATA] [on=DATA,...] [KEY=LIST]... [OPTION=VALUE]...",
    .summary = "measure the error over every combination of options",
    .manual =
        "Runs each method with each combination of the lists, on all cores. Every trial draws "
        "generated data afresh, with as many rows as n= and m= ask, or splits loaded data afresh. "
        "All methods see the same draw. DATA is the newest data set by default; on= runs over "
        "several, and adds the column dataset.\n\n"
        "A KEY is an option of a method or of the data's generator. If both have an option of that "
        "name, write method.KEY= or data.KEY=. Only n=, m= and a built-in generator's margin "
        "gamma= set both, since each is one quantity. On loaded data, public= limits the rows that "
        "a "
        "method reads, and data.public= changes the split. Where a key does not apply to a method, "
        "the table shows n/a.\n\n"
        "The table has a row for each combination: method, the keys, error (the mean), sd, low and "
        "high (a 95% interval for the mean), median, weak (the mean before the public stage) and "
        "trials. Where they apply, it also has failed (trials left out of the means), guarantee "
        "(local, shuffle, central or none), ignored (the keys that did not apply) and partial. "
        "Ctrl-C at the prompt keeps the finished trials.\n\n"
        "A sweep is a simulation, and is not charged to the budget. Choosing options by its test "
        "errors is not covered by any guarantee.",
    .example = "generate sphere d=5 n=2000 public=500 test=1000\n"
               "sweep moment,hinge eps=1,2,4 trials=5",
    .words = {{"METHOD", WORD_SUBJECTS, NEED_GIVEN, .catalog = &catalog_learners},
              {"DATA", WORD_OBJECT, NEED_OPTIONAL, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&experiment_option_on, &option_trials, &option_measure, &option_raw,
                            &option_shard),
    .further = FURTHER_SWEPT,
    .result = RESULT_STORED,
    .random = true,
    .run = run_sweep,
};
