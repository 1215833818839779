/* A sweep: laying out its trials, tabulating them, and running them. */
#include "study/sweep/sweep.h"

#include "base/memory.h"
#include "numeric/stats.h"
#include "run/scores.h"
#include "study/sweep/caveats.h"
#include "study/sweep/scheduler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

bool sweep_lay_out(struct sweep *sweep, struct error *err)
{
    const size_t cells = grid_cells(&sweep->experiment.grid);
    if (sweep->repeats > MAX_RUNS / cells) {
        return error_blame(err, "trials",
                           "%s combinations of %s trials each pass the limit of %s runs in a sweep",
                           format_count(cells).text, format_count(sweep->repeats).text,
                           format_count(MAX_RUNS).text);
    }
    if (!trials_reserve(&sweep->trials, cells * sweep->repeats, err)) {
        return false;
    }
    for (size_t i = 0; i < sweep->trials.count; i++) {
        sweep->trials.items[i].address =
            (struct trial_address){.cell = i / sweep->repeats, .number = i % sweep->repeats};
    }
    return true;
}

bool sweep_prepare(struct sweep *sweep, struct error *err)
{
    sweep->subject = experiment_subject(&sweep->experiment);
    const char *caveat = experiment_caveat(&sweep->experiment);
    sweep->caveat = caveat ? xstrdup(caveat) : NULL;
    sweep->task = experiment_data(&sweep->experiment, 0)->task;
    return sweep_lay_out(sweep, err);
}

size_t sweep_shard_of(const struct sweep *sweep, size_t index, size_t shards)
{
    const struct trial_address *address = &sweep->trials.items[index].address;
    const uint64_t place = address->number * grid_cells(&sweep->experiment.grid) + address->cell;
    return (size_t)(1 + place * shards / sweep->trials.count);
}

/* What all rows of one table share. */
struct layout {
    const struct sweep *sweep;
    struct caveats caveats;
    bool partial;
    double *scratch; /* a number for each trial of a cell */
};

struct numeral sweep_measure_column(const struct sweep *sweep, size_t index)
{
    const char *name = sweep->trials.extra[index]->name;
    struct numeral column;
    snprintf(column.text, sizeof column.text, "%s%s",
             grid_find(&sweep->experiment.grid, name) ? "run_" : "", name);
    return column;
}

size_t sweep_trial_cells(const struct sweep *sweep, size_t index, struct numeral *names,
                         struct cell *cells)
{
    const struct trial_address *address = &sweep->trials.items[index].address;
    const double *values = trials_values(&sweep->trials, index);
    size_t count = grid_fill(&sweep->experiment.grid, address->cell, cells);
    cells[count++] = (struct cell){"trial", .number = (double)address->number + 1};
    cells[count++] = (struct cell){"error", .number = values[MEASURE_ERROR]};
    cells[count++] = (struct cell){"weak", .number = values[MEASURE_WEAK]};
    for (size_t i = 0; i < sweep->trials.extra_count; i++) {
        names[i] = sweep_measure_column(sweep, i);
        cells[count++] = (struct cell){names[i].text, .number = values[MEASURE_EXTRA + i]};
    }
    return count;
}

/* Adds a row for trial `index` to a raw table, if that trial has finished. */
static bool add_trial_row(struct layout *layout, size_t index, struct table *table,
                          struct error *err)
{
    const struct trials *trials = &layout->sweep->trials;
    const struct trial *trial = &trials->items[index];
    if (trial->state != TRIAL_DONE && !trial_failed(trial)) {
        return true;
    }
    struct cell cells[SWEEP_MAX_COLUMNS];
    struct numeral names[MAX_MEASURES];
    size_t count = sweep_trial_cells(layout->sweep, index, names, cells);
    if (layout->partial) {
        cells[count++] = (struct cell){"partial", .number = 1};
    }
    if (trial_failed(trial)) {
        /* Some methods have an option failure=, and its key keeps that name. */
        const bool taken = grid_find(&layout->sweep->experiment.grid, "failure") != NULL;
        cells[count++] =
            (struct cell){taken ? "run_failure" : "failure", .text = trials_remark(trials, index)};
    } else if (caveats_need_column(&layout->caveats)) {
        cells[count++] = (struct cell){"guarantee", .text = trust_names[trial->trust]};
    }
    count += caveats_ignored_cell(&layout->caveats, &layout->sweep->experiment.grid, trial->ignored,
                                  cells + count);
    return table_append(table, cells, count, err);
}

