/* Drives a search (search.h) for each cell of an experiment.
 *
 * A round runs the next probe of every search as one batch of trials. Trial t has the same data and
 * the same noise at every amount, so that the measured error changes smoothly with the amount. */
#include "study/sweep/solve.h"

#include "base/memory.h"
#include "data/generate.h"
#include "study/sweep/caveats.h"
#include "study/sweep/scheduler.h"
#include "study/sweep/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const unknown_names[] = {"n", "m", "eps", NULL};

enum {
    USUAL_FULL_PROBES = 5, /* for the estimate of the time left */
    ENOUGH_ROWS = 64,      /* for most learners to start on */
    REHEARSAL_STRIDE = 16, /* the factor by which a rehearsal that failed gets more rows */
    MOST_GENERATED_ROWS = 2000000,
};

/* The search for one cell, and what its trials have shown besides their errors. */
struct cell_search {
    struct search search;
    enum trust trust; /* the weakest guarantee among its trials */
    size_t failed;    /* trials */
    uint64_t ignored; /* a bit for each axis that had no effect */
};

/* One call of solve. `state` comes first, so that `describe` can find the rest. */
struct solver {
    struct progress_state state;
    struct progress *progress;
    const struct experiment *experiment;
    const struct solve_request *request;
    struct search_goal goal; /* of every search, but for its target */
    double limit;            /* the largest amount that a rehearsal may use, whatever max= says */
    struct cell_search *searches; /* one for each cell */
    size_t count;
    struct trials trials;
    struct caveats caveats;
};

/* Fails unless every method takes the unknown, and the user has not also given it values. */
static bool check_unknown(const struct experiment *experiment, struct error *err)
{
    const char *key = experiment->unknown;
    for (size_t i = 0; i < experiment->grid.axes[0].count; i++) {
        if (!experiment_learner_option(experiment->learners[i], key)) {
            return error_set(err, "%s takes no %s=, so there is none to solve for",
                             experiment->learners[i]->name, key);
        }
    }
    for (size_t i = 1; i < experiment->grid.count; i++) {
        const char *given = experiment->sources[0].routes[i].learner_key;
        if (given && strcmp(given, key) == 0) {
            return error_blame(err, experiment->grid.axes[i].name,
                               "%s is what solve looks for; max= limits the search", key);
        }
    }
    return true;
}

/* The most rows that can be drawn in every cell, and copied once, with memory to spare. */
static double rows_that_fit(const struct experiment *experiment)
{
    const struct grid_axis *swept = grid_find(&experiment->grid, "d");
    double d = swept ? 1 : (double)experiment_data(experiment, 0)->d;
    for (size_t i = 0; swept && swept->numbers && i < swept->count; i++) {
        d = fmax(d, swept->numbers[i]);
    }
    return ((double)memory_limit() - (double)memory_held()) / (2.5 * (d + 1) * sizeof(double));
}

