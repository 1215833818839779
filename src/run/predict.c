/* Predicting and evaluating. Each command first collects the model's predictions for some rows,
 * from a file or a data set, and then lists them or grades them. */
#include "run/predict.h"

#include "base/memory.h"
#include "data/recipe.h"
#include "formats/reader/match_columns.h"
#include "formats/text/infile.h"
#include "formats/text/number.h"
#include "load/labels.h"
#include "numeric/roc.h"
#include "numeric/stats.h"
#include "numeric/vector.h"
#include "results/results.h"
#include "run/model_file.h"
#include "run/scores.h"

#include <math.h>
#include <stdlib.h>

const char *const part_names[] = {"private", "public", "test", NULL};

/* A model, and what it says of some rows. */
struct predictions {
    const struct model *model;
    struct recipe *recipe;
    struct table *raw; /* a file's rows, with the columns that the recipe expects */
    size_t count;
    double *scores;
    double *guesses; /* ±1, or the score again in regression */
    double *y;       /* the truth, where it is wanted; NaN for a row without a label */
};

/* Starts `predictions` with the model and recipe of `run`. Call predictions_close afterwards, even
 * if this fails. */
static bool predictions_open(struct predictions *predictions, const struct run *run,
                             struct error *err)
{
    *predictions = (struct predictions){.model = run_model(run)};
    if (!predictions->model) {
        error_set(err, "the run has no model yet; 'continue' finishes it");
        return false;
    }
    if (run_recipe(run)) {
        predictions->recipe = recipe_retain(run_recipe(run));
    } else {
        predictions->recipe = recipe_identity(predictions->model->d, run->task, err);
    }
    return predictions->recipe != NULL;
}

static void predictions_close(struct predictions *predictions)
{
    recipe_release(predictions->recipe);
    table_release(predictions->raw);
    memory_free(predictions->scores);
    memory_free(predictions->guesses);
    memory_free(predictions->y);
}

static bool make_room(struct predictions *predictions, size_t count, struct error *err)
{
    predictions->scores = memory_alloc(count, sizeof(double), "the predictions", err);
    predictions->guesses = memory_alloc(count, sizeof(double), "the predictions", err);
    return predictions->scores && predictions->guesses;
}

/* Appends the score and the guess for each of `points`, for which make_room has made room. */
static bool predict_features(struct predictions *predictions, const struct points *points,
                             struct error *err)
{
    const bool regress = recipe_task(predictions->recipe) == TASK_REGRESS;
    for (size_t i = 0; i < points->count; i++, predictions->count++) {
        double *score = &predictions->scores[predictions->count];
        if (i % MODEL_TILE == 0) {
            const struct points tile = {points_at(points, i),
                                        size_min(MODEL_TILE, points->count - i), points->d};
            model_scores(predictions->model, &tile, score);
            if (!cancel_poll(err)) {
                return false;
            }
        }
        if (isnan(*score) && predictions->model->type->partial) {
            return error_set(err,
                             "the outside solver labelled only the test rows of its run, and row "
                             "%zu is not one of them; to have a file labelled, load it with test= "
                             "and learn again",
                             predictions->count + 1);
        }
        if (isnan(*score)) {
            return error_set(err, "the score of row %zu overflows", predictions->count + 1);
        }
        double guess = *score;
        if (!regress) {
            guess = model_label_scored(predictions->model, points_at(points, i), *score);
        }
        predictions->guesses[predictions->count] = guess;
    }
    return true;
}

static bool find_truth(struct predictions *predictions, const char *name, struct error *err)
{
    struct labels labels;
    if (!labels_make(&labels, predictions->recipe, predictions->raw, NULL, name, err)) {
        return false;
    }
    predictions->y = labels.y;
    return true;
}

/* Predicts every row of `contents`, which came from the file `name`. The rows become features a
 * tile at a time, so that all the features are never in memory at once. */
