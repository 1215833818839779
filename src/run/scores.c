/* Counting right and wrong guesses by class, and ranking the test rows by score. */
#include "run/scores.h"

#include "base/memory.h"
#include "numeric/roc.h"
#include "results/results.h"

#include <math.h>

struct confusion confusion_of(const double *guesses, const double *y, size_t count)
{
    size_t counts[2][2] = {{0}}; /* by guess, then by truth */
    for (size_t i = 0; i < count; i++) {
        counts[guesses[i] > 0][y[i] > 0]++;
    }
    return (struct confusion){counts[1][1], counts[1][0], counts[0][1], counts[0][0]};
}

double confusion_balanced_error(struct confusion counts)
{
    const double positives = (double)(counts.tp + counts.fn);
    const double negatives = (double)(counts.fp + counts.tn);
    if (positives == 0 || negatives == 0) {
        return NAN;
    }
    return ((double)counts.fn / positives + (double)counts.fp / negatives) / 2;
}

double guessing_error(const double *y, size_t count, enum task task)
{
    double labels = 0, positives = 0, sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(y[i])) {
            labels++;
            positives += y[i] > 0;
            sum += y[i];
        }
    }
    if (labels == 0) {
        return NAN;
    }
    if (task == TASK_CLASSIFY) {
        return fmin(positives, labels - positives) / labels;
    }
    const double mean = sum / labels;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(y[i])) {
            squares += (y[i] - mean) * (y[i] - mean);
        }
    }
    return squares / labels;
}

double scores_majority(const struct dataset *data)
{
    const struct rows test = data ? dataset_test(data) : (struct rows){0};
    return test.count > 0 ? guessing_error(test.y, test.count, data->task) : NAN;
}

double scores_majority_of_splits(const struct dataset *data)
{
    const struct raw_rows *file = origin_file(data->origin, PART_TEST);
    if (data->origin->shuffle) {
        return guessing_error(file->y, file->table->rows, data->task);
    }
    return scores_majority(data);
}

static bool classifies(const struct dataset *data, const struct model *model)
{
    return data && model && model->d > 0 && data->task == TASK_CLASSIFY;
}

/* Returns the score of `model` on each of `rows`, which the caller frees with memory_free. A cancel
 * stops this only if it is slow, so that a run which the user has interrupted can still be summed
 * up. */
static double *score_rows(const struct model *model, const struct rows *rows, struct error *err)
{
    double *scores = memory_alloc(rows->count, sizeof *scores, "the test rows' scores", err);
    const bool slow = (double)rows->count * (double)model_cost(model) > 2e8;
    for (size_t first = 0; scores && first < rows->count; first += MODEL_TILE) {
        if (slow && !cancel_poll(err)) {
            memory_free(scores);
            return NULL;
        }
        const struct points tile = {rows_at(rows, first), size_min(MODEL_TILE, rows->count - first),
                                    rows->d};
        model_scores(model, &tile, scores + first);
    }
    return scores;
}

struct confusion scores_confusion(const struct dataset *data, const struct model *model)
{
    if (!classifies(data, model)) {
        return (struct confusion){0};
    }
    struct error ignored;
    const struct rows test = dataset_test(data);
    double *guesses = score_rows(model, &test, &ignored);
    const size_t count = guesses ? test.count : 0;
    for (size_t i = 0; i < count; i++) {
        guesses[i] = model_label_scored(model, rows_at(&test, i), guesses[i]);
    }
    const struct confusion counts = confusion_of(guesses, test.y, count);
    memory_free(guesses);
    return counts;
}

static bool find_roc(struct roc *roc, const struct dataset *data, const struct model *model,
                     struct error *err)
{
    *roc = (struct roc){.auc = NAN};
    if (!classifies(data, model)) {
        return true;
    }
    const struct rows test = dataset_test(data);
    double *scores = score_rows(model, &test, err);
    if (!scores) {
        return false;
    }
    const bool ok = roc_make(roc, scores, test.y, test.count, err);
    memory_free(scores);
    return ok;
}

double scores_auc(const struct dataset *data, const struct model *model)
{
    struct error ignored;
    struct roc roc;
    const double auc = find_roc(&roc, data, model, &ignored) ? roc.auc : NAN;
    roc_free(&roc);
    return auc;
}

/* Whether point `i` is needed to draw the curve: it is an end, or is not inside a level or upright
 * stretch. */
static bool is_corner(const struct roc *roc, size_t i)
{
    const struct roc_point *point = &roc->points[i];
    return i == 0 || i + 1 == roc->count ||
           (point[-1].false_rate != point[1].false_rate &&
            point[-1].true_rate != point[1].true_rate);
}

static void add_hints(struct table *table, const struct dataset *data, double auc)
{
    struct table_hints *hints = &table->hints;
    hints->title = text_format("ROC curve on the test rows of %s", data->title);
    hints->note = text_format("The area under it is %s.", format_number(auc, 3).text);
    table_hint(&hints->x, "fpr");
    table_hint(&hints->y, "tpr");
    table_hint(&hints->xlabel, "false positive rate");
    table_hint(&hints->ylabel, "true positive rate");
    table_hint(&hints->style, "lines");
}

struct table *scores_roc(const struct dataset *data, const struct model *model, const char *method,
                         struct error *err)
{
    struct roc roc;
    bool ok = find_roc(&roc, data, model, err);
    if (ok && roc.count == 0) {
        ok = error_set(err, "a ROC curve needs a model, and test rows of both classes");
    }
    struct table *table = table_new();
    for (size_t i = 0; ok && i < roc.count; i++) {
        const struct cell cells[] = {{"fpr", roc.points[i].false_rate, NULL},
                                     {"tpr", roc.points[i].true_rate, NULL},
                                     {"threshold", roc.points[i].threshold, NULL}};
        if (is_corner(&roc, i)) {
            ok = table_append(table, cells, COUNT_OF(cells), err);
        }
    }
    if (ok) {
        add_hints(table, data, roc.auc);
        table_hint(&table->hints.method, method);
    }
    roc_free(&roc);
    return table_or_null(table, ok);
}
