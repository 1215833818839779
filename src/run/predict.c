/* Predicting and evaluating. */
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
struct verdicts {
    const struct model *model;
    struct recipe *recipe;
    struct table *raw; /* in the recipe's shape */
    size_t count;
    double *scores;
    double *guesses; /* ±1, or the score again in regression */
    double *y;       /* the truth, where it is wanted; NaN for a row without a label */
};

static bool verdicts_open(struct verdicts *verdicts, const struct run *run, struct error *err)
{
    *verdicts = (struct verdicts){.model = run_model(run)};
    if (!verdicts->model) {
        error_set(err, "the run has no model yet; 'continue' finishes it");
        return false;
    }
    verdicts->recipe = run_recipe(run) ? recipe_retain(run_recipe(run))
                                       : recipe_identity(verdicts->model->d, run->task, err);
    return verdicts->recipe != NULL;
}

static void verdicts_close(struct verdicts *verdicts)
{
    recipe_release(verdicts->recipe);
    table_release(verdicts->raw);
    memory_free(verdicts->scores);
    memory_free(verdicts->guesses);
    memory_free(verdicts->y);
}

static bool make_room(struct verdicts *verdicts, size_t count, struct error *err)
{
    verdicts->scores = memory_alloc(count, sizeof(double), "the predictions", err);
    verdicts->guesses = memory_alloc(count, sizeof(double), "the predictions", err);
    return verdicts->scores && verdicts->guesses;
}

static bool judge_features(struct verdicts *verdicts, const struct points *points,
                           struct error *err)
{
    const bool regress = recipe_task(verdicts->recipe) == TASK_REGRESS;
    for (size_t i = 0; i < points->count; i++, verdicts->count++) {
        double *score = &verdicts->scores[verdicts->count];
        if (i % MODEL_TILE == 0) {
            const struct points tile = {points_at(points, i),
                                        size_min(MODEL_TILE, points->count - i), points->d};
            model_scores(verdicts->model, &tile, score);
            if (!cancel_poll(err)) {
                return false;
            }
        }
        if (isnan(*score)) {
            return error_set(err, "the score of row %zu overflows", verdicts->count + 1);
        }
        verdicts->guesses[verdicts->count] =
            regress ? *score : model_label_scored(verdicts->model, points_at(points, i), *score);
    }
    return true;
}

static bool find_truth(struct verdicts *verdicts, const char *name, struct error *err)
{
    struct labels labels;
    if (!labels_make(&labels, verdicts->recipe, verdicts->raw, NULL, name, err)) {
        return false;
    }
    verdicts->y = labels.y;
    return true;
}

static bool judge_contents(struct verdicts *verdicts, struct contents *contents, const char *name,
                           bool labelled, struct error *err)
{
    verdicts->raw = match_columns(verdicts->recipe, contents, name, labelled, err);
    if (!verdicts->raw || !make_room(verdicts, verdicts->raw->rows, err)) {
        return false;
    }
    const size_t rows = verdicts->raw->rows, d = verdicts->recipe->d;
    struct encoder encoder;
    encoder_open(&encoder, verdicts->recipe, verdicts->raw);
    double *features = xcalloc(encoder.tile * d, sizeof *features);
    bool ok = true;
    for (size_t first = 0; ok && first < rows; first += encoder.tile) {
        const struct points tile = {features, size_min(encoder.tile, rows - first), d};
        encoder_run(&encoder, first, tile.count, features);
        ok = judge_features(verdicts, &tile, err);
    }
    free(features);
    encoder_close(&encoder);
    return ok;
}

static bool judge_file(struct verdicts *verdicts, const struct read_request *file, bool labelled,
                       struct text *warnings, struct error *err)
{
    const struct read_request request = {file->path, file->settings, file->progress,
                                         .like = verdicts->recipe};
    struct contents contents;
    const bool ok = file_read(&request, &contents, err) &&
                    judge_contents(verdicts, &contents, infile_name(file->path), labelled, err);
    text_add(warnings, text_string(&contents.warnings));
    if (ok && !labelled && contents.gap_line > 0) {
        text_printf(warnings,
                    "%s:%zu: empty and comment lines get no prediction, so from here on the "
                    "predictions do not line up with the file's lines\n",
                    infile_name(file->path), contents.gap_line);
    }
    contents_free(&contents);
    return ok;
}

