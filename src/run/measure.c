/* A run's errors and other measures, its history and its table of public rows. */
#include "run/measure.h"

#include "base/memory.h"
#include "data/models/vote.h"
#include "numeric/vector.h"
#include "results/results.h"
#include "run/scores.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

/* Whether to stop measuring `model` on this many `rows`. A large committee can take many seconds,
 * so such work stops on a cancel. Quick work goes on, so that a run which was interrupted can still
 * say how far it got. */
static bool gives_up(size_t rows, const struct model *model)
{
    return (double)rows * (double)model_cost(model) > 2e8 && cancel_requested();
}

/* Returns the mean error of `model` on `all` the rows, or its mean `loss` if that is not NULL. The
 * rows are taken in slices, so that a cancel is noticed. */
static double mean_on(const struct rows *all, enum task task, const struct model *model,
                      const struct loss *loss)
{
    const size_t slice = size_groups(20000000, model_cost(model));
    double mean = all->count > 0 ? 0 : NAN;
    for (size_t first = 0; first < all->count; first += slice) {
        if (gives_up(all->count, model)) {
            return NAN;
        }
        const struct rows rows = rows_slice(all, first, size_min(slice, all->count - first));
        const double part = loss ? loss_mean(loss, model, &rows) : model_error(model, &rows, task);
        mean += part * ((double)rows.count / (double)all->count);
    }
    return mean;
}

/* Returns the error of `model` on the test rows, or its mean `loss` there if that is not NULL. */
static double test_mean(const struct run *run, const struct model *model, const struct loss *loss)
{
    if (!run->data || !model || model->d == 0) {
        return NAN;
    }
    const struct rows test = dataset_test(run->data);
    return mean_on(&test, run->task, model, loss);
}

/* Returns the test error of the model in `checkpoint`, which is measured only the first time. */
static double measured(const struct run *run, struct checkpoint *checkpoint)
{
    if (isnan(checkpoint->error)) {
        checkpoint->error = test_mean(run, &checkpoint->model, NULL);
    }
    return checkpoint->error;
}

double run_error(struct run *run)
{
    if (run->learner && (run->latest.step != run->steps || isnan(run->latest.error))) {
        run->latest.step = run->steps;
        run->latest.error = test_mean(run, run_model(run), NULL);
    }
    return run->latest.error;
}

double run_weak_error(struct run *run)
{
    if (run->weak.model.d > 0) {
        return measured(run, &run->weak);
    }
    return run_done(run) ? run_error(run) : NAN;
}

const struct model *run_committee(const struct run *run)
{
    const struct model *trained = learner_value_for(run->learner, USE_TRAINED).model;
    return model_is_vote(trained) ? trained : NULL;
}

double run_member_error(const struct run *run, size_t member)
{
    const struct model *committee = run_committee(run);
    if (!committee || member >= committee->members ||
        gives_up(run->data->parts[PART_TEST].count, committee)) {
        return NAN;
    }
    const struct model model = model_member(committee, member);
    return test_mean(run, &model, NULL);
}

double run_checkpoint_error(struct run *run, size_t checkpoint)
{
    return measured(run, &run->checkpoints[checkpoint]);
}

/* Returns the model that the private stage's loss is measured on, or NULL. */
static const struct model *trained_model(const struct run *run)
{
    const struct model *trained = learner_value_for(run->learner, USE_TRAINED).model;
    return trained ? trained : run_model(run);
}

static double read_loss(struct run *run)
{
    return run->learner ? test_mean(run, trained_model(run), &run->learner->loss) : NAN;
}

static double read_train_loss(struct run *run)
{
    const struct model *model = trained_model(run);
    if (!run->learner || !model) {
        return NAN;
    }
    const struct rows all = dataset_private(run->data);
    const struct rows used = rows_slice(&all, run->users.first, run->users.count);
    return mean_on(&used, run->task, model, &run->learner->loss);
}

static double angle_of(const struct run *run, const struct model *model)
{
    if (!run->data || !run->data->truth.w || !model || !model_is_one_vector(model)) {
        return NAN;
    }
    return vector_angle(model->w, run->data->truth.w, model->d);
}

static double read_majority(struct run *run)
{
    return scores_majority(run->data);
}

