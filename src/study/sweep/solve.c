/* Drives a search (search.h) for each cell of an experiment.
 *
 * A round runs the next probe of every search as one batch of trials. Trial t has the same data and
 * the same noise at every amount, so that the measured error changes smoothly with the amount. */
#include "study/sweep/solve.h"

#include "base/memory.h"
#include "data/generate.h"
#include "study/sweep/scheduler.h"
#include "study/sweep/solve_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_FULL_PROBES = 5, /* for the estimate of the time left */
    ENOUGH_ROWS = 64,      /* for most learners to start on */
    REHEARSAL_STRIDE = 16, /* the factor by which a rehearsal that failed gets more rows */
    PILOT_TRIALS = 8,      /* at each of the two values that show which way the error goes */
};

static const char *target_key(const struct solve_request *request)
{
    return request->weak ? "weak" : "error";
}

static double cell_target(const struct solver *solver, size_t cell)
{
    const struct solve_request *request = solver->request;
    if (request->target_count == 1) {
        return request->targets[0];
    }
    const struct grid *grid = &solver->experiment->grid;
    return request->targets[axis_position(&grid->axes[grid->count - 1], cell)];
}

/* Sets `*best` to the least error that any model can have on the data of `cell`, or to 0 if that is
 * not known. The cell's keys may change the data, so one row of it is drawn. */
static bool find_best_error(const struct experiment *experiment, size_t cell, double *best,
                            struct error *err)
{
    *best = 0;
    if (!experiment_data(experiment, cell)->generator || experiment_redraws(experiment)) {
        return true;
    }
    const struct trial_address trial = {.cell = cell, .amount = 1};
    const struct option_spec *const sizes[] = {GENERATOR_SIZES};
    struct settings changes = {0};
    bool ok = experiment_widen_draw(experiment, &trial, &changes, err);
    for (size_t i = 0; ok && i < COUNT_OF(sizes); i++) {
        ok = settings_put_number(&changes, sizes[i], 1, err);
    }
    /* If the draw fails, the rehearsal meets the same failure and reports it. */
    struct error ignored = {0};
    struct dataset *draw = ok ? experiment_draw(experiment, &trial, &changes, &ignored) : NULL;
    if (draw && draw->bayes_kind == BAYES_EXACT) {
        *best = draw->bayes;
    }
    dataset_release(draw);
    settings_free(&changes);
    return ok;
}

/* Fails if the target of `cell` is below the best possible error. Only the luck of the test rows
 * could reach such a target, and the search would run on to its largest amount. */
static bool check_target(const struct solver *solver, size_t cell, struct error *err)
{
    const double target = cell_target(solver, cell);
    double best = 0;
    if (!cancel_poll(err) || !find_best_error(solver->experiment, cell, &best, err)) {
        return false;
    }
    if (target >= best * (1 - 1e-12)) {
        return true;
    }
    struct text name = {0};
    grid_describe_cell(&solver->experiment->grid, cell, &name);
    error_blame(
        err, target_key(solver->request),
        "%s: no %s can reach an error of %s, since the best possible error on this data is %s",
        text_string(&name), solver->experiment->unknown, format_number(target, 10).text,
        format_number(best, 6).text);
    text_free(&name);
    return false;
}

/* For the live view: the table of the answers so far, and in `remark` the probe that is running. */
static struct table *describe(struct progress_state *self, struct text *remark)
{
    struct solver *solver = (struct solver *)self;
    for (size_t cell = solver->count; cell-- > 0 && remark->length == 0;) {
        const struct search *search = &solver->searches[cell].search;
        if (search->trials > 0) {
            text_add(remark, search->scouting ? "Scouting " : "Narrowing down ");
            grid_describe_cell(&solver->experiment->grid, cell, remark);
            text_printf(remark, ": %zu trials at %s=%s.", search->trials,
                        solver->experiment->unknown,
                        format_number(search_value(search, search->amount), 7).text);
        }
    }
    struct error ignored;
    return solve_table(solver, false, &ignored);
}

/* Fills the batch with the next probe of every search that is still open, and estimates the work
 * that is left. */