/* Another loaded data set has features of its own, which mean nothing to this model. */
static bool judge_raw_part(struct verdicts *verdicts, const struct dataset *data,
                           struct text *warnings, struct error *err)
{
    const struct recipe *outline = data->origin->outline;
    if (outline->rules.hash != verdicts->recipe->rules.hash) {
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
    const bool ok = contents.table && judge_contents(verdicts, &contents, data->title, true, err);
    text_add(warnings, text_string(&contents.warnings));
    contents_free(&contents);
    return ok && find_truth(verdicts, data->title, err);
}

static bool judge_part(struct verdicts *verdicts, const struct run *run, const struct dataset *data,
                       enum part part, struct text *warnings, struct error *err)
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
        return judge_raw_part(verdicts, data, warnings, err);
    }
    if (run_recipe(run) != data->recipe) {
        return error_set(err,
                         "the model was learned from a file, so it cannot read generated data");
    }
    if (data->d != verdicts->model->d) {
        return error_set(err, "the model takes %zu feature%s, but the data has %zu",
                         verdicts->model->d, plural(verdicts->model->d), data->d);
    }
    if (data->task != run->task) {
        return error_set(err,
                         "one of the model and the data is for regression, and the other is not");
    }
    verdicts->y = memory_alloc(rows->count, sizeof *verdicts->y, "the labels", err);
    if (!verdicts->y) {
        return false;
    }
    vector_copy(verdicts->y, rows->y, rows->count);
    return make_room(verdicts, rows->count, err) && judge_features(verdicts, &points, err);
}

/* A column of labels, in the words or the units of the model's file. */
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