/* Sets the range of amounts to search, and the amount to begin with. */
static bool set_goal(struct solver *solver, struct error *err)
{
    const struct solve_request *request = solver->request;
    const struct dataset *data = experiment_data(solver->experiment, 0);
    struct search_goal *goal = &solver->goal;
    double limit = option_eps.max;
    *goal = (struct search_goal){.least = option_eps.min,
                                 .first = 0.5,
                                 .most = limit,
                                 .trials = request->trials,
                                 .beta = request->beta};
    if (request->unknown != UNKNOWN_EPS) {
        const bool private = request->unknown == UNKNOWN_N;
        const double rows = (double)data->parts[private ? PART_PRIVATE : PART_PUBLIC].count;
        const double fitting = fmax(rows, floor(rows_that_fit(solver->experiment)));
        limit = data->generator ? fmin(generator_option_n.max, fitting) : rows;
        goal->least = 1;
        /* Too many public rows can hurt, so their search comes up from very few. */
        goal->first = private ? 1024 : 4;
        goal->most = data->generator ? fmin(MOST_GENERATED_ROWS, limit) : limit;
        goal->whole = true;
    }
    solver->limit = goal->most;
    if (request->most > 0) {
        goal->most = fmin(goal->whole ? round(request->most) : request->most, limit);
    }
    if (goal->most < goal->least) {
        return error_blame(err, "max", "there is no %s from %s to %s to try",
                           solver->experiment->unknown, format_number(goal->least, 6).text,
                           format_number(goal->most, 6).text);
    }
    return true;
}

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
    if (!experiment_data(experiment, cell)->generator) {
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

/* The answer to show. While a search goes on, a number at an end of the range means only that
 * nothing better has been found yet, so it is shown as missing. */
static struct search_answer answer_so_far(const struct search *search)
{
    struct search_answer answer = search_answer(search);
    if (search->trials > 0) {
        if (isinf(answer.amount)) {
            answer.amount = NAN;
        }
        if (answer.low == search->goal.least) {
            answer.low = NAN;
        }
        if (isinf(answer.high)) {
            answer.high = NAN;
        }
    }
    return answer;
}

static bool add_row(struct solver *solver, size_t cell, bool partial, struct table *table,
                    struct error *err)
{
    const struct cell_search *own = &solver->searches[cell];
    const bool open = own->search.trials > 0;
    const struct search_answer answer = answer_so_far(&own->search);
    struct cell cells[GRID_MAX_AXES + 12];
    size_t count = grid_fill(&solver->experiment->grid, cell, cells);
    cells[count++] = (struct cell){solver->experiment->unknown, .number = answer.amount};
    cells[count++] = (struct cell){"low", .number = answer.low};
    cells[count++] = (struct cell){"high", .number = answer.high};
    cells[count++] = (struct cell){"reached", .number = isfinite(answer.amount) ? 1 : 0};
    if (solver->caveats.failed > 0) {
        cells[count++] = (struct cell){"failed", .number = (double)own->failed};
    }
    if (partial) {
        cells[count++] = (struct cell){"partial", .number = open};
    }
    if (caveats_need_column(&solver->caveats)) {
        cells[count++] = (struct cell){"guarantee", .text = trust_names[own->trust]};
    }
    count += caveats_ignored_cell(&solver->caveats, &solver->experiment->grid, own->ignored,
                                  cells + count);
    return table_append(table, cells, count, err);
}

/* The chance of a miss that the answer is really for. A few trials cannot show a chance that is
 * very near 0 or 1, and the search then goes by their largest or their smallest error. */
static double shown_beta(const struct search_goal *goal)
{
    const double rarest = 1 / (double)(goal->trials + 1);
    return fmin(fmax(goal->beta, rarest), 1 - rarest);
}

static void add_note(const struct solver *solver, bool partial, struct table *table)
{
    const char *key = solver->experiment->unknown;
    const double confidence = fmin(0.95, search_confidence(solver->goal.beta, solver->goal.trials));
    struct text note = {0};
    text_printf(&note,
                "%sEach value was tried with %s trial%s. The answer is between low and high with "
                "%.0f%% confidence, if the error falls as %s grows.",
                partial ? "Partial: the search was stopped early.\n" : "",
                format_count(solver->goal.trials).text, plural(solver->goal.trials),
                100 * confidence, key);
    if (shown_beta(&solver->goal) != solver->goal.beta) {
        text_printf(&note, " So few trials cannot show beta=%s, so the answer is for beta=%s.",
                    format_number(solver->goal.beta, 6).text,
                    format_number(shown_beta(&solver->goal), 2).text);
    }
    bool unbounded = false;
    for (size_t i = 0; i < solver->count; i++) {
        unbounded = unbounded || isinf(search_answer(&solver->searches[i].search).high);
    }
    if (unbounded && !partial) {
        text_printf(&note, " inf means past max=%s.", format_number(solver->goal.most, 10).text);
    }
    if (solver->caveats.failed > 0) {
        text_add(&note, " A trial that failed counts as missing the target.");
    }
    caveats_note(&solver->caveats, text_string(&note), table);
    text_free(&note);
}

/* Returns the table's title, which the caller frees. */
static char *make_title(const struct solver *solver)
{
    const struct solve_request *request = solver->request;
    char *subject = experiment_subject(solver->experiment);
    struct text title = {0};
    text_printf(&title, "%s: the least %s for ", subject, solver->experiment->unknown);
    if (request->target_count == 1) {
        text_printf(&title, "%s error of %s", request->weak ? "a weak" : "an",
                    format_number(request->targets[0], 6).text);
    } else {
        text_printf(&title, "each %serror", request->weak ? "weak " : "");
    }
    text_printf(&title, " in %s%% of runs",
                format_number(100 * (1 - shown_beta(&solver->goal)), 4).text);
    free(subject);
    return text_take(&title);
}

static struct table *build_table(struct solver *solver, bool partial, struct error *err)
{
    const struct experiment *experiment = solver->experiment;
    struct table *table = table_new();
    bool ok = true;
    for (size_t cell = 0; ok && cell < solver->count; cell++) {
        ok = add_row(solver, cell, partial, table, err);
    }
    char *title = make_title(solver);
    grid_mark_keys(&experiment->grid, table);
    results_mark_result(table, experiment->unknown);
    grid_hint(&experiment->grid, &table->hints);
    table_hint(&table->hints.title, title);
    table_hint(&table->hints.y, experiment->unknown);
    table_hint(&table->hints.ylabel, key_label(experiment->unknown));
    add_note(solver, partial, table);
    free(title);
    return table_or_null(table, ok);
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
                        solver->experiment->unknown, format_number(search->amount, 7).text);
        }
    }
    struct error ignored;
    return build_table(solver, false, &ignored);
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
            trial->address = (struct trial_address){cell, number, search->amount};
            trial->state = TRIAL_WAITING;
        }
    }
    return true;
}