static bool predict_contents(struct predictions *predictions, struct contents *contents,
                             const char *name, bool labelled, struct error *err)
{
    predictions->raw = match_columns(predictions->recipe, contents, name, labelled, err);
    if (!predictions->raw || !make_room(predictions, predictions->raw->rows, err)) {
        return false;
    }
    const size_t rows = predictions->raw->rows, d = predictions->recipe->d;
    struct encoder encoder;
    encoder_open(&encoder, predictions->recipe, predictions->raw);
    double *features = xcalloc(encoder.tile * d, sizeof *features);
    bool ok = true;
    for (size_t first = 0; ok && first < rows; first += encoder.tile) {
        const struct points tile = {features, size_min(encoder.tile, rows - first), d};
        encoder_run(&encoder, first, tile.count, features);
        ok = predict_features(predictions, &tile, err);
    }
    free(features);
    encoder_close(&encoder);
    return ok;
}

static bool predict_file(struct predictions *predictions, const struct read_request *file,
                         bool labelled, struct text *warnings, struct error *err)
{
    const struct read_request request = {file->path, file->settings, file->progress,
                                         .literal = file->literal, .like = predictions->recipe};
    struct contents contents;
    bool ok = file_read(&request, &contents, err);
    if (ok) {
        ok = predict_contents(predictions, &contents, infile_name(file->path), labelled, err);
    }
    text_add(warnings, text_string(&contents.warnings));
    if (ok && contents.left_out.length > 0) {
        text_printf(warnings, "%s: %s; footer=0 reads every line as a row\n",
                    infile_name(file->path), text_string(&contents.left_out));
    }
    if (ok && !labelled && contents.gap_line > 0) {
        text_printf(warnings,
                    "%s:%zu: empty and comment lines get no prediction, so from here on the "
                    "predictions do not line up with the file's lines\n",
                    infile_name(file->path), contents.gap_line);
    }
    contents_free(&contents);
    return ok;
}

/* Predicts the test rows of a loaded data set that the model did not learn from. That data set's
 * own features mean nothing to this model, so the rows are taken from its file's columns again. */
static bool predict_raw_test_rows(struct predictions *predictions, const struct dataset *data,
                                  struct text *warnings, struct error *err)
{
    const struct recipe *outline = data->origin->outline;
    if (outline->rules.hash != predictions->recipe->rules.hash) {
        return error_set(err,
                         "%s was not loaded with the model's hash=, so its columns mean something "
                         "else; name the file instead",
                         data->title);
    }
    struct contents contents = {
        .table = table_select(origin_file(data->origin, PART_TEST)->table, data->test_rows,
                              data->parts[PART_TEST].count, err),
        .named = outline->named,
        .row_names = outline->columns[0].use == USE_ROW_NAME,
        .sparse = data->origin->sparse && !outline->rules.selected, /* else they were not read */
    };
    if (!contents.table) {
        return false;
    }
    const bool ok = predict_contents(predictions, &contents, data->title, true, err);
    text_add(warnings, text_string(&contents.warnings));
    contents_free(&contents);
    if (!ok) {
        return false;
    }
    return find_truth(predictions, data->title, err);
}

/* Predicts the rows of one `part` of `data`, and takes their labels as the truth. */
static bool predict_part(struct predictions *predictions, const struct run *run,
                         const struct dataset *data, enum part part, struct text *warnings,
                         struct error *err)
{
    const struct dataset_part *rows = &data->parts[part];
    const struct points points = {rows->x, rows->count, data->d};
    if (part == PART_TEST && rows->count == 0) {
        return error_set(err, "the data set has no test rows; name a file, or make it with test=");
    }
    if (rows->count == 0 || !rows->y) {
        return error_blame(err, "part", "the data set has no %s rows with labels",
                           part_names[part]);
    }
    if (data->origin && data->recipe != run_recipe(run) && part != PART_TEST) {
        return error_blame(err, "part",
                           "part=%s of loaded data needs the data that the run learned from",
                           part_names[part]);
    }
    if (data->origin && data->recipe != run_recipe(run)) {
        return predict_raw_test_rows(predictions, data, warnings, err);
    }
    if (run_recipe(run) != data->recipe) {
        return error_set(err,
                         "the model was learned from a file, so it cannot read generated data");
    }
    if (data->d != predictions->model->d) {
        return error_set(err, "the model takes %zu feature%s, but the data has %zu",
                         predictions->model->d, plural(predictions->model->d), data->d);
    }
    if (data->task != run->task) {
        return error_set(err,
                         "one of the model and the data is for regression, and the other is not");
    }
    predictions->y = memory_alloc(rows->count, sizeof *predictions->y, "the labels", err);
    if (!predictions->y) {
        return false;
    }
    vector_copy(predictions->y, rows->y, rows->count);
    if (!make_room(predictions, rows->count, err)) {
        return false;
    }
    return predict_features(predictions, &points, err);
}