/* Copies one measure of the trials of `cell` that are done to the scratch space, and returns how
 * many there are. */
static size_t gather(const struct layout *layout, size_t cell, size_t measure)
{
    const struct sweep *sweep = layout->sweep;
    size_t count = 0;
    for (size_t i = cell * sweep->repeats; i < (cell + 1) * sweep->repeats; i++) {
        if (sweep->trials.items[i].state == TRIAL_DONE) {
            layout->scratch[count++] = trials_values(&sweep->trials, i)[measure];
        }
    }
    return count;
}

static double mean_of(const struct layout *layout, size_t cell, size_t measure)
{
    return stats_mean(layout->scratch, gather(layout, cell, measure));
}

/* Writes to `cells` the mean error of `cell`, its spread and the other usual columns, and returns
 * how many that is. */
static size_t error_cells(const struct layout *layout, size_t cell, struct cell *cells)
{
    const size_t good = gather(layout, cell, MEASURE_ERROR);
    const double mean = stats_mean(layout->scratch, good), sd = stats_sd(layout->scratch, good);
    struct interval interval = {NAN, NAN};
    if (good > 1) {
        interval = stats_mean_interval(mean, sd, good);
        interval.low = fmax(interval.low, 0);
        interval.high = fmin(interval.high, layout->sweep->task == TASK_CLASSIFY ? 1 : INFINITY);
    }
    size_t count = 0;
    cells[count++] = (struct cell){"error", .number = mean};
    cells[count++] = (struct cell){"sd", .number = sd};
    cells[count++] = (struct cell){"low", .number = interval.low};
    cells[count++] = (struct cell){"high", .number = interval.high};
    cells[count++] = (struct cell){"median", .number = stats_median(layout->scratch, good)};
    cells[count++] = (struct cell){"weak", .number = mean_of(layout, cell, MEASURE_WEAK)};
    cells[count++] = (struct cell){"trials", .number = (double)good};
    return count;
}

/* Writes to `cells` the columns that a table has only where they apply, and returns how many that
 * is. */
static size_t caveat_cells(struct layout *layout, size_t cell, struct cell *cells)
{
    const struct sweep *sweep = layout->sweep;
    size_t good = 0, failed = 0, count = 0;
    enum trust trust = TRUST_LOCAL;
    uint64_t ignored = 0;
    for (size_t i = cell * sweep->repeats; i < (cell + 1) * sweep->repeats; i++) {
        const struct trial *trial = &sweep->trials.items[i];
        good += trial->state == TRIAL_DONE;
        failed += trial_failed(trial);
        ignored |= trial->ignored;
        trust = trial->trust > trust ? trial->trust : trust;
    }
    if (layout->caveats.failed > 0) {
        cells[count++] = (struct cell){"failed", .number = (double)failed};
    }
    if (layout->partial) {
        cells[count++] = (struct cell){"partial", .number = good + failed < sweep->repeats};
    }
    if (caveats_need_column(&layout->caveats) && good > 0) {
        cells[count++] = (struct cell){"guarantee", .text = trust_names[trust]};
    }
    return count +
           caveats_ignored_cell(&layout->caveats, &sweep->experiment.grid, ignored, cells + count);
}

