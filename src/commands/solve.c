/* solve: the measured sample complexity. */
#include "study/sweep/solve.h"

#include "base/memory.h"
#include "commands/experiment_call.h"
#include "study/sweep/search.h"

#include <stdlib.h>
#include <string.h>

static const struct option_spec option_error = {
    "error",
    .type = OPTION_NUMBERS,
    .min = 0,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .computed = "none",
    .help = "the test error to reach, or a list of them",
};
static const struct option_spec option_weak = {
    "weak",
    .type = OPTION_NUMBERS,
    .min = 0,
    .max = 1,
    .ends = ENDS_OPEN_MAX,
    .computed = "none",
    .help = "in place of error=, the error to reach before the public stage",
};
static const struct option_spec option_max = {
    "max",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1e12,
    .ends = ENDS_OPEN_MIN,
    .computed = "2M generated rows, all loaded rows, eps=100, or 64 times another option's value",
    .help = "the largest value to try",
};
static const struct option_spec option_trials = {
    "trials",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 100000,
    .computed = "enough for a 95% interval: 36 at beta=0.1, and at least 25",
    .help = "the runs at each value; more give a narrower interval",
};
static const struct option_spec option_beta = {
    "beta",        .type = OPTION_NUMBER, .min = 0.0001,
    .max = 0.9999, .number = 0.1,         .help = "the chance with which a run may miss the target",
};

/* Makes the experiment of `call`. Two numbers that are given for the unknown are no axis, but the
 * ends of the search, and go into `request`. The caller frees the experiment. */
static bool make_experiment(struct experiment *experiment, const struct call *call,
                            struct solve_request *request, struct error *err)
{
    struct call rest = *call;
    rest.pairs = xcalloc(call->pair_count + 1, sizeof *rest.pairs);
    rest.pair_count = 0;
    for (size_t i = 0; i < call->pair_count; i++) {
        const struct pair *pair = &call->pairs[i];
        if (strcmp(pair->key, request->unknown) == 0 && pair->value->kind == VALUE_NUMBERS &&
            pair->value->count == 2) {
            request->ends = pair->value->numbers;
        } else {
            rest.pairs[rest.pair_count++] = *pair;
        }
    }
    const bool ok = experiment_from_call(experiment, &rest, 1, err);
    free(rest.pairs);
    return ok;
}

static bool run_solve(struct call *call, struct error *err)
{
    const struct settings *settings = &call->settings;
    const bool weak = settings_has(settings, &option_weak);
    if (weak == settings_has(settings, &option_error)) {
        return error_set(err, "solve needs one target, such as error=0.1 or weak=0.2");
    }
    const struct setting *targets =
        settings_find(settings, weak ? option_weak.name : option_error.name);
    const double beta = settings_number(settings, &option_beta);
    struct solve_request request = {
        .unknown = call_argument(call, 0)->text,
        .targets = targets->numbers,
        .target_count = targets->count,
        .beta = beta,
        .weak = weak,
        .most = settings_number_or(settings, &option_max, 0),
        .trials = settings_count_or(settings, &option_trials, search_usual_trials(beta)),
    };
    struct experiment experiment;
    bool ok = make_experiment(&experiment, call, &request, err);
    if (ok) {
        char *verb = text_format("solve %s for", request.unknown);
        struct progress *progress = experiment_watch(&experiment, call, verb);
        struct table *table = NULL;
        ok = solve(&experiment, &request, progress, &table, err);
        study_view_close(progress);
        call_yield_table(call, table);
        free(verb);
    }
    experiment_free(&experiment);
    return ok;
}

const struct command command_solve = {
    .name = "solve",
    .group = GROUP_STUDY,
    .usage = "solve OPTION METHOD[,METHOD]... [DATA] error=LIST [beta=CHANCE] [KEY=LIST]...",
    .summary = "find the n, eps or other option that just reaches an error",
    .manual =
        "The example asks how many users moment needs to reach an error of 0.2, with 2 features "
        "and with 4. solve tries values of OPTION, with fresh data for each run, and finds the "
        "least value that reaches the target error.\n\n"
        "A run may miss the target with chance beta, which is the papers' β. The default of 0.1 "
        "asks that 9 runs in 10 reach the target, and beta=0.5 asks that the median run does. A "
        "run that fails, as with too few rows, counts as a miss. A target below the best possible "
        "error is refused.\n\n"
        "Any other option may be a list, as in 'sweep', and so may error=. Each combination has "
        "its own search, and its own row in the table. The row has the method, the options, the "
        "target if there are several, the value found, low, high and reached. A value past max= "
        "is shown as inf.\n\n"
        "low and high are the ends of a 95% interval, provided that the error falls as the value "
        "grows. By the binomial test, significantly more than a share beta of the runs miss at "
        "low, and significantly fewer miss at high.\n\n"
        "If an option is a list of numbers, the table also says how fast the answer grows with "
        "it. The column exponent is the p that fits answer = c·option^p, and its interval runs "
        "from exponent_low to exponent_high. Of several lists, the longest is used.\n\n"
        "OPTION is n, m, eps, or any other number that the methods or the generator take, such as "
        "d, flip or rounds. For those others, a few trials first show whether the error falls or "
        "rises with the value. If it rises, solve finds the greatest value that reaches the "
        "target, and -inf means that none did. Only values above 0 are tried. OPTION=LOW,HIGH "
        "sets the ends of the search, which you must do if the error first falls and then "
        "rises.\n\n"
        "A search takes a few hundred runs, each with its own public and test rows. To make it "
        "quicker, use fewer of those rows, or fewer trials=.",
    .example = "generate sphere public=500 test=1000\n"
               "t = solve n moment error=0.2 d=2,4\n"
               "print t.exponent[1]",
    .words = {{"OPTION", WORD_TEXT, NEED_GIVEN, .choices = OPTION_CHOICES("n", "m", "eps")},
              {"METHOD", WORD_SUBJECTS, NEED_GIVEN, .catalog = &catalog_learners},
              {"DATA", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_error, &option_weak, &option_beta, &option_max, &option_trials),
    .further = FURTHER_SWEPT,
    .result = RESULT_STORED,
    .random = true,
    .run = run_solve,
};