/* Hands each search the errors of its probe. `errors` is scratch space, with room for a full
 * probe. */
static void record_round(struct solver *solver, double *errors)
{
    const struct trials *trials = &solver->trials;
    const size_t measure = solver->request->weak ? MEASURE_WEAK : MEASURE_ERROR;
    size_t index = 0;
    for (struct cell_search *own = solver->searches; own < solver->searches + solver->count;
         own++) {
        for (size_t number = 0; number < own->search.trials; number++, index++) {
            const struct trial *trial = &trials->items[index];
            errors[number] = trial_failed(trial) ? INFINITY : trials_values(trials, index)[measure];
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
    if (solver->goal.whole) {
        amount = fmax(amount, fmin(ENOUGH_ROWS, solver->goal.most));
    }
    struct error earlier = {0};
    while (!scheduler_rehearse(solver->experiment, amount, solver->progress, err)) {
        if (err->kind == ERROR_INTERRUPTED || err->kind == ERROR_NO_MEMORY ||
            amount >= solver->limit || strcmp(err->message, earlier.message) == 0) {
            return false;
        }
        earlier = *err;
        *err = (struct error){0};
        amount = fmin(amount * REHEARSAL_STRIDE, solver->limit);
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
        struct search_goal goal = solver->goal;
        goal.target = cell_target(solver, cell);
        search_start(&solver->searches[cell].search, &goal);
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
    experiment->unknown = unknown_names[request->unknown];
    struct solver solver = {{.describe = describe},
                            progress,
                            experiment,
                            .request = request,
                            .caveats.of_data = experiment_caveat(experiment)};
    bool ok = check_unknown(experiment, err);
    if (ok && request->target_count > 1) {
        ok = experiment_add_labels(experiment, target_key(request), request->targets,
                                   request->target_count, err);
    }
    if (ok) {
        ok = set_goal(&solver, err);
    }
    if (ok) {
        ok = start_searches(&solver, err);
    }
    if (ok) {
        ok = run_rounds(&solver, err);
    }
    if (ok || (err->kind == ERROR_INTERRUPTED && has_probes(&solver))) {
        *table = build_table(&solver, !ok, err);
    }
    memory_free(solver.searches);
    trials_free(&solver.trials);
    caveats_free(&solver.caveats);
    return ok && *table;
}