static bool add_cell_row(struct layout *layout, size_t cell, struct table *table, struct error *err)
{
    const struct sweep *sweep = layout->sweep;
    struct cell cells[SWEEP_MAX_COLUMNS];
    struct numeral names[MAX_MEASURES];
    size_t count = grid_fill(&sweep->experiment.grid, cell, cells);
    count += error_cells(layout, cell, cells + count);
    for (size_t i = 0; i < sweep->trials.extra_count; i++) {
        names[i] = sweep_measure_column(sweep, i);
        cells[count++] =
            (struct cell){names[i].text, .number = mean_of(layout, cell, MEASURE_EXTRA + i)};
    }
    count += caveat_cells(layout, cell, cells + count);
    return table_append(table, cells, count, err);
}

/* Makes the table of what guessing scores on each loaded data set, with a column for each measure
 * that is a test error. It is NULL if no data set is loaded. Only a plot reads it, so it is also
 * NULL, with no error, if memory runs out. */
static struct table *guessing_levels(const struct experiment *experiment)
{
    const struct grid_axis *names = grid_find(&experiment->grid, KEY_DATASET);
    struct table *levels = table_new();
    struct error no_room;
    bool ok = true;
    for (size_t i = 0; ok && i < experiment->source_count; i++) {
        const struct dataset *data = experiment->sources[i].data;
        if (data->origin) {
            const double error = scores_majority_of_splits(data);
            const struct cell cells[] = {
                {KEY_DATASET, .text = names ? names->words[i] : data->title},
                {"error", .number = error},
                {"median", .number = error},
                {"weak", .number = error},
            };
            ok = table_append(levels, cells, COUNT_OF(cells), &no_room);
        }
    }
    return table_or_null(levels, ok && levels->rows > 0);
}

void sweep_mark_roles(const struct sweep *sweep, struct table *table)
{
    grid_mark_keys(&sweep->experiment.grid, table);
    results_mark_result(table, "error");
    results_mark_median(table, "error");
    results_give_role(table, "weak", ROLE_MEASURE);
    for (size_t i = 0; i < sweep->trials.extra_count; i++) {
        results_give_role(table, sweep_measure_column(sweep, i).text, ROLE_MEASURE);
    }
}

static void add_hints(const struct layout *layout, bool raw, struct table *table)
{
    const struct sweep *sweep = layout->sweep;
    const char *error = sweep->task == TASK_CLASSIFY ? "test error" : "mean squared test error";
    struct text text = {0};
    grid_hint(&sweep->experiment.grid, &table->hints);
    table_hint(&table->hints.y, "error");
    table_hint(&table->hints.ylabel, error);
    if (raw) {
        table_hint(&table->hints.style, "points");
    }
    text_printf(&text, "%s: ", sweep->subject);
    if (layout->partial) {
        text_add(&text, "a partial sweep");
    } else if (raw || sweep->repeats == 1) {
        text_printf(&text, "%s trial%s of each", format_count(sweep->repeats).text,
                    plural(sweep->repeats));
    } else {
        text_printf(&text, "means of %s trials%s", format_count(sweep->repeats).text,
                    RESULTS_WITH_INTERVALS);
    }
    table_hint(&table->hints.title, text_string(&text));
    text_clear(&text);
    if (layout->partial) {
        text_printf(&text, "Partial: the sweep was stopped after %s of %s trials.",
                    format_count(layout->caveats.finished).text,
                    format_count(sweep->trials.count).text);
    }
    for (size_t i = 0; i < sweep->trials.extra_count; i++) {
        const char *name = sweep->trials.extra[i]->name;
        if (grid_find(&sweep->experiment.grid, name)) {
            text_printf(&text, "%sThe column %s is the option as given; what was measured is %s.",
                        text.length > 0 ? "\n" : "", name, sweep_measure_column(sweep, i).text);
        }
    }
    caveats_note(&layout->caveats, text_string(&text), table);
    text_free(&text);
}

