/* evaluate: a model's error on a test part, or on a file. */
#include "commands/files.h"
#include "commands/test_rows.h"
#include "lang/command/command.h"
#include "run/predict.h"

#include <stdlib.h>

static const struct option_spec option_part = {
    "part",
    .type = OPTION_CHOICE,
    .choices = part_names,
    .number = PART_TEST,
    .help = "the rows of a data set to measure on",
};

static bool evaluate(struct call *call, struct error *err)
{
    const struct run *run = call_argument(call, 0)->value->run;
    const struct argument *target = call_argument(call, 1);
    const bool is_file = target && !target->value;
    if (is_file && settings_has(&call->settings, &option_part)) {
        return error_blame(err, "part", "part= is for a data set; a file is measured whole");
    }
    const enum part part = (enum part)settings_choice(&call->settings, &option_part);
    struct text warnings = {0};
    struct table *table = NULL;
    if (is_file) {
        char *path = input_path(target, err);
        const struct read_request file = {path, &call->settings,
                                          .progress = session_progress(call->session)};
        if (path) {
            table = run_evaluate_file(run, &file, &warnings, err);
        }
        free(path);
    } else {
        const struct dataset *data = choose_test_data(call, err);
        if (data) {
            table = run_evaluate_data(run, data, part, &warnings, err);
        }
    }
    report_warnings(call, &warnings);
    if (table) {
        call_yield(call, value_table(table));
    }
    return table != NULL;
}

const struct command command_evaluate = {
    .name = "evaluate",
    .group = GROUP_LEARNING,
    .usage = "evaluate [RUN] [DATA or FILE] [part=PART]",
    .summary = "measure a model's error",
    .manual =
        "Measures the model on the test part of a data set, by default its own, or on every "
        "labelled row of a file. Raw rows become features by the model's own recipe.\n\n"
        "The table has the error with its 95% interval from low to high, the true and false "
        "positives and negatives tp, fp, fn and tn, and majority, the error of always "
        "guessing the commoner class. Where one class is rare, look at balanced, the mean of the "
        "two classes' error rates, and auc, the chance that a positive row outscores a negative "
        "one; guessing has 0.5 on both. In regression the error is the mean square, for labels "
        "scaled to [-1, 1], and majority is that of always guessing their mean.\n\n"
        "part=private gives the training error, which is not private. "
        "Another split of the same file tests on rows that the model may have learned from.",
    .example = "load wdbc\n"
               "learn moment eps=8\n"
               "evaluate\n"
               "evaluate part=private",
    .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN},
              {"DATA", WORD_OBJECT_OR_INPUT, NEED_OPTIONAL, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_part, READ_DIALECT_OPTIONS),
    .result = RESULT_PRINTED,
    .run = evaluate,
};
