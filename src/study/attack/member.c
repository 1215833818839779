/* The membership attack: a model tends to fit the rows that it learned from better than others.
 *
 * Take a private row and a test row from the same distribution. Swapping them gives a neighbouring
 * data set, so under (ε, δ) any test that flags a share f of outsiders flags at most e^ε·f + δ of
 * the members. The same argument about the rows that the test does not flag gives a second limit on
 * that share of the members, 1 - (1 - f - δ)/e^ε. The bound is the lower of the two. */
#include "study/attack/attack.h"

#include "base/memory.h"
#include "numeric/roc.h"
#include "results/results.h"

#include <math.h>
#include <stdlib.h>

enum { CURVE_STEPS = 200, BLOCK_ROWS = 1024 };

/* Returns the largest share of members that an attack can find under `spend`, if it flags a share
 * `f` of the outsiders. */
static double most_found(struct spend spend, double f)
{
    if (spend.trust == TRUST_NONE) {
        return 1;
    }
    const double odds = exp(spend.eps);
    return fmin(1, fmin(odds * f + spend.delta, 1 - (1 - f - spend.delta) / odds));
}

/* The area under most_found: the square less two triangles. */
static double most_auc(struct spend spend)
{
    return 1 - (1 - spend.delta) * (1 - spend.delta) / (1 + exp(spend.eps));
}

/* Writes to `scores` how well the run's model fits each of `rows`: its margin, or for regression
 * minus its error. */
static bool score_rows(const struct run *run, const struct rows *rows, double *scores,
                       struct error *err)
{
    for (size_t first = 0; first < rows->count; first += BLOCK_ROWS) {
        const size_t count = size_min(BLOCK_ROWS, rows->count - first);
        model_scores(run_model(run), &(struct points){rows_at(rows, first), count, rows->d},
                     scores + first);
        if (!cancel_poll(err)) {
            return false;
        }
    }
    for (size_t i = 0; i < rows->count; i++) {
        const double y = rows->y[i];
        scores[i] = run->task == TASK_REGRESS ? -fabs(scores[i] - y) : y * scores[i];
    }
    return true;
}

/* Fills `roc` with the curve of those scores, where the members count as positive and the test rows
 * as negative. */
static bool trace_attack(const struct run *run, struct roc *roc, struct error *err)
{
    const struct rows all = dataset_private(run->data), others = dataset_test(run->data);
    const struct rows members = rows_slice(&all, run->users.first, run->users.count);
    const size_t count = members.count + others.count;
    double *scores = memory_alloc(2 * count, sizeof *scores, "the rows' scores", err);
    if (!scores) {
        return false;
    }
    double *is_member = scores + count;
    for (size_t i = 0; i < members.count; i++) {
        is_member[i] = 1;
    }
    const bool traced = score_rows(run, &members, scores, err) &&
                        score_rows(run, &others, scores + members.count, err) &&
                        roc_make(roc, scores, is_member, count, err);
    memory_free(scores);
    if (traced && roc->count == 0) {
        return error_set(err, "%s has no test rows to tell the private rows from",
                         run->data->title);
    }
    return traced;
}

/* Returns the ROC curve at even steps, beside the bound and guessing. Between two of its points the
 * curve is straight, as if ties were broken at random. */
static struct table *curve_table(const struct run *run, const struct roc *roc, struct error *err)
{
    const struct spend spend = run_spend(run);
    struct table *table = table_new();
    const struct roc_point *at = roc->points, *last = roc->points + roc->count - 1;
    bool ok = true;
    for (size_t step = 0; ok && step <= CURVE_STEPS; step++) {
        const double f = (double)step / CURVE_STEPS;
        while (at < last && at[1].false_rate <= f) {
            at++;
        }
        const double slope =
            at < last ? (at[1].true_rate - at->true_rate) / (at[1].false_rate - at->false_rate) : 0;
        const struct cell cells[] = {
            {"flagged", .number = f},
            {"attack", .number = at->true_rate + slope * (f - at->false_rate)},
            {"bound", .number = most_found(spend, f)},
            {"guessing", .number = f},
        };
        ok = table_append(table, cells, COUNT_OF(cells), err);
    }
    attack_title(table, "membership in", run);
    table_hint(&table->hints.x, "flagged");
    table_hint(&table->hints.y,
               spend.trust == TRUST_NONE ? "attack,guessing" : "attack,guessing,bound");
    table_hint(&table->hints.xlabel, "share of outsiders flagged");
    table_hint(&table->hints.ylabel, "share of members found");
    table_hint(&table->hints.style, "lines");
    return table_or_null(table, ok);
}

struct table *attack_member(const struct run *run, struct error *err)
{
    struct roc roc = {0};
    if (run_model(run) && run_model(run)->type->partial) {
        error_set(err, "the attack needs the model's labels for the private rows, and an outside "
                       "solver labels only the test rows; 'audit' can test it");
        return NULL;
    }
    if (!attack_check(run, err) || !trace_attack(run, &roc, err)) {
        return NULL;
    }
    const double members = (double)run->users.count;
    const double others = (double)run->data->parts[PART_TEST].count;
    const struct cell cells[] = {
        {"auc", .number = roc.auc},
        {"bound", .number = most_auc(run_spend(run))},
        {"members", .number = members},
        {"others", .number = others},
    };
    struct table *table = table_new();
    table->hints.figure = curve_table(run, &roc, err);
    roc_free(&roc);
    attack_title(table, "membership in", run);

    /* The standard deviation of the AUC (the Mann-Whitney statistic), if members and outsiders have
     * the same distribution of scores. */
    const double luck = sqrt((members + others + 1) / (12 * members * others));
    const char *limit = "On average, no attack can pass the bound.";
    if (run_spend(run).trust == TRUST_NONE) {
        limit = "Without a guarantee, nothing bounds a better attack.";
    }
    char *note = text_format("auc is the chance that the model fits a private row better than a "
                             "test row. Guessing gives 0.5, give or take %.2g. %s",
                             luck, limit);
    table_hint(&table->hints.note, note);
    free(note);
    return table_or_null(table,
                         table->hints.figure && table_append(table, cells, COUNT_OF(cells), err));
}
