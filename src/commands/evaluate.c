/* evaluate: a model's error on a test part, or on a file. */
#include "commands/files.h"
#include "lang/command/command.h"
#include "lang/value/rules.h"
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
                                          .progress = session_progress(call->session),
                                          .literal = rules_waive()};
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
    return call_yield_table(call, table);
}

const struct command command_evaluate = {
    .name = "evaluate",
    .group = GROUP_LEARNING,
    .usage = "evaluate [RUN] [DATA or FILE] [part=PART]",
    .summary = "measure a model's error",
    .manual =
        "Measures a model's error on the test rows of a data set, by default the one that it "
        "learned from. Given a file, it uses every labelled row, and makes features from them "
        "just as it did in training.\n\n"
        "In the table, low and high are the ends of a 95% interval for the error. majority is the "
        "error of always guessing the commoner class. tp and tn count the positive and negative "
        "rows that were labelled rightly. fp counts the negatives that were called positive, and "
        "fn the positives that were missed.\n\n"
        "If one class is rare, look at balanced and auc, on both of which guessing scores 0.5. "
        "balanced is the mean of the two classes' error rates. auc is the chance that a positive "
        "row scores higher than a negative one.\n\n"
        "In regression, the error is the mean squared error, with the labels scaled to [-1, 1]. "
        "majority is then the error of always guessing their mean.\n\n"
        "part=private gives the training error, which has no privacy guarantee. Beware of testing "
        "on another split of the same file, since its test rows may be rows that the model "
        "learned from.",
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