/* `places` is where each row is in its file, or NULL. */
static struct table *list_predictions(const struct verdicts *verdicts, const struct run *run,
                                      const size_t *places, struct text *warnings,
                                      struct error *err)
{
    const struct label_rule *rule = &verdicts->recipe->label;
    struct table *table = table_new();
    const bool ok = table_resize(table, verdicts->count, err) &&
                    add_labels(table, "prediction", rule, verdicts->guesses, err) &&
                    table_put_column(table, "score", COLUMN_NUMBER, err) &&
                    (!verdicts->y || add_labels(table, "truth", rule, verdicts->y, err)) &&
                    (!places || table_put_column(table, "row", COLUMN_NUMBER, err));
    for (size_t row = 0; ok && row < verdicts->count; row++) {
        table->columns[1].numbers[row] = verdicts->scores[row];
        if (places) {
            table->columns[table->width - 1].numbers[row] = (double)places[row] + 1;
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
    struct verdicts verdicts;
    struct table *table = NULL;
    if (verdicts_open(&verdicts, run, err) && judge_file(&verdicts, file, false, warnings, err)) {
        table = list_predictions(&verdicts, run, NULL, warnings, err);
    }
    verdicts_close(&verdicts);
    return table;
}

struct table *run_predict_data(const struct run *run, const struct dataset *data,
                               struct text *warnings, struct error *err)
{
    struct verdicts verdicts;
    struct table *table = NULL;
    if (verdicts_open(&verdicts, run, err) &&
        judge_part(&verdicts, run, data, PART_TEST, warnings, err)) {
        table = list_predictions(&verdicts, run, data->test_rows, warnings, err);
    }
    verdicts_close(&verdicts);
    return table;
}

static bool grade_classes(struct table *table, const struct verdicts *verdicts, struct error *err)
{
    const size_t count = verdicts->count;
    struct roc roc;
    if (!roc_make(&roc, verdicts->scores, verdicts->y, count, err)) {
        return false;
    }
    const struct confusion counts = confusion_of(verdicts->guesses, verdicts->y, count);
    const struct interval interval = stats_binomial_interval(counts.fp + counts.fn, count, 0.025);
    const struct cell cells[] = {
        {"error", (double)(counts.fp + counts.fn) / (double)count, NULL},
        {"low", interval.low, NULL},
        {"high", interval.high, NULL},
        {"tp", (double)counts.tp, NULL},
        {"fp", (double)counts.fp, NULL},
        {"fn", (double)counts.fn, NULL},
        {"tn", (double)counts.tn, NULL},
        {"majority", guessing_error(verdicts->y, count, TASK_CLASSIFY), NULL},
        {"balanced", confusion_balanced_error(counts), NULL},
        {"auc", roc.auc, NULL},
    };
    roc_free(&roc);
    return table_append(table, cells, COUNT_OF(cells), err);
}

/* The guesses become their squared errors. */
static bool grade_numbers(struct table *table, const struct verdicts *verdicts, struct error *err)
{
    const size_t count = verdicts->count;
    double *guesses = verdicts->guesses;
    for (size_t i = 0; i < count; i++) {
        guesses[i] = (guesses[i] - verdicts->y[i]) * (guesses[i] - verdicts->y[i]);
    }
    const double error = stats_mean(guesses, count);
    const struct interval interval = stats_mean_interval(error, stats_sd(guesses, count), count);
    const struct cell cells[] = {
        {"error", error, NULL},
        {"low", count > 1 ? fmax(interval.low, 0) : NAN, NULL},
        {"high", count > 1 ? interval.high : NAN, NULL},
        {"majority", guessing_error(verdicts->y, count, TASK_REGRESS), NULL},
    };
    return table_append(table, cells, COUNT_OF(cells), err);
}

/* Grades the rows that have a label. */
static struct table *grade(struct verdicts *verdicts, const char *name, struct text *warnings,
                           struct error *err)
{
    const size_t rows = verdicts->count;
    size_t kept = 0;
    for (size_t row = 0; row < rows; row++) {
        verdicts->scores[kept] = verdicts->scores[row];
        verdicts->guesses[kept] = verdicts->guesses[row];
        verdicts->y[kept] = verdicts->y[row];
        kept += isnan(verdicts->y[row]) ? 0 : 1;
    }
    verdicts->count = kept;
    if (kept == 0) {
        error_set(err, "%s: no row has a label; 'predict' needs none", name);
        return NULL;
    }
    if (kept < rows) {
        text_printf(warnings, "%s: %s row%s without a label left out\n", name,
                    format_count(rows - kept).text, plural(rows - kept));
    }
    const bool regress = recipe_task(verdicts->recipe) == TASK_REGRESS;
    struct table *table = table_new();
    table->hints.title =
        text_format("%s on %s row%s of %s", regress ? "mean squared error" : "error",
                    format_count(kept).text, plural(kept), name);
    const bool graded =
        regress ? grade_numbers(table, verdicts, err) : grade_classes(table, verdicts, err);
    results_mark_result(table, "error");
    return table_or_null(table, graded);
}

struct table *run_evaluate_file(const struct run *run, const struct read_request *file,
                                struct text *warnings, struct error *err)
{
    const char *name = infile_name(file->path);
    struct verdicts verdicts;
    struct table *table = NULL;
    if (verdicts_open(&verdicts, run, err) && judge_file(&verdicts, file, true, warnings, err) &&
        find_truth(&verdicts, name, err)) {
        table = grade(&verdicts, name, warnings, err);
    }
    verdicts_close(&verdicts);
    return table;
}

struct table *run_evaluate_data(const struct run *run, const struct dataset *data, enum part part,
                                struct text *warnings, struct error *err)
{
    struct verdicts verdicts;
    struct table *table = NULL;
    char *name = part == PART_TEST
                     ? xstrdup(data->title)
                     : text_format("the %s part of %s", part_names[part], data->title);
    if (verdicts_open(&verdicts, run, err) &&
        judge_part(&verdicts, run, data, part, warnings, err)) {
        table = grade(&verdicts, name, warnings, err);
    }
    if (table && part == PART_PRIVATE) {
        table_hint(&table->hints.note,
                   "These numbers are read off the private rows with no noise. No guarantee covers "
                   "them, and the budget does not count them.");
    }
    verdicts_close(&verdicts);
    free(name);
    return table;
}