/* Adds the column `name` with `labels`, written in the words or the units of the model's file. */
static bool add_labels(struct table *table, const char *name, const struct label_rule *rule,
                       const double *labels, struct error *err)
{
    double classes[2] = {0, 0};
    const bool numbers =
        rule->kind == LABEL_RANGE || (number_is_plain(rule->classes[0], &classes[0]) &&
                                      number_is_plain(rule->classes[1], &classes[1]));
    struct column *column =
        table_put_column(table, name, numbers ? COLUMN_NUMBER : COLUMN_TEXT, err);
    for (size_t row = 0; column && labels && row < table->rows; row++) {
        const double label = labels[row];
        if (isnan(label)) {
            continue;
        }
        if (numbers) {
            column->numbers[row] =
                rule->kind == LABEL_RANGE ? label_unscale(rule, label) : classes[label > 0];
        } else if (!column_set_text(column, row, rule->classes[label > 0], err)) {
            return false;
        }
    }
    return column != NULL;
}

/* Returns the table of `predictions`. `places` says where each row is in its file, or is NULL. */
static struct table *list_predictions(const struct predictions *predictions, const struct run *run,
                                      const size_t *places, struct text *warnings,
                                      struct error *err)
{
    const struct label_rule *rule = &predictions->recipe->label;
    struct table *table = table_new();
    bool ok = table_resize(table, predictions->count, err) &&
              add_labels(table, "prediction", rule, predictions->guesses, err) &&
              table_put_column(table, "score", COLUMN_NUMBER, err);
    if (ok && predictions->y) {
        ok = add_labels(table, "truth", rule, predictions->y, err);
    }
    if (ok && places) {
        ok = table_put_column(table, "row", COLUMN_NUMBER, err) != NULL;
    }
    const struct column *scores = table_find(table, "score"), *rows = table_find(table, "row");
    for (size_t row = 0; ok && row < predictions->count; row++) {
        scores->numbers[row] = predictions->scores[row];
        if (places) {
            rows->numbers[row] = (double)places[row] + 1;
        }
    }
    if (ok && !run_done(run)) {
        text_add(warnings, "the run is not finished, so these are the predictions of its model so "
                           "far; 'continue' finishes it\n");
    }
    return table_or_null(table, ok);
}

struct table *run_predict(const struct run *run, const struct read_request *file,
                          struct text *warnings, struct error *err)
{
    struct predictions predictions;
    struct table *table = NULL;
    if (predictions_open(&predictions, run, err) &&
        predict_file(&predictions, file, false, warnings, err)) {
        table = list_predictions(&predictions, run, NULL, warnings, err);
    }
    predictions_close(&predictions);
    return table;
}

struct table *run_predict_data(const struct run *run, const struct dataset *data,
                               struct text *warnings, struct error *err)
{
    struct predictions predictions;
    struct table *table = NULL;
    if (predictions_open(&predictions, run, err) &&
        predict_part(&predictions, run, data, PART_TEST, warnings, err)) {
        table = list_predictions(&predictions, run, data->test_rows, warnings, err);
    }
    predictions_close(&predictions);
    return table;
}