static bool lay_out_round(struct solver *solver, struct error *err)
{
    size_t total = 0, later = 0, next = 0;
    for (size_t cell = 0; cell < solver->count; cell++) {
        const struct search *search = &solver->searches[cell].search;
        const size_t probes = size_min(search->count + 1, USUAL_FULL_PROBES);
        total += search->trials;
        later += search->trials > 0 ? (USUAL_FULL_PROBES - probes) * solver->goal.trials : 0;
    }
    solver->state.total = solver->state.done + (double)(total + later);
    if (!trials_reserve(&solver->trials, total, err)) {
        return false;
    }
    for (size_t cell = 0; cell < solver->count; cell++) {
        const struct search *search = &solver->searches[cell].search;
        for (size_t number = 0; number < search->trials; number++) {
            struct trial *trial = &solver->trials.items[next++];
            trial->address =
                (struct trial_address){cell, number, search_value(search, search->amount)};
            trial->state = TRIAL_WAITING;
        }
    }
    return true;
}

/* The error of the batch's trial number `index`, which is infinite if the trial failed. */
static double error_of(const struct solver *solver, size_t index)
{
    if (trial_failed(&solver->trials.items[index])) {
        return INFINITY;
    }
    return trials_values(&solver->trials,
                         index)[solver->request->weak ? MEASURE_WEAK : MEASURE_ERROR];
}

/* Hands each search the errors of its probe. `errors` is scratch space, with room for a full
 * probe. */
static void record_round(struct solver *solver, double *errors)
{
    const struct trials *trials = &solver->trials;
    size_t index = 0;
    for (struct cell_search *own = solver->searches; own < solver->searches + solver->count;
         own++) {
        for (size_t number = 0; number < own->search.trials; number++, index++) {
            const struct trial *trial = &trials->items[index];
            errors[number] = error_of(solver, index);
            own->failed += trial_failed(trial);
            own->ignored |= trial->ignored;
            own->trust = trial->trust > own->trust ? trial->trust : own->trust;
            caveats_add(&solver->caveats, trials, index, &solver->experiment->grid);
        }
        if (own->search.trials > 0) {
            search_record(&own->search, errors);
        }
    }
}

/* Runs rounds until every search is over. */
static bool run_rounds(struct solver *solver, struct error *err)
{
    double *errors = memory_alloc(solver->goal.trials, sizeof *errors, "the trials", err);
    if (!errors) {
        return false;
    }
    bool ok = lay_out_round(solver, err);
    while (ok && solver->trials.count > 0) {
        ok = scheduler_run(&solver->trials, solver->experiment, solver->progress, &solver->state,
                           err);
        if (ok) {
            record_round(solver, errors);
            ok = lay_out_round(solver, err);
        }
    }
    memory_free(errors);
    if (!ok) {
        return false;
    }
    /* The batch is empty now, so running it only shows the final answers in the live view. */
    return scheduler_run(&solver->trials, solver->experiment, solver->progress, &solver->state,
                         err);
}

/* Checks the options by starting each cell's method. A method may need more rows to start than the
 * rehearsal has, and in the search that is only a miss. So a rehearsal that fails is repeated with
 * more, until it passes or its complaint turns out not to depend on the amount. */
static bool rehearse(const struct solver *solver, struct error *err)
{
    double amount = solver->searches[0].search.amount;
    if (solver->range.counts_rows) {
        amount = fmax(amount, fmin(ENOUGH_ROWS, solver->goal.most));
    }
    struct error earlier = {0};
    while (!scheduler_rehearse(solver->experiment, amount, solver->progress, err)) {
        if (err->kind == ERROR_INTERRUPTED || err->kind == ERROR_NO_MEMORY ||
            amount >= solver->range.limit || strcmp(err->message, earlier.message) == 0) {
            return false;
        }
        earlier = *err;
        *err = (struct error){0};
        amount = fmin(amount * REHEARSAL_STRIDE, solver->range.limit);
    }
    return true;
}

