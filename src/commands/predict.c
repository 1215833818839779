/* predict: a model's label for each row of a file, or of a test part. */
#include "run/predict.h"
#include "commands/files.h"
#include "formats/write.h"
#include "lang/command/command.h"
#include "lang/value/rules.h"
#include "results/results.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct option_spec option_to = {
    .name = "to",
    .type = OPTION_FILE,
    .computed = "none",
    .help = "also write the table to this .csv, .tsv, .json, .md or .tex file",
};

/* Fails if `to` is the file `input`, under any name, since writing it would destroy the rows. */
static bool check_not_input(const char *to, const char *input, struct error *err)
{
    struct stat a, b;
    const bool same = stat(to, &a) == 0 && stat(input, &b) == 0 && S_ISREG(a.st_mode) &&
                      a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    if (same) {
        return error_blame(err, option_to.name,
                           "to=%s would replace the rows by their predictions; name another file",
                           to);
    }
    return true;
}

/* Predicts every row of the file that `word` names. `to` is where the result will be written, or
 * NULL. */
static struct table *predict_file(struct call *call, const struct argument *word, const char *to,
                                  struct text *warnings, struct error *err)
{
    char *path = input_path(word, err);
    const struct read_request file = {path, &call->settings,
                                      .progress = session_progress(call->session),
                                      .literal = rules_waive()};
    struct table *table = NULL;
    if (path && (!to || check_not_input(to, path, err))) {
        table = run_predict(call_argument(call, 0)->value->run, &file, warnings, err);
    }
    free(path);
    return table;
}

/* Whether `word`, which names a data set, also names a file or a bundled data file. The file then
 * wins, as docs/data-files.md promises. This fills in the word's path, which the caller frees. */
static bool also_names_file(const struct call *call, struct argument *word)
{
    word->path = session_find_file(call->session, word->text);
    for (word->index = 0; bundled_data_names[word->index]; word->index++) {
        word->is_choice = strcmp(word->text, bundled_data_names[word->index]) == 0;
        if (word->is_choice) {
            return true;
        }
    }
    struct stat status;
    return stat(word->path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* Predicts the rows of the file or the data set that `call` names. The caller releases the
 * table. */
static struct table *predict_rows(struct call *call, const char *to, struct text *warnings,
                                  struct error *err)
{
    const struct argument *word = call_argument(call, 1);
    if (word && !word->value) {
        return predict_file(call, word, to, warnings, err);
    }
    struct argument file = {.text = word ? word->text : NULL};
    struct table *table = NULL;
    if (word && also_names_file(call, &file)) {
        text_printf(warnings,
                    "'%s' names a file too, so all of the file's rows are predicted; for the data "
                    "set's test part, write (%s)\n",
                    word->text, word->text);
        table = predict_file(call, &file, to, warnings, err);
    } else {
        const struct dataset *data = choose_test_data(call, err);
        if (data) {
            table = run_predict_data(call_argument(call, 0)->value->run, data, warnings, err);
        }
    }
    free(file.path);
    return table;
}

static bool predict(struct call *call, struct error *err)
{
    const char *to = settings_word(&call->settings, &option_to);
    if (to && !table_check_path(to, err)) {
        return false;
    }
    struct text warnings = {0};
    struct table *table = predict_rows(call, to, &warnings, err);
    report_warnings(call, &warnings);
    const struct write_style style = {.progress = session_progress(call->session)};
    const bool ok = table && (!to || table_write(table, to, &style, err));
    return call_yield_table(call, table_or_null(table, ok));
}

const struct command command_predict = {
    .name = "predict",
    .group = GROUP_LEARNING,
    .usage = "predict [RUN] [DATA or FILE] [to=FILE]",
    .summary = "label the rows of a file, or the test rows",
    .manual =
        "Applies a model to the rows of a file, and gives a table with one row for each, in "
        "order. The column prediction uses the same labels as the file that the model learned "
        "from. The larger the score, the surer the model is of the positive class.\n\n"
        "Give the file as it is, since the model makes its own features. Columns are matched by "
        "name, or by position if there is no header. The label column may be left out. A model of "
        "generated data takes the columns x1, x2 and so on.\n\n"
        "Without a file, predict labels the test rows of a data set, by default the one that the "
        "run learned from. The table then also has the true label in the column truth. For loaded "
        "data, the column row gives each row's place in the file, counted from 1.",
    .example = "load wdbc\n"
               "learn moment eps=8\n"
               "predict\n"
               "predict run wdbc to=diagnoses.csv",
    .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN},
              {"DATA", WORD_OBJECT_OR_INPUT, NEED_OPTIONAL, .kinds = VALUE_DATA,
               .choices = bundled_data_names}},
    .options = OPTION_TABLE(&option_to, READ_DIALECT_OPTIONS),
    .result = RESULT_STORED,
    .run = predict,
};