static bool grade_classes(struct table *table, const struct predictions *predictions,
                          struct error *err)
{
    const size_t count = predictions->count;
    struct roc roc;
    if (!roc_make(&roc, predictions->scores, predictions->y, count, err)) {
        return false;
    }
    const struct confusion counts = confusion_of(predictions->guesses, predictions->y, count);
    const struct interval interval = stats_binomial_interval(counts.fp + counts.fn, count, 0.025);
    const struct cell cells[] = {
        {"error", (double)(counts.fp + counts.fn) / (double)count, NULL},
        {"low", interval.low, NULL},
        {"high", interval.high, NULL},
        {"tp", (double)counts.tp, NULL},
        {"fp", (double)counts.fp, NULL},
        {"fn", (double)counts.fn, NULL},
        {"tn", (double)counts.tn, NULL},
        {"majority", guessing_error(predictions->y, count, TASK_CLASSIFY), NULL},
        {"balanced", confusion_balanced_error(counts), NULL},
        {"auc", roc.auc, NULL},
    };
    roc_free(&roc);
    return table_append(table, cells, COUNT_OF(cells), err);
}

/* Appends the grades of a regression. It overwrites each guess with its squared error. */
static bool grade_numbers(struct table *table, const struct predictions *predictions,
                          struct error *err)
{
    const size_t count = predictions->count;
    double *guesses = predictions->guesses;
    for (size_t i = 0; i < count; i++) {
        guesses[i] = (guesses[i] - predictions->y[i]) * (guesses[i] - predictions->y[i]);
    }
    const double error = stats_mean(guesses, count);
    const struct interval interval = stats_mean_interval(error, stats_sd(guesses, count), count);
    const struct cell cells[] = {
        {"error", error, NULL},
        {"low", count > 1 ? fmax(interval.low, 0) : NAN, NULL},
        {"high", count > 1 ? interval.high : NAN, NULL},
        {"majority", guessing_error(predictions->y, count, TASK_REGRESS), NULL},
    };
    return table_append(table, cells, COUNT_OF(cells), err);
}

/* Grades the rows that have a label. */
static struct table *grade(struct predictions *predictions, const char *name, struct text *warnings,
                           struct error *err)
{
    const size_t rows = predictions->count;
    size_t kept = 0;
    for (size_t row = 0; row < rows; row++) {
        predictions->scores[kept] = predictions->scores[row];
        predictions->guesses[kept] = predictions->guesses[row];
        predictions->y[kept] = predictions->y[row];
        kept += isnan(predictions->y[row]) ? 0 : 1;
    }
    predictions->count = kept;
    if (kept == 0) {
        error_set(err, "%s: no row has a label; 'predict' needs none", name);
        return NULL;
    }
    if (kept < rows) {
        text_printf(warnings, "%s: %s row%s without a label left out\n", name,
                    format_count(rows - kept).text, plural(rows - kept));
    }
    const bool regress = recipe_task(predictions->recipe) == TASK_REGRESS;
    struct table *table = table_new();
    table->hints.title =
        text_format("%s on %s row%s of %s", regress ? "mean squared error" : "error",
                    format_count(kept).text, plural(kept), name);
    bool graded;
    if (regress) {
        graded = grade_numbers(table, predictions, err);
    } else {
        graded = grade_classes(table, predictions, err);
    }
    results_mark_result(table, "error");
    return table_or_null(table, graded);
}

struct table *run_evaluate_file(const struct run *run, const struct read_request *file,
                                struct text *warnings, struct error *err)
{
    const char *name = infile_name(file->path);
    struct predictions predictions;
    struct table *table = NULL;
    if (predictions_open(&predictions, run, err) &&
        predict_file(&predictions, file, true, warnings, err) &&
        find_truth(&predictions, name, err)) {
        table = grade(&predictions, name, warnings, err);
    }
    predictions_close(&predictions);
    return table;
}

struct table *run_evaluate_data(const struct run *run, const struct dataset *data, enum part part,
                                struct text *warnings, struct error *err)
{
    struct predictions predictions;
    struct table *table = NULL;
    char *name;
    if (part == PART_TEST) {
        name = xstrdup(data->title);
    } else {
        name = text_format("the %s part of %s", part_names[part], data->title);
    }
    if (predictions_open(&predictions, run, err) &&
        predict_part(&predictions, run, data, part, warnings, err)) {
        table = grade(&predictions, name, warnings, err);
    }
    if (table && part == PART_PRIVATE) {
        table_hint(&table->hints.note,
                   "These numbers are read off the private rows with no noise. No guarantee covers "
                   "them, and the budget does not count them.");
    }
    predictions_close(&predictions);
    free(name);
    return table;
}