/* Makes a table with a row for each trial if `raw` is set, and else for each cell. */
static struct table *build(const struct sweep *sweep, bool raw, bool partial, struct error *err)
{
    const struct grid *grid = &sweep->experiment.grid;
    struct layout layout = {.sweep = sweep, .caveats.of_data = sweep->caveat, .partial = partial};
    for (size_t i = 0; i < sweep->trials.count; i++) {
        caveats_add(&layout.caveats, &sweep->trials, i, grid);
    }
    struct table *table = table_new();
    layout.scratch = memory_alloc(sweep->repeats, sizeof *layout.scratch, "the trials", err);
    bool ok = layout.scratch != NULL;
    for (size_t i = 0; ok && raw && i < sweep->trials.count; i++) {
        ok = add_trial_row(&layout, i, table, err);
    }
    for (size_t cell = 0; ok && !raw && cell < grid_cells(grid); cell++) {
        ok = add_cell_row(&layout, cell, table, err);
    }
    sweep_mark_roles(sweep, table);
    add_hints(&layout, raw, table);
    table->guessing = guessing_levels(&sweep->experiment);
    memory_free(layout.scratch);
    caveats_free(&layout.caveats);
    return table_or_null(table, ok);
}

struct table *sweep_table(const struct sweep *sweep, struct error *err)
{
    const bool partial = trials_finished(&sweep->trials) < sweep->trials.count;
    struct table *table = build(sweep, sweep->raw, partial, err);
    if (table && !sweep->raw) {
        struct error no_room; /* the means are worth keeping even if the trials do not fit */
        table->trials = build(sweep, true, partial, &no_room);
    }
    return table;
}

/* The progress of a running sweep. `base` comes first, so that `describe` can find the sweep. */
struct sweep_state {
    struct progress_state base;
    const struct sweep *sweep;
};

/* For the live view: the means so far, with a row for each cell even if the sweep is raw, and with
 * no note that they are partial. */
static struct table *describe(struct progress_state *self, struct text *remark)
{
    struct error ignored;
    text_add(remark, "Each trial draws the data afresh, and every method sees the same draw.");
    if (self->done == 0) {
        return NULL;
    }
    return build(((struct sweep_state *)self)->sweep, false, false, &ignored);
}

static bool some_trial_worked(const struct sweep *sweep, struct error *err)
{
    for (size_t i = 0; i < sweep->trials.count; i++) {
        if (sweep->trials.items[i].state == TRIAL_DONE) {
            return true;
        }
    }
    trials_blame(&sweep->trials, 0, &sweep->experiment.grid, err);
    return error_prefix(err, "every trial failed; the first was ");
}

bool sweep_run(struct sweep *sweep, struct shard shard, struct progress *progress,
               struct error *err)
{
    if (shard.count > sweep->trials.count) {
        return error_blame(err, "shard", "%s run%s cannot be split into %s shards",
                           format_count(sweep->trials.count).text, plural(sweep->trials.count),
                           format_count(shard.count).text);
    }
    if (!scheduler_rehearse(&sweep->experiment, 0, progress, err)) {
        return false;
    }
    struct sweep_state state = {{.describe = describe}, sweep};
    for (size_t i = 0; i < sweep->trials.count; i++) {
        if (sweep_shard_of(sweep, i, shard.count) == shard.number) {
            sweep->trials.items[i].state = TRIAL_WAITING;
            state.base.total++;
        }
    }
    if (!scheduler_run(&sweep->trials, &sweep->experiment, progress, &state.base, err)) {
        return false;
    }
    if (shard.count > 1) {
        return true; /* trials may have worked in another shard */
    }
    return some_trial_worked(sweep, err);
}

void sweep_free(struct sweep *sweep)
{
    experiment_free(&sweep->experiment);
    trials_free(&sweep->trials);
    free(sweep->subject);
    free(sweep->caveat);
    sweep->subject = sweep->caveat = NULL;
}