static double read_balanced(struct run *run)
{
    return confusion_balanced_error(scores_confusion(run->data, run_model(run)));
}

static double read_auc(struct run *run)
{
    return scores_auc(run->data, run_model(run));
}

double run_angle(const struct run *run)
{
    return angle_of(run, run_model(run));
}

static double read_eps(struct run *run)
{
    return run_spend(run).eps;
}

static double read_eps0(struct run *run)
{
    const struct spend spend = run_spend(run);
    if (spend.trust == TRUST_LOCAL) {
        return spend.eps;
    }
    return spend.trust == TRUST_SHUFFLE ? spend.eps0 : INFINITY;
}

static double read_delta(struct run *run)
{
    return run_spend(run).delta;
}

static double read_angle(struct run *run)
{
    return run_angle(run);
}

static double read_steps(struct run *run)
{
    return (double)run->steps;
}

static double read_done(struct run *run)
{
    return run_done(run);
}

static double read_calls(struct run *run)
{
    return run->learner ? learner_value(run->learner, "calls").number : NAN;
}

/* Returns the learner's variable `name`, or NaN if it has none. */
static double published(const struct run *run, const char *name)
{
    const struct named_value value = learner_value(run->learner, name);
    return value.name ? value.number : NAN;
}

static double read_size(struct run *run)
{
    return published(run, "size");
}

static double read_vc(struct run *run)
{
    return published(run, "vc");
}

static double read_seconds(struct run *run)
{
    return run->seconds;
}

const struct run_measure run_measures[] = {
    {"error", "the share of test rows labelled wrongly; in regression, the mean squared error",
     .read = run_error},
    {"weak", "the test error before the public stage; for massart, the error of the vote",
     .read = run_weak_error},
    {"majority", "the error of always guessing the commoner class, or the mean",
     .read = read_majority},
    {"balanced", "the mean of the two classes' error rates; guessing has 0.5",
     .read = read_balanced},
    {"auc", "the chance that a positive test row outscores a negative one", .read = read_auc},
    {"eps", "the epsilon really spent; inf where there is no guarantee", .read = read_eps},
    {"delta", "the delta really spent", .read = read_delta},
    {"eps0", "the epsilon that holds if nobody is trusted; inf with a curator", .read = read_eps0},
    {"angle", "the angle between the model's weights and the true rule's, in radians",
     .read = read_angle},
    {"loss", "the private stage's loss, on the test rows", .read = read_loss},
    {"train_loss", "that loss on the private rows in use; reading it is not private",
     read_train_loss, .secret = true},
    {"steps", "the number of steps taken so far", .read = read_steps},
    {"done", "1 once the run has finished, else 0", .read = read_done},
    {"calls", "the number of calls to the oracle", .read = read_calls},
    {"size", "the number of models that 'cover' chose among", .read = read_size},
    {"vc", "the VC dimension of the class", .read = read_vc},
    {"seconds", "the seconds spent computing", .read = read_seconds},
    {0},
};

const struct run_measure *run_measure_find(const char *name)
{
    for (const struct run_measure *measure = run_measures; measure->name; measure++) {
        if (strcmp(measure->name, name) == 0) {
            return measure;
        }
    }
    return NULL;
}

bool run_checkpoint_value(struct run *run, size_t checkpoint, const char *name, double *value)
{
    const bool now = checkpoint == run->checkpoint_count;
    assert(now || run->checkpoints);
    const struct model *kept = now ? run_model(run) : &run->checkpoints[checkpoint].model;
    const struct model *model = kept && kept->d > 0 ? kept : NULL;
    const uint32_t watched = words_find(&run->watch.names, name, strlen(name));
    if (watched != WORD_MISSING) {
        *value = now ? run->watch.read(run, name) : run->checkpoints[checkpoint].watched[watched];
    } else if (strcmp(name, "error") == 0) {
        *value = now ? run_error(run) : run_checkpoint_error(run, checkpoint);
    } else if (strcmp(name, "majority") == 0) {
        *value = scores_majority(run->data);
    } else if (strcmp(name, "balanced") == 0) {
        *value = confusion_balanced_error(scores_confusion(run->data, model));
    } else if (strcmp(name, "auc") == 0) {
        *value = scores_auc(run->data, model);
    } else if (strcmp(name, "angle") == 0) {
        *value = angle_of(run, model);
    } else {
        return false;
    }
    return true;
}

