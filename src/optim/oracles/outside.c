/* An outside solver as an oracle, and the trial that can show it to be inexact. */
#include "optim/oracles/outside.h"

#include "base/memory.h"
#include "data/models/answers.h"
#include "numeric/stream.h"
#include "numeric/vector.h"
#include "optim/oracles/oracle_type.h"

#include <math.h>

enum { TRIAL_PROBLEMS = 20, TRIAL_ROWS = 60 };

#define TRIAL_SPREAD 0.3 /* the sd of each problem's own part of a cost; the common part has 1 */
#define TRIAL_SECONDS 30 /* for a problem. The trial has no private row, so a limit is harmless */

static bool admits(const struct hypothesis_class *class, size_t rows, struct error *err)
{
    return solver_admits(rows + size_max(rows, class->outside.asked.count), class->d, err);
}

static bool solve(struct oracle *oracle, const struct oracle_query *query,
                  struct oracle_answer *answer, struct error *err)
{
    const struct solver_use *use = &oracle->class.outside;
    const struct solver_rows rows = {rows_points(&oracle->rows.sample), oracle->rows.extra};
    struct solver_problem problem = {oracle->class.d, rows, oracle->costs, {.public = use->asked}};
    if (query->found_labels) {
        problem.asked = rows;
    }

    /* The labels of private rows are dropped, and the model keeps the others. */
    const size_t dropped = problem.asked.private.count, kept = problem.asked.public.count;
    double *labels = memory_alloc(dropped + kept, sizeof *labels, "the solver's answers", err);
    const bool ok = labels && solver_call(use, &problem, labels, err) &&
                    answers_fill(&answer->model, &problem.asked.public, labels + dropped, err);
    if (ok && query->found_labels) {
        vector_copy(query->found_labels, labels + dropped, kept);
    }
    memory_free(labels);
    answer->exact = false;
    return ok;
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    text_printf(out, "hypotheses of the outside solver %s", class->outside.solver->name);
}

static const struct oracle_type oracle_outside = {
    .size = sizeof(struct oracle),
    .model = &model_answers,
    .solve = solve,
    .row_bytes = sizeof(double),
    .finds_labels = true,
    .admits = admits,
};

const struct class_type class_outside = {
    .name = "outside",
    .describe = describe,
    .oracle = &oracle_outside,
};

static double cost_of(const double *costs, const double *labels, size_t count)
{
    double cost = 0;
    for (size_t i = 0; i < count; i++) {
        cost += labels[i] > 0 ? costs[i] : 0;
    }
    return cost;
}

/* The problems are alike, so that a good answer to one is a strong rival in the others. */
bool outside_try(const struct hypothesis_class *class, const struct points *public, double *excess,
                 struct error *err)
{
    const size_t count = size_min(public->count, TRIAL_ROWS);
    const struct solver_rows rows = {.public = {public->x, count, public->d}};
    struct solver_use use = class->outside;
    if (use.timeout == 0) {
        use.timeout = TRIAL_SECONDS;
    }
    const struct random_key key = random_key_derive(&use.key, "the trial", 0);
    struct stream stream;
    stream_open(&stream, &key, 0);
    double common[TRIAL_ROWS], costs[TRIAL_PROBLEMS][TRIAL_ROWS],
        labels[TRIAL_PROBLEMS][TRIAL_ROWS];
    for (size_t i = 0; i < count; i++) {
        common[i] = stream_normal(&stream);
    }
    for (size_t k = 0; k < TRIAL_PROBLEMS; k++) {
        for (size_t i = 0; i < count; i++) {
            costs[k][i] = common[i] + TRIAL_SPREAD * stream_normal(&stream);
        }
        if (!solver_call(&use, &(struct solver_problem){class->d, rows, costs[k], rows}, labels[k],
                         err)) {
            return false;
        }
    }
    *excess = 0;
    for (size_t k = 0; k < TRIAL_PROBLEMS; k++) {
        const double own = cost_of(costs[k], labels[k], count);
        for (size_t other = 0; other < TRIAL_PROBLEMS; other++) {
            *excess = fmax(*excess, own - cost_of(costs[k], labels[other], count));
        }
    }
    return true;
}
