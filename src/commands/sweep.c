/* sweep: every combination of methods and options, many times over. */
#include "commands/experiment_call.h"
#include "study/sweep/manifest.h"
#include "study/sweep/shard.h"

#include <stdlib.h>

static const struct option_spec option_trials = {
    "trials",        .type = OPTION_COUNT, .min = 1,
    .max = MAX_RUNS, .number = 10,         .help = "how many times to run each combination",
};
static const struct option_spec option_measure = {
    "measure",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "other fields of a run to average, such as auc; write run_NAME if NAME is also an "
            "option",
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
        "The example runs two methods at three values of eps, five times each, and gives a table "
        "of their mean errors. 'plot' then draws the table. A sweep runs each method with every "
        "combination of the lists, on all cores. Ctrl-C at the prompt keeps the trials that have "
        "finished.\n\n"
        "DATA is the newest data set by default. on= runs over several data sets, and adds the "
        "column dataset. Each trial draws generated data afresh, with as many rows as n= and m= "
        "ask for, or splits loaded data afresh. Within a trial, all methods see the same data.\n\n"
        "The table has a row for each combination. error is the mean test error, sd is its "
        "standard deviation, and median is its median. low and high are the ends of a 95% "
        "interval for the mean. weak is the mean error before the public stage, and trials counts "
        "the runs.\n\n"
        "Four more columns appear when they apply. failed counts the trials that were left out of "
        "the means. guarantee is local, shuffle, central or none. ignored names the options that "
        "did not apply, and partial marks a sweep that was stopped early.\n\n"
        "A KEY is an option of a method or of the data's generator. If both have an option of "
        "that name, write method.KEY= or data.KEY=. The exceptions are n=, m= and a built-in "
        "generator's margin gamma=, which set both. On loaded data, public= limits the rows that "
        "a method reads, and data.public= changes the split. The table shows n/a where a key does "
        "not apply to a method.\n\n"
        "A sweep is a simulation, and is not charged to the budget. If you choose options by a "
        "sweep's test errors, no privacy guarantee covers that choice.",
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