/* Appends the history's row for the checkpoint `row`. If that has no watched values, it stands for
 * the present step, and the values are read now. */
static bool add_history_row(struct table *table, struct run *run, const struct checkpoint *row,
                            struct error *err)
{
    const struct words *names = &run->watch.names;
    struct cell *cells = xcalloc(3 + names->count, sizeof *cells);
    cells[0] = (struct cell){"step", .number = (double)row->step};
    cells[1] = (struct cell){"stage", .text = run->learner->stages[row->stage].name};
    cells[2] = (struct cell){"error", .number = row->error};
    for (uint32_t i = 0; i < names->count; i++) {
        const char *name = words_at(names, i);
        const double value = row->watched ? row->watched[i] : run->watch.read(run, name);
        cells[3 + i] = (struct cell){name, .number = value};
    }
    bool added = cancel_poll(err);
    if (added) {
        added = table_append(table, cells, 3 + names->count, err);
    }
    free(cells);
    return added;
}

struct table *run_history(struct run *run, struct error *err)
{
    struct table *table = table_new();
    table_hint(&table->hints.x, "step");
    table_hint(&table->hints.y, "error");
    table_hint(&table->hints.by, "stage");
    bool made = table_put_column(table, "step", COLUMN_NUMBER, err) &&
                table_put_column(table, "stage", COLUMN_TEXT, err) &&
                table_put_column(table, "error", COLUMN_NUMBER, err);
    size_t last_step = 0;
    for (size_t i = 0; made && i < run->checkpoint_count; i++) {
        last_step = run->checkpoints[i].step;
        run_checkpoint_error(run, i);
        made = add_history_row(table, run, &run->checkpoints[i], err);
    }
    if (made && run->steps > last_step && (run_model(run) || run->watch.names.count > 0)) {
        const struct checkpoint now = {run->steps, run->learner->last_stage,
                                       .error = run_error(run)};
        made = add_history_row(table, run, &now, err);
    }
    results_give_role(table, "step", ROLE_KEY);
    results_give_role(table, "stage", ROLE_KEY);
    results_mark_result(table, "error");
    if (run->watch.withheld) {
        table_hint(&table->hints.note,
                   "A watched secret is missing unless the run has reveal=yes.");
    }
    return table_or_null(table, made);
}

/* Adds the column `name`, filled with every `stride`-th of `values`. If `values` is NULL, it adds
 * nothing. */
static bool add_numbers(struct table *table, const char *name, const double *values, size_t stride,
                        struct error *err)
{
    if (!values) {
        return true;
    }
    struct column *column = table_put_column(table, name, COLUMN_NUMBER, err);
    if (!column) {
        return false;
    }
    for (size_t i = 0; i < table->rows; i++) {
        column->numbers[i] = values[i * stride];
    }
    return cancel_poll(err);
}

/* Adds a column for each of the learner's `values` that is marked USE_COLUMN. */
static bool add_values(struct table *table, const struct named_values *values, struct error *err)
{
    bool made = true;
    for (const struct named_value *value = values->items;
         made && value < values->items + values->count; value++) {
        if (value->uses & USE_COLUMN) {
            made = add_numbers(table, value->name, value->numbers, 1, err);
        }
    }
    return made;
}

struct table *run_public(const struct run *run, struct error *err)
{
    if (!run->learner) {
        error_set(err, "a restored run has no public rows");
        return NULL;
    }
    const struct dataset_part *public = &run->data->parts[PART_PUBLIC];
    struct table *table = table_new();
    bool made = table_resize(table, run->learner->public_used, err);
    for (size_t j = 0; made && j < run->data->d; j++) {
        char name[32];
        snprintf(name, sizeof name, "x%zu", j + 1);
        made = add_numbers(table, name, public->x + j, run->data->d, err);
    }
    struct named_values values = {0};
    learner_publish(run->learner, &values);
    made =
        made && add_values(table, &values, err) && add_numbers(table, "truth", public->y, 1, err);
    return table_or_null(table, made);
}
