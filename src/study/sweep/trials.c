/* Measuring trials, and keeping their results. */
#include "study/sweep/trials.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <math.h>
#include <string.h>

bool trials_add_measure(struct trials *trials, const char *name, struct error *err)
{
    const struct run_measure *measure = run_measure_find(name);
    if (!measure) {
        struct suggestion suggestion = {.wrong = name};
        error_blame(err, "measure", "'%s' is not one of a run's numbers:", name);
        for (const struct run_measure *known = run_measures; known->name; known++) {
            suggestion_offer(&suggestion, known->name);
            error_append(err, "%s %s", known == run_measures ? "" : ",", known->name);
        }
        return suggestion_append(&suggestion, err);
    }
    bool present = strcmp(name, "error") == 0 || strcmp(name, "weak") == 0;
    for (size_t i = 0; i < trials->extra_count; i++) {
        present = present || trials->extra[i] == measure;
    }
    if (!present && trials->extra_count < MAX_MEASURES) {
        trials->extra[trials->extra_count++] = measure;
    }
    return true;
}

bool trials_reserve(struct trials *trials, size_t count, struct error *err)
{
    const size_t width = MEASURE_EXTRA + trials->extra_count;
    memory_free(trials->items);
    memory_free(trials->values);
    trials->count = 0;
    trials->items = memory_alloc(count, sizeof *trials->items, "the trials", err);
    trials->values = memory_alloc(count, width * sizeof *trials->values, "the trials", err);
    if (!trials->items || !trials->values) {
        return false;
    }
    trials->count = count;
    for (size_t i = 0; i < count; i++) {
        trials->items[i].remark = WORD_MISSING;
    }
    for (size_t i = 0; i < count * width; i++) {
        trials->values[i] = NAN;
    }
    return true;
}

void trials_free(struct trials *trials)
{
    memory_free(trials->items);
    memory_free(trials->values);
    words_free(&trials->remarks);
    *trials = (struct trials){0};
}

double *trials_values(const struct trials *trials, size_t index)
{
    return trials->values + index * (MEASURE_EXTRA + trials->extra_count);
}

const char *trials_remark(const struct trials *trials, size_t index)
{
    const uint32_t code = trials->items[index].remark;
    return code == WORD_MISSING ? NULL : words_at(&trials->remarks, code);
}

bool trials_set_remark(struct trials *trials, size_t index, const char *remark, struct error *err)
{
    uint32_t *code = &trials->items[index].remark;
    *code = WORD_MISSING;
    if (!remark) {
        return true;
    }
    return words_add(&trials->remarks, remark, strlen(remark), code, err);
}

bool trial_failed(const struct trial *trial)
{
    return trial->state == TRIAL_FAILED || trial->state == TRIAL_REFUSED;
}

bool trials_blame(const struct trials *trials, size_t index, const struct grid *grid,
                  struct error *err)
{
    struct text cell = {0};
    grid_describe_cell(grid, trials->items[index].address.cell, &cell);
    error_set(err, "%s: %s", text_string(&cell), trials_remark(trials, index));
    text_free(&cell);
    return false;
}

size_t trials_finished(const struct trials *trials)
{
    size_t count = 0;
    for (size_t i = 0; i < trials->count; i++) {
        count += trials->items[i].state == TRIAL_DONE || trial_failed(&trials->items[i]);
    }
    return count;
}

struct outcome trials_measure(const struct trials *trials, struct run *run)
{
    struct outcome outcome = {.state = TRIAL_DONE};
    outcome.values[MEASURE_ERROR] = run_error(run);
    outcome.values[MEASURE_WEAK] = run_weak_error(run);
    for (size_t i = 0; i < trials->extra_count; i++) {
        outcome.values[MEASURE_EXTRA + i] = trials->extra[i]->read(run);
    }
    const struct spend spend = run_spend(run);
    const double asked = settings_number(&run->settings, &option_eps);
    outcome.trust = spend.trust;
    if (spend.trust == TRUST_NONE) {
        const char *reason = run_forfeit_reason(run);
        error_set(&outcome.remark, "has no privacy guarantee%s%s", reason ? ": " : "",
                  reason ? reason : "");
    } else if (spend.eps > asked * 1.001) {
        error_set(&outcome.remark, "spends more than it was asked to: ε=%s at eps=%s",
                  format_number(spend.eps, 4).text, format_number(asked, 4).text);
    } else if (spend.claimed) {
        error_set(&outcome.remark,
                  "has an ε that is only claimed wherever its randomizer is a script, or "
                  "its oracle an outside solver");
    }
    if (isnan(outcome.values[MEASURE_ERROR])) {
        outcome.state = TRIAL_FAILED;
        error_set(&outcome.remark, "there are no test rows to measure the error on");
    }
    return outcome;
}

bool trials_record(struct trials *trials, size_t index, const struct outcome *outcome)
{
    struct error ignored;
    /* A failure inside a script gains the routine and the line where it happened. */
    struct error placed = outcome->remark;
    const int length = (int)strcspn(placed.trace, "\n");
    const char *routine = strstr(placed.trace, "\n  in ");
    if (routine) {
        routine += strlen("\n  ");
        error_append(&placed, " (%.*s%s%.*s)", (int)strcspn(routine, ",\n"), routine,
                     length > 0 ? " at " : "", length, placed.trace);
    }
    const char *remark = placed.message;
    if (!trials_set_remark(trials, index, *remark ? remark : NULL, &ignored)) {
        return false;
    }
    trials->items[index].state = outcome->state;
    trials->items[index].trust = outcome->trust;
    trials->items[index].ignored = outcome->ignored;
    if (outcome->state == TRIAL_DONE) {
        memcpy(trials_values(trials, index), outcome->values,
               (MEASURE_EXTRA + trials->extra_count) * sizeof(double));
    }
    return true;
}