static void start_search(struct solver *solver, size_t cell)
{
    struct search_goal goal = solver->goal;
    goal.target = cell_target(solver, cell);
    search_start(&solver->searches[cell].search, &goal);
}

/* Finds whether the error rises with the unknown, by a vote of paired trials at a low value and at
 * a high one. If it does, all the searches start again, for the greatest value. */
static bool find_direction(struct solver *solver, struct error *err)
{
    const struct search_goal *goal = &solver->goal;
    const double first = solver->searches[0].search.amount;
    const double reach = solver->request->ends ? INFINITY : 4;
    solver->pilot[0] = fmax(goal->least, goal->whole ? floor(first / reach) : first / reach);
    solver->pilot[1] = fmin(goal->most, first * reach);
    const size_t count = 2 * solver->count * PILOT_TRIALS;
    if (!trials_reserve(&solver->trials, count, err)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        solver->trials.items[i].address = (struct trial_address){
            i / 2 / PILOT_TRIALS, i / 2 % PILOT_TRIALS, solver->pilot[i % 2]};
        solver->trials.items[i].state = TRIAL_WAITING;
    }
    solver->state.total = (double)(count + solver->count * USUAL_FULL_PROBES * goal->trials);
    if (!scheduler_run(&solver->trials, solver->experiment, solver->progress, &solver->state,
                       err)) {
        return false;
    }
    size_t rises = 0, falls = 0;
    for (size_t i = 0; i < count; i += 2) {
        rises += error_of(solver, i + 1) > error_of(solver, i);
        falls += error_of(solver, i + 1) < error_of(solver, i);
    }
    solver->goal.greatest = rises > falls;
    for (size_t cell = 0; cell < solver->count; cell++) {
        start_search(solver, cell);
    }
    return true;
}

/* Starts a search for each cell, and checks the targets and the options. */
static bool start_searches(struct solver *solver, struct error *err)
{
    const size_t cells = grid_cells(&solver->experiment->grid);
    if (solver->goal.trials > MAX_RUNS / cells) {
        return error_blame(err, "trials", "%s combinations of %s trials pass the limit of %s runs",
                           format_count(cells).text, format_count(solver->goal.trials).text,
                           format_count(MAX_RUNS).text);
    }
    solver->searches = memory_alloc(cells, sizeof *solver->searches, "the searches", err);
    if (!solver->searches) {
        return false;
    }
    solver->count = cells;
    for (size_t cell = 0; cell < cells; cell++) {
        if (!check_target(solver, cell, err)) {
            return false;
        }
        start_search(solver, cell);
    }
    return rehearse(solver, err);
}

static bool has_probes(const struct solver *solver)
{
    for (size_t cell = 0; cell < solver->count; cell++) {
        if (solver->searches[cell].search.count > 0) {
            return true;
        }
    }
    return false;
}

bool solve(struct experiment *experiment, const struct solve_request *request,
           struct progress *progress, struct table **table, struct error *err)
{
    struct solver solver = {{.describe = describe},
                            progress,
                            experiment,
                            .request = request,
                            .caveats.of_data = experiment_caveat(experiment)};
    bool ok = unknown_set(experiment, request, &solver.range, err);
    solver.goal = (struct search_goal){.least = solver.range.least,
                                       .first = solver.range.first,
                                       .most = solver.range.most,
                                       .whole = solver.range.whole,
                                       .cut_short = !solver.range.helps || request->ends,
                                       .trials = request->trials,
                                       .beta = request->beta};
    if (ok && request->target_count > 1) {
        ok = experiment_add_labels(experiment, target_key(request), request->targets,
                                   request->target_count, err);
    }
    if (ok) {
        ok = start_searches(&solver, err);
    }
    if (ok && !solver.range.helps) {
        ok = find_direction(&solver, err);
    }
    if (ok) {
        ok = run_rounds(&solver, err);
    }
    if (ok || (err->kind == ERROR_INTERRUPTED && has_probes(&solver))) {
        *table = solve_table(&solver, !ok, err);
    }
    memory_free(solver.searches);
    trials_free(&solver.trials);
    caveats_free(&solver.caveats);
    return ok && *table;
}
