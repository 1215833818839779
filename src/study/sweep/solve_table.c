/* Writing the answers of `solve` as a table, with its title and its note. */
#include "study/sweep/solve_table.h"

#include "base/memory.h"
#include "study/sweep/exponent.h"

#include <math.h>
#include <stdlib.h>

/* Turns an `answer` in the amounts of `search` into one in the values of the option. */
static struct search_answer in_values(const struct search *search, struct search_answer answer)
{
    if (search->goal.greatest) {
        return (struct search_answer){search_value(search, answer.amount),
                                      search_value(search, answer.high),
                                      search_value(search, answer.low)};
    }
    return answer;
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
        if (answer.low <= search->goal.least) {
            answer.low = NAN;
        }
        if (isinf(answer.high)) {
            answer.high = NAN;
        }
    }
    return in_values(search, answer);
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

/* Adds the note under the table, which ends with `more`. */
static void add_note(const struct solver *solver, bool partial, const char *more,
                     struct table *table)
{
    const char *key = solver->experiment->unknown;
    const double confidence = fmin(0.95, search_confidence(solver->goal.beta, solver->goal.trials));
    struct text note = {0};
    text_printf(&note,
                "%sEach value was tried with %s trial%s. The answer is between low and high with "
                "%.0f%% confidence, if the error %s as %s grows.",
                partial ? "Partial: the search was stopped early.\n" : "",
                format_count(solver->goal.trials).text, plural(solver->goal.trials),
                100 * confidence, solver->goal.greatest ? "rises" : "falls", key);
    if (solver->pilot[0] > 0) {
        text_printf(
            &note,
            " That direction was judged from %s=%s and %s, and the search was from %s to %s.", key,
            format_number(solver->pilot[0], 4).text, format_number(solver->pilot[1], 4).text,
            format_number(solver->goal.least, 7).text, format_number(solver->goal.most, 7).text);
    }
    if (shown_beta(&solver->goal) != solver->goal.beta) {
        text_printf(&note, " So few trials cannot show beta=%s, so the answer is for beta=%s.",
                    format_number(solver->goal.beta, 6).text,
                    format_number(shown_beta(&solver->goal), 2).text);
    }
    bool unbounded = false, at_start = false;
    for (size_t i = 0; i < solver->count; i++) {
        at_start = at_start || search_answer(&solver->searches[i].search).low == 0;
        unbounded = unbounded || isinf(search_answer(&solver->searches[i].search).high);
    }
    if (unbounded && !partial && solver->goal.greatest) {
        text_add(&note, " -inf means below that range.");
    } else if (unbounded && !partial) {
        text_printf(&note, " inf means past max=%s.", format_number(solver->goal.most, 10).text);
    }
    if (at_start && !partial) {
        text_printf(&note, " Where %s, the answer may lie beyond the values that were tried.",
                    solver->goal.greatest ? "high is inf" : "low is 0");
    }
    if (solver->caveats.failed > 0) {
        text_add(&note, " A trial that failed counts as missing the target.");
    }
    text_add(&note, more);
    caveats_note(&solver->caveats, text_string(&note), table);
    text_free(&note);
}

/* Returns the table's title, which the caller frees. */
static char *make_title(const struct solver *solver)
{
    const struct solve_request *request = solver->request;
    char *subject = experiment_subject(solver->experiment);
    struct text title = {0};
    text_printf(&title, "%s: the %s %s for ", subject, solver->goal.greatest ? "greatest" : "least",
                solver->experiment->unknown);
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

static bool is_over(const struct solver *solver)
{
    for (size_t cell = 0; cell < solver->count; cell++) {
        if (solver->searches[cell].search.trials > 0) {
            return false;
        }
    }
    return true;
}

/* Adds the exponent's columns to `table`, and a sentence on them to `note`. */
static bool add_exponent(const struct solver *solver, struct table *table, struct text *note,
                         struct error *err)
{
    struct search_answer *answers =
        memory_alloc(solver->count, sizeof *answers, "the answers", err);
    if (!answers) {
        return false;
    }
    for (size_t cell = 0; cell < solver->count; cell++) {
        const struct search *search = &solver->searches[cell].search;
        answers[cell] = in_values(search, search_answer_interpolated(search));
    }
    const bool ok = exponent_add(table, answers, note, err);
    memory_free(answers);
    return ok;
}

struct table *solve_table(struct solver *solver, bool partial, struct error *err)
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
    struct text on_exponent = {0};
    if (ok && is_over(solver)) {
        ok = add_exponent(solver, table, &on_exponent, err);
    }
    add_note(solver, partial, text_string(&on_exponent), table);
    text_free(&on_exponent);
    free(title);
    return table_or_null(table, ok);
}
